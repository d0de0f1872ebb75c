/* The rule forced-gc: the program itself asks for collections, again and again. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-gc-tally.h"

#define MIN_COUNT 5
#define MIN_SHARE 0.1

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoGcTally *tally = hecto_rule_measure (context, &hecto_gc_tally, error);
  const HectoGcTotals *forced;
  HectoFinding *finding;
  double share;

  if (tally == NULL)
    return FALSE;

  forced = &tally->by_trigger[HECTO_TRIGGER_FORCED];
  share = hecto_rule_context_get_share (context, forced->pause);
  if (forced->count < MIN_COUNT || forced->pause < HECTO_MIN_LOSS || share < MIN_SHARE)
    return TRUE;

  finding = hecto_rule_report (
      context, hecto_time_histogram_find_bulk (&forced->histogram, context->range), share);
  finding->thread = forced->caller;
  finding->figure = PERCENT (share);
  finding->text = FORMAT (_ ("The program asked for %s collections itself, as performGC does. They "
                             "took %s, which is %s of the time. The last request came from %s."),
                          COUNT (forced->count), DURATION (forced->pause), finding->figure,
                          hecto_rule_name_thread (context, forced->caller));
  finding->advice =
      _ ("Remove the calls of performGC or its variants, or make them rarer. A library "
         "may make them too. No flag of the runtime prevents these collections.");
  if (forced->n_long > tally->n_long / 2)
    hecto_finding_explains (finding, "long-pause");

  return TRUE;
}

const HectoRule hecto_rule_forced_gc = { "forced-gc", N_ ("The Program Forces Collections"),
                                         HECTO_EVIDENCE_GC_PAUSES, check };
