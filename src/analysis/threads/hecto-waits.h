#pragma once

#include "analysis/threads/hecto-thread-index.h"

/* A blocked stretch, and who is behind it: one link in a chain of waits. */
typedef struct
{
  HectoStateSpan state_span;
  HectoCause cause;
} HectoWait;

/* The stretch of @thread that holds @time. */
gboolean hecto_thread_index_find_state_span (const HectoThreadIndex *self, HectoThreadId thread,
                                             HectoTime time, HectoStateSpan *state_span);

/* The last wait of @thread that began at or before @time. It reads a few events back from the
 * file. FALSE if there is none, or the lives are not known yet. */
gboolean hecto_wait_find (HectoTrace *trace, HectoThreadId thread, HectoTime time, HectoWait *wait);

/* The owner of the black hole, or else the waker, or else HECTO_NO_THREAD. */
HectoThreadId hecto_wait_get_awaited (const HectoWait *self);

/* The thread that runs on @cap at @time, or HECTO_NO_THREAD. */
HectoThreadId hecto_trace_find_runner (HectoTrace *trace, HectoCap cap, HectoTime time);
