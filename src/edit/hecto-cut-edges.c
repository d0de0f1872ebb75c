/* Adds ordinary events at the edges of a slice. At the start they tell which threads exist and what
 * each capability is doing; at the end they stop whatever is still under way. */

#include "edit/hecto-cut-live-threads.h"
#include "edit/hecto-cut-private.h"
#include "model/hecto-trace-private.h"

#define MAX_LABEL_SIZE (G_MAXUINT16 - sizeof (HectoThreadId))

static const HectoEventTag nonmoving_tags[HECTO_N_NONMOVING_PHASES][2] = {
  [HECTO_NONMOVING_MARK] = { HECTO_EVENT_CONC_MARK_BEGIN, HECTO_EVENT_CONC_MARK_END },
  [HECTO_NONMOVING_SYNC] = { HECTO_EVENT_CONC_SYNC_BEGIN, HECTO_EVENT_CONC_SYNC_END },
  [HECTO_NONMOVING_SWEEP] = { HECTO_EVENT_CONC_SWEEP_BEGIN, HECTO_EVENT_CONC_SWEEP_END },
};

/* Returns what @cap is doing after all its events up to and at @time. */
static HectoSpan
find_span (HectoCut *self, HectoCap cap, HectoTime time)
{
  HectoSpanIter iter;
  HectoSpan span;

  if (cap < hecto_trace_get_n_caps (self->trace))
    {
      hecto_span_iter_init (&iter, hecto_trace_get_lane (self->trace, cap), time + 1);
      if (hecto_span_iter_next (&iter, &span) && hecto_range_contains (span.range, time))
        return span;
    }

  return (HectoSpan){ .phase = HECTO_PHASE_IDLE, .thread = HECTO_NO_THREAD };
}

/* Adds a message about an edge. The message also makes the slice as long as its range when nothing
 * else happens there. */
static void
add_note (HectoCut *self, HectoTime time, const char *text)
{
  hecto_cut_add (self, HECTO_NO_CAP, time, HECTO_EVENT_LOG_MSG,
                 { .bytes = { text, strlen (text) } });
}

static gboolean
is_stop (const HectoEvent *event, const HectoUnpairedStop *stop)
{
  g_autofree char *text = g_utf8_make_valid ((const char *) event->payload, event->size);

  return (stop->thread == HECTO_NO_THREAD || stop->thread == event->running)
         && g_str_has_suffix (text, stop->label);
}

void
hecto_cut_mark_if_unpaired (HectoCut *self, const HectoEvent *event)
{
  if (event->tag != HECTO_EVENT_USER_MSG || self->unpaired_stops == NULL)
    return;

  gsize count;
  const HectoUnpairedStop *stops =
      hecto_series_slice (&self->unpaired_stops->items, event->time, event->time + 1, &count);

  for (gsize i = 0; i < count; i++)
    if (is_stop (event, &stops[i]))
      {
        hecto_cut_add (
            self, event->cap, event->time, HECTO_EVENT_LOG_MSG,
            { .bytes = { HECTO_UNPAIRED_STOP_NOTE, strlen (HECTO_UNPAIRED_STOP_NOTE) } });
        return;
      }
}

static void
add_nonmoving (HectoCut *self, HectoTime edge, gboolean ends)
{
  const HectoNonmovingSpan *span =
      hecto_nonmoving_find_span (hecto_trace_get_nonmoving (self->trace), edge - 1);

  if (span != NULL)
    hecto_cut_add (self, HECTO_NO_CAP, edge, nonmoving_tags[span->phase][ends], { 0 });
}

static void
add_label (HectoCut *self, HectoCap cap, HectoTime time, const HectoThreadLabel *label)
{
  hecto_cut_add (self, cap, time, HECTO_EVENT_THREAD_LABEL, { label->thread },
                 { .bytes = { label->text, strnlen (label->text, MAX_LABEL_SIZE) } });
}

/* Returns the last label that @thread was given before @time, or NULL. */
static const HectoThreadLabel *
find_label (HectoCut *self, HectoThreadId thread, HectoTime time)
{
  gsize count;
  const HectoThreadLabel *labels =
      hecto_series_slice (&self->trace->thread_labels, thread, (guint64) thread + 1, &count);

  while (count > 0 && labels[count - 1].time >= time)
    count--;

  return count > 0 ? &labels[count - 1] : NULL;
}

/* The start */

/* Creates a thread that is alive as the slice starts. Only a running thread can stop, so a blocked
 * one gets a run of no length. */
static void
open_thread (HectoCut *self, const HectoThreadAtCut *at_cut)
{
  const HectoThreadLabel *label = find_label (self, at_cut->thread, self->first);
  const HectoValue thread = { at_cut->thread };
  HectoTime time = self->first;
  HectoCap cap = at_cut->cap;
  HectoSpan span = find_span (self, cap, time - 1);

  g_hash_table_add (self->threads, GUINT_TO_POINTER (at_cut->thread));
  g_hash_table_add (self->opened_threads, GUINT_TO_POINTER (at_cut->thread));
  hecto_cut_add (self, cap, time, HECTO_EVENT_CREATE_THREAD, thread);
  if (hecto_trace_is_spark_thread (self->trace, at_cut->thread))
    hecto_cut_add (self, cap, time, HECTO_EVENT_CREATE_SPARK_THREAD, thread);
  if (label != NULL)
    add_label (self, cap, time, label);

  if (at_cut->tag == HECTO_EVENT_CREATE_THREAD
      || (at_cut->status >= HECTO_STOP_HEAP_OVERFLOW && at_cut->status <= HECTO_STOP_YIELDING)
      || (at_cut->status != HECTO_STOP_FOREIGN_CALL && at_cut->tag == HECTO_EVENT_STOP_THREAD
          && hecto_event_position_precedes (at_cut->changed, at_cut->woken))
      || (span.phase == HECTO_PHASE_RUNNING && span.thread == at_cut->thread))
    return;

  hecto_cut_add (self, cap, time, HECTO_EVENT_RUN_THREAD, thread);
  hecto_cut_add (self, cap, time, HECTO_EVENT_STOP_THREAD, thread, { at_cut->status },
                 { at_cut->stop_info });
}

/* The slice lacks the statistics of a collection that began before it, so readers would take its
 * leader for a follower. The phase events are therefore made from the lane, which counts all of the
 * leader's work. */
void
hecto_cut_add_gc_phase (HectoCut *self, HectoCap cap, HectoTime time)
{
  HectoPhase phase = find_span (self, cap, time).phase;
  HectoTime at = MAX (time, self->first);

  if (phase == HECTO_PHASE_GC_WORK)
    hecto_cut_add (self, cap, at, HECTO_EVENT_GC_WORK, { 0 });
  else if (phase == HECTO_PHASE_GC_IDLE)
    hecto_cut_add (self, cap, at, HECTO_EVENT_GC_IDLE, { 0 });
  else if (phase == HECTO_PHASE_GC_DONE)
    hecto_cut_add (self, cap, at, HECTO_EVENT_GC_DONE, { 0 });
}

static void
open_totals (HectoCut *self, HectoCap cap)
{
  const HectoGauge *pool = hecto_spark_tree_get_pool (hecto_trace_get_sparks (self->trace, cap));

  if (!hecto_gauge_is_empty (hecto_trace_get_allocation (self->trace, cap)))
    hecto_cut_add (self, cap, self->first, HECTO_EVENT_HEAP_ALLOCATED, { 0 });
  if (!hecto_gauge_is_empty (pool))
    hecto_cut_add (self, cap, self->first, HECTO_EVENT_SPARK_COUNTERS,
                   [HECTO_N_SPARK_COUNTERS] = { hecto_gauge_get_before (pool, self->first) });
}

static HectoEventTag
guess_request (HectoCut *self, HectoTime start)
{
  const HectoCollection *collection = hecto_trace_find_collection (self->trace, start);

  return collection != NULL && collection->n_threads > 1 ? HECTO_EVENT_REQUEST_PAR_GC
                                                         : HECTO_EVENT_REQUEST_SEQ_GC;
}

/* Returns the part that @cap takes, by its own events, in another capability's collection at @time,
 * or NULL. */
static const HectoFollowing *
find_following (HectoCut *self, HectoCap cap, HectoTime time)
{
  const HectoFollowing *following = hecto_lane_find_following (&self->trace->caps[cap].lane, time);

  return following != NULL && following->from <= time && time < following->to ? following : NULL;
}

gboolean
hecto_cut_misses_collection (HectoCut *self, HectoCap cap, HectoTime time)
{
  const HectoFollowing *following = find_following (self, cap, time);
  HectoDurations sum;

  if (following == NULL)
    return FALSE;

  sum = hecto_lane_sum (hecto_trace_get_lane (self->trace, cap),
                        (HectoRange){ MAX (time, self->first), MIN (following->to, self->last) });
  return sum.gc_work + sum.gc_wait + sum.census == 0;
}

static void
open_cap (HectoCut *self, HectoCap cap)
{
  HectoSpan span = find_span (self, cap, self->first - 1);
  const HectoFollowing *following = find_following (self, cap, self->first - 1);
  HectoCutCap *state = &self->caps[cap];

  /* A disabled capability is stated here too, because the slice may end before the event that
   * creates it. */
  if (span.phase == HECTO_PHASE_DISABLED)
    hecto_cut_add (self, HECTO_NO_CAP, self->first, HECTO_EVENT_CAP_DISABLE, { cap });

  open_totals (self, cap);
  state->gc = HECTO_CUT_GC_EARLIER;

  if (span.phase == HECTO_PHASE_RUNNING)
    {
      state->running = span.thread;
      hecto_cut_add (self, cap, self->first, HECTO_EVENT_RUN_THREAD, { span.thread });
    }
  else if (span.phase == HECTO_PHASE_GC_SYNC)
    {
      state->gc = HECTO_CUT_GC_REQUESTED;
      hecto_cut_add (self, cap, self->first, guess_request (self, span.range.to), { 0 });
    }
  else if (following != NULL ? !hecto_cut_misses_collection (self, cap, self->first - 1)
                             : hecto_span_is_collecting (&span))
    {
      /* The request marks the leader, whose end is also the end for the others. */
      if (following == NULL && hecto_trace_get_n_caps (self->trace) > 1)
        hecto_cut_add (self, cap, self->first, guess_request (self, self->first - 1), { 0 });

      state->gc = HECTO_CUT_GC_RESUMED;
      hecto_cut_add (self, cap, self->first, HECTO_EVENT_GC_START, { 0 });
      hecto_cut_add_gc_phase (self, cap, self->first - 1);
    }
}

gboolean
hecto_cut_open (HectoCut *self, GError **error)
{
  g_autoptr (GArray) living = hecto_find_living_threads (self->trace, self->first, self->progress,
                                                         self->cancellable, error);

  if (living == NULL)
    return FALSE;

  add_note (self, self->first, HECTO_SLICE_START_NOTE);
  add_nonmoving (self, self->first, FALSE);
  hecto_writer_flush (self->writer);

  for (guint i = 0; i < living->len; i++)
    open_thread (self, &g_array_index (living, HectoThreadAtCut, i));
  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    open_cap (self, (HectoCap) cap);

  hecto_writer_flush (self->writer);
  return TRUE;
}

/* The end */

void
hecto_cut_close_cap (HectoCut *self, HectoCap cap)
{
  HectoCutCap *state = &self->caps[cap];

  if (state->running != HECTO_NO_THREAD)
    hecto_cut_add (self, cap, self->last, HECTO_EVENT_STOP_THREAD, { state->running },
                   { HECTO_STOP_NONE });
  if (state->gc == HECTO_CUT_GC_REQUESTED)
    hecto_cut_add (self, cap, self->last, HECTO_EVENT_GC_START, { 0 });
  if (state->gc != HECTO_CUT_GC_NONE && state->gc != HECTO_CUT_GC_EARLIER)
    hecto_cut_add (self, cap, self->last, HECTO_EVENT_GC_END, { 0 });

  *state = (HectoCutCap){ HECTO_NO_THREAD, HECTO_CUT_GC_NONE };
}

/* A thread is shown under the last label that it ever gets, so labels from after the range are
 * added too. So are earlier ones, where the log began after the thread had last run. */
void
hecto_cut_add_missing_labels (HectoCut *self)
{
  const HectoThreadLabel *labels = self->trace->thread_labels.data;
  gsize n_labels = self->trace->thread_labels.length;

  for (gsize i = 0; i < n_labels; i++)
    {
      gconstpointer thread = GUINT_TO_POINTER (labels[i].thread);
      gboolean is_missing = labels[i].time >= self->range.to
                            || (labels[i].time < self->first
                                && !g_hash_table_contains (self->opened_threads, thread));

      if ((i + 1 == n_labels || labels[i + 1].thread != labels[i].thread) && is_missing
          && g_hash_table_contains (self->threads, thread))
        add_label (self, HECTO_NO_CAP, self->last, &labels[i]);
    }
}

/* The range may end between the two events that create a spark thread. */
static void
add_spark_thread (gpointer thread, gpointer unused, gpointer data)
{
  HectoCut *self = data;

  hecto_cut_add (self, HECTO_NO_CAP, self->last, HECTO_EVENT_CREATE_SPARK_THREAD,
                 { GPOINTER_TO_UINT (thread) });
}

void
hecto_cut_close (HectoCut *self)
{
  /* In a truncated log, what a capability does ends with its last event. */
  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    {
      if (self->trace->caps[cap].lane.end >= self->last)
        hecto_cut_close_cap (self, (HectoCap) cap);
    }

  g_hash_table_foreach (self->unmarked_spark_threads, add_spark_thread, self);
  add_nonmoving (self, self->last, TRUE);
  add_note (self, self->last, "hectograph: the log was cut, and ends here");
}
