/* Finds the trigger of a collection from the lanes. A thread that runs out of room stops with "heap
 * overflow". performGC is a safe foreign call, so its thread stops for that, and runs again as soon
 * as the collection ends. An idle collection follows a period in which next to nothing ran. */

#include "analysis/memory/hecto-gc-trigger.h"

/* A collection is requested at most this long after the stop that causes it, and a thread that
 * waits for it runs this soon afterwards. Both usually take microseconds. */
#define MAX_DELAY (10 * HECTO_MILLISECOND)

/* The runtime waits 0.3 s by default before an idle collection, and +RTS -I can shorten that. */
#define QUIET_TIME (40 * HECTO_MILLISECOND)

/* Finds the last run on @cap that ended shortly before @time, or at it. */
static gboolean
find_last_run (HectoTrace *trace, HectoCap cap, HectoTime time, HectoSpan *run)
{
  /* Nearly always a short look back is enough, and a long one may cross many spans. */
  for (HectoTime reach = MAX_DELAY / 1000; reach <= MAX_DELAY; reach *= 10)
    {
      gboolean is_found = FALSE;
      HectoSpanIter iter;
      HectoSpan span;

      hecto_span_iter_init (&iter, hecto_trace_get_lane (trace, cap), time - MIN (time, reach));
      while (hecto_span_iter_next (&iter, &span) && span.range.to <= time)
        if (span.phase == HECTO_PHASE_RUNNING)
          {
            *run = span;
            is_found = TRUE;
          }

      if (is_found)
        return TRUE;
    }

  return FALSE;
}

static gboolean
runs_soon_after (HectoTrace *trace, HectoCap cap, HectoThreadId thread, HectoTime time)
{
  HectoSpanIter iter;
  HectoSpan span;

  hecto_span_iter_init (&iter, hecto_trace_get_lane (trace, cap), time);
  while (hecto_span_iter_next (&iter, &span) && span.range.from < time + MAX_DELAY)
    if (span.phase == HECTO_PHASE_RUNNING && span.thread == thread && span.range.from >= time)
      return TRUE;

  return FALSE;
}

/* The runtime wakes its I/O manager to start an idle collection, and that thread also stops for a
 * foreign call. */
static gboolean
is_call_for (const HectoSpan *run, HectoCap cap, const HectoCollection *collection,
             HectoTrace *trace)
{
  return run->stop == HECTO_STOP_FOREIGN_CALL
         && !hecto_label_is_manager (hecto_trace_get_thread_label (trace, run->thread))
         && (runs_soon_after (trace, cap, run->thread, collection->pause.to)
             || runs_soon_after (trace, collection->leader, run->thread, collection->pause.to));
}

HectoTrigger
hecto_collection_find_trigger (const HectoCollection *collection, HectoTrace *trace,
                               HectoThreadId *caller)
{
  HectoTime request = collection->pause.from - collection->sync;
  HectoRange before = { request - MIN (request, QUIET_TIME), request };
  HectoTime running = 0;
  HectoSpan run;

  if (collection->leader >= hecto_trace_get_n_caps (trace)
      || hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) == 0
      || (find_last_run (trace, collection->leader, request, &run)
          && run.stop != HECTO_STOP_FOREIGN_CALL && run.range.to + MAX_DELAY / 100 > request))
    return HECTO_TRIGGER_ORDINARY;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      gboolean has_run = find_last_run (trace, (HectoCap) cap, request, &run);

      if (has_run && run.stop == HECTO_STOP_HEAP_OVERFLOW && cap == collection->leader)
        return HECTO_TRIGGER_ORDINARY;
      if (has_run && is_call_for (&run, (HectoCap) cap, collection, trace))
        {
          if (caller != NULL)
            *caller = run.thread;
          return HECTO_TRIGGER_FORCED;
        }

      running += hecto_lane_sum (hecto_trace_get_lane (trace, (HectoCap) cap), before).running;
    }

  return hecto_trace_is_major (trace, collection) && running < QUIET_TIME / 50
                 && request > hecto_trace_get_event_span (trace).from + QUIET_TIME
                 && collection->pause.to + MAX_DELAY < hecto_trace_get_event_span (trace).to
             ? HECTO_TRIGGER_IDLE
             : HECTO_TRIGGER_ORDINARY;
}
