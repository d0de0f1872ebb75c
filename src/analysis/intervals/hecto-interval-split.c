/* Divides the time of one interval among GC pauses and the states of its thread. */

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-thread-index.h"

/* Adds the states of @thread in @range, which must not contain a GC pause. */
static void
add_states (HectoIntervalSplit *split, const HectoThreadIndex *thread_index, HectoThreadId thread,
            HectoRange range)
{
  if (thread_index == NULL || hecto_range_length (range) == 0)
    return;

  HectoStateTimes states = hecto_thread_index_sum (thread_index, thread, range);

  split->running += states.times[HECTO_THREAD_RUNNING];
  split->runnable += states.times[HECTO_THREAD_RUNNABLE];
  split->foreign += states.times[HECTO_THREAD_FOREIGN];
  split->blocked += hecto_state_times_get_blocked (&states);
}

HectoIntervalSplit
hecto_interval_split (const HectoInterval *self, HectoTrace *trace)
{
  const HectoThreadIndex *thread_index =
      self->thread != HECTO_NO_THREAD ? hecto_thread_index_peek (trace) : NULL;
  const HectoCollection *earlier = hecto_trace_find_collection (trace, self->range.from);
  HectoRange starts = { earlier != NULL ? earlier->pause.from : self->range.from, self->range.to };
  gsize n_collections;
  const HectoCollection *collections = hecto_trace_get_collections (trace, starts, &n_collections);
  HectoRange rest = self->range;
  HectoIntervalSplit split = { 0 };

  for (gsize i = 0; i < n_collections; i++)
    {
      HectoRange pause = hecto_range_intersect (collections[i].pause, rest);

      add_states (&split, thread_index, self->thread, (HectoRange){ rest.from, pause.from });
      split.gc += hecto_range_length (pause);
      rest.from = pause.to;
    }
  add_states (&split, thread_index, self->thread, rest);

  split.unknown = hecto_range_length (self->range) - split.running - split.runnable - split.blocked
                  - split.foreign - split.gc;
  return split;
}
