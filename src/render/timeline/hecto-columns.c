/* Adds up gauges and running totals for each column of pixels. */

#include "render/timeline/hecto-columns.h"

#include <stdatomic.h>

#include "base/hecto-parallel.h"

/* Searching fewer samples than this takes less time than waking another thread. */
#define SAMPLES_PER_WORKER 50000
#define COLUMNS_PER_SLICE 256

HectoColumns
hecto_columns_make (HectoRange range, gsize n_columns)
{
  HectoColumns self = { n_columns, g_new (HectoTime, n_columns + 1) };

  for (gsize i = 0; i <= n_columns; i++)
    self.edges[i] = hecto_range_column_edge (range, i, n_columns);

  return self;
}

void
hecto_columns_clear (HectoColumns *self)
{
  g_clear_pointer (&self->edges, g_free);
}

static HectoTime
get_length (const HectoColumns *self, gsize column)
{
  return self->edges[column + 1] - self->edges[column];
}

static gboolean
is_growing (const HectoColumns *self, const HectoGauge *total)
{
  HectoTime ends[] = { self->edges[0], self->edges[self->n_columns] };
  double growth;

  hecto_gauge_summarize_growth (total, ends, 1, &growth);
  return growth > 0;
}

/* The columns are filled from the last, because one of no length copies the next. The last
 * column always has a length. */

static void
add_rates (const HectoColumns *self, const HectoGauge *total, float *rates, gsize stride)
{
  g_autofree double *growths = NULL;
  float rate = 0;

  if (!is_growing (self, total))
    return;

  growths = g_new (double, self->n_columns);
  hecto_gauge_summarize_growth (total, self->edges, self->n_columns, growths);
  for (gsize i = self->n_columns; i-- > 0;)
    {
      if (get_length (self, i) > 0)
        rate = (float) (growths[i] * HECTO_SECOND / (double) get_length (self, i));
      rates[i * stride] += rate;
    }
}

typedef struct
{
  const HectoColumns *columns;
  const GPtrArray *totals;
  float *rates;
  gsize stride;
  gsize slice_size;
  _Atomic gsize next;
} RateQuery;

static gpointer
add_slices (gpointer data)
{
  RateQuery *query = data;
  const HectoColumns *all = query->columns;

  for (gsize first; (first = atomic_fetch_add (&query->next, query->slice_size)) < all->n_columns;)
    {
      HectoColumns slice = { MIN (query->slice_size, all->n_columns - first), all->edges + first };

      for (guint i = 0; i < query->totals->len; i++)
        add_rates (&slice, query->totals->pdata[i], query->rates + first * query->stride,
                   query->stride);
    }

  return NULL;
}

void
hecto_columns_add_rates (const HectoColumns *self, const GPtrArray *totals, float *rates,
                         gsize stride)
{
  HectoRange range = { self->edges[0], self->edges[self->n_columns] };
  gsize n_in_view = 0;

  for (gsize i = 0, n_samples; i < totals->len; i++, n_in_view += n_samples)
    hecto_gauge_get_samples (totals->pdata[i], range, &n_samples);

  /* A slice must end in a column that has a length. */
  gboolean splits =
      n_in_view >= SAMPLES_PER_WORKER && hecto_range_length (range) >= self->n_columns;
  RateQuery query = { self, totals, rates, stride, splits ? COLUMNS_PER_SLICE : self->n_columns };

  hecto_run_in_parallel (
      add_slices, &query,
      MIN (n_in_view / SAMPLES_PER_WORKER, (self->n_columns - 1) / query.slice_size) + 1);
}

static guint64
add_saturating (guint64 a, guint64 b)
{
  return a + MIN (b, G_MAXUINT64 - a);
}

void
hecto_columns_add_levels (const HectoColumns *self, const HectoGauge *gauge, HectoLevel *levels)
{
  g_autofree HectoLevel *own = g_new (HectoLevel, self->n_columns);
  HectoLevel level = { 0 };

  hecto_gauge_summarize (gauge, self->edges, self->n_columns, own);
  for (gsize i = self->n_columns; i-- > 0;)
    {
      if (get_length (self, i) > 0)
        level = own[i];
      levels[i] =
          (HectoLevel){ add_saturating (levels[i].min, level.min),
                        add_saturating (levels[i].max, level.max), levels[i].mean + level.mean };
    }
}

gsize
hecto_columns_get_levels (const HectoColumns *self, const HectoGauge *gauge, HectoLevel *levels)
{
  g_auto (HectoColumns) known = { 0 };
  gsize first = 0;
  gsize n_samples;
  const HectoSample *samples =
      hecto_gauge_get_samples (gauge, (HectoRange){ 0, self->edges[self->n_columns] }, &n_samples);

  memset (levels, 0, self->n_columns * sizeof *levels);
  if (n_samples == 0)
    return self->n_columns;

  while (self->edges[first] < samples->time && self->edges[first + 1] <= samples->time)
    first++;

  known.n_columns = self->n_columns - first;
  known.edges = g_memdup2 (self->edges + first, (known.n_columns + 1) * sizeof (HectoTime));
  known.edges[0] = MAX (known.edges[0], samples->time);
  hecto_columns_add_levels (&known, gauge, levels + first);
  return first;
}

void
hecto_columns_raise_to_peaks (const HectoColumns *self, const HectoGauge *gauge, HectoLevel *levels)
{
  g_autofree guint64 *peaks = g_new (guint64, self->n_columns);
  guint64 peak = 0;

  hecto_gauge_summarize_peaks (gauge, self->edges, self->n_columns, peaks);
  for (gsize i = self->n_columns; i-- > 0;)
    {
      if (get_length (self, i) > 0)
        peak = peaks[i];
      levels[i].max = MAX (levels[i].max, peak);
    }
}
