/* The rule gc-sync: collections cannot begin, because a capability is slow to stop. */

#include "analysis/threads/hecto-waits.h"
#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-gc-tally.h"
#include "report/findings/rules/hecto-serial-stretches.h"

#define MIN_SHARE 0.1

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoGcTally *tally = hecto_rule_measure (context, &hecto_gc_tally, error);
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  HectoCap slowest_cap = HECTO_NO_CAP;
  HectoFinding *finding;
  HectoTime longest;
  double share;

  if (tally == NULL)
    return FALSE;

  longest = hecto_range_length (tally->longest_sync);
  share = hecto_rule_context_get_share (context, tally->sync);
  if (n_caps < 2
      || ((share < MIN_SHARE || tally->sync < HECTO_MIN_LOSS) && longest < HECTO_LONG_PAUSE))
    return TRUE;

  finding = hecto_rule_report (context, tally->longest_sync, share);
  for (guint cap = 0; cap < n_caps; cap++)
    {
      HectoThreadId thread = hecto_trace_find_runner (context->trace, (HectoCap) cap,
                                                      tally->longest_sync.to - longest / 10 - 1);

      if (thread != HECTO_NO_THREAD)
        {
          slowest_cap = (HectoCap) cap;
          finding->thread = thread;
        }
    }

  finding->figure = PERCENT (share);
  finding->text =
      FORMAT (_ ("Collections waited %s, which is %s of the time, for all capabilities to stop."),
              DURATION (tally->sync), finding->figure);

  if (slowest_cap == HECTO_NO_CAP)
    {
      finding->text =
          FORMAT (_ ("%s The longest wait took %s."), finding->text, DURATION (longest));
      finding->advice = _ ("No thread held that wait up, so the machine was probably busy, or has "
                           "too few cores. Use no more capabilities (+RTS -N) than there are free "
                           "cores.");
      hecto_finding_explains (finding, "runnable-wait");
      return TRUE;
    }

  finding->text =
      FORMAT (_ ("%s The longest wait took %s, while %s ran on capability %u."), finding->text,
              DURATION (longest), hecto_rule_name_thread (context, finding->thread), slowest_cap);
  finding->advice =
      _ ("A thread stops only when it allocates: compile tight loops with -fno-omit-yields, and "
         "make long foreign calls safe. If the machine was short of cores, lower +RTS -N.");

  /* The threads that were held up finish their work alone, afterwards. */
  return share < 2 * MIN_SHARE
         || hecto_serial_stretches_attribute (
             context, finding, (HectoRange){ finding->range.from, context->range.to }, error);
}

const HectoRule hecto_rule_gc_sync = { "gc-sync", N_ ("Capabilities Are Slow to Stop"),
                                       HECTO_EVIDENCE_CAPABILITIES, check };
