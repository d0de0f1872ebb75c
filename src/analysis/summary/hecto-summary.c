/* Computes the figures of `+RTS -s` for any time range of a trace. */

#include "analysis/summary/hecto-summary.h"

#include <stdlib.h>

static gboolean
records (HectoTrace *trace, HectoEventTag tag)
{
  return hecto_trace_count_events (trace, tag) > 0;
}

/* The runtime counts from 0, a little before its first event. A log that began later, after a
 * fork or a restart, does not create the capability sets. */
static HectoRange
get_lifetime (HectoTrace *trace)
{
  HectoRange span = hecto_trace_has_event_stream (trace) ? hecto_trace_get_event_span (trace)
                                                         : hecto_trace_get_span (trace);

  if (records (trace, HECTO_EVENT_CAPSET_CREATE) && span.from < HECTO_SECOND)
    span.from = 0;

  return span;
}

static void
add_durations (HectoSummary *self, HectoTrace *trace, HectoCap cap, HectoRange range)
{
  HectoDurations sum = hecto_lane_sum (hecto_trace_get_lane (trace, cap), range);
  HectoTime accounted = hecto_durations_get_total (sum);
  gsize n_gaps;
  const HectoRange *gaps = hecto_trace_get_gaps (trace, cap, &n_gaps);

  for (gsize i = 0; i < n_gaps; i++)
    {
      HectoTime length = hecto_range_length (hecto_range_intersect (gaps[i], range));

      self->missing += length;
      accounted += length;
    }

  self->running.value += sum.running;
  self->gc_work.value += sum.gc_work;
  self->gc_wait.value += sum.gc_wait;
  self->census.value += sum.census;
  self->disabled += sum.disabled;
  self->busy += sum.running + hecto_lane_sum_collecting (hecto_trace_get_lane (trace, cap), range);
  self->idle.value += self->elapsed - MIN (self->elapsed, accounted);
}

static void
add_counters (HectoSummary *self, HectoTrace *trace, HectoCap cap, HectoRange range)
{
  const HectoSparkTree *tree = hecto_trace_get_sparks (trace, cap);
  HectoSparkCounts sparks;

  for (guint counter = 0; counter < HECTO_N_SPARK_COUNTERS; counter++)
    {
      sparks.counts[counter] = hecto_spark_tree_count (tree, counter, range);
      self->sparks.counts[counter] += sparks.counts[counter];
    }

  g_array_append_val (self->cap_sparks, sparks);
  self->allocated_bytes.value +=
      hecto_gauge_get_growth (hecto_trace_get_allocation (trace, cap), range);
}

/* GHC 9.0 calls a collection parallel if it had several threads, and 9.10 only if several worked.
 */
static gboolean
counts_only_working_threads (HectoTrace *trace)
{
  return hecto_process_is_at_least (hecto_trace_get_process (trace), 9, 1);
}

static gboolean
has_working_follower (HectoTrace *trace, const HectoCollection *collection)
{
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      if (cap != collection->leader
          && hecto_lane_sum_collecting (hecto_trace_get_lane (trace, (HectoCap) cap),
                                        collection->pause)
                 > 0)
        return TRUE;
    }

  return FALSE;
}

static void
count_collection (HectoGenerationSummary *row, const HectoCollection *collection,
                  gboolean is_parallel)
{
  HectoTime pause = hecto_range_length (collection->pause);

  row->n_collections++;
  row->n_parallel += is_parallel;
  row->pause += pause;
  row->max_pause = MAX (row->max_pause, pause);
  row->sync += collection->sync;
}

static void
add_bytes (HectoSummary *self, HectoTrace *trace, const HectoCollection *collection)
{
  self->copied_bytes.value += collection->copied_bytes;

  if (hecto_trace_is_major (trace, collection))
    self->max_slop_bytes =
        (HectoFigure){ MAX (self->max_slop_bytes.value, collection->slop_bytes), TRUE };

  if (collection->n_threads > 1)
    {
      self->par_total_bytes += collection->par_total_bytes;
      self->par_balanced_bytes += collection->par_balanced_bytes;
    }
}

static void
add_collections (HectoSummary *self, HectoTrace *trace, HectoRange range)
{
  g_autoptr (GArray) all = g_array_new (FALSE, TRUE, sizeof (HectoGenerationSummary));
  gboolean needs_work = counts_only_working_threads (trace);
  gsize n_collections;
  const HectoCollection *collections = hecto_trace_get_collections (trace, range, &n_collections);

  for (gsize i = 0; i < n_collections; i++)
    {
      const HectoCollection *collection = &collections[i];
      gboolean is_parallel =
          collection->n_threads > 1 && (!needs_work || has_working_follower (trace, collection));

      if (collection->generation >= all->len)
        g_array_set_size (all, collection->generation + 1U);

      count_collection (&g_array_index (all, HectoGenerationSummary, collection->generation),
                        collection, is_parallel);
      count_collection (&self->all_generations, collection, is_parallel);
      add_bytes (self, trace, collection);
      if (hecto_trace_took_census (trace, collection))
        self->census_pause += hecto_range_length (collection->pause);
    }

  for (guint i = 0; i < all->len; i++)
    {
      HectoGenerationSummary row = g_array_index (all, HectoGenerationSummary, i);

      row.generation = (guint16) i;
      if (row.n_collections > 0)
        g_array_append_val (self->generations, row);
    }
}

static void
add_nonmoving (HectoSummary *self, const HectoNonmoving *nonmoving, HectoRange range)
{
  gsize n_spans;
  const HectoNonmovingSpan *spans = hecto_nonmoving_get_spans (nonmoving, range, &n_spans);

  self->has_nonmoving = !hecto_nonmoving_is_empty (nonmoving);

  for (gsize i = 0; i < n_spans; i++)
    {
      HectoPhaseSummary *row = &self->nonmoving[spans[i].phase];
      HectoTime length = hecto_range_length (spans[i].range);

      row->count++;
      row->total += length;
      row->max = MAX (row->max, length);
    }
}

static HectoFigure
find_peak (HectoTrace *trace, HectoMemoryGauge which, HectoRange range, guint64 *n_samples)
{
  const HectoGauge *gauge = hecto_trace_get_memory (trace, which);
  gsize count;

  hecto_gauge_get_samples (gauge, range, &count);
  if (n_samples != NULL)
    *n_samples = count;

  return (HectoFigure){ hecto_gauge_get_peak (gauge, range), count > 0 };
}

HectoSummary *
hecto_summary_new (HectoTrace *trace, HectoRange range)
{
  HectoRange lifetime = hecto_range_intersect (range, get_lifetime (trace));
  HectoSummary *self = g_new0 (HectoSummary, 1);

  self->elapsed = hecto_range_length (lifetime);
  self->generations = g_array_new (FALSE, FALSE, sizeof (HectoGenerationSummary));
  self->cap_sparks = g_array_new (FALSE, FALSE, sizeof (HectoSparkCounts));

  self->running.is_known = self->idle.is_known = records (trace, HECTO_EVENT_RUN_THREAD);
  self->gc_work.is_known = self->gc_wait.is_known = records (trace, HECTO_EVENT_GC_START);
  self->census.is_known =
      self->gc_work.is_known && !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace));
  self->allocated_bytes.is_known = records (trace, HECTO_EVENT_HEAP_ALLOCATED);
  self->copied_bytes.is_known = records (trace, HECTO_EVENT_GC_STATS);
  self->has_sparks = records (trace, HECTO_EVENT_SPARK_COUNTERS);

  self->max_residency_bytes =
      find_peak (trace, HECTO_MEMORY_LIVE, range, &self->n_residency_samples);
  self->max_memory_bytes = find_peak (trace, HECTO_MEMORY_HEAP_SIZE, range, NULL);
  self->max_memory_bytes.value =
      MAX (self->max_memory_bytes.value,
           find_peak (trace, HECTO_MEMORY_BEFORE_RETURN, range, NULL).value);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      add_durations (self, trace, (HectoCap) cap, lifetime);
      add_counters (self, trace, (HectoCap) cap, range);
    }
  add_collections (self, trace, range);
  add_nonmoving (self, hecto_trace_get_nonmoving (trace), range);

  return self;
}

void
hecto_summary_free (HectoSummary *self)
{
  g_array_unref (self->generations);
  g_array_unref (self->cap_sparks);
  g_free (self);
}

guint64
hecto_spark_counts_get_total (const HectoSparkCounts *self)
{
  return self->counts[HECTO_SPARK_CREATED] + self->counts[HECTO_SPARK_DUD]
         + self->counts[HECTO_SPARK_OVERFLOWED];
}
