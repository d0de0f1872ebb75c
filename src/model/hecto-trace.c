/* The accessors of a loaded log, and the sentences that say what was lost from it. */

#include "config.h"

#include <glib/gi18n.h>

#include "model/hecto-trace-private.h"

G_DEFINE_FINAL_TYPE (HectoTrace, hecto_trace, G_TYPE_OBJECT)

static void
hecto_trace_finalize (GObject *object)
{
  HectoTrace *self = HECTO_TRACE (object);

  hecto_series_clear (&self->spark_threads);
  hecto_series_clear (&self->named_threads);
  hecto_series_clear (&self->large_stacks);
  hecto_series_clear (&self->message_definitions);
  hecto_series_clear (&self->thread_labels);
  hecto_series_clear (&self->markers);
  hecto_heap_profile_clear (&self->heap);
  hecto_symbols_clear (&self->symbols);
  hecto_perf_clear (&self->perf);
  hecto_nonmoving_clear (&self->nonmoving);
  hecto_segments_clear (&self->segments);
  hecto_series_clear (&self->collections);
  for (guint i = 0; i < HECTO_N_MEMORY_GAUGES; i++)
    hecto_gauge_clear (&self->memory[i]);
  for (guint i = 0; i < self->n_caps; i++)
    hecto_cap_data_clear (&self->caps[i]);
  g_free (self->caps);
  hecto_event_index_clear (&self->index);
  g_clear_pointer (&self->event_counts, g_array_unref);
  hecto_series_clear (&self->damage);
  g_clear_pointer (&self->arena, hecto_arena_unref);

  G_OBJECT_CLASS (hecto_trace_parent_class)->finalize (object);
}

static void
hecto_trace_class_init (HectoTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_trace_finalize;
}

static void
hecto_trace_init (HectoTrace *self)
{
}

HectoInput *
hecto_trace_get_input (HectoTrace *self)
{
  return hecto_source_get_input (self->index.source);
}

HectoTraceState
hecto_trace_get_state (HectoTrace *self)
{
  return self->state;
}

gboolean
hecto_trace_is_growing (HectoTrace *self)
{
  return self->is_growing;
}

guint
hecto_trace_get_n_restarts (HectoTrace *self)
{
  return self->n_restarts;
}

gboolean
hecto_trace_is_stale (HectoTrace *self)
{
  return hecto_source_is_stale (self->index.source);
}

void
hecto_trace_add_fault (HectoTrace *self, HectoTraceState state, const char *fault)
{
  self->fault = hecto_arena_keep (self->arena, g_strjoin (" ", fault, self->fault, NULL), g_free);
  if (self->state != HECTO_TRACE_DAMAGED)
    self->state = state;
}

static void
append_damage (HectoTrace *self, GString *text)
{
  g_autofree char *first = hecto_damage_describe (self->damage.data);
  gulong n_more = self->damage.length - 1;

  g_string_append_printf (text, "%s %s ", _ ("The log is damaged."), first);
  if (n_more > 0)
    {
      g_string_append_printf (
          text, ngettext ("%lu more place is damaged.", "%lu more places are damaged.", n_more),
          n_more);
      g_string_append_c (text, ' ');
    }
}

char *
hecto_trace_describe_loss (HectoTrace *self)
{
  g_autofree char *size = g_strdup_printf ("%" G_GUINT64_FORMAT, self->size);
  gboolean counts_censuses = !hecto_trace_has_event_stream (self) && self->declares_heap_profile;
  guint64 n_recovered = counts_censuses ? self->heap.censuses.length : self->n_events;
  g_autofree char *count = g_strdup_printf ("%'" G_GUINT64_FORMAT, n_recovered);
  GString *text;

  if (self->state == HECTO_TRACE_COMPLETE || self->state == HECTO_TRACE_GROWING)
    return NULL;

  if (!hecto_trace_has_time_axis (self))
    return g_strdup (self->fault);

  text = g_string_new (NULL);
  if (self->fault != NULL)
    g_string_append_printf (text, "%s ", self->fault);

  if (self->damage.length > 0)
    {
      append_damage (self, text);
    }
  else if (self->fault == NULL)
    {
      g_string_append_printf (
          text, _ ("The log is truncated at byte %s: the program was killed or is still running."),
          size);
      g_string_append_c (text, ' ');
    }

  g_string_append_printf (
      text,
      counts_censuses
          ? ngettext ("%s whole census was recovered.", "%s whole censuses were recovered.",
                      n_recovered)
          : ngettext ("%s event was recovered.", "%s events were recovered.", n_recovered),
      count);
  return g_string_free (text, FALSE);
}

const HectoDamage *
hecto_trace_get_damage (HectoTrace *self, gsize *n_damage)
{
  *n_damage = self->damage.length;
  return self->damage.data;
}

const HectoRange *
hecto_trace_get_gaps (HectoTrace *self, HectoCap cap, gsize *n_gaps)
{
  g_assert (cap < self->n_caps);

  *n_gaps = self->caps[cap].gaps.length;
  return self->caps[cap].gaps.data;
}

HectoRange
hecto_trace_get_pending (HectoTrace *self, HectoCap cap)
{
  gsize n_gaps;
  const HectoRange *gaps = hecto_trace_get_gaps (self, cap, &n_gaps);
  HectoTime end = self->event_span.to;

  return self->is_growing && n_gaps > 0 && gaps[n_gaps - 1].from >= self->caps[cap].lane.end
             ? gaps[n_gaps - 1]
             : (HectoRange){ end, end };
}

gboolean
hecto_trace_has_event_stream (HectoTrace *self)
{
  return self->header != NULL;
}

gboolean
hecto_trace_declares_heap_profile (HectoTrace *self)
{
  return self->declares_heap_profile;
}

HectoClock
hecto_trace_get_clock (HectoTrace *self)
{
  return self->clock;
}

const HectoHeader *
hecto_trace_get_header (HectoTrace *self)
{
  return self->header;
}

guint64
hecto_trace_get_size (HectoTrace *self)
{
  return self->size;
}

const char *
hecto_trace_get_fingerprint (HectoTrace *self)
{
  return self->fingerprint;
}

const HectoProcess *
hecto_trace_get_process (HectoTrace *self)
{
  return &self->process;
}

HectoRange
hecto_trace_get_event_span (HectoTrace *self)
{
  return self->event_span;
}

HectoTime
hecto_trace_get_slice_start (HectoTrace *self)
{
  return self->slice_start;
}

HectoRange
hecto_trace_get_span (HectoTrace *self)
{
  return self->span;
}

guint64
hecto_trace_get_n_events (HectoTrace *self)
{
  return self->n_events;
}

const HectoEventCount *
hecto_trace_get_event_counts (HectoTrace *self, gsize *n_counts)
{
  *n_counts = self->event_counts->len;
  return (gconstpointer) self->event_counts->data;
}

guint64
hecto_trace_count_events (HectoTrace *self, HectoEventTag tag)
{
  for (guint i = 0; i < self->event_counts->len; i++)
    {
      const HectoEventCount *count = &g_array_index (self->event_counts, HectoEventCount, i);

      if (count->type->layout != NULL && count->type->layout->tag == tag)
        return count->count;
    }

  return 0;
}

guint64
hecto_trace_estimate_events (HectoTrace *self, HectoCap cap, HectoRange range)
{
  return hecto_event_index_estimate (&self->index, cap, range);
}

HectoTime
hecto_trace_find_first_new_time (HectoTrace *self, HectoTrace *earlier)
{
  return hecto_event_index_find_first_new_time (&self->index, &earlier->index);
}

guint
hecto_trace_get_n_caps (HectoTrace *self)
{
  return self->n_caps;
}

const HectoLane *
hecto_trace_get_lane (HectoTrace *self, HectoCap cap)
{
  g_return_val_if_fail (cap < self->n_caps && !self->lacks_lanes, NULL);

  return &self->caps[cap].lane;
}

HectoTime
hecto_trace_get_cap_end (HectoTrace *self, HectoCap cap)
{
  g_return_val_if_fail (cap < self->n_caps, 0);

  return self->caps[cap].lane.end;
}

const HectoSparkTree *
hecto_trace_get_sparks (HectoTrace *self, HectoCap cap)
{
  g_return_val_if_fail (cap < self->n_caps, NULL);

  return &self->caps[cap].sparks;
}

const HectoGauge *
hecto_trace_get_allocation (HectoTrace *self, HectoCap cap)
{
  g_return_val_if_fail (cap < self->n_caps, NULL);

  return &self->caps[cap].allocation;
}

const HectoGauge *
hecto_trace_get_memory (HectoTrace *self, HectoMemoryGauge gauge)
{
  g_return_val_if_fail (gauge < HECTO_N_MEMORY_GAUGES, NULL);

  return &self->memory[gauge];
}

const HectoCollection *
hecto_trace_get_collections (HectoTrace *self, HectoRange range, gsize *n_collections)
{
  return hecto_series_slice (&self->collections, range.from, range.to, n_collections);
}

const HectoCollection *
hecto_trace_find_collection (HectoTrace *self, HectoTime time)
{
  gsize n_until = hecto_series_rank (&self->collections, MIN (time, HECTO_TIME_MAX) + 1);

  return n_until > 0 ? &hecto_series_index (&self->collections, HectoCollection, n_until - 1)
                     : NULL;
}

gboolean
hecto_trace_is_major (HectoTrace *self, const HectoCollection *collection)
{
  /* A log that was cut short may lack the heap's settings; two is the runtime's default. */
  guint n_generations = self->process.n_generations > 0 ? self->process.n_generations : 2;

  return collection->generation + 1U >= n_generations;
}

gboolean
hecto_trace_took_census (HectoTrace *self, const HectoCollection *collection)
{
  gsize n_censuses = 0;

  if (hecto_trace_is_major (self, collection))
    hecto_heap_profile_get_censuses (&self->heap, collection->pause, &n_censuses);

  return n_censuses > 0;
}

const HectoHeapProfile *
hecto_trace_get_heap (HectoTrace *self)
{
  return &self->heap;
}

const HectoSymbols *
hecto_trace_get_symbols (HectoTrace *self)
{
  return &self->symbols;
}

const HectoNonmoving *
hecto_trace_get_nonmoving (HectoTrace *self)
{
  return &self->nonmoving;
}

const HectoSegments *
hecto_trace_get_segments (HectoTrace *self)
{
  return &self->segments;
}

const HectoPerf *
hecto_trace_get_perf (HectoTrace *self)
{
  return &self->perf;
}

const HectoLargeStack *
hecto_trace_get_large_stacks (HectoTrace *self, HectoRange range, gsize *n_stacks)
{
  return hecto_series_slice (&self->large_stacks, range.from, range.to, n_stacks);
}

const HectoMarker *
hecto_trace_get_markers (HectoTrace *self, HectoRange range, gsize *n_markers)
{
  return hecto_series_slice (&self->markers, range.from, range.to, n_markers);
}

gsize
hecto_markers_count_before (const HectoMarker *markers, gsize n_markers, HectoTime time)
{
  gsize low = 0;

  for (gsize high = n_markers; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (markers[middle].time < time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

const char *
hecto_trace_get_thread_label (HectoTrace *self, HectoThreadId thread)
{
  const HectoThreadLabel *labels = self->thread_labels.data;
  gsize n_labels = self->thread_labels.length;

  /* A server may give each of a million threads one label, and a search among those misses the
   * cache at each step. The last label of a thread then lies as far from the end as its id does. */
  guint64 n_later = n_labels > 0 ? labels[n_labels - 1].thread - thread : 0;

  if (n_later > 0 && n_later < n_labels && labels[n_labels - 1 - n_later].thread == thread
      && labels[n_labels - n_later].thread != thread)
    return labels[n_labels - 1 - n_later].text;

  labels = hecto_series_slice (&self->thread_labels, thread, (guint64) thread + 1, &n_labels);
  return n_labels > 0 ? labels[n_labels - 1].text : NULL;
}

const HectoThreadId *
hecto_trace_get_named_threads (HectoTrace *self, gsize *n_threads)
{
  *n_threads = self->named_threads.length;
  return self->named_threads.data;
}

gboolean
hecto_label_is_manager (const char *label)
{
  return label != NULL
         && (g_str_has_prefix (label, "IOManager on cap ") || g_str_equal (label, "IOManager")
             || g_str_equal (label, "TimerManager"));
}

gboolean
hecto_trace_is_spark_thread (HectoTrace *self, HectoThreadId thread)
{
  gsize count;

  hecto_series_slice (&self->spark_threads, thread, (guint64) thread + 1, &count);
  return count > 0;
}

gboolean
hecto_trace_runs_sparks (HectoTrace *self, HectoThreadId thread)
{
  return hecto_trace_is_spark_thread (self, thread)
         || g_strcmp0 (hecto_trace_get_thread_label (self, thread), "spark evaluator") == 0;
}

HectoThreadId
hecto_trace_find_thread (HectoTrace *self, const char *label)
{
  const HectoThreadLabel *labels = self->thread_labels.data;

  for (gsize i = 0; i < self->thread_labels.length; i++)
    {
      if (g_str_equal (labels[i].text, label))
        return (HectoThreadId) labels[i].thread;
    }

  return HECTO_NO_THREAD;
}

const HectoProfReport *
hecto_trace_get_prof_report (HectoTrace *self)
{
  return self->prof_report;
}

gboolean
hecto_trace_has_time_axis (HectoTrace *self)
{
  return self->prof_report == NULL || hecto_trace_has_event_stream (self);
}

const char *
hecto_trace_get_naming_note (HectoTrace *self)
{
  return self->naming_note;
}

HectoMessageCounts
hecto_trace_count_messages (HectoTrace *self)
{
  return self->messages;
}
