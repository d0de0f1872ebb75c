/* Counts the sparks that did no useful work, finds when that was, and estimates the cost. */

#include "report/findings/rules/hecto-spark-losses.h"

#define HARMLESS_BUSY 0.8
#define HARMLESS_SPACING (100 * HECTO_MICROSECOND)

HectoSparkCounts
hecto_sparks_count_own (const HectoRuleContext *context)
{
  HectoSparkCounts sparks = context->summary->sparks;

  if (hecto_trace_get_event_span (context->trace).from < HECTO_SECOND)
    return sparks;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (context->trace); cap++)
    for (guint counter = 0; counter < HECTO_N_SPARK_COUNTERS; counter++)
      {
        const HectoSparkTree *tree = hecto_trace_get_sparks (context->trace, (HectoCap) cap);
        gsize n_samples;
        const HectoSample *first = hecto_gauge_get_samples (
            hecto_spark_tree_get_counter (tree, counter), HECTO_RANGE_ALL, &n_samples);

        if (n_samples > 0 && hecto_range_contains (context->range, first->time))
          sparks.counts[counter] -=
              MIN (sparks.counts[counter],
                   hecto_spark_tree_count (tree, counter, (HectoRange){ 0, first->time + 1 }));
      }

  return sparks;
}

gboolean
hecto_sparks_are_harmless (const HectoRuleContext *context, guint64 n_sparks)
{
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  HectoTime running = context->summary->running.value;
  double possible =
      (double) hecto_rule_context_get_mutator_time (context, context->range) * n_caps
      - (double) context->summary->missing
      - (double) context->summary->disabled
            * hecto_rule_context_get_share (
                context, hecto_rule_context_get_mutator_time (context, context->range));

  return n_sparks < HECTO_MIN_SPARKS || context->own_time < HECTO_MIN_LOSS
         || (n_caps > 1 && (double) running >= HARMLESS_BUSY * possible
             && running / n_sparks >= HARMLESS_SPACING);
}

void
hecto_sparks_locate (const HectoRuleContext *context, HectoSparkCounter counter,
                     HectoTimeHistogram *histogram)
{
  HectoTime edges[HECTO_TIME_HISTOGRAM_COLUMNS + 1];
  double columns[HECTO_TIME_HISTOGRAM_COLUMNS];

  for (gsize i = 0; i <= HECTO_TIME_HISTOGRAM_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (context->range, i, HECTO_TIME_HISTOGRAM_COLUMNS);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (context->trace); cap++)
    {
      const HectoSparkTree *tree = hecto_trace_get_sparks (context->trace, (HectoCap) cap);

      hecto_gauge_summarize_growth (hecto_spark_tree_get_timed_counter (tree, counter), edges,
                                    HECTO_TIME_HISTOGRAM_COLUMNS, columns);
      for (gsize i = 0; i < HECTO_TIME_HISTOGRAM_COLUMNS; i++)
        histogram->amounts[i] += columns[i];
    }
}

HectoFinding *
hecto_sparks_report (HectoRuleContext *context, const HectoTimeHistogram *histogram, double share)
{
  HectoRange bulk = hecto_time_histogram_find_bulk (histogram, context->range);
  HectoTime time = hecto_rule_context_get_mutator_time (context, bulk);
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  double of_others = n_caps > 1 ? (n_caps - 1.0) / n_caps : 1;

  return hecto_rule_report (context, bulk,
                            share * hecto_rule_context_get_share (context, time) * of_others);
}
