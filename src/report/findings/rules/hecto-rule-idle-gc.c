/* The rule idle-gc: the runtime collects the whole heap each time that the program falls idle. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-gc-tally.h"

#define MIN_COUNT 2
#define MIN_SHARE_OF_TIME 0.01
#define MIN_SHARE_OF_WORK 0.2

static void
advise (HectoRuleContext *context, HectoFinding *finding)
{
  const HectoProcess *process = hecto_trace_get_process (context->trace);
  const char *off =
      _ ("+RTS -I0 turns them off, but finalizers and the detection of deadlocks then "
         "wait for an ordinary collection.");

  if (hecto_process_is_at_least (process, 9, 0)
      && hecto_process_find_rts_flag (process, "-Iw") == NULL)
    {
      finding->rts_flags = "-Iw60";
      finding->advice = FORMAT ("%s %s", _ ("Allow at most one a minute with +RTS -Iw60."), off);
    }
  else
    {
      finding->rts_flags = "-I0";
      finding->advice = off;
    }
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoGcTally *tally = hecto_rule_measure (context, &hecto_gc_tally, error);
  const HectoGcTotals *idle;
  HectoFinding *finding;
  HectoTime work;

  if (tally == NULL)
    return FALSE;

  idle = &tally->by_trigger[HECTO_TRIGGER_IDLE];
  work = context->summary->running.value;
  for (HectoTrigger trigger = 0; trigger < HECTO_N_TRIGGERS; trigger++)
    work += tally->by_trigger[trigger].pause;

  if (idle->count < MIN_COUNT || idle->pause < HECTO_MIN_LOSS
      || hecto_rule_context_get_share (context, idle->pause) < MIN_SHARE_OF_TIME
      || (double) idle->pause < MIN_SHARE_OF_WORK * (double) work)
    return TRUE;

  finding =
      hecto_rule_report (context, hecto_time_histogram_find_bulk (&idle->histogram, context->range),
                         (double) idle->pause / (double) work);
  finding->figure = PERCENT (finding->cost);
  finding->text = FORMAT (_ ("The runtime collected the whole heap %s times because nothing wanted "
                             "to run. That took %s, which is %s of the time spent running and "
                             "collecting."),
                          COUNT (idle->count), DURATION (idle->pause), finding->figure);
  advise (context, finding);
  if (idle->n_long > tally->n_long / 2)
    hecto_finding_explains (finding, "long-pause");

  return TRUE;
}

const HectoRule hecto_rule_idle_gc = { "idle-gc", N_ ("The Idle Program Keeps Collecting"),
                                       HECTO_EVIDENCE_CAPABILITIES, check };
