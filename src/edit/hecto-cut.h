#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* A slice is a range of a log that has events. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  gboolean is_redacted; /* the program's arguments are left out */
  gboolean with_environment;
} HectoSlice;

/* A HectoWriteFunc, which writes a HectoSlice as an eventlog that stands alone and keeps the clock.
 * docs/cut-and-merge.md says what is added at its edges. Fails if the range lies outside the log.
 * Slow: call it on a worker. */
gboolean hecto_slice_write (GOutputStream *stream, gpointer data, HectoProgress *progress,
                            GCancellable *cancellable, GError **error);
