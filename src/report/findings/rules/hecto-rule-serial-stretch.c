/* The rule serial-stretch: one capability works while the others have nothing to do. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-prediction-words.h"
#include "report/findings/rules/hecto-serial-stretches.h"

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const GArray *stretches = hecto_rule_measure (context, &hecto_serial_stretches, error);
  HectoSerialSum sum = { 0 };
  HectoSerialSum in_sparks, rest;
  HectoFinding *finding;

  if (stretches == NULL)
    return FALSE;

  /* The rule uneven-sparks reports the stretches in sparks, if they matter by themselves. */
  hecto_serial_stretches_split (stretches, &in_sparks, &rest);
  if (hecto_serial_sum_matters (&in_sparks, context))
    sum = rest;
  else
    for (guint i = 0; i < stretches->len; i++)
      hecto_serial_sum_add (&sum, &g_array_index (stretches, HectoSerialStretch, i));
  if (!hecto_serial_sum_matters (&sum, context))
    return TRUE;

  finding = hecto_rule_report (context, sum.longest.range, sum.loss / (double) context->own_time);
  finding->thread = sum.longest.thread;
  finding->figure = PERCENT (hecto_rule_context_get_share (context, sum.time));
  finding->text = FORMAT (_ ("Between collections, only one of %u capabilities was working for %s, "
                             "which is %s of the time."),
                          sum.longest.n_caps, DURATION (sum.time), finding->figure);
  if (sum.count > 1)
    finding->text = FORMAT (ngettext ("%s This is the longest of %u stretch.",
                                      "%s This is the longest of %u stretches.", sum.count),
                            finding->text, sum.count);

  if (finding->thread != HECTO_NO_THREAD)
    finding->advice =
        FORMAT (_ ("Split up what %s computes here, with sparks or more threads. If it cannot be "
                   "split, more capabilities will not make it faster."),
                hecto_rule_name_thread (context, finding->thread));
  else
    finding->advice = _ ("Split up what is computed here, with sparks or with threads that do not "
                         "wait for one another.");

  return hecto_finding_add_prediction (context, finding, error);
}

const HectoRule hecto_rule_serial_stretch = { "serial-stretch", N_ ("One Capability Works Alone"),
                                              HECTO_EVIDENCE_CAPABILITIES, check };
