/* Computes the count, total and exact percentiles of each interval label in a time range, and
 * finds the slowest instances. */

#include <string.h>

#include "analysis/intervals/hecto-intervals-private.h"
#include "base/hecto-parallel.h"
#include "base/hecto-select.h"

#define INSTANCES_PER_CHECK 65536
#define FEW_INSTANCES 256

typedef struct
{
  const HectoIntervals *intervals;
  HectoRange range;
  GCancellable *cancellable;
  GArray *figures; /* of every label */
  _Atomic guint next_label;
} Survey;

static inline const HectoPackedTimesRecord *
next_start (const Survey *survey, HectoPackedTimesIter *iter, guint64 n_read)
{
  return n_read % INSTANCES_PER_CHECK == 0 && g_cancellable_is_cancelled (survey->cancellable)
             ? NULL
             : hecto_packed_times_iter_next (iter);
}

static inline void
add_instance (HectoLabelFigures *figures, const HectoPackedTimesRecord *start)
{
  HectoTime length = start->values[HECTO_START_LENGTH];

  if (figures->count++ == 0)
    figures->first_start = start->time;
  figures->total = hecto_time_add_capped (figures->total, length);
  figures->self_time =
      hecto_time_add_capped (figures->self_time, length - start->values[HECTO_START_NESTED]);
  figures->max = MAX (figures->max, length);
}

static guint64
get_rank (const HectoLabelFigures *figures, guint percent)
{
  return (figures->count * percent - 1) / 100;
}

/* A log may have a label for each request, and the bins of a selection would dwarf each. */
static void
measure_few (HectoPackedTimesIter *iter, HectoLabelFigures *figures)
{
  HectoTime lengths[FEW_INSTANCES];

  for (const HectoPackedTimesRecord *start; (start = hecto_packed_times_iter_next (iter)) != NULL;)
    {
      lengths[figures->count] = start->values[HECTO_START_LENGTH];
      add_instance (figures, start);
    }

  figures->median = hecto_select_rank (lengths, figures->count, get_rank (figures, 50));
  figures->p99 = hecto_select_rank (lengths, figures->count, get_rank (figures, 99));
}

static void
measure_many (const Survey *survey, const HectoPackedTimesIter *all, HectoLabelFigures *figures)
{
  g_auto (HectoSelection) lengths = HECTO_EMPTY_SELECTION;
  HectoPackedTimesIter iter = *all;
  const HectoPackedTimesRecord *start;

  while ((start = next_start (survey, &iter, figures->count)) != NULL)
    {
      add_instance (figures, start);
      hecto_selection_count (&lengths, start->values[HECTO_START_LENGTH]);
    }
  if (g_cancellable_is_cancelled (survey->cancellable))
    return;

  hecto_selection_want (&lengths, get_rank (figures, 50));
  hecto_selection_want (&lengths, get_rank (figures, 99));
  iter = *all;
  for (guint64 n_read = 0; (start = next_start (survey, &iter, n_read)) != NULL; n_read++)
    hecto_selection_keep (&lengths, start->values[HECTO_START_LENGTH]);
  if (g_cancellable_is_cancelled (survey->cancellable))
    return;

  figures->median = hecto_selection_get (&lengths, get_rank (figures, 50));
  figures->p99 = hecto_selection_get (&lengths, get_rank (figures, 99));
}

static void
measure_label (const Survey *survey, HectoLabelFigures *figures)
{
  const HectoPackedTimes *starts =
      &hecto_intervals_label_at (survey->intervals, figures->label)->starts;
  guint64 first = hecto_packed_times_rank (starts, survey->range.from);
  guint64 end = hecto_packed_times_rank (starts, survey->range.to);
  HectoPackedTimesIter iter;

  hecto_packed_times_iter_init (&iter, starts, first, end);
  if (end > first + FEW_INSTANCES)
    measure_many (survey, &iter, figures);
  else if (end > first)
    measure_few (&iter, figures);
}

static gpointer
work (gpointer data)
{
  Survey *survey = data;

  for (guint i; !g_cancellable_is_cancelled (survey->cancellable)
                && (i = survey->next_label++) < survey->figures->len;)
    measure_label (survey, &g_array_index (survey->figures, HectoLabelFigures, i));

  return NULL;
}

GArray *
hecto_intervals_measure (const HectoIntervals *self, HectoRange range, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (HectoLabelFigures));
  Survey survey = { self, range, cancellable, all };
  gsize n_ends;
  const HectoLooseEnd *ends = hecto_intervals_get_loose_ends (self, range, &n_ends);
  guint n_kept = 0;

  for (HectoLabelId label = 0; label < self->labels.length; label++)
    g_array_append_vals (all, &(HectoLabelFigures){ .label = label, .first_start = HECTO_TIME_MAX },
                         1);

  hecto_run_in_parallel (work, &survey, MAX (all->len, 1));
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  for (gsize i = 0; i < n_ends; i++)
    {
      HectoLabelFigures *figures = &g_array_index (all, HectoLabelFigures, ends[i].label);

      figures->n_unclosed += ends[i].is_start;
      figures->n_unopened += !ends[i].is_start;
    }

  for (guint i = 0; i < all->len; i++)
    {
      HectoLabelFigures figures = g_array_index (all, HectoLabelFigures, i);

      if (figures.count + figures.n_unclosed + figures.n_unopened > 0)
        g_array_index (all, HectoLabelFigures, n_kept++) = figures;
    }

  return g_array_set_size (g_steal_pointer (&all), n_kept);
}
