/* The rule sparks-wasted: most sparks leave their pool without being run, or never enter it. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-serial-stretches.h"
#include "report/findings/rules/hecto-spark-losses.h"

#define MIN_WASTED 0.5

static void
advise (HectoRuleContext *context, HectoFinding *finding, const HectoSparkCounts *sparks)
{
  if (hecto_trace_get_n_caps (context->trace) < 2)
    {
      finding->rts_flags = "-N";
      finding->advice = _ ("No other capability could take them. Run with +RTS -N.");
    }
  else if (sparks->counts[HECTO_SPARK_FIZZLED] >= sparks->counts[HECTO_SPARK_GCD] / 10)
    {
      finding->advice = _ ("Their values were needed before another capability took them. Spark "
                           "larger pieces, and do other work first, with pseq.");
    }
  else
    {
      /* The runtime also counts a spark as collected if its parent has evaluated it and moved on,
       * so the count alone does not prove that nothing referred to it. */
      finding->advice =
          _ ("Either their values were needed before another capability took them, or they were "
             "never used; the log does not tell which. Do other work first, with pseq, and use the "
             "very value that was sparked.");
    }
}

/* A dud is a spark of a value that is already evaluated. It never enters a pool. */
static gboolean
check_duds (HectoRuleContext *context, const HectoSparkCounts *sparks, GError **error)
{
  guint64 duds = sparks->counts[HECTO_SPARK_DUD];
  guint64 total = MAX (duds, hecto_spark_counts_get_total (sparks));
  double share = (double) duds / (double) MAX (1, total);
  HectoTimeHistogram histogram = { 0 };
  HectoFinding *finding;

  if (share <= MIN_WASTED || hecto_sparks_are_harmless (context, duds))
    return TRUE;

  hecto_sparks_locate (context, HECTO_SPARK_DUD, &histogram);
  finding = hecto_sparks_report (context, &histogram, share);
  finding->figure = PERCENT (share);
  finding->text =
      FORMAT (_ ("%s of %s sparks (%s) were duds: their values were already evaluated."),
              COUNT (duds), COUNT (total), finding->figure);
  finding->advice = _ (
      "Spark a value before anything forces it. Look for a bang pattern, a strict field or seq.");

  return hecto_serial_stretches_attribute (context, finding, finding->range, error);
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  HectoSparkCounts sparks = hecto_sparks_count_own (context);
  const guint64 *counts = sparks.counts;
  guint64 wasted = counts[HECTO_SPARK_FIZZLED] + counts[HECTO_SPARK_GCD];
  double share = (double) wasted / (double) MAX (1, wasted + counts[HECTO_SPARK_CONVERTED]);
  HectoTimeHistogram histogram = { 0 };
  HectoFinding *finding;

  if (share <= MIN_WASTED || hecto_sparks_are_harmless (context, wasted))
    return check_duds (context, &sparks, error);

  hecto_sparks_locate (context, HECTO_SPARK_FIZZLED, &histogram);
  hecto_sparks_locate (context, HECTO_SPARK_GCD, &histogram);
  finding = hecto_sparks_report (context, &histogram, share);
  finding->figure = PERCENT (share);
  finding->text = FORMAT (_ ("Of the sparks that left the pool, %s were never run: %s fizzled and "
                             "%s were garbage collected, against %s that were converted."),
                          finding->figure, COUNT (counts[HECTO_SPARK_FIZZLED]),
                          COUNT (counts[HECTO_SPARK_GCD]), COUNT (counts[HECTO_SPARK_CONVERTED]));
  advise (context, finding, &sparks);

  return hecto_serial_stretches_attribute (context, finding, finding->range, error);
}

const HectoRule hecto_rule_sparks_wasted = { "sparks-wasted", N_ ("Sparks Are Wasted"),
                                             HECTO_EVIDENCE_SPARKS, check };
