/* The rule uneven-sparks: a spark is still being evaluated long after the others have run out.
 *
 * An idle capability steals any spark there is. So while a spark thread works alone, the pools are
 * empty, and the thread is on one spark. That needs no events of single sparks. */

#include "analysis/durations/hecto-histogram.h"
#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-prediction-words.h"
#include "report/findings/rules/hecto-serial-stretches.h"

/* Adds the sizes of the sparks to the text, if the log records them. */
static gboolean
describe_sizes (HectoRuleContext *context, HectoFinding *finding, GError **error)
{
  g_autofree HectoHistogram *sizes = NULL;

  if (!hecto_duration_kind_is_recorded (HECTO_DURATIONS_SPARKS, context->trace))
    return TRUE;

  sizes = hecto_histogram_new (context->trace, (HectoDurationSource){ HECTO_DURATIONS_SPARKS },
                               context->range, context->progress, context->cancellable, error);
  if (sizes != NULL && sizes->count > 2)
    finding->text =
        FORMAT (_ ("%s The longest of %s sparks took %s, and the median one %s."), finding->text,
                COUNT (sizes->count), DURATION (sizes->max), DURATION (sizes->median));

  return sizes != NULL;
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const GArray *stretches = hecto_rule_measure (context, &hecto_serial_stretches, error);
  HectoSerialSum in_sparks, rest;
  HectoFinding *finding;

  if (stretches == NULL)
    return FALSE;

  hecto_serial_stretches_split (stretches, &in_sparks, &rest);
  if (!hecto_serial_sum_matters (&in_sparks, context))
    return TRUE;

  finding = hecto_rule_report (context, in_sparks.longest.range,
                               in_sparks.loss / (double) context->own_time);
  finding->thread = in_sparks.longest.thread;
  finding->figure = PERCENT (hecto_rule_context_get_share (context, in_sparks.time));
  finding->text = FORMAT (_ ("For %s, which is %s of the time, one capability was evaluating "
                             "sparked work while the others had no spark left to take."),
                          DURATION (in_sparks.time), finding->figure);
  finding->advice = _ ("Split the largest pieces of work into several sparks, so that the "
                       "capabilities finish at about the same time.");

  return describe_sizes (context, finding, error)
         && hecto_finding_add_prediction (context, finding, error);
}

const HectoRule hecto_rule_uneven_sparks = { "uneven-sparks", N_ ("One Spark Outlasts the Others"),
                                             HECTO_EVIDENCE_CAPABILITIES, check };
