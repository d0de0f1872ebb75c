#pragma once

#include "analysis/threads/hecto-thread-index.h"

/* A period in which a thread was blocked, with the threads that it waited for. */
typedef struct
{
  HectoStateSpan state_span;
  HectoThreadId owner; /* of the black hole, or HECTO_NO_THREAD */
} HectoWait;

/* Finds the span of @thread that contains @time. */
gboolean hecto_thread_index_find_state_span (const HectoThreadIndex *self, HectoThreadId thread,
                                             HectoTime time, HectoStateSpan *state_span);

/* Finds the last span in which @thread was blocked that began at or before @time. */
gboolean hecto_thread_index_find_last_wait (const HectoThreadIndex *self, HectoThreadId thread,
                                            HectoTime time, HectoStateSpan *state_span);

/* Finds that wait. Returns FALSE if there is none, or if the thread index is not ready. */
gboolean hecto_wait_find (HectoTrace *trace, HectoThreadId thread, HectoTime time, HectoWait *wait);

/* Returns the owner of the black hole, or else the waker, or else HECTO_NO_THREAD. */
HectoThreadId hecto_wait_get_awaited (const HectoWait *self);

/* Returns the thread that runs on @cap at @time, or HECTO_NO_THREAD. */
HectoThreadId hecto_trace_find_runner (HectoTrace *trace, HectoCap cap, HectoTime time);

/* Finds the capability on which @thread runs at @time. Threads seldom move, so the search begins
 * at *@cap, which must be one of the trace. */
gboolean hecto_trace_find_cap (HectoTrace *trace, HectoThreadId thread, HectoTime time,
                               HectoCap *cap);
