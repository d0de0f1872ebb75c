/* Measures the waits beside an idle capability once for both rules about them, and reports them. */

#include "report/findings/rules/hecto-waiting-threads.h"

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-serial-stretches.h"

/* Waits that take this share of the period in which they occur account for its idle time. */
#define MIN_DENSITY 0.4

static gpointer
measure (HectoRuleContext *context, GError **error)
{
  if (!hecto_rule_context_has_idle_time (context))
    return g_new0 (HectoIdleWaits, 1);
  if (hecto_rule_context_get_threads (context, error) == NULL)
    return NULL;

  return hecto_idle_waits_measure (context->trace, context->range, context->progress,
                                   context->cancellable, error);
}

const HectoSharedMeasurement hecto_idle_waits = { "idle-waits", measure, g_free };

double
hecto_idle_waits_get_share (const HectoIdleWaits *waits, HectoTime time)
{
  return time >= HECTO_MIN_LOSS ? (double) time / (double) waits->mutator_time : 0;
}

HectoFinding *
hecto_idle_wait_report (HectoRuleContext *context, const HectoIdleWaits *waits,
                        const HectoIdleWait *wait, HectoTime time)
{
  /* At least one capability was idle for that time. */
  HectoFinding *finding =
      hecto_rule_report (context, wait->span,
                         hecto_rule_context_get_share (context, time)
                             / MIN (hecto_trace_get_n_caps (context->trace), 2));

  finding->thread = wait->threads[0];
  finding->figure = PERCENT (hecto_idle_waits_get_share (waits, time));

  /* While threads wait beside an idle capability, the one that does run may work alone. The call
   * fails only if the search is cancelled, which its caller sees too. */
  if ((double) time
      >= MIN_DENSITY * (double) hecto_rule_context_get_mutator_time (context, wait->span))
    hecto_serial_stretches_attribute (context, finding, wait->span, NULL);

  return finding;
}

const char *
hecto_idle_wait_list_threads (HectoRuleContext *context, const HectoIdleWait *wait)
{
  const char *names[HECTO_MAX_WAITERS] = { NULL };
  guint n_named = MIN (wait->n_threads, HECTO_MAX_WAITERS);

  for (guint i = 0; i < n_named; i++)
    names[i] = hecto_rule_name_thread (context, wait->threads[i]);

  return hecto_rule_list (context, names, n_named, wait->n_threads);
}
