/* The rule gc-heavy: the collections that allocation causes take much of the time. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-gc-tally.h"

#define MIN_SHARE 0.25

/* A larger allocation area than this costs much memory and seldom helps. */
#define MAX_AREA_MIB 256

static void
advise (HectoRuleContext *context, HectoFinding *finding, const HectoGcTotals *totals)
{
  const HectoProcess *process = hecto_trace_get_process (context->trace);
  guint64 area_mib = MAX ((process->allocation_area_bytes >> 20) * 4, 32);

  if (totals->major_pause > totals->pause / 2)
    {
      finding->rts_flags =
          FORMAT ("-F%.0f", MIN (hecto_process_get_old_factor (process) * 2, 1000));
      /* Translators: %s is a flag, such as "-F4" */
      finding->advice = FORMAT (_ ("Most of it went on major collections. Keep less data alive, or "
                                   "make them rarer, at the cost of memory, with +RTS %s."),
                                finding->rts_flags);
    }
  else if (area_mib <= MAX_AREA_MIB)
    {
      finding->rts_flags = FORMAT ("-A%um", (guint) area_mib);
      /* Translators: %s is a flag, such as "-A32m" */
      finding->advice = FORMAT (_ ("Most of it went on minor collections. Give data time to die "
                                   "with a larger allocation area, such as +RTS %s."),
                                finding->rts_flags);
    }
  else
    {
      finding->advice = _ ("Most of it went on minor collections, although the allocation area is "
                           "large. Keep less data alive.");
    }
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoGcTally *tally = hecto_rule_measure (context, &hecto_gc_tally, error);
  const HectoGcTotals *totals;
  HectoFinding *finding;
  double share;

  if (tally == NULL)
    return FALSE;

  totals = &tally->by_trigger[HECTO_TRIGGER_ORDINARY];
  share = hecto_rule_context_get_share (context, totals->pause);
  if (share < MIN_SHARE || totals->pause < HECTO_MIN_LOSS)
    return TRUE;

  finding = hecto_rule_report (
      context, hecto_time_histogram_find_bulk (&totals->histogram, context->range), share);
  finding->figure = PERCENT (share);
  finding->text = FORMAT (
      ngettext ("Garbage collection took %s, which is %s of the time: %s collection copied %s.",
                "Garbage collection took %s, which is %s of the time: %s collections copied %s.",
                totals->count),
      DURATION (totals->pause), finding->figure, COUNT (totals->count),
      BYTES (totals->copied_bytes));
  if (tally->by_trigger[HECTO_TRIGGER_FORCED].count + tally->by_trigger[HECTO_TRIGGER_IDLE].count
      > 0)
    finding->text =
        FORMAT ("%s %s", finding->text, _ ("Forced and idle collections are not counted here."));

  advise (context, finding, totals);
  return TRUE;
}

const HectoRule hecto_rule_gc_heavy = { "gc-heavy", N_ ("Much Time in Garbage Collection"),
                                        HECTO_EVIDENCE_GC_PAUSES, check };
