/* The rule stack-growth: deep recursion makes one thread's stack a large part of the memory. */

#include "report/findings/hecto-rule-words.h"

#define MIN_BYTES ((guint64) 8 << 20)
#define MIN_SHARE 0.2

/* Whether the live data was still small at @time, so that the stack did not merely grow to
 * evaluate a heap that was there before. */
static gboolean
precedes_live_data (const HectoRuleContext *context, HectoTime time)
{
  const HectoGauge *live = hecto_trace_get_memory (context->trace, HECTO_MEMORY_LIVE);

  return hecto_gauge_get_before (live, time) <= context->summary->max_residency_bytes.value / 4;
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  gsize count;
  const HectoLargeStack *stacks =
      hecto_trace_get_large_stacks (context->trace, context->range, &count);
  const HectoLargeStack *peak = stacks;
  const HectoLargeStack *first = stacks;
  guint64 memory = context->summary->max_memory_bytes.value;
  HectoFinding *finding;

  for (gsize i = 0; i < count; i++)
    if (stacks[i].bytes > peak->bytes)
      peak = &stacks[i];
  if (count == 0 || peak->bytes < MIN_BYTES || (double) peak->bytes < MIN_SHARE * (double) memory)
    return TRUE;

  while (first->thread != peak->thread)
    first++;

  finding = hecto_rule_report (context, (HectoRange){ first->time, peak->time + 1 },
                               (double) peak->bytes / (double) MAX (memory, peak->bytes));
  finding->thread = peak->thread;
  finding->figure = BYTES (peak->bytes);
  finding->text = FORMAT (_ ("The stack of %s grew to %s."),
                          hecto_rule_name_thread (context, peak->thread), finding->figure);
  finding->advice =
      _ ("A deep recursion or a long chain of thunks does that. Use a strict "
         "accumulator, as foldl' does. With +RTS -K1m the program stops at the place.");

  if (precedes_live_data (context, first->time)
      && peak->bytes >= context->summary->max_residency_bytes.value / 3)
    {
      hecto_finding_explains (finding, "heap-growth");
      hecto_finding_explains (finding, "gc-heavy");
      hecto_finding_explains (finding, "long-pause");
    }

  return TRUE;
}

const HectoRule hecto_rule_stack_growth = { "stack-growth", N_ ("A Stack Grows Very Deep"),
                                            HECTO_EVIDENCE_MEMORY, check };
