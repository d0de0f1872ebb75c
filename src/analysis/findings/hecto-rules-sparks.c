/* spark-overflow, sparks-wasted and tiny-sparks. The log does not tell what a lost spark would have
 * saved. The cost is the share of such sparks, of what the other capabilities could have done in
 * the time in which they fell. */

#include "analysis/durations/hecto-duration-set.h"
#include "analysis/findings/hecto-rules-private.h"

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
are_harmless (const HectoExam *exam, guint64 n_sparks)
{
  guint n_caps = hecto_trace_get_n_caps (exam->trace);
  HectoTime running = exam->summary->running.value;
  double possible =
      (double) hecto_exam_get_mutator_time (exam, exam->range) * n_caps
      - (double) exam->summary->missing
      - (double) exam->summary->disabled
            * hecto_exam_get_share (exam, hecto_exam_get_mutator_time (exam, exam->range));

  return n_sparks < MIN_SPARKS || exam->own_time < HECTO_MIN_LOSS
         || (n_caps > 1 && (double) running >= HARMLESS_BUSY * possible
             && running / n_sparks >= HARMLESS_SPACING);
}

/* The first counts of a forked child include its parent's sparks. */
static HectoSparkCounts
count_sparks (const HectoExam *exam)
{
  HectoSparkCounts sparks = exam->summary->sparks;

  if (hecto_trace_get_event_span (exam->trace).from < HECTO_SECOND)
    return sparks;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (exam->trace); cap++)
    for (guint counter = 0; counter < HECTO_N_SPARK_COUNTERS; counter++)
      {
        const HectoSparkTree *tree = hecto_trace_get_sparks (exam->trace, (HectoCap) cap);
        gsize n_samples;
        const HectoSample *first = hecto_gauge_get_samples (
            hecto_spark_tree_get_counter (tree, counter), HECTO_RANGE_ALL, &n_samples);

        if (n_samples > 0 && hecto_range_contains (exam->range, first->time))
          sparks.counts[counter] -=
              MIN (sparks.counts[counter],
                   hecto_spark_tree_count (tree, counter, (HectoRange){ 0, first->time + 1 }));
      }

  return sparks;
}

static void
spread_counter (const HectoExam *exam, HectoSparkCounter counter, HectoSpread *spread)
{
  HectoTime edges[HECTO_SPREAD_COLUMNS + 1];
  double columns[HECTO_SPREAD_COLUMNS];

  for (gsize i = 0; i <= HECTO_SPREAD_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (exam->range, i, HECTO_SPREAD_COLUMNS);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (exam->trace); cap++)
    {
      const HectoSparkTree *tree = hecto_trace_get_sparks (exam->trace, (HectoCap) cap);

      hecto_gauge_summarize_growth (hecto_spark_tree_get_counter (tree, counter), edges,
                                    HECTO_SPREAD_COLUMNS, columns);
      for (gsize i = 0; i < HECTO_SPREAD_COLUMNS; i++)
        spread->amounts[i] += columns[i];
    }
}

static HectoSymptom *
report (HectoExam *exam, HectoSymptomKind kind, const HectoSpread *spread, double share)
{
  HectoRange bulk = hecto_spread_find_bulk (spread, exam->range);
  guint n_caps = hecto_trace_get_n_caps (exam->trace);

  return hecto_exam_report (
      exam, kind, bulk,
      share * hecto_exam_get_share (exam, hecto_exam_get_mutator_time (exam, bulk))
          * (n_caps > 1 ? (n_caps - 1.0) / n_caps : 1));
}

static void
check_overflow (HectoExam *exam, const HectoSparkCounts *sparks)
{
  guint64 overflowed = sparks->counts[HECTO_SPARK_OVERFLOWED];
  double share = (double) overflowed / (double) MAX (1, hecto_spark_counts_get_total (sparks));
  HectoSpread spread = { 0 };

  if (overflowed < MIN_SPARKS || share < MIN_OVERFLOWED)
    return;

  spread_counter (exam, HECTO_SPARK_OVERFLOWED, &spread);
  report (exam, HECTO_SYMPTOM_SPARK_OVERFLOW, &spread, share)->sparks = *sparks;
}

static void
check_waste (HectoExam *exam, const HectoSparkCounts *sparks)
{
  guint64 wasted = sparks->counts[HECTO_SPARK_FIZZLED] + sparks->counts[HECTO_SPARK_GCD];
  double share = (double) wasted / (double) MAX (1, wasted + sparks->counts[HECTO_SPARK_CONVERTED]);
  HectoSpread spread = { 0 };

  if (share <= MIN_WASTED || are_harmless (exam, wasted))
    return;

  spread_counter (exam, HECTO_SPARK_FIZZLED, &spread);
  spread_counter (exam, HECTO_SPARK_GCD, &spread);
  report (exam, HECTO_SYMPTOM_SPARKS_WASTED, &spread, share)->sparks = *sparks;
}

typedef struct
{
  HectoRange range;
  HectoSpread spread;
  guint64 count;
} TinySparks;

static gboolean
count_tiny (const HectoMember *members, gsize n_members, gpointer user_data)
{
  TinySparks *tiny = user_data;

  for (gsize i = 0; i < n_members; i++)
    if (members[i].duration < TINY)
      {
        hecto_spread_add (&tiny->spread, tiny->range, members[i].range.from, 1);
        tiny->count++;
      }

  return TRUE;
}

static gboolean
check_size (HectoExam *exam, GError **error)
{
  const HectoDurationSource source = { .kind = HECTO_DURATIONS_SPARKS };
  g_autofree HectoHistogram *histogram = hecto_histogram_new (
      exam->trace, source, exam->range, exam->progress, exam->cancellable, error);
  TinySparks tiny = { .range = exam->range };
  HectoSymptom *symptom;
  HectoMembers members;

  if (histogram == NULL
      || !hecto_members_init (&members, exam->trace, source, exam->progress, exam->cancellable,
                              error))
    return FALSE;

  hecto_members_walk (&members, exam->range, count_tiny, &tiny);
  if (histogram->median >= TINY || are_harmless (exam, tiny.count))
    return TRUE;

  symptom = report (exam, HECTO_SYMPTOM_TINY_SPARKS, &tiny.spread,
                    (double) tiny.count / (double) histogram->count);
  symptom->tiny_sparks.count = histogram->count;
  symptom->tiny_sparks.median = histogram->median;
  return TRUE;
}

gboolean
hecto_check_sparks (HectoExam *exam, GError **error)
{
  HectoSparkCounts sparks = count_sparks (exam);

  check_overflow (exam, &sparks);
  check_waste (exam, &sparks);

  return !hecto_duration_kind_is_recorded (HECTO_DURATIONS_SPARKS, exam->trace)
         || check_size (exam, error);
}
