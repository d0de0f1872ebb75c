/* Writes the notes that follow the findings, so that "no findings" is never the last word. */

#include "report/findings/hecto-next-steps.h"

#include "analysis/durations/hecto-spark-durations.h"
#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-thread-index.h"
#include "report/findings/hecto-rule-words.h"
#include "report/hecto-recipes.h"

/* A program is busy if its running time is at least this share of the elapsed time. */
#define MIN_BUSY 0.5

static gboolean
has_converted_sparks (HectoTrace *trace)
{
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    if (hecto_spark_tree_count (hecto_trace_get_sparks (trace, (HectoCap) cap),
                                HECTO_SPARK_CONVERTED, HECTO_RANGE_ALL)
        > 0)
      return TRUE;

  return FALSE;
}

/* Up to GHC 9.0, a running program writes late how many capabilities it has. Until then, only those
 * that have written events are known. */
static gboolean
may_have_unseen_caps (HectoTrace *trace)
{
  return hecto_trace_is_growing (trace)
         && hecto_trace_count_events (trace, HECTO_EVENT_CAP_CREATE) == 0;
}

static gboolean
has_one_cap (HectoTrace *trace)
{
  return hecto_trace_get_n_caps (trace) == 1 && !may_have_unseen_caps (trace);
}

static const char *
describe_unchecked (HectoRuleContext *context)
{
  HectoTrace *trace = context->trace;
  const char *names[4];
  guint count = 0;

  if (hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) == 0)
    names[count++] = _ ("threads (+RTS -ls)");
  if (hecto_trace_count_events (trace, HECTO_EVENT_GC_STATS) == 0)
    names[count++] = _ ("statistics of collections (+RTS -lg)");
  if (hecto_trace_get_n_caps (trace) > 1
      && hecto_trace_count_events (trace, HECTO_EVENT_SPARK_COUNTERS) == 0)
    names[count++] = _ ("spark counts (+RTS -lp)");
  if (has_converted_sparks (trace) && !hecto_spark_durations_are_recorded (trace))
    names[count++] = _ ("the sizes of sparks (+RTS -lf)");

  return count > 0 ? FORMAT (_ ("Not in the log, so not checked: %s."),
                             hecto_rule_list (context, names, count, count))
                   : NULL;
}

/* Whether the costliest finding, if there is one, leaves most of the time unexplained. */
static gboolean
leaves_time_unexplained (const HectoFindings *findings)
{
  return findings->findings->len == 0
         || ((const HectoFinding *) findings->findings->pdata[0])->cost < 0.25;
}

static const char *
suggest_where_time_goes (HectoRuleContext *context)
{
  HectoFigure running = context->summary->running;

  if (!hecto_trace_has_time_axis (context->trace))
    return _ ("A .prof file shows which code is costly. For threads and garbage collection, record "
              "with +RTS -l.");

  if (!running.is_known && hecto_intervals_may_be_recorded (context->trace))
    return _ ("This log has no threads, so look at its intervals and their tags. To see where the "
              "rest of the time goes, record with +RTS -l.");

  if (!running.is_known)
    return context->findings->findings->len > 0 ? NULL
           : hecto_trace_has_event_stream (context->trace)
               ? _ ("To see where the time goes, record with +RTS -l.")
               : _ ("This file has no events. To see where the time goes, record with +RTS -l.");

  if (hecto_rule_context_get_share (context, running.value) < MIN_BUSY)
    return context->findings->findings->len > 0
               ? NULL
               : FORMAT (_ ("Haskell code ran for only %s of %s. The table of threads shows what "
                            "each waited for."),
                         DURATION (running.value), DURATION (context->own_time));

  if (!leaves_time_unexplained (context->findings))
    return NULL;

  context->findings->wants_time_profile =
      hecto_trace_count_events (context->trace, HECTO_EVENT_PROF_SAMPLE_COST_CENTRE) == 0;
  return !context->findings->wants_time_profile
             ? _ ("The program is busy with its own code. The time profile shows with which.")
             : FORMAT (_ ("The program is busy with its own code, and only a time profile can tell "
                          "with which. %s."),
                       hecto_recipe_for_time_profile (context->trace));
}

/* Whether, on average, a thread was waiting for the only capability. */
static gboolean
lacks_capabilities (const HectoRuleContext *context)
{
  const HectoThreadIndex *index;
  gsize position = 0;
  HectoTime runnable = 0;

  if (!has_one_cap (context->trace)
      || hecto_rule_context_get_share (context, context->summary->running.value) < MIN_BUSY)
    return FALSE;

  index = hecto_rule_context_get_threads (context, NULL);
  if (index == NULL)
    return FALSE;

  for (const HectoFamily *family;
       (family = hecto_thread_index_next_family (index, &position)) != NULL;)
    {
      HectoStateTimes sum = hecto_thread_index_sum_family (index, family, context->range);

      runnable = hecto_time_add_capped (runnable, sum.times[HECTO_THREAD_RUNNABLE]);
    }

  return runnable >= hecto_range_length (context->range);
}

static gboolean
sparks_on_one_capability (const HectoRuleContext *context)
{
  return has_one_cap (context->trace) && context->summary->sparks.counts[HECTO_SPARK_CREATED] > 0;
}

void
hecto_add_next_steps (HectoRuleContext *context)
{
  HectoTime censuses = hecto_rules_get_census_time (context->trace, context->range);
  const char *step = context->own_time > 0
                         ? suggest_where_time_goes (context)
                         : _ ("The log has nothing in this range, or only heap censuses.");

  context->findings->wants_sparks = sparks_on_one_capability (context);
  if (context->findings->wants_sparks)
    hecto_rule_suggest (context, _ ("The program made sparks, but had only one capability to run "
                                    "them. Run it with +RTS -N -lf to see how they share out."));
  else if (context->own_time > 0 && lacks_capabilities (context))
    hecto_rule_suggest (context,
                        _ ("Several threads were ready to run, but had to share one capability. To "
                           "use more cores, link with -threaded and run with +RTS -N."));

  if (may_have_unseen_caps (context->trace))
    hecto_rule_suggest (context,
                        _ ("The program has not yet written how many capabilities it has. So far, "
                           "the findings cover only those that have written events."));

  if (step != NULL)
    hecto_rule_suggest (context, step);

  if (censuses > hecto_range_length (context->range) / 100)
    hecto_rule_suggest (context, FORMAT (_ ("Collections for heap censuses took %s. That is the "
                                            "profiler’s doing, so the findings leave it out."),
                                         DURATION (censuses)));

  context->findings->unchecked = describe_unchecked (context);
}
