/* When the program exited. After that the runtime runs each remaining thread once more, only to end
 * it, and the program did not wait for those runs. */

#pragma once

#include "model/hecto-trace.h"

typedef struct
{
  HectoTime time;       /* HECTO_TIME_MAX if the log does not show an exit */
  HectoThreadId thread; /* the last that was created, woken or paused, whose run is still real */
} HectoExit;

/* This reads the end of the log. Call it before a pass, which then reports any failure to read. */
HectoExit hecto_exit_find (HectoTrace *trace, GCancellable *cancellable);

/* Whether a run of @thread that begins at @time is only part of the runtime's shutting down. */
static inline gboolean
hecto_exit_causes_run (HectoExit self, HectoThreadId thread, HectoTime time)
{
  return time > self.time && thread != self.thread;
}
