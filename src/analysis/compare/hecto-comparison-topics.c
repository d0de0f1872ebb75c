/* Measures each topic of a comparison in one run. The keys of the metrics appear in JSON and in
 * --fail-if, so scripts rely on them. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/compare/hecto-comparison-private.h"
#include "analysis/durations/hecto-histogram.h"
#include "analysis/heap/hecto-bands.h"

static const HectoMetric count_metric = { "count", N_ ("Count"), HECTO_UNIT_COUNT, TRUE };
static const HectoMetric total_metric = { "total_ns", N_ ("Total"), HECTO_UNIT_TIME, TRUE };
static const HectoMetric median_metric = { "median_ns", N_ ("Median"), HECTO_UNIT_TIME };
static const HectoMetric p99_metric = { "p99_ns", N_ ("99th percentile"), HECTO_UNIT_TIME };
static const HectoMetric max_metric = { "max_ns", N_ ("Maximum"), HECTO_UNIT_TIME };

static void
add_summary (HectoComparisonBuilder *builder, const HectoSummary *summary)
{
  static const HectoMetric metrics[] = {
    { "elapsed_ns", N_ ("Elapsed"), HECTO_UNIT_TIME },
    { "running_ns", N_ ("Running"), HECTO_UNIT_TIME },
    { "gc_work_ns", N_ ("GC work"), HECTO_UNIT_TIME },
    { "gc_wait_ns", N_ ("GC wait"), HECTO_UNIT_TIME },
    { "census_ns", N_ ("Heap census"), HECTO_UNIT_TIME },
    { "idle_ns", N_ ("Idle"), HECTO_UNIT_TIME },
    { "disabled_ns", N_ ("Disabled or not yet started"), HECTO_UNIT_TIME },
    { "allocated_bytes", N_ ("Allocated"), HECTO_UNIT_BYTES },
    { "copied_bytes", N_ ("Copied during GC"), HECTO_UNIT_BYTES },
    { "max_residency_bytes", N_ ("Maximum residency"), HECTO_UNIT_BYTES },
    { "max_slop_bytes", N_ ("Maximum slop"), HECTO_UNIT_BYTES },
    { "max_memory_bytes", N_ ("Most memory in use"), HECTO_UNIT_BYTES },
    { "gc.collections", N_ ("Collections"), HECTO_UNIT_COUNT },
    { "gc.pause_ns", N_ ("All pauses"), HECTO_UNIT_TIME },
    { "gc.census_pause_ns", N_ ("Pauses for heap censuses"), HECTO_UNIT_TIME },
    { "gc.max_pause_ns", N_ ("Longest pause"), HECTO_UNIT_TIME },
    { "gc.sync_ns", N_ ("Waiting for capabilities to stop"), HECTO_UNIT_TIME },
  };
  const HectoGenerationSummary *gc = &summary->all_generations;
  gboolean has_gc = summary->copied_bytes.is_known;
  const HectoFigure figures[] = {
    { summary->elapsed, TRUE },
    summary->running,
    summary->gc_work,
    summary->gc_wait,
    summary->census,
    summary->idle,
    { summary->disabled, summary->idle.is_known },
    summary->allocated_bytes,
    summary->copied_bytes,
    summary->max_residency_bytes,
    summary->max_slop_bytes,
    summary->max_memory_bytes,
    { gc->n_collections, has_gc },
    { gc->pause, has_gc },
    { summary->census_pause, has_gc && summary->census.is_known },
    { gc->max_pause, has_gc },
    { gc->sync, has_gc },
  };

  G_STATIC_ASSERT (G_N_ELEMENTS (figures) == G_N_ELEMENTS (metrics));
  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    if (figures[i].is_known)
      hecto_comparison_builder_add (builder, NULL, &metrics[i], figures[i].value);
}

static gboolean
measure_summary (HectoComparisonBuilder *builder, GError **error)
{
  static const HectoMetric sparks[HECTO_N_SPARK_COUNTERS] = {
    [HECTO_SPARK_CREATED] = { "sparks.created", N_ ("Sparks created") },
    [HECTO_SPARK_DUD] = { "sparks.dud", N_ ("Dud sparks") },
    [HECTO_SPARK_OVERFLOWED] = { "sparks.overflowed", N_ ("Sparks overflowed") },
    [HECTO_SPARK_CONVERTED] = { "sparks.converted", N_ ("Sparks converted") },
    [HECTO_SPARK_GCD] = { "sparks.gcd", N_ ("Sparks collected") },
    [HECTO_SPARK_FIZZLED] = { "sparks.fizzled", N_ ("Sparks fizzled") },
  };
  g_autoptr (HectoSummary) summary = hecto_summary_new (builder->trace, builder->range);

  add_summary (builder, summary);
  for (guint i = 0; summary->has_sparks && i < HECTO_N_SPARK_COUNTERS; i++)
    hecto_comparison_builder_add (builder, NULL, &sparks[i], summary->sparks.counts[i]);

  return TRUE;
}

/* Intervals are left out here, because they have a topic of their own. */
static gboolean
measure_durations (HectoComparisonBuilder *builder, GError **error)
{
  for (HectoDurationKind kind = 0; kind < HECTO_DURATIONS_INTERVALS; kind++)
    {
      const char *name = hecto_duration_kind_get_name (kind);
      g_autofree HectoHistogram *histogram = NULL;

      if (!hecto_duration_kind_is_recorded (kind, builder->trace))
        continue;

      histogram =
          hecto_histogram_new (builder->trace, (HectoDurationSource){ kind }, builder->range,
                               builder->progress, builder->cancellable, error);
      if (histogram == NULL)
        return FALSE;

      hecto_comparison_builder_add (builder, name, &total_metric, histogram->total);
      hecto_comparison_builder_add (builder, name, &count_metric, histogram->count);
      if (histogram->count == 0)
        continue;

      hecto_comparison_builder_add (builder, name, &median_metric, histogram->median);
      hecto_comparison_builder_add (builder, name, &p99_metric, histogram->p99);
      hecto_comparison_builder_add (builder, name, &max_metric, histogram->max);
    }

  return TRUE;
}

/* The figures of all bands that have the same name across builds. */
typedef struct
{
  const HectoCensus *census; /* the census that @bytes belongs to */
  guint64 bytes;
  guint64 peak;
  double sum;
} SameNames;

static void
count_bytes (SameNames *group, const HectoCensus *census, guint64 bytes)
{
  group->bytes = MIN ((group->census == census ? group->bytes : 0) + bytes, (guint64) G_MAXINT64);
  group->census = census;
  group->peak = MAX (group->peak, group->bytes);
  group->sum += (double) bytes;
}

static void
add_same_names (HectoComparisonBuilder *builder, const char *name, const SameNames *group,
                gsize n_censuses)
{
  static const HectoMetric peak = { "peak_bytes", N_ ("Peak"), HECTO_UNIT_BYTES, TRUE };
  static const HectoMetric mean = { "mean_bytes", N_ ("Mean"), HECTO_UNIT_BYTES, TRUE };

  if (group->peak == 0)
    return;

  hecto_comparison_builder_add (builder, name, &peak, group->peak);
  hecto_comparison_builder_add (
      builder, name, &mean,
      (guint64) MIN (group->sum / (double) n_censuses + 0.5, (double) group->peak));
}

static gboolean
measure_heap (HectoComparisonBuilder *builder, GError **error)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (builder->trace);
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();
  SameNames whole = { NULL };
  gsize n_censuses;
  const HectoCensus *censuses = hecto_heap_profile_get_censuses (heap, builder->range, &n_censuses);
  GHashTableIter iter;

  for (HectoBandId band = 0; band < hecto_heap_profile_get_n_bands (heap); band++)
    {
      g_autofree char *name =
          hecto_band_dup_lasting_name (hecto_heap_profile_get_band (heap, band));

      if (!g_hash_table_contains (by_name, name))
        g_hash_table_insert (by_name, g_strdup (name), g_new0 (SameNames, 1));
      g_ptr_array_add (groups, g_hash_table_lookup (by_name, name));
    }

  for (gsize i = 0; i < n_censuses; i++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, &censuses[i]);

      count_bytes (&whole, &censuses[i], censuses[i].total_bytes);
      for (guint32 j = 0; j < censuses[i].n_entries; j++)
        count_bytes (groups->pdata[entries[j].band], &censuses[i], entries[j].bytes);
    }

  builder->is_recorded = n_censuses > 0;
  add_same_names (builder, NULL, &whole, n_censuses);
  g_hash_table_iter_init (&iter, by_name);
  for (gpointer name, group; g_hash_table_iter_next (&iter, &name, &group);)
    add_same_names (builder, name, group, n_censuses);

  return TRUE;
}

static gboolean
measure_intervals (HectoComparisonBuilder *builder, GError **error)
{
  const HectoIntervals *intervals = hecto_intervals_get (
      builder->trace, builder->prefixes, builder->progress, builder->cancellable, error);
  g_autoptr (GArray) all = intervals != NULL ? hecto_intervals_measure (intervals, builder->range,
                                                                        builder->cancellable, error)
                                             : NULL;

  builder->is_recorded = hecto_intervals_may_be_recorded (builder->trace);
  for (guint i = 0; all != NULL && i < all->len; i++)
    {
      const HectoLabelFigures *figures = &g_array_index (all, HectoLabelFigures, i);
      const char *label = hecto_intervals_get_label (intervals, figures->label);

      if (figures->count == 0)
        continue;

      hecto_comparison_builder_add (builder, label, &total_metric, figures->total);
      hecto_comparison_builder_add (builder, label, &count_metric, figures->count);
      hecto_comparison_builder_add (builder, label, &median_metric, figures->median);
      hecto_comparison_builder_add (builder, label, &p99_metric, figures->p99);
      hecto_comparison_builder_add (builder, label, &max_metric, figures->max);
    }

  return all != NULL;
}

char *
hecto_cost_centre_dup_lasting_name (const HectoProfile *profile, HectoTrace *trace, guint32 id)
{
  const HectoCostCentre *centre =
      hecto_symbols_find_cost_centre (hecto_trace_get_symbols (trace), id);

  if (centre == NULL || centre->is_label_made_up || centre->module[0] == '\0'
      || g_str_equal (centre->module, centre->label))
    return hecto_profile_dup_name (profile, trace, id);

  return g_strjoin (".", centre->module, centre->label, NULL);
}

static HectoTime
to_time (guint64 n_samples, HectoTime tick)
{
  HectoTime time;

  return g_uint64_checked_mul (&time, n_samples, tick) ? time : G_MAXUINT64;
}

static void
add_profile_totals (HectoComparisonBuilder *builder, const HectoProfile *profile,
                    HectoProfileFlags flags, const HectoMetric *metric)
{
  guint64 sum;
  g_autoptr (GArray) all =
      hecto_profile_measure (profile, (HectoProfileQuery){ builder->range, flags }, &sum);

  hecto_comparison_builder_add (builder, NULL, metric, sum);
  for (guint i = 0; i < all->len; i++)
    {
      const HectoCentreFigures *figures = &g_array_index (all, HectoCentreFigures, i);
      g_autofree char *name =
          hecto_cost_centre_dup_lasting_name (profile, builder->trace, figures->cost_centre);

      hecto_comparison_builder_add (builder, name, metric, figures->self_samples);
    }
}

/* Samples are converted to time, because two runs may sample at different intervals. */
static gboolean
measure_profile (HectoComparisonBuilder *builder, GError **error)
{
  static const HectoMetric self_metric = { "self_ns", N_ ("Self"), HECTO_UNIT_TIME, TRUE };
  static const HectoMetric alloc_metric = { "alloc_bytes", N_ ("Allocated"), HECTO_UNIT_BYTES };
  static const HectoMetric entries_metric = { "entries", N_ ("Entries"), HECTO_UNIT_COUNT };
  const HectoProfile *profile =
      hecto_profile_get (builder->trace, builder->progress, builder->cancellable, error);
  g_autoptr (GArray) all = NULL;
  guint64 n_samples;

  if (profile == NULL || hecto_profile_get_tick (profile) == 0)
    return profile != NULL;

  builder->is_recorded = TRUE;
  all = hecto_profile_measure (
      profile, (HectoProfileQuery){ builder->range, HECTO_PROFILE_DEFAULT }, &n_samples);
  for (guint i = 0; i < all->len; i++)
    {
      const HectoCentreFigures *figures = &g_array_index (all, HectoCentreFigures, i);
      g_autofree char *name =
          hecto_cost_centre_dup_lasting_name (profile, builder->trace, figures->cost_centre);

      hecto_comparison_builder_add (
          builder, name, &self_metric,
          to_time (figures->self_samples, hecto_profile_get_tick (profile)));
      hecto_comparison_builder_add (
          builder, name, &total_metric,
          to_time (figures->total_samples, hecto_profile_get_tick (profile)));
    }

  if (hecto_profile_has_totals_for (profile, builder->trace, builder->range))
    {
      add_profile_totals (builder, profile, HECTO_PROFILE_BY_ALLOCATION, &alloc_metric);
      add_profile_totals (builder, profile, HECTO_PROFILE_BY_ENTRIES, &entries_metric);
    }

  return TRUE;
}

gboolean
hecto_comparison_builder_measure (HectoComparisonBuilder *self, GError **error)
{
  static gboolean (*const measures[HECTO_N_TOPICS]) (HectoComparisonBuilder *, GError **) = {
    [HECTO_TOPIC_SUMMARY] = measure_summary,
    [HECTO_TOPIC_DURATIONS] = measure_durations,
    [HECTO_TOPIC_HEAP] = measure_heap,
    [HECTO_TOPIC_INTERVALS] = measure_intervals,
    [HECTO_TOPIC_PROFILE] = measure_profile,
    [HECTO_TOPIC_SLOWEST] = hecto_comparison_measure_slowest,
    [HECTO_TOPIC_PATH] = hecto_comparison_measure_path,
    [HECTO_TOPIC_SCALING] = hecto_comparison_measure_scaling,
  };

  return measures[self->topic](self, error);
}
