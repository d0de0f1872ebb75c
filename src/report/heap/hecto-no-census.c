/* Explains why a log has no heap census, and what to do about it. */

#include "config.h"

#include "report/heap/hecto-no-census.h"

#include <glib/gi18n.h>

#include "report/hecto-recipes.h"

/* Why a log has no census, and what to do about it. */
typedef struct
{
  const char *cause;
  const char *advice;
} Absence;

/* Before GHC 8.10 the runtime announces these two profiles in the log, and then leaves them out. */
static gboolean
is_only_in_hp (HectoTrace *trace, HectoBreakdown breakdown)
{
  return (breakdown == HECTO_BREAKDOWN_BIOGRAPHY || breakdown == HECTO_BREAKDOWN_RETAINER)
         && hecto_process_is_before (hecto_trace_get_process (trace), 8, 10);
}

static Absence
explain_absence (HectoTrace *trace)
{
  HectoBreakdown breakdown =
      hecto_heap_profile_get_settings (hecto_trace_get_heap (trace))->breakdown;
  const char *open_hp = _ ("Open the .hp file that the run also wrote");

  if (!hecto_trace_declares_heap_profile (trace))
    return (Absence){ _ ("This log has no heap profile"), hecto_recipe_for_heap_profile (trace) };

  if (is_only_in_hp (trace, breakdown))
    return (Absence){ breakdown == HECTO_BREAKDOWN_BIOGRAPHY
                          ? _ ("This GHC writes -hb censuses only to the .hp file")
                          : _ ("This GHC writes -hr censuses only to the .hp file"),
                      open_hp };

  if (hecto_trace_get_state (trace) == HECTO_TRACE_COMPLETE)
    return (Absence){ _ ("The run ended before the first census"),
                      hecto_recipe_for_more_censuses (trace) };

  if (breakdown == HECTO_BREAKDOWN_BIOGRAPHY
      && hecto_trace_get_state (trace) != HECTO_TRACE_DAMAGED)
    return (Absence){ _ ("Censuses of -hb are written only at exit"),
                      _ ("Let the program run to its end") };

  if (hecto_trace_is_growing (trace))
    return (Absence){ _ ("The program has not flushed a census yet"), open_hp };

  return (Absence){ _ ("This incomplete log holds no whole census"),
                    hecto_trace_has_event_stream (trace) ? open_hp
                                                         : _ ("Let the program run to its end") };
}

const char *
hecto_heap_describe_absence (HectoTrace *trace)
{
  return explain_absence (trace).cause;
}

const char *
hecto_heap_get_advice (HectoTrace *trace)
{
  return explain_absence (trace).advice;
}

char *
hecto_heap_dup_hint (HectoTrace *trace)
{
  Absence absence = explain_absence (trace);

  /* Translators: two sentences, such as "This log has no heap profile" and what to do about it */
  return g_strdup_printf (_ ("%s. %s."), absence.cause, absence.advice);
}
