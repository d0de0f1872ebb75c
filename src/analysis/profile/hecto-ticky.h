#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Ticky counters (+RTS -lT). A sample belongs whole to the range in which it was taken. */

/* It costs nothing. */
gboolean hecto_ticky_is_recorded (HectoTrace *trace);

/* Its texts live as long as the trace, and are empty where the log does not say. */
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

/* Figures put the largest first. */
typedef enum
{
  HECTO_TICKY_BY_ALLOCATED,
  HECTO_TICKY_BY_ENTRIES,
  HECTO_TICKY_BY_OWN,
  HECTO_TICKY_BY_NAME,
  HECTO_TICKY_BY_LOCATION,
} HectoTickyOrder;

/* In that order, ended by NULL. */
extern const char *const hecto_ticky_order_names[];

gboolean hecto_ticky_order_from_name (const char *name, HectoTickyOrder *order);

typedef struct
{
  HectoRange range;
  HectoTickyOrder order;
  gboolean reverse;
  const char *search; /* in name, type or location, in either case; may be NULL */
} HectoTickyQuery;

/* Slow: call it on a worker. A GArray of a row for each counter that was sampled in the range. */
GArray *hecto_ticky_list (HectoTrace *trace, const HectoTickyQuery *query, HectoProgress *progress,
                          GCancellable *cancellable, GError **error);
