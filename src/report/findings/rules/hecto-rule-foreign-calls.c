/* The rule foreign-calls: the run's time goes into safe foreign calls, during which the lanes show
 * no Haskell code running. */

#include "analysis/threads/hecto-foreign-time.h"
#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-gc-tally.h"

#define N_COLUMNS HECTO_TIME_HISTOGRAM_COLUMNS
#define MIN_SHARE 0.5

/* The calls must take this many times as long as the Haskell code, or they may only be waiting
 * beside it. */
#define MIN_RATIO 1.5

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoProcess *process = hecto_trace_get_process (context->trace);
  const HectoThreadIndex *index;
  const HectoGcTally *tally;
  HectoTime edges[N_COLUMNS + 1];
  HectoTime columns[N_COLUMNS];
  HectoTimeHistogram histogram = { 0 };
  HectoTime total = 0;
  HectoTime covered = 0;
  HectoThreadId thread;
  HectoFinding *finding;
  gboolean is_threaded = hecto_process_has_way (process, "thr");

  if (!context->summary->running.is_known)
    return TRUE;

  index = hecto_rule_context_get_threads (context, error);
  if (index == NULL)
    return FALSE;

  /* Without their labels, the managers' waits for I/O would pass for calls of the program. */
  if ((is_threaded || process->runtime == NULL) && !hecto_thread_index_names_managers (index))
    return TRUE;

  for (gsize i = 0; i <= N_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (context->range, i, N_COLUMNS);
  thread = hecto_foreign_time_summarize (index, edges, N_COLUMNS, columns);
  for (gsize i = 0; i < N_COLUMNS; i++)
    {
      total = hecto_time_add_capped (total, columns[i]);
      covered += MIN (columns[i], edges[i + 1] - edges[i]);
      histogram.amounts[i] = (double) columns[i];
    }

  /* performGC is a foreign call too, but the rule forced-gc reports it. */
  tally = hecto_rule_measure (context, &hecto_gc_tally, error);
  if (tally == NULL)
    return FALSE;
  total -= MIN (total, tally->by_trigger[HECTO_TRIGGER_FORCED].pause);
  covered -= MIN (covered, tally->by_trigger[HECTO_TRIGGER_FORCED].pause);

  if (covered < HECTO_MIN_LOSS || hecto_rule_context_get_share (context, covered) < MIN_SHARE
      || (double) total < MIN_RATIO * (double) context->summary->running.value)
    return TRUE;

  finding = hecto_rule_report (context, hecto_time_histogram_find_bulk (&histogram, context->range),
                               hecto_rule_context_get_share (context, covered));
  finding->thread = thread;
  finding->figure = DURATION (total);
  finding->text = FORMAT (_ ("Threads spent %s in safe foreign calls, against %s running Haskell "
                             "code. No thread spent more time in them than %s."),
                          finding->figure, DURATION (context->summary->running.value),
                          hecto_rule_name_thread (context, thread));
  finding->advice = FORMAT (
      "%s %s",
      _ ("The log does not tell whether those calls computed or waited: a system profiler such as "
         "perf does."),
      is_threaded ? _ ("Calls that are independent run in parallel if several threads make them.")
                  : _ ("Calls that are independent run in parallel if several threads make them, "
                       "in a program linked with -threaded."));
  return TRUE;
}

const HectoRule hecto_rule_foreign_calls = { "foreign-calls",
                                             N_ ("The Time Goes Into Foreign Calls"),
                                             HECTO_EVIDENCE_THREADS, check };
