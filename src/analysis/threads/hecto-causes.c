/* Turns the state spans of a thread into spans with a cause. */

#include "analysis/threads/hecto-causes.h"

const char *
hecto_cause_get_name (HectoCause cause)
{
  static const char *const names[HECTO_N_CAUSES] = {
    "running", "gc",    "runnable", "mvar",  "stm",     "black-hole",
    "foreign", "sleep", "io",       "other", "unknown",
  };

  return names[cause];
}

HectoCause
hecto_cause_from_state (HectoThreadState state)
{
  static const HectoCause causes[HECTO_N_THREAD_STATES] = {
    [HECTO_THREAD_RUNNING] = HECTO_CAUSE_RUNNING,
    [HECTO_THREAD_RUNNABLE] = HECTO_CAUSE_RUNNABLE,
    [HECTO_THREAD_FOREIGN] = HECTO_CAUSE_FOREIGN,
    [HECTO_THREAD_BLOCKED_MVAR] = HECTO_CAUSE_MVAR,
    [HECTO_THREAD_BLOCKED_STM] = HECTO_CAUSE_STM,
    [HECTO_THREAD_BLOCKED_BLACK_HOLE] = HECTO_CAUSE_BLACK_HOLE,
    [HECTO_THREAD_BLOCKED_IO] = HECTO_CAUSE_IO,
    [HECTO_THREAD_BLOCKED_DELAY] = HECTO_CAUSE_SLEEP,
    [HECTO_THREAD_BLOCKED_THROW_TO] = HECTO_CAUSE_OTHER,
    [HECTO_THREAD_BLOCKED_OTHER] = HECTO_CAUSE_OTHER,
  };

  return causes[state];
}

HectoCause
hecto_cause_from_span (HectoTrace *trace, const HectoStateSpan *span)
{
  const char *waker = hecto_trace_get_thread_label (trace, span->waker);

  if (span->state != HECTO_THREAD_BLOCKED_MVAR || !hecto_label_is_manager (waker))
    return hecto_cause_from_state (span->state);

  return g_str_has_prefix (waker, "Timer") ? HECTO_CAUSE_SLEEP : HECTO_CAUSE_IO;
}

gboolean
hecto_thread_is_manager (HectoTrace *trace, HectoThreadId thread)
{
  return hecto_label_is_manager (hecto_trace_get_thread_label (trace, thread));
}

void
hecto_cause_iter_init (HectoCauseIter *self, HectoTrace *trace, const HectoThreadIndex *index,
                       HectoThreadId thread, HectoRange range)
{
  self->trace = trace;
  self->index = index;
  self->period = (HectoRange){ 0, 0 };
  self->gc_hint = 0;
  hecto_cause_iter_move (self, thread, range);
}

void
hecto_cause_iter_move (HectoCauseIter *self, HectoThreadId thread, HectoRange range)
{
  self->rest = range;
  self->state = (HectoStateSpan){ 0 };
  if (self->index != NULL)
    hecto_state_span_iter_init (&self->states, self->index, thread, range);
}

/* Ends a runnable @span where a collection begins or ends, and counts it as GC inside one. */
static void
divide_at_gc (HectoCauseIter *self, HectoCauseSpan *span)
{
  if (!hecto_range_contains (self->period, span->range.from))
    {
      self->period = HECTO_RANGE_ALL;
      self->is_period_in_gc = hecto_thread_index_narrow_to_gc (self->index, span->range.from,
                                                               &self->gc_hint, &self->period);
    }

  span->range.to = MIN (span->range.to, self->period.to);
  if (self->is_period_in_gc)
    span->cause = HECTO_CAUSE_GC;
}

static void
take_waker (const HectoCauseIter *self, HectoCauseSpan *span)
{
  if (hecto_thread_is_manager (self->trace, self->state.waker))
    span->cause = hecto_cause_from_span (self->trace, &self->state);
  else
    span->waker = self->state.waker;
}

gboolean
hecto_cause_iter_next (HectoCauseIter *self, HectoCauseSpan *span)
{
  HectoTime from = self->rest.from;

  if (from >= self->rest.to)
    return FALSE;

  if (self->state.range.to <= from
      && (self->index == NULL || !hecto_state_span_iter_next (&self->states, &self->state)))
    self->state.range = (HectoRange){ G_MAXUINT64, G_MAXUINT64 };

  *span =
      (HectoCauseSpan){ { from, self->state.range.from }, HECTO_CAUSE_UNKNOWN, HECTO_NO_THREAD };
  if (self->state.range.from <= from)
    {
      span->range.to = self->state.range.to;
      span->cause = hecto_cause_from_state (self->state.state);
      if (span->cause == HECTO_CAUSE_RUNNABLE)
        divide_at_gc (self, span);
      else if (self->state.waker != HECTO_NO_THREAD)
        take_waker (self, span);
    }

  span->is_cut = span->range.to > self->rest.to;
  self->rest.from = span->range.to = MIN (span->range.to, self->rest.to);
  return TRUE;
}

HectoCause
hecto_cause_find_largest (const guint64 amounts[HECTO_N_CAUSES])
{
  HectoCause largest = 0;

  for (HectoCause cause = 1; cause < HECTO_N_CAUSES; cause++)
    largest = amounts[cause] > amounts[largest] ? cause : largest;

  return largest;
}
