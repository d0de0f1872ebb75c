/* Computes the count, total and exact percentiles of each interval label in a time range. */

#include <string.h>

#include "analysis/intervals/hecto-intervals-private.h"
#include "base/hecto-parallel.h"
#include "base/hecto-select.h"

#define BATCH_SIZE 1024

typedef struct
{
  const HectoIntervals *intervals;
  HectoRange range;
  GCancellable *cancellable;
  GArray *figures; /* of every label */
  _Atomic guint next_label;
} Survey;

/* Adds the @count instances from number @first on, and stores their @lengths. */
static void
add_batch (HectoLabelFigures *figures, const HectoPackedTimes *starts, guint64 first, gsize count,
           HectoTime *lengths)
{
  HectoLabelFigures sums = *figures;
  HectoTime nested[BATCH_SIZE];

  hecto_packed_times_read_values (starts, HECTO_START_LENGTH, first, count, lengths);
  hecto_packed_times_read_values (starts, HECTO_START_NESTED, first, count, nested);
  for (gsize i = 0; i < count; i++)
    {
      sums.total = hecto_time_add_capped (sums.total, lengths[i]);
      sums.self_time = hecto_time_add_capped (sums.self_time, lengths[i] - nested[i]);
      sums.max = MAX (sums.max, lengths[i]);
    }

  *figures = sums;
}

static guint64
get_rank (const HectoLabelFigures *figures, guint percent)
{
  return (figures->count * percent - 1) / 100;
}

/* A log may have a label for each request, and the bins of a selection would dwarf each. */
static void
measure_few (const HectoPackedTimes *starts, guint64 first, HectoLabelFigures *figures)
{
  HectoTime lengths[BATCH_SIZE];

  add_batch (figures, starts, first, figures->count, lengths);
  figures->median = hecto_select_rank (lengths, figures->count, get_rank (figures, 50));
  figures->p99 = hecto_select_rank (lengths, figures->count, get_rank (figures, 99));
}

static void
measure_many (const HectoPackedTimes *starts, guint64 first, HectoLabelFigures *figures,
              GCancellable *cancellable)
{
  g_auto (HectoSelection) selection = HECTO_EMPTY_SELECTION;
  guint64 end = first + figures->count;
  HectoTime lengths[BATCH_SIZE];

  for (guint64 next = first; next < end; next += BATCH_SIZE)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return;

      add_batch (figures, starts, next, MIN (end - next, BATCH_SIZE), lengths);
      hecto_selection_count (&selection, lengths, MIN (end - next, BATCH_SIZE));
    }

  hecto_selection_want (&selection, get_rank (figures, 50));
  hecto_selection_want (&selection, get_rank (figures, 99));
  for (guint64 next = first; next < end; next += BATCH_SIZE)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return;

      hecto_packed_times_read_values (starts, HECTO_START_LENGTH, next,
                                      MIN (end - next, BATCH_SIZE), lengths);
      hecto_selection_keep (&selection, lengths, MIN (end - next, BATCH_SIZE));
    }

  figures->median = hecto_selection_get (&selection, get_rank (figures, 50));
  figures->p99 = hecto_selection_get (&selection, get_rank (figures, 99));
}

static void
measure_label (const Survey *survey, HectoLabelFigures *figures)
{
  const HectoPackedTimes *starts =
      &hecto_intervals_label_at (survey->intervals, figures->label)->starts;
  guint64 first = hecto_packed_times_rank (starts, survey->range.from);
  guint64 end = hecto_packed_times_rank (starts, survey->range.to);

  if (end <= first)
    return;

  figures->count = end - first;
  figures->first_start =
      hecto_intervals_get_instance (survey->intervals, figures->label, first).range.from;
  if (figures->count > BATCH_SIZE)
    measure_many (starts, first, figures, survey->cancellable);
  else
    measure_few (starts, first, figures);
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
