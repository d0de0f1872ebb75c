/* The outcomes of sparks in words, and the advice for a log that has no sparks. */

#include "config.h"

#include "report/sparks/hecto-sparks.h"

#include <glib/gi18n.h>

const HectoSparkOutcome hecto_spark_outcomes[HECTO_N_SPARK_STAGES][HECTO_N_SPARK_OUTCOMES] = {
  [HECTO_SPARK_CREATION] = {
    { HECTO_SPARK_CREATED, HECTO_EVENT_SPARK_CREATE, N_ ("Created"),
      N_ ("put in the pool, to be evaluated in parallel") },
    /* Translators: a spark whose value was already evaluated */
    { HECTO_SPARK_DUD, HECTO_EVENT_SPARK_DUD, N_ ("Dud"),
      N_ ("dropped, since its value was already evaluated") },
    { HECTO_SPARK_OVERFLOWED, HECTO_EVENT_SPARK_OVERFLOW, N_ ("Overflowed"),
      N_ ("dropped, since the pool was full") },
  },
  [HECTO_SPARK_CONVERSION] = {
    { HECTO_SPARK_CONVERTED, HECTO_EVENT_SPARK_RUN, N_ ("Converted"),
      N_ ("taken from a pool and run") },
    { HECTO_SPARK_FIZZLED, HECTO_EVENT_SPARK_FIZZLE, N_ ("Fizzled"),
      N_ ("evaluated by another thread while it waited") },
    /* Translators: of sparks: removed by the garbage collector */
    { HECTO_SPARK_GCD, HECTO_EVENT_SPARK_GC, N_ ("GC’d"),
      N_ ("collected, since nothing needed its value") },
  },
};

HectoCapRange
hecto_sparks_get_caps (HectoTrace *trace, HectoCap cap)
{
  if (cap == HECTO_NO_CAP)
    return (HectoCapRange){ 0, hecto_trace_get_n_caps (trace) };

  return (HectoCapRange){ cap, cap + 1U };
}

gboolean
hecto_sparks_has_outcome (HectoTrace *trace, const HectoSparkOutcome *outcome)
{
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    if (hecto_spark_tree_count (hecto_trace_get_sparks (trace, (HectoCap) cap), outcome->counter,
                                HECTO_RANGE_ALL)
        > 0)
      return TRUE;

  return hecto_trace_count_events (trace, outcome->event) > 0;
}

gboolean
hecto_sparks_has_any (HectoTrace *trace)
{
  for (guint stage = 0; stage < HECTO_N_SPARK_STAGES; stage++)
    for (guint i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
      if (hecto_sparks_has_outcome (trace, &hecto_spark_outcomes[stage][i]))
        return TRUE;

  return FALSE;
}

const char *
hecto_sparks_describe_absence (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_SPARK_COUNTERS) > 0
             ? _ ("This run made no sparks")
             : _ ("This log has no spark counters");
}

const char *
hecto_sparks_get_advice (void)
{
  return _ ("With -threaded, +RTS -l or -lp counts sparks, and +RTS -lf records each one");
}
