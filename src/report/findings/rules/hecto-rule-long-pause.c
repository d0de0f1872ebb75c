/* The rule long-pause: one collection stops the program for a noticeable time. */

#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-gc-tally.h"
#include "report/hecto-recipes.h"

/* Even a slow machine copies this many bytes in a second. */
#define SLOWEST_COPYING 50e6

/* A smaller allocation area than this does not make a long minor collection. */
#define LARGE_AREA ((guint64) 16 << 20)

/* A collector that compacts copies nothing, so the live data counts too. */
static gboolean
is_explained_by_data (HectoTrace *trace, const HectoCollection *collection)
{
  guint64 bytes = collection->copied_bytes;

  if (hecto_trace_is_major (trace, collection))
    bytes = MAX (bytes, hecto_collection_get_size (collection, trace, HECTO_MEMORY_LIVE));

  return (double) bytes / SLOWEST_COPYING * HECTO_SECOND
         >= (double) hecto_range_length (collection->pause);
}

static void
advise (HectoRuleContext *context, HectoFinding *finding, const HectoCollection *longest)
{
  HectoTrace *trace = context->trace;
  const char *nonmoving = hecto_recipe_for_nonmoving_gc (trace);

  if (longest != NULL && !is_explained_by_data (trace, longest))
    {
      finding->advice = _ ("So little data does not explain the pause. The machine may have been "
                           "busy or short of memory, so record again while it is quiet.");
    }
  else if (longest != NULL && !hecto_trace_is_major (trace, longest)
           && hecto_trace_get_process (trace)->allocation_area_bytes >= LARGE_AREA)
    {
      finding->rts_flags = "-A4m";
      finding->advice = _ ("A smaller allocation area, such as +RTS -A4m, makes minor collections "
                           "shorter, but there will be more of them.");
    }
  else
    {
      finding->advice = _ ("A collection takes as long as there is live data to visit. Keep less "
                           "alive, or put lasting data in a compact region.");
      if (nonmoving != NULL && longest != NULL && hecto_trace_is_major (trace, longest))
        {
          finding->rts_flags = hecto_can_use_nonmoving_gc (trace) ? "--nonmoving-gc" : NULL;
          finding->advice = FORMAT ("%s %s.", finding->advice, nonmoving);
        }
    }
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoGcTally *tally = hecto_rule_measure (context, &hecto_gc_tally, error);
  HectoFinding *finding;

  if (tally == NULL || tally->n_long == 0)
    return tally != NULL;

  finding = hecto_rule_report (context, tally->longest_pause,
                               hecto_rule_context_get_share (context, tally->long_pause));
  finding->figure = DURATION (hecto_range_length (tally->longest_pause));
  if (tally->longest != NULL)
    finding->text =
        FORMAT (_ ("The program stood still for %s while a collection of generation %u copied %s."),
                finding->figure, tally->longest->generation, BYTES (tally->longest->copied_bytes));
  else
    finding->text = FORMAT (
        _ ("The program stood still for %s while the non-moving collector finished marking."),
        finding->figure);

  if (tally->n_long > 1)
    finding->text = FORMAT (ngettext ("%s %s other pause was long too.",
                                      "%s %s other pauses were long too.", tally->n_long - 1),
                            finding->text, COUNT (tally->n_long - 1));

  advise (context, finding, tally->longest);
  return TRUE;
}

const HectoRule hecto_rule_long_pause = { "long-pause", N_ ("A Long Pause"),
                                          HECTO_EVIDENCE_CAPABILITIES, check };
