/* Advice on the runtime's flags that fits the run at hand. docs/recording.md has the rules. */

#include "config.h"

#include "report/hecto-recipes.h"

#include <glib/gi18n.h>

static gboolean
has_time_profile (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_PROF_BEGIN) > 0;
}

/* The non-moving collector writes no events before its first major collection, so the arguments
 * are checked too. */
static gboolean
uses_nonmoving_gc (HectoTrace *trace)
{
  const char *const *arguments = hecto_trace_get_process (trace)->arguments;

  return !hecto_nonmoving_is_empty (hecto_trace_get_nonmoving (trace))
         || (arguments != NULL && g_strv_contains (arguments, "--nonmoving-gc"));
}

const char *
hecto_recipe_for_heap_profile (HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);

  if (uses_nonmoving_gc (trace))
    return _ ("Run the program with +RTS -l -hT, and without --nonmoving-gc, to record one");
  if (has_time_profile (trace))
    return _ ("Run the program with +RTS -l -hT, and without -p, to record one");

  /* The profiling runtime of an older GHC may not take -hT. */
  if (hecto_process_has_way (process, "p") && hecto_process_is_before (process, 8, 10))
    return hecto_process_is_before (process, 8, 2)
               ? _ ("Run the program with +RTS -hc, and open the .hp file that it writes")
               : _ ("Run the program with +RTS -l -hc to record one");

  return hecto_process_is_before (process, 8, 4)
             ? _ ("Run the program with +RTS -hT, and open the .hp file that it writes")
             : _ ("Run the program with +RTS -l -hT to record one");
}

const char *
hecto_recipe_for_more_censuses (HectoTrace *trace)
{
  return has_time_profile (trace)
             ? _ ("Take censuses more often, such as with +RTS -i0.01, in a run without -p")
             : _ ("Take censuses more often, such as with +RTS -i0.01");
}

const char *
hecto_recipe_for_time_profile (HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);

  if (hecto_process_is_at_least (process, 9, 4))
    return _ ("Build it with -prof -fprof-late, and run it with +RTS -l -p and no heap profile");

  return hecto_process_is_before (process, 8, 10)
             ? _ ("Build it with -prof -fprof-auto, run it with +RTS -p, and read its .prof file")
             : _ (
                 "Build it with -prof -fprof-auto, and run it with +RTS -l -p and no heap profile");
}

/* The non-moving collector crashes when it is profiled, and it marks while the program runs only in
 * the threaded runtime. */
gboolean
hecto_can_use_nonmoving_gc (HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);

  return hecto_process_has_way (process, "thr") && !hecto_process_has_way (process, "p")
         && hecto_trace_count_events (trace, HECTO_EVENT_HEAP_PROF_BEGIN) == 0;
}

const char *
hecto_recipe_for_nonmoving_gc (HectoTrace *trace)
{
  if (uses_nonmoving_gc (trace) || hecto_process_is_before (hecto_trace_get_process (trace), 8, 10))
    return NULL;

  return hecto_can_use_nonmoving_gc (trace)
             ? _ ("Or try +RTS --nonmoving-gc")
             : _ ("Or try +RTS --nonmoving-gc, with -threaded and with no profiling of any kind");
}
