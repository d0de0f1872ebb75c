/* spark-overflow, sparks-wasted and tiny-sparks. The log does not tell what a lost spark would have
 * saved. The cost is the share of such sparks, of what the other capabilities could have done in
 * the time in which they fell. */

#include "analysis/durations/hecto-duration-set.h"
#include "report/findings/hecto-rule.h"

#define MIN_SPARKS 100
#define MIN_OVERFLOWED 0.1
#define MIN_WASTED 0.5
/* Making and stealing a spark takes up to a microsecond: a tenth of this. */
#define TINY (10 * HECTO_MICROSECOND)

#define HARMLESS_BUSY 0.8
#define HARMLESS_SPACING (100 * HECTO_MICROSECOND)

/* Good divide-and-conquer code lets most of its sparks fizzle. That costs nothing while they are
 * few and all capabilities have work. */
static gboolean
are_harmless (const HectoRuleContext *context, guint64 n_sparks)
{
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  HectoTime running = context->summary->running.value;
  double possible =
      (double) hecto_rule_context_get_mutator_time (context, context->range) * n_caps
      - (double) context->summary->missing
      - (double) context->summary->disabled
            * hecto_rule_context_get_share (
                context, hecto_rule_context_get_mutator_time (context, context->range));

  return n_sparks < MIN_SPARKS || context->own_time < HECTO_MIN_LOSS
         || (n_caps > 1 && (double) running >= HARMLESS_BUSY * possible
             && running / n_sparks >= HARMLESS_SPACING);
}

/* The first counts of a forked child include its parent's sparks. */
static HectoSparkCounts
count_sparks (const HectoRuleContext *context)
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

static void
spread_counter (const HectoRuleContext *context, HectoSparkCounter counter,
                HectoTimeHistogram *histogram)
{
  HectoTime edges[HECTO_TIME_HISTOGRAM_COLUMNS + 1];
  double columns[HECTO_TIME_HISTOGRAM_COLUMNS];

  for (gsize i = 0; i <= HECTO_TIME_HISTOGRAM_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (context->range, i, HECTO_TIME_HISTOGRAM_COLUMNS);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (context->trace); cap++)
    {
      const HectoSparkTree *tree = hecto_trace_get_sparks (context->trace, (HectoCap) cap);

      hecto_gauge_summarize_growth (hecto_spark_tree_get_counter (tree, counter), edges,
                                    HECTO_TIME_HISTOGRAM_COLUMNS, columns);
      for (gsize i = 0; i < HECTO_TIME_HISTOGRAM_COLUMNS; i++)
        histogram->amounts[i] += columns[i];
    }
}

static HectoFindingData *
report (HectoRuleContext *context, HectoFindingKind kind, const HectoTimeHistogram *histogram,
        double share)
{
  HectoRange bulk = hecto_time_histogram_find_bulk (histogram, context->range);
  guint n_caps = hecto_trace_get_n_caps (context->trace);

  return hecto_rule_context_report (
      context, kind, bulk,
      share
          * hecto_rule_context_get_share (context,
                                          hecto_rule_context_get_mutator_time (context, bulk))
          * (n_caps > 1 ? (n_caps - 1.0) / n_caps : 1));
}

static void
check_overflow (HectoRuleContext *context, const HectoSparkCounts *sparks)
{
  guint64 overflowed = sparks->counts[HECTO_SPARK_OVERFLOWED];
  double share = (double) overflowed / (double) MAX (1, hecto_spark_counts_get_total (sparks));
  HectoTimeHistogram histogram = { 0 };

  if (overflowed < MIN_SPARKS || share < MIN_OVERFLOWED)
    return;

  spread_counter (context, HECTO_SPARK_OVERFLOWED, &histogram);
  report (context, HECTO_FINDING_SPARK_OVERFLOW, &histogram, share)->sparks = *sparks;
}

static void
check_waste (HectoRuleContext *context, const HectoSparkCounts *sparks)
{
  guint64 wasted = sparks->counts[HECTO_SPARK_FIZZLED] + sparks->counts[HECTO_SPARK_GCD];
  double share = (double) wasted / (double) MAX (1, wasted + sparks->counts[HECTO_SPARK_CONVERTED]);
  HectoTimeHistogram histogram = { 0 };

  if (share <= MIN_WASTED || are_harmless (context, wasted))
    return;

  spread_counter (context, HECTO_SPARK_FIZZLED, &histogram);
  spread_counter (context, HECTO_SPARK_GCD, &histogram);
  report (context, HECTO_FINDING_SPARKS_WASTED, &histogram, share)->sparks = *sparks;
}

typedef struct
{
  HectoRange range;
  HectoTimeHistogram histogram;
  guint64 count;
} TinySparks;

static gboolean
count_tiny (const HectoDurationItem *members, gsize n_members, gpointer user_data)
{
  TinySparks *tiny = user_data;

  for (gsize i = 0; i < n_members; i++)
    if (members[i].duration < TINY)
      {
        hecto_time_histogram_add (&tiny->histogram, tiny->range, members[i].range.from, 1);
        tiny->count++;
      }

  return TRUE;
}

static gboolean
check_size (HectoRuleContext *context, GError **error)
{
  const HectoDurationSource source = { .kind = HECTO_DURATIONS_SPARKS };
  g_autofree HectoHistogram *histogram = hecto_histogram_new (
      context->trace, source, context->range, context->progress, context->cancellable, error);
  TinySparks tiny = { .range = context->range };
  HectoFindingData *data;
  HectoDurationSet members;

  if (histogram == NULL
      || !hecto_duration_set_init (&members, context->trace, source, context->progress,
                                   context->cancellable, error))
    return FALSE;

  hecto_duration_set_walk (&members, context->range, count_tiny, &tiny);
  if (histogram->median >= TINY || are_harmless (context, tiny.count))
    return TRUE;

  data = report (context, HECTO_FINDING_TINY_SPARKS, &tiny.histogram,
                 (double) tiny.count / (double) histogram->count);
  data->tiny_sparks.count = histogram->count;
  data->tiny_sparks.median = histogram->median;
  return TRUE;
}

gboolean
hecto_check_sparks (HectoRuleContext *context, GError **error)
{
  HectoSparkCounts sparks = count_sparks (context);

  check_overflow (context, &sparks);
  check_waste (context, &sparks);

  return !hecto_duration_kind_is_recorded (HECTO_DURATIONS_SPARKS, context->trace)
         || check_size (context, error);
}
