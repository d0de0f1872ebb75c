#pragma once

#include "base/containers/hecto-series.h"
#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* A STOP message in a slice whose START is not. Left as it is, it would close the START of another
 * thread, whose STOP would then do the same, and so on for as long as instances overlap. */
typedef struct
{
  HectoTime time;       /* the key for sorting */
  HectoThreadId thread; /* that sent it, or HECTO_NO_THREAD if that is not known */
  const char *label;
} HectoUnpairedStop;

typedef struct
{
  HectoSeries items; /* of HectoUnpairedStop, sorted */
  GStringChunk *labels;
} HectoUnpairedStops;

/* The runtime message that follows such a STOP. Files hold it, so it must never change. */
#define HECTO_UNPAIRED_STOP_NOTE "hectograph: that interval began before this log"

/* A slice is a range of a log that has events. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  gboolean is_redacted; /* the program's arguments are left out */
  gboolean with_environment;
  const HectoUnpairedStops *unpaired_stops; /* or NULL */
} HectoSlice;

/* A HectoWriteFunc, which writes a HectoSlice as an eventlog that stands alone and keeps the clock.
 * docs/cut-and-merge.md says what is added at its edges. Fails if the range lies outside the log.
 * Slow: call it on a worker. */
gboolean hecto_slice_write (GOutputStream *stream, gpointer data, HectoProgress *progress,
                            GCancellable *cancellable, GError **error);
