/* The rule contention: threads queue for a lock or a thunk while a capability is idle. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-waiting-threads.h"

#define MIN_SHARE 0.2

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoIdleWaits *waits = hecto_rule_measure (context, &hecto_idle_waits, error);
  HectoIdleWaitKind kind = HECTO_IDLE_WAIT_MVAR;
  const HectoIdleWait *wait;
  HectoFinding *finding;
  const char *threads;

  if (waits == NULL)
    return FALSE;

  for (HectoIdleWaitKind other = 0; other < HECTO_IDLE_WAIT_RUNNABLE; other++)
    if (waits->waits[other].time > waits->waits[kind].time)
      kind = other;

  wait = &waits->waits[kind];
  if (hecto_idle_waits_get_share (waits, wait->time) < MIN_SHARE)
    return TRUE;

  finding = hecto_idle_wait_report (context, waits, wait, wait->time);
  threads = hecto_idle_wait_list_threads (context, wait);
  if (kind == HECTO_IDLE_WAIT_BLACK_HOLE)
    {
      finding->text = FORMAT (_ ("For %s of the time outside collections, a capability idled while "
                                 "threads waited for a thunk that another was evaluating: %s."),
                              finding->figure, threads);
      finding->advice = _ ("Split shared values, so that each thread evaluates its own part.");
    }
  else if (kind == HECTO_IDLE_WAIT_STM)
    {
      finding->text = FORMAT (_ ("For %s of the time outside collections, a capability idled while "
                                 "threads waited for one another in STM: %s."),
                              finding->figure, threads);
      finding->advice = _ ("If they take turns at a TMVar or the like, do the work before taking "
                           "it, or give each thread its own.");
    }
  else
    {
      finding->text = FORMAT (_ ("For %s of the time outside collections, a capability idled while "
                                 "threads queued behind one another for an MVar: %s."),
                              finding->figure, threads);
      finding->advice = waits->asleep_in_lock > wait->time / 2
                            ? _ ("Its holder mostly slept or waited for I/O. Let go of the MVar "
                                 "before waiting, or give each thread its own.")
                            : _ ("Do the work before taking the MVar and hold it only briefly, or "
                                 "give each thread its own.");
    }

  /* Each time that a lock changes hands, its next holder has to be started. */
  if (wait->time >= waits->waits[HECTO_IDLE_WAIT_RUNNABLE].time / 2)
    hecto_finding_explains (finding, "runnable-wait");

  return TRUE;
}

const HectoRule hecto_rule_contention = { "contention", N_ ("Threads Queue Behind One Another"),
                                          HECTO_EVIDENCE_THREADS, check };
