/* The rule tiny-sparks: most sparks hold too little work to be worth handing over. */

#include "analysis/durations/hecto-duration-set.h"
#include "report/findings/hecto-rule-words.h"
#include "report/findings/rules/hecto-serial-stretches.h"
#include "report/findings/rules/hecto-spark-losses.h"

/* Making and stealing a spark takes up to a microsecond, which is a tenth of this. */
#define TINY (10 * HECTO_MICROSECOND)

typedef struct
{
  HectoRange range;
  HectoTimeHistogram histogram;
  guint64 count;
} TinySparks;

static gboolean
count_tiny (const HectoDurationItem *members, gsize n_members, gpointer user_data)
{
  TinySparks *tiny = user_data;

  for (gsize i = 0; i < n_members; i++)
    if (members[i].duration < TINY)
      {
        hecto_time_histogram_add (&tiny->histogram, tiny->range, members[i].range.from, 1);
        tiny->count++;
      }

  return TRUE;
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoDurationSource source = { .kind = HECTO_DURATIONS_SPARKS };
  g_autofree HectoHistogram *sizes = NULL;
  TinySparks tiny = { .range = context->range };
  HectoDurationSet sparks;
  HectoFinding *finding;

  if (!hecto_duration_kind_is_recorded (HECTO_DURATIONS_SPARKS, context->trace))
    return TRUE;

  sizes = hecto_histogram_new (context->trace, source, context->range, context->progress,
                               context->cancellable, error);
  if (sizes == NULL
      || !hecto_duration_set_init (&sparks, context->trace, source, context->progress,
                                   context->cancellable, error))
    return FALSE;

  hecto_duration_set_walk (&sparks, context->range, count_tiny, &tiny);
  if (sizes->median >= TINY || hecto_sparks_are_harmless (context, tiny.count))
    return TRUE;

  finding =
      hecto_sparks_report (context, &tiny.histogram, (double) tiny.count / (double) sizes->count);
  finding->figure = DURATION (sizes->median);
  finding->text = FORMAT (_ ("Half of the %s sparks that were run took %s or less, too little to "
                             "be worth handing to another capability."),
                          COUNT (sizes->count), finding->figure);
  finding->advice = _ ("Use a coarser grain, such as with parListChunk. If they should hold more "
                       "work, evaluate deeper: rdeepseq in place of rseq.");

  /* Work that the sparks left unevaluated is done alone, later on. */
  return hecto_serial_stretches_attribute (
      context, finding, (HectoRange){ finding->range.from, context->range.to }, error);
}

const HectoRule hecto_rule_tiny_sparks = { "tiny-sparks", N_ ("Sparks Are Too Small"),
                                           HECTO_EVIDENCE_SPARK_DURATIONS, check };
