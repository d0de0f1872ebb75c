/* Computes the count, total and exact percentiles of each interval label in a time range, and
 * finds the slowest instances. */

#include <string.h>

#include "analysis/intervals/hecto-intervals-private.h"
#include "base/hecto-parallel.h"
#include "base/hecto-select.h"

#define INSTANCES_PER_CHECK 65536

/* Lengths are first counted into bins, 2^BIN_BITS of them for each power of two. Only the
 * lengths in the bins that hold the percentiles then need to be kept and ranked. */
#define BIN_BITS 3
#define N_BINS (64 << BIN_BITS)

typedef struct
{
  const HectoIntervals *intervals;
  HectoRange range;
  GCancellable *cancellable;
  GArray *figures; /* of every label */
  _Atomic guint next_label;
} Survey;

static inline guint
find_bin (HectoTime length)
{
  guint shift = g_bit_storage (length >> BIN_BITS | 1) - 1;

  return (shift << BIN_BITS) + (guint) (length >> shift);
}

static inline const HectoPackedTimesRecord *
next_start (const Survey *survey, HectoPackedTimesIter *iter, guint64 n_read)
{
  return n_read % INSTANCES_PER_CHECK == 0 && g_cancellable_is_cancelled (survey->cancellable)
             ? NULL
             : hecto_packed_times_iter_next (iter);
}

typedef struct
{
  guint bin;
  guint64 rank; /* within that bin */
} Place;

static Place
find_percentile (const guint64 *bins, guint64 count, guint percent)
{
  Place place = { 0, (count * percent - 1) / 100 };

  while (place.rank >= bins[place.bin])
    place.rank -= bins[place.bin++];

  return place;
}

static void
measure_percentiles (const Survey *survey, HectoPackedTimesIter *iter, const guint64 *bins,
                     HectoLabelFigures *figures)
{
  Place median = find_percentile (bins, figures->count, 50);
  Place p99 = find_percentile (bins, figures->count, 99);
  gsize n_below = median.bin < p99.bin ? bins[median.bin] : 0;
  gsize n_wanted = n_below + bins[p99.bin];
  g_autofree HectoTime *lengths = g_new0 (HectoTime, n_wanted);
  const HectoPackedTimesRecord *start;
  gsize n_kept = 0;

  for (guint64 i = 0; (start = next_start (survey, iter, i)) != NULL; i++)
    {
      HectoTime length = start->values[HECTO_START_LENGTH];

      if (find_bin (length) == median.bin || find_bin (length) == p99.bin)
        lengths[n_kept++] = length;
    }

  figures->median = hecto_select_rank (lengths, n_wanted, median.rank);
  figures->p99 = hecto_select_rank (lengths, n_wanted, n_below + p99.rank);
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

  guint64 bins[N_BINS] = { 0 };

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
      bins[find_bin (length)]++;
    }

  if (figures->count < end - first)
    return;

  hecto_packed_times_iter_init (&iter, starts, first, end);
  measure_percentiles (survey, &iter, bins, figures);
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

  for (HectoLabelId label = 0; label < self->labels->len; label++)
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
