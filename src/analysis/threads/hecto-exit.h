/* As a program exits, the runtime runs each thread that still waits once more, only to end it. The
 * program did not wait for such a thread. */

#pragma once

#include "model/hecto-trace.h"

/* The last sign that the program had work left: a thread was created or woken, or made a run that
 * was more than its end. Normally that is the end of the thread which flushes the standard handles.
 */
typedef struct
{
  HectoTime time; /* HECTO_TIME_MAX if the log has no such sign */
} HectoExit;

/* This reads the end of the log. Call it before a pass, which then reports any failure to read. */
HectoExit hecto_exit_find (HectoTrace *trace, GCancellable *cancellable);

/* Whether a run that begins at @time only ends its thread at exit. @was_waiting tells that the
 * thread was blocked or in a foreign call until then, and so was not woken. */
static inline gboolean
hecto_exit_causes_run (HectoExit self, HectoTime time, gboolean was_waiting)
{
  return was_waiting && time > self.time;
}
