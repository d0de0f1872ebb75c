#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Ticky counters (+RTS -lT). A sample belongs whole to the range in which it was taken. */

/* It costs nothing. */
gboolean hecto_ticky_is_recorded (HectoTrace *trace);

/* A row borrows its texts from derived data. They are NULL where the log does not say. */
typedef struct
{
  guint64 id;
  const char *name;
  const char *arguments; /* a letter for the kind of each */
  const char *type;
  const char *module;
  const char *location;
  guint64 entries;
  guint64 allocated_bytes; /* by its code */
  guint64 own_bytes;       /* as closures of it */
} HectoTickyRow;

/* Returns a GArray with a row for each counter that was sampled in @range. It is slow, so call it
 * on a worker. */
GArray *hecto_ticky_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                             GCancellable *cancellable, GError **error);
