/* The rule spark-overflow: sparks are dropped because their pool is full. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-serial-stretches.h"
#include "report/findings/rules/hecto-spark-losses.h"

#define MIN_OVERFLOWED 0.1

static gboolean
check (HectoRuleContext *context, GError **error)
{
  HectoSparkCounts sparks = hecto_sparks_count_own (context);
  guint64 overflowed = sparks.counts[HECTO_SPARK_OVERFLOWED];
  guint64 total = MAX (overflowed, hecto_spark_counts_get_total (&sparks));
  double share = (double) overflowed / (double) MAX (1, total);
  HectoTimeHistogram histogram = { 0 };
  HectoFinding *finding;

  if (overflowed < HECTO_MIN_SPARKS || share < MIN_OVERFLOWED)
    return TRUE;

  hecto_sparks_locate (context, HECTO_SPARK_OVERFLOWED, &histogram);
  finding = hecto_sparks_report (context, &histogram, share);
  finding->figure = PERCENT (share);
  finding->text = FORMAT (_ ("%s of %s sparks (%s) were dropped because the spark pool was full."),
                          COUNT (overflowed), COUNT (total), finding->figure);
  finding->advice = _ ("Make fewer sparks at once, such as with parListChunk in place of parList.");

  /* The thread that needs the dropped values computes them alone, later on. */
  return share < 0.5
         || hecto_serial_stretches_attribute (
             context, finding, (HectoRange){ finding->range.from, context->range.to }, error);
}

const HectoRule hecto_rule_spark_overflow = { "spark-overflow", N_ ("The Spark Pool Overflows"),
                                              HECTO_EVIDENCE_SPARKS, check };
