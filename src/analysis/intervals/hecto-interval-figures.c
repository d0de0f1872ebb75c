/* Computes the count, total and exact percentiles of each interval label in a time range, and
 * finds the slowest instances. */

#include <string.h>

#include "analysis/intervals/hecto-intervals-private.h"
#include "base/hecto-parallel.h"
#include "base/hecto-select.h"

#define INSTANCES_PER_CHECK 65536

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

static void
measure_percentiles (const Survey *survey, HectoPackedTimesIter *iter, HectoSelection *lengths,
                     HectoLabelFigures *figures)
{
  guint64 median = (figures->count * 50 - 1) / 100;
  guint64 p99 = (figures->count * 99 - 1) / 100;
  const HectoPackedTimesRecord *start;
  guint64 n_read = 0;

  hecto_selection_want (lengths, median);
  hecto_selection_want (lengths, p99);
  for (; (start = next_start (survey, iter, n_read)) != NULL; n_read++)
    hecto_selection_keep (lengths, start->values[HECTO_START_LENGTH]);
  if (n_read < figures->count)
    return;

  figures->median = hecto_selection_get (lengths, median);
  figures->p99 = hecto_selection_get (lengths, p99);
}

static void
measure_label (const Survey *survey, HectoLabelFigures *figures)
{
  const HectoPackedTimes *starts =
      &hecto_intervals_label_at (survey->intervals, figures->label)->starts;
  guint64 first = hecto_packed_times_rank (starts, survey->range.from);
  guint64 end = hecto_packed_times_rank (starts, survey->range.to);
  const HectoPackedTimesRecord *start;
  HectoPackedTimesIter iter;

  if (end <= first)
    return;

  g_auto (HectoSelection) lengths = HECTO_EMPTY_SELECTION;

  hecto_packed_times_iter_init (&iter, starts, first, end);
  for (; (start = next_start (survey, &iter, figures->count)) != NULL; figures->count++)
    {
      HectoTime length = start->values[HECTO_START_LENGTH];

      if (figures->count == 0)
        figures->first_start = start->time;
      if (!g_uint64_checked_add (&figures->total, figures->total, length))
        figures->total = G_MAXUINT64;
      figures->self_time =
          hecto_time_add_capped (figures->self_time, length - start->values[HECTO_START_NESTED]);
      figures->max = MAX (figures->max, length);
      hecto_selection_count (&lengths, length);
    }

  if (figures->count < end - first)
    return;

  hecto_packed_times_iter_init (&iter, starts, first, end);
  measure_percentiles (survey, &iter, &lengths, figures);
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
