/* What the rules about lost and tiny sparks have in common. */

#pragma once

#include "report/findings/hecto-rule.h"

/* Fewer sparks than this are too few to show a pattern. */
#define HECTO_MIN_SPARKS 100

/* Returns the spark counts of the context's range, without those that a forked child inherited. */
HectoSparkCounts hecto_sparks_count_own (const HectoRuleContext *context);

/* Good divide-and-conquer code lets most of its sparks fizzle. That costs nothing while they are
 * few and all capabilities have work. */
gboolean hecto_sparks_are_harmless (const HectoRuleContext *context, guint64 n_sparks);

/* Adds to @histogram when @counter grew. */
void hecto_sparks_locate (const HectoRuleContext *context, HectoSparkCounter counter,
                          HectoTimeHistogram *histogram);

/* Reports that a @share of the sparks did no useful work, at the times in @histogram. The log does
 * not tell what such a spark would have saved, so the cost is that share of what the other
 * capabilities could have done meanwhile. */
HectoFinding *hecto_sparks_report (HectoRuleContext *context, const HectoTimeHistogram *histogram,
                                   double share);
