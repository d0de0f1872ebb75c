/* Puts the prediction for more cores, and its two largest limits, into a sentence. */

#include "report/findings/rules/hecto-prediction-words.h"

#include "base/hecto-compare.h"
#include "base/hecto-text.h"
#include "report/findings/hecto-rule-words.h"
#include "report/scaling/hecto-scaling-table.h"

#define USUAL_CORES 8
#define MAX_LIMITS 2

/* A limit is named if it takes at least this part of the predicted time. */
#define MIN_LIMIT_DIVISOR 10

static gpointer
measure (HectoRuleContext *context, GError **error)
{
  return hecto_scaling_measure (context->trace, context->range, context->progress,
                                context->cancellable, error);
}

static int
compare_limits (gconstpointer a, gconstpointer b)
{
  HectoTime first = ((const HectoScaling *) a)->limit.time;
  HectoTime second = ((const HectoScaling *) b)->limit.time;

  return HECTO_COMPARE (second, first);
}

gboolean
hecto_finding_add_prediction (HectoRuleContext *context, HectoFinding *finding, GError **error)
{
  static const HectoSharedMeasurement scaling = { "scaling", measure,
                                                  (GDestroyNotify) g_array_unref };
  const GArray *rows = hecto_rule_measure (context, &scaling, error);

  if (rows == NULL)
    return FALSE;

  const HectoScaling *whole = (gconstpointer) rows->data;
  HectoPrediction prediction = hecto_scaling_get_prediction (
      whole, MAX (USUAL_CORES, 2 * hecto_trace_get_n_caps (context->trace)));
  g_autoptr (GArray) phases = g_array_copy ((GArray *) rows);
  const char *limits[MAX_LIMITS];
  guint n_limits = 0;

  if (phases->len > 1)
    g_array_remove_index (phases, 0);
  g_array_sort (phases, compare_limits);
  for (; n_limits < MIN (phases->len, MAX_LIMITS); n_limits++)
    {
      const HectoScaling *phase = &g_array_index (phases, HectoScaling, n_limits);
      g_autofree char *limit = hecto_limit_describe (phase->limit, context->trace);

      if (phase->limit.time <= prediction.elapsed / MIN_LIMIT_DIVISOR)
        break;

      limits[n_limits] = hecto_rule_keep (context, hecto_text_dup_safe (limit));
      if (phase->marker != NULL)
        limits[n_limits] = FORMAT (_ ("%s during “%s”"), limits[n_limits],
                                   hecto_rule_quote (context, phase->marker));
    }

  /* Between wide bounds, the limits of the lower one say little about the program. */
  if (n_limits > 0 && whole->unknown == 0
      && prediction.upper - prediction.elapsed <= prediction.upper / 4)
    finding->text = FORMAT (_ ("%s With %u cores it would take %s at best, because of %s."),
                            finding->text, prediction.cores, DURATION (prediction.elapsed),
                            hecto_rule_list (context, limits, n_limits, n_limits));
  return TRUE;
}
