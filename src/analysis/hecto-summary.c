#include "analysis/hecto-summary.h"

static void
add_cap (HectoSummary *self, HectoTrace *trace, HectoCap cap, HectoRange range)
{
  const HectoSparkTree *sparks = hecto_trace_get_sparks (trace, cap);

  self->running.value += hecto_lane_sum (hecto_trace_get_lane (trace, cap), range).running;
  self->allocated_bytes.value +=
      hecto_gauge_get_growth (hecto_trace_get_allocation (trace, cap), range);

  for (guint counter = 0; counter < HECTO_N_SPARK_COUNTERS; counter++)
    self->sparks[counter] += hecto_spark_tree_count (sparks, counter, range);
}

static void
add_collections (HectoSummary *self, HectoTrace *trace, HectoRange range)
{
  g_autoptr (GArray) all = g_array_new (FALSE, TRUE, sizeof (HectoGenerationSummary));
  gsize n_collections;
  const HectoCollection *collections = hecto_trace_get_collections (trace, range, &n_collections);

  for (gsize i = 0; i < n_collections; i++)
    {
      const HectoCollection *collection = &collections[i];
      HectoTime pause = hecto_range_length (collection->pause);
      HectoGenerationSummary *generation;

      if (collection->generation >= all->len)
        g_array_set_size (all, collection->generation + 1U);

      generation = &g_array_index (all, HectoGenerationSummary, collection->generation);
      generation->generation = collection->generation;
      generation->n_collections++;
      generation->pause += pause;
      generation->max_pause = MAX (generation->max_pause, pause);
      self->copied_bytes.value += collection->copied_bytes;
    }

  for (guint i = 0; i < all->len; i++)
    {
      if (g_array_index (all, HectoGenerationSummary, i).n_collections > 0)
        g_array_append_val (self->generations, g_array_index (all, HectoGenerationSummary, i));
    }
}

static gboolean
records (HectoTrace *trace, HectoEventTag tag)
{
  return hecto_trace_count_events (trace, tag) > 0;
}

HectoSummary *
hecto_summary_new (HectoTrace *trace, HectoRange range)
{
  const HectoGauge *live = hecto_trace_get_memory (trace, HECTO_MEMORY_LIVE);
  HectoSummary *self = g_new0 (HectoSummary, 1);
  gsize n_residencies;

  self->generations = g_array_new (FALSE, FALSE, sizeof (HectoGenerationSummary));
  self->running.is_known = records (trace, HECTO_EVENT_RUN_THREAD);
  self->allocated_bytes.is_known = records (trace, HECTO_EVENT_HEAP_ALLOCATED);
  self->copied_bytes.is_known = records (trace, HECTO_EVENT_GC_STATS);
  self->has_sparks = records (trace, HECTO_EVENT_SPARK_COUNTERS);

  hecto_gauge_get_samples (live, range, &n_residencies);
  self->max_residency_bytes =
      (HectoFigure){ hecto_gauge_get_peak (live, range), n_residencies > 0 };

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    add_cap (self, trace, (HectoCap) cap, range);
  add_collections (self, trace, range);

  return self;
}

void
hecto_summary_free (HectoSummary *self)
{
  g_array_unref (self->generations);
  g_free (self);
}
