/* The rule runnable-wait: threads are ready to run while a capability is idle. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-waiting-threads.h"

#define MIN_SHARE 0.2

/* Some time between two runs is the scheduler's own work, so this needs a larger share. */
#define MIN_HANDOVER_SHARE 0.5

static void
report_handover (HectoRuleContext *context, const HectoIdleWaits *waits, gboolean is_threaded)
{
  const HectoIdleWait *wait = &waits->waits[HECTO_IDLE_WAIT_RUNNABLE];
  HectoFinding *finding = hecto_idle_wait_report (context, waits, wait, waits->handover);

  finding->text = FORMAT (_ ("For %s of the time outside collections, nothing ran although threads "
                             "were ready to: %s."),
                          finding->figure, hecto_idle_wait_list_threads (context, wait));
  finding->advice =
      is_threaded ? _ ("Switching to a bound thread, such as main, or to another capability "
                       "is slow. Wrap main in runInUnboundThread, or hand over larger jobs.")
                  : _ ("In this runtime a foreign call holds up all threads. Link the program "
                       "with -threaded.");
}

static void
report_imbalance (HectoRuleContext *context, const HectoIdleWaits *waits)
{
  const HectoIdleWait *wait = &waits->waits[HECTO_IDLE_WAIT_RUNNABLE];
  const HectoProcess *process = hecto_trace_get_process (context->trace);
  HectoFinding *finding =
      hecto_idle_wait_report (context, waits, wait, wait->time - waits->handover);

  finding->text =
      FORMAT (_ ("For %s of the time outside collections, one capability ran and another "
                 "idled while threads were ready to run: %s."),
              finding->figure, hecto_idle_wait_list_threads (context, wait));
  if (hecto_process_find_rts_flag (process, "-qm") != NULL)
    finding->advice = _ ("Let threads move to idle capabilities: drop +RTS -qm.");
  else if (waits->runnable_of_unmoved > waits->runnable_of_movable)
    finding->advice = _ ("They never changed capability. If they are pinned, use forkIO in place "
                         "of forkOn.");
  else
    finding->advice = _ ("A thread is only moved to an idle capability when the running one stops. "
                         "The critical path shows whether these waits made the run longer.");
}

/* Whether handovers would still take most of the time if the system had never been slow. */
static gboolean
is_slow_without_starvation (const HectoIdleWaits *waits)
{
  HectoTime own = waits->handover - MIN (waits->handover, waits->starved);

  return own >= HECTO_MIN_LOSS
         && (double) own >= MIN_HANDOVER_SHARE * (double) (waits->mutator_time - waits->starved);
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoIdleWaits *waits = hecto_rule_measure (context, &hecto_idle_waits, error);
  const HectoProcess *process = hecto_trace_get_process (context->trace);
  gboolean is_threaded = process->runtime == NULL || hecto_process_has_way (process, "thr");
  HectoTime time;
  gboolean is_handover;
  gboolean is_starved;

  if (waits == NULL)
    return FALSE;

  /* A collection that the log does not record would pass for a slow handover. */
  time = waits->waits[HECTO_IDLE_WAIT_RUNNABLE].time;
  is_handover = context->summary->copied_bytes.is_known
                && hecto_idle_waits_get_share (waits, waits->handover) >= MIN_HANDOVER_SHARE;
  if (!is_handover && hecto_idle_waits_get_share (waits, time - waits->handover) < MIN_SHARE)
    return TRUE;

  is_starved = is_threaded && waits->starved > time / 2;
  if (is_starved)
    hecto_rule_suggest (
        context,
        FORMAT (_ ("Idle capabilities took %s in all to start threads that were ready. That "
                   "suggests a busy machine, or more capabilities than cores. Record again "
                   "with a free core for each."),
                DURATION (waits->starved)));

  if (is_handover && (!is_starved || is_slow_without_starvation (waits)))
    report_handover (context, waits, is_threaded);
  else if (!is_starved)
    report_imbalance (context, waits);

  return TRUE;
}

const HectoRule hecto_rule_runnable_wait = { "runnable-wait",
                                             N_ ("Work Waits While a Capability Idles"),
                                             HECTO_EVIDENCE_THREADS, check };
