/* Measures the topics that say why a run was slow: its tails, its critical path and its scaling. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/compare/hecto-comparison-private.h"
#include "analysis/path/hecto-path.h"
#include "analysis/scaling/hecto-scaling.h"
#include "analysis/slowest/hecto-tail.h"

#define MAX_LABELS 8

static const HectoMetric cause_metrics[HECTO_N_CAUSES] = {
  [HECTO_CAUSE_RUNNING] = { "running_ns", N_ ("Running"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_GC] = { "gc_ns", N_ ("GC"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_RUNNABLE] = { "runnable_ns", N_ ("Runnable"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_MVAR] = { "mvar_ns", N_ ("MVar"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_STM] = { "stm_ns", N_ ("STM"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_BLACK_HOLE] = { "black_hole_ns", N_ ("Black hole"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_FOREIGN] = { "foreign_ns", N_ ("Foreign call"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_SLEEP] = { "sleep_ns", N_ ("Sleep"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_IO] = { "io_ns", N_ ("I/O"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_OTHER] = { "other_ns", N_ ("Other wait"), HECTO_UNIT_TIME },
  [HECTO_CAUSE_UNKNOWN] = { "unknown_ns", N_ ("Unknown"), HECTO_UNIT_TIME },
};

/* The runs may have different numbers of instances, so this gives the mean of one. Where all of the
 * time is unknown, no other cause is known to be zero. */
static void
add_tail (HectoComparisonBuilder *builder, const HectoTail *tail)
{
  static const HectoMetric mean = { "mean_ns", N_ ("Mean"), HECTO_UNIT_TIME };
  const char *label = hecto_intervals_get_label (tail->intervals, tail->label);
  guint count = tail->instances->len;

  if (count == 0)
    return;

  hecto_comparison_builder_add (builder, label, &mean, tail->total / count);
  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    if (cause == HECTO_CAUSE_UNKNOWN || tail->causes.times[HECTO_CAUSE_UNKNOWN] < tail->total)
      hecto_comparison_builder_add (builder, label, &cause_metrics[cause],
                                    tail->causes.times[cause] / count);
}

gboolean
hecto_comparison_measure_slowest (HectoComparisonBuilder *builder, GError **error)
{
  const HectoIntervals *intervals = hecto_intervals_get (
      builder->trace, builder->prefixes, builder->progress, builder->cancellable, error);
  g_autoptr (GArray) labels =
      intervals != NULL ? hecto_intervals_find_busiest (intervals, builder->range, MAX_LABELS,
                                                        builder->cancellable, error)
                        : NULL;

  for (guint i = 0; labels != NULL && i < labels->len; i++)
    {
      HectoTailQuery query = { builder->prefixes,
                               g_array_index (labels, HectoLabelFigures, i).label, builder->range,
                               HECTO_DEFAULT_SHARE };
      g_autoptr (HectoTail) tail =
          hecto_tail_new (builder->trace, &query, builder->progress, builder->cancellable, error);

      if (tail == NULL)
        return FALSE;
      add_tail (builder, tail);
    }

  return labels != NULL;
}

/* The ids of threads mean nothing in another run, so the path is summed by cause alone. */
gboolean
hecto_comparison_measure_path (HectoComparisonBuilder *builder, GError **error)
{
  if (!hecto_thread_index_is_recorded (builder->trace))
    return TRUE;

  g_autoptr (HectoPath) path = hecto_path_new (builder->trace, builder->range, HECTO_NO_THREAD,
                                               builder->progress, builder->cancellable, error);
  HectoCauseTimes sum = { 0 };

  for (gsize i = 0; path != NULL && i < path->steps.length; i++)
    sum.times[hecto_path_get_step (path, i)->cause] +=
        hecto_range_length (hecto_path_get_step_range (path, i));
  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    hecto_comparison_builder_add (builder, NULL, &cause_metrics[cause], sum.times[cause]);

  return path != NULL;
}

gboolean
hecto_comparison_measure_scaling (HectoComparisonBuilder *builder, GError **error)
{
  static const HectoMetric work = { "work_ns", N_ ("Work"), HECTO_UNIT_TIME };
  static const HectoMetric on_2 = { "on_2_ns", N_ ("At best on 2 cores"), HECTO_UNIT_TIME };
  static const HectoMetric on_8 = { "on_8_ns", N_ ("At best on 8 cores"), HECTO_UNIT_TIME };
  static const HectoMetric span = { "span_ns", N_ ("Span"), HECTO_UNIT_TIME };

  if (!hecto_thread_index_is_recorded (builder->trace))
    return TRUE;

  g_autoptr (GArray) rows = hecto_scaling_measure (builder->trace, builder->range,
                                                   builder->progress, builder->cancellable, error);

  if (rows == NULL)
    return FALSE;

  const HectoScaling *whole = &g_array_index (rows, HectoScaling, 0);

  hecto_comparison_builder_add (builder, NULL, &work, whole->work);
  hecto_comparison_builder_add (builder, NULL, &on_2,
                                hecto_scaling_get_prediction (whole, 2).elapsed);
  hecto_comparison_builder_add (builder, NULL, &on_8,
                                hecto_scaling_get_prediction (whole, 8).elapsed);
  hecto_comparison_builder_add (builder, NULL, &span, whole->span.elapsed);
  return TRUE;
}
