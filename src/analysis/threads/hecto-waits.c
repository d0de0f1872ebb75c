/* Finds the last wait of a thread before a given time, and whom it waited for. */

#include "analysis/threads/hecto-waits.h"

gboolean
hecto_thread_index_find_state_span (const HectoThreadIndex *self, HectoThreadId thread,
                                    HectoTime time, HectoStateSpan *state_span)
{
  return hecto_thread_index_get_state_spans (self, thread, (HectoRange){ time, time + 1 },
                                             state_span, 1)
         == 1;
}

static gboolean
is_blocked_in (const HectoThreadIndex *thread_index, HectoThreadId thread, HectoRange range)
{
  HectoStateTimes sum = hecto_thread_index_sum (thread_index, thread, range);

  return hecto_state_times_get_blocked (&sum) > 0;
}

gboolean
hecto_thread_index_find_last_wait (const HectoThreadIndex *self, HectoThreadId thread,
                                   HectoTime time, HectoStateSpan *state_span)
{
  HectoRange search_range = { 0, time + 1 };

  if (!is_blocked_in (self, thread, search_range))
    return FALSE;

  /* Millions of runs may lie in between, so bisect for the last blocked nanosecond. */
  while (hecto_range_length (search_range) > 1)
    {
      HectoTime middle = hecto_range_middle (search_range);

      if (is_blocked_in (self, thread, (HectoRange){ middle, search_range.to }))
        search_range.from = middle;
      else
        search_range.to = middle;
    }

  return hecto_thread_index_find_state_span (self, thread, search_range.from, state_span);
}

gboolean
hecto_wait_find (HectoTrace *trace, HectoThreadId thread, HectoTime time, HectoWait *wait)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_peek (trace);

  if (thread_index == NULL
      || !hecto_thread_index_find_last_wait (thread_index, thread, time, &wait->state_span))
    return FALSE;

  wait->owner = hecto_thread_index_find_owner (thread_index, thread, &wait->state_span);
  return TRUE;
}

HectoThreadId
hecto_wait_get_awaited (const HectoWait *self)
{
  return self->owner != HECTO_NO_THREAD ? self->owner : self->state_span.waker;
}

HectoThreadId
hecto_trace_find_runner (HectoTrace *trace, HectoCap cap, HectoTime time)
{
  HectoSpanIter iter;
  HectoSpan span;

  hecto_span_iter_init (&iter, hecto_trace_get_lane (trace, cap), time + 1);
  return hecto_span_iter_next (&iter, &span) && span.phase == HECTO_PHASE_RUNNING
                 && hecto_range_contains (span.range, time)
             ? span.thread
             : HECTO_NO_THREAD;
}

gboolean
hecto_trace_find_cap (HectoTrace *trace, HectoThreadId thread, HectoTime time, HectoCap *cap)
{
  guint n_caps = hecto_trace_get_n_caps (trace);

  for (guint i = 0; i < n_caps; i++, *cap = (HectoCap) ((*cap + 1U) % n_caps))
    if (hecto_trace_find_runner (trace, *cap, time) == thread)
      return TRUE;

  return FALSE;
}
