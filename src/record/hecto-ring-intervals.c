/* Most labels start and stop within a thread. They are paired so, which a message that is missing
 * from another thread cannot disturb. Only the others are paired as usual. */

#include "record/hecto-ring-intervals.h"

#include "analysis/threads/hecto-thread-index.h"
#include "model/events/hecto-event-cursor.h"
#include "model/series/hecto-time-set.h"

struct _HectoRingIntervals
{
  const HectoRingContents *contents;
  HectoIntervals *within_threads;
  HectoIntervals *usual; /* or NULL if no label needs them */
  gboolean *needs_usual; /* for each label of the first: whether other threads mostly stop it */
};

/* A log without scheduler events does not tell which thread sent a message. */
static gboolean
choose_pairings (HectoRingIntervals *self)
{
  guint32 n_labels = hecto_intervals_get_n_labels (self->within_threads);
  g_autofree guint64 *n_unopened = g_new0 (guint64, n_labels);
  gsize n_ends;
  const HectoLooseEnd *ends =
      hecto_intervals_get_loose_ends (self->within_threads, HECTO_RANGE_ALL, &n_ends);
  gboolean has_threads = hecto_thread_index_is_recorded (self->contents->trace);
  gboolean is_any_usual = FALSE;

  for (gsize i = 0; i < n_ends; i++)
    n_unopened[ends[i].label] += !ends[i].is_start;

  self->needs_usual = g_new (gboolean, n_labels);
  for (HectoLabelId label = 0; label < n_labels; label++)
    is_any_usual |= self->needs_usual[label] =
        !has_threads || n_unopened[label] > hecto_intervals_count (self->within_threads, label);

  return is_any_usual;
}

HectoRingIntervals *
hecto_ring_intervals_new (const HectoRingContents *contents, GError **error)
{
  g_autoptr (HectoRingIntervals) self = g_new0 (HectoRingIntervals, 1);

  self->contents = contents;
  self->within_threads =
      hecto_intervals_new_for_range (contents->trace, HECTO_DEFAULT_PREFIXES,
                                     HECTO_PAIR_WITHIN_THREADS, HECTO_RANGE_ALL, NULL, error);
  if (self->within_threads == NULL)
    return NULL;
  if (!choose_pairings (self))
    return g_steal_pointer (&self);

  /* A START from before this range might stay open only because its STOP has been dropped. */
  self->usual = hecto_intervals_new_for_range (
      contents->trace, HECTO_DEFAULT_PREFIXES, HECTO_PAIR_AS_USUAL,
      (HectoRange){ contents->dropped_until, HECTO_TIME_MAX }, NULL, error);
  return self->usual != NULL ? g_steal_pointer (&self) : NULL;
}

void
hecto_ring_intervals_free (HectoRingIntervals *self)
{
  g_clear_pointer (&self->within_threads, hecto_intervals_free);
  g_clear_pointer (&self->usual, hecto_intervals_free);
  g_free (self->needs_usual);
  g_free (self);
}

/* Returns the pairing that is right for *@label, or NULL, and changes the label to its id there. */
static const HectoIntervals *
find_pairing (const HectoRingIntervals *self, HectoLabelId *label)
{
  if (!self->needs_usual[*label])
    return self->within_threads;

  *label = hecto_intervals_find_label (self->usual,
                                       hecto_intervals_get_label (self->within_threads, *label));
  return *label != HECTO_NO_LABEL ? self->usual : NULL;
}

HectoUnpairedStops *
hecto_ring_intervals_list_unpaired (const HectoRingIntervals *self, HectoTime time)
{
  HectoUnpairedStops *stops = hecto_unpaired_stops_new ();
  gsize n_ends;
  const HectoLooseEnd *ends = hecto_intervals_get_loose_ends (
      self->within_threads, (HectoRange){ time, HECTO_TIME_MAX }, &n_ends);

  for (gsize i = 0; i < n_ends; i++)
    if (!ends[i].is_start && !self->needs_usual[ends[i].label])
      hecto_unpaired_stops_add_loose_end (stops, self->within_threads, &ends[i]);

  for (HectoLabelId i = 0; i < hecto_intervals_get_n_labels (self->within_threads); i++)
    {
      HectoLabelId label = i;
      const HectoIntervals *pairing = find_pairing (self, &label);

      if (pairing != NULL)
        hecto_unpaired_stops_add_crossing (stops, pairing, label, time);
    }

  hecto_series_sort (&stops->items, NULL);
  return stops;
}

/* Where messages may be missing */

/* Follows a thread from one capability to another. */
typedef struct
{
  guint64 cap;
  HectoTime since;
  gboolean is_in_call;

  /* These time sets tell when it was on a capability whose events are missing, and when it was in a
   * foreign call, which may return on any capability without an event that says so. */
  HectoSeries unseen;
  HectoSeries calls;
} Thread;

typedef struct
{
  const HectoRingContents *contents;
  HectoTime bound;
  GArray *slow;        /* of HectoInterval */
  GHashTable *threads; /* from the id of each of theirs to a Thread */
  guint64 n_caps;      /* counts those that threads move to, which may not have written yet */
} Search;

static void
free_thread (gpointer thread)
{
  hecto_series_clear (&((Thread *) thread)->unseen);
  hecto_series_clear (&((Thread *) thread)->calls);
  g_free (thread);
}

static HectoRange
get_kept (const HectoRingContents *contents, guint64 cap)
{
  HectoRange kept = cap < contents->kept->len ? g_array_index (contents->kept, HectoRange, cap)
                                              : (HectoRange){ 0 };

  return (HectoRange){ kept.from, contents->has_end_marker ? HECTO_TIME_MAX : kept.to };
}

static void
follow_thread (const HectoEvent *event, gpointer data)
{
  Search *search = data;
  Thread *thread =
      g_hash_table_lookup (search->threads, GUINT_TO_POINTER (hecto_event_get_thread (event)));
  guint64 cap =
      event->tag == HECTO_EVENT_MIGRATE_THREAD ? hecto_event_get_number (event, "to") : event->cap;

  search->n_caps = MAX (search->n_caps, cap + 1);
  if (thread == NULL)
    return;

  HectoRange kept = get_kept (search->contents, thread->cap);

  hecto_time_set_add (&thread->unseen, (HectoRange){ thread->since, MIN (kept.from, event->time) });
  hecto_time_set_add (&thread->unseen, (HectoRange){ MAX (kept.to, thread->since), event->time });
  if (thread->is_in_call)
    hecto_time_set_add (&thread->calls, (HectoRange){ thread->since, event->time });
  thread->is_in_call = event->tag == HECTO_EVENT_STOP_THREAD
                       && hecto_event_get_stop_status (event) == HECTO_STOP_FOREIGN_CALL;
  thread->cap = cap;
  thread->since = event->time;
}

/* Slow instances */

static void
offer_instance (const HectoInterval *instance, gpointer data)
{
  Search *search = data;

  if (hecto_range_length (instance->range) <= search->bound)
    return;

  g_array_append_val (search->slow, *instance);
  if (!g_hash_table_contains (search->threads, GUINT_TO_POINTER (instance->thread)))
    {
      Thread thread = { 0, HECTO_TIME_MAX, FALSE, HECTO_SERIES_OF (HectoExtent),
                        HECTO_SERIES_OF (HectoExtent) };

      g_hash_table_insert (search->threads, GUINT_TO_POINTER (instance->thread),
                           g_memdup2 (&thread, sizeof thread));
    }
}

/* Returns the time up to which all capabilities have written. */
static HectoTime
find_end_of_writing (const Search *search)
{
  HectoTime end = HECTO_TIME_MAX;

  for (guint64 cap = 0; cap < search->n_caps; cap++)
    end = MIN (end, get_kept (search->contents, cap).to);

  return end;
}

typedef enum
{
  CERTAIN,
  DOUBTFUL,
  UNLIKELY,
} Verdict;

/* An instance is really two if its thread has sent a STOP and a START out of sight. */
static Verdict
judge (const Search *search, const HectoInterval *instance, HectoTime written_until)
{
  const Thread *thread = g_hash_table_lookup (search->threads, GUINT_TO_POINTER (instance->thread));
  HectoTime dropped_until = search->contents->dropped_until;
  HectoRange range = instance->range;

  /* Where neither a thread nor a number holds a pair together, any missing message shifts it. */
  if (instance->number == 0)
    return range.to < written_until && dropped_until == 0 ? CERTAIN : DOUBTFUL;
  if (instance->is_ended_elsewhere)
    return CERTAIN;

  HectoRange dropped = { range.from, MIN (range.to, dropped_until) };
  HectoRange unwritten = { MAX (range.from, written_until), range.to };

  if (hecto_time_set_get_overlap (&thread->unseen, range) > 0
      || hecto_time_set_get_overlap (&thread->calls, dropped) > 0)
    return UNLIKELY;

  return hecto_time_set_get_overlap (&thread->calls, unwritten) > 0 ? DOUBTFUL : CERTAIN;
}

static GArray *
judge_all (const Search *search, gboolean is_last)
{
  GArray *result = g_array_new (FALSE, FALSE, sizeof (HectoRingInstance));
  HectoTime written_until = find_end_of_writing (search);

  for (guint i = 0; i < search->slow->len; i++)
    {
      const HectoInterval *instance = &g_array_index (search->slow, HectoInterval, i);
      Verdict verdict = judge (search, instance, written_until);
      gboolean is_final = is_last || instance->range.to < written_until
                          || instance->range.to + HECTO_MAX_AWAITED_LAG < search->contents->newest;

      if (verdict == CERTAIN || (verdict == DOUBTFUL && is_final))
        g_array_append_vals (result, &(HectoRingInstance){ instance->range, verdict == CERTAIN },
                             1);
    }

  return result;
}

GArray *
hecto_ring_intervals_find_slow (const HectoRingIntervals *self, const char *label, HectoTime bound,
                                gboolean is_last, GError **error)
{
  HectoTrace *trace = self->contents->trace;
  g_autoptr (GArray) slow = g_array_new (FALSE, FALSE, sizeof (HectoInterval));
  g_autoptr (GHashTable) threads = g_hash_table_new_full (NULL, NULL, NULL, free_thread);
  Search search = { self->contents, bound, slow, threads, hecto_trace_get_n_caps (trace) };
  HectoEventFilter filter = { 0 };

  for (HectoLabelId i = 0; i < hecto_intervals_get_n_labels (self->within_threads); i++)
    {
      HectoLabelId id = i;
      const HectoIntervals *pairing = find_pairing (self, &id);

      if (pairing != NULL
          && (label == NULL || g_str_equal (label, hecto_intervals_get_label (pairing, id))))
        hecto_intervals_foreach (pairing, id, HECTO_RANGE_ALL, offer_instance, &search, NULL);
    }

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_RUN_THREAD, HECTO_EVENT_STOP_THREAD,
                               HECTO_EVENT_MIGRATE_THREAD);
  if (slow->len > 0
      && !hecto_for_each_event (trace, &filter, HECTO_RANGE_ALL, follow_thread, &search, NULL, NULL,
                                error))
    return NULL;

  return judge_all (&search, is_last);
}
