/* Computes the peak, integral, trend and sparkline of each row of a band table, in one pass over
 * the censuses. */

#include <math.h>

#include "analysis/heap/hecto-bands-private.h"
#include "base/hecto-trend.h"

/* A program frees even leaked memory as it ends, so the last tenth of the censuses is left out
 * when judging leaks. */
#define UNJUDGED_ONE_IN 10
#define LEAK_MIN_CENSUSES 5
#define LEAK_MIN_STEADINESS 0.5

/* The sums that are collected for one row. */
typedef struct
{
  double bytes; /* in the census being read */
  double peak;
  double byte_nanoseconds;
  HectoTrend trend;
  double stage_sums[HECTO_TREND_N_STAGES];
  float sparkline[HECTO_SPARKLINE_LENGTH];
} Tally;

typedef struct
{
  const HectoHeapSlice *slice;
  HectoBandRow *rows;
  guint n_rows;
  const guint *parents;
  const guint *row_of_band;

  Tally *tallies;
  guint *present; /* the rows that have bytes in the census being read, parents first */
  guint n_present;

  gsize first; /* the censuses that the trend is fitted to */
  gsize end;
  gsize n_judged;
  guint n_stages;
  double stage_sizes[HECTO_TREND_N_STAGES];
  HectoTrendAxis axis;
} Pass;

/* This value marks a row as present before it has any bytes. It is too small to change a sum. */
#define TRACE_OF_BYTES G_MINDOUBLE

static void
make_present (Pass *self, guint row)
{
  guint parent = self->parents[row];

  if (parent != HECTO_NO_ROW && self->tallies[parent].bytes == 0)
    make_present (self, parent);

  self->tallies[row].bytes = TRACE_OF_BYTES;
  self->present[self->n_present++] = row;
}

static void
take_census (Pass *self, gsize index, double share)
{
  const HectoCensus *census = &self->slice->censuses[index];
  const HectoHeapEntry *entries = hecto_heap_profile_get_entries (self->slice->heap, census);

  for (guint32 i = 0; i < census->n_entries && share > 0; i++)
    {
      guint row = self->row_of_band[entries[i].band];

      if (row == HECTO_NO_ROW)
        continue;

      if (self->tallies[row].bytes == 0)
        make_present (self, row);
      self->tallies[row].bytes += share * (double) (gint64) entries[i].bytes;
    }
}

static void
add_to_parents (Pass *self)
{
  for (guint i = self->n_present; i-- > 0;)
    {
      guint row = self->present[i];

      if (self->parents[row] != HECTO_NO_ROW)
        self->tallies[self->parents[row]].bytes += self->tallies[row].bytes;
    }
}

static void
clear_present (Pass *self)
{
  while (self->n_present > 0)
    self->tallies[self->present[--self->n_present]].bytes = 0;
}

static void
note_peaks (Pass *self, guint part)
{
  for (guint i = 0; i < self->n_present; i++)
    {
      Tally *tally = &self->tallies[self->present[i]];

      tally->peak = MAX (tally->peak, tally->bytes);
      tally->sparkline[part] = MAX (tally->sparkline[part], (float) tally->bytes);
    }
}

static HectoTime
get_edge (const HectoHeapSlice *slice, guint edge)
{
  return hecto_range_column_edge (slice->span, edge, HECTO_SPARKLINE_LENGTH);
}

/* Records the interpolated sizes at one edge between parts of the sparkline, because a part may
 * contain no census. */
static void
note_edge (Pass *self, guint edge)
{
  const HectoHeapSlice *slice = self->slice;
  HectoTime time = get_edge (slice, edge);
  HectoTime after_time;
  gsize after;

  /* At the end of the range the value just before the edge counts, and elsewhere the value just
   * after it. */
  hecto_heap_profile_get_censuses (slice->heap, (HectoRange){ 0, time + (time < slice->span.to) },
                                   &after);
  after_time = slice->censuses[after].time;
  if (after_time > time)
    {
      HectoTime before_time = slice->censuses[after - 1].time;
      double length = (double) (after_time - before_time);

      take_census (self, after - 1, (double) (after_time - time) / length);
      take_census (self, after, (double) (time - before_time) / length);
    }
  else
    {
      take_census (self, after, 1);
    }

  add_to_parents (self);
  note_peaks (self, MAX (edge, 1) - 1);
  note_peaks (self, MIN (edge, HECTO_SPARKLINE_LENGTH - 1));
  clear_present (self);
}

static void
note_area (Pass *self, gsize census)
{
  double weight = hecto_heap_slice_weigh (self->slice, census);

  for (guint i = 0; i < self->n_present; i++)
    {
      Tally *tally = &self->tallies[self->present[i]];

      tally->byte_nanoseconds += weight * tally->bytes;
    }
}

static void
note_trend (Pass *self, gsize census)
{
  const HectoCensus *censuses = self->slice->censuses;
  double seconds = (double) (censuses[census].time - censuses[self->first].time) / HECTO_SECOND;
  guint64 stage = (guint64) (census - self->first) * self->n_stages / self->n_judged;

  hecto_trend_axis_add (&self->axis, seconds);
  if (stage < self->n_stages)
    self->stage_sizes[stage]++;

  for (guint i = 0; i < self->n_present; i++)
    {
      Tally *tally = &self->tallies[self->present[i]];

      hecto_trend_add (&tally->trend, seconds, tally->bytes);
      if (stage < self->n_stages)
        tally->stage_sums[stage] += tally->bytes;
    }
}

static void
judge_rows (Pass *self)
{
  for (guint i = 0; i < self->n_rows; i++)
    {
      const Tally *tally = &self->tallies[i];
      HectoBandRow *row = &self->rows[i];
      double correlation = hecto_trend_fit (&tally->trend, &self->axis).correlation;
      double means[HECTO_TREND_N_STAGES] = { 0 };

      for (guint stage = 0; stage < self->n_stages; stage++)
        means[stage] = tally->stage_sums[stage] / self->stage_sizes[stage];

      row->steadiness = MAX (correlation, 0) * hecto_trend_get_evenness (means, self->n_stages);
      row->is_likely_leak =
          self->n_judged >= LEAK_MIN_CENSUSES && row->steadiness >= LEAK_MIN_STEADINESS;
    }
}

static void
note_censuses (Pass *self, GCancellable *cancellable)
{
  const HectoHeapSlice *slice = self->slice;
  guint part = 0;

  for (gsize i = slice->outer_first;
       i < slice->outer_end && !g_cancellable_is_cancelled (cancellable); i++)
    {
      take_census (self, i, 1);
      add_to_parents (self);
      note_area (self, i);

      if (slice->first <= i && i < slice->end)
        {
          while (part + 1 < HECTO_SPARKLINE_LENGTH
                 && get_edge (slice, part + 1) <= slice->censuses[i].time)
            part++;
          note_peaks (self, part);
        }

      if (self->first <= i && i < self->end)
        note_trend (self, i);
      if (i + 1 == self->first + self->n_judged)
        judge_rows (self);

      clear_present (self);
    }
}

static void
finish_row (HectoBandRow *row, const Tally *tally, const HectoTrendAxis *axis)
{
  HectoTrendFit fit = hecto_trend_fit (&tally->trend, axis);

  if (tally->peak == 0)
    return;

  row->peak_bytes = tally->peak < 0x1p63 ? (guint64) MAX (round (tally->peak), 1) : G_MAXINT64;
  row->byte_seconds = tally->byte_nanoseconds / HECTO_SECOND;
  row->stddev_bytes = fit.stddev;
  row->bytes_per_second = fit.slope;
  for (guint i = 0; i < HECTO_SPARKLINE_LENGTH; i++)
    row->sparkline[i] = (guint8) ceilf (tally->sparkline[i] / (float) tally->peak * G_MAXUINT8);
}

gboolean
hecto_band_groups_measure (HectoBandGroups *groups, const HectoHeapSlice *slice,
                           GCancellable *cancellable, GError **error)
{
  g_autofree Tally *tallies = g_new0 (Tally, groups->rows.length);
  g_autofree guint *present = g_new (guint, groups->rows.length);
  gboolean has_trend = slice->end - slice->first >= 2;
  Pass pass = {
    .slice = slice,
    .rows = (HectoBandRow *) groups->rows.data,
    .n_rows = groups->rows.length,
    .parents = (const guint *) groups->parents->data,
    .row_of_band = groups->row_of_band,
    .tallies = tallies,
    .present = present,
    .first = has_trend ? slice->first : slice->outer_first,
    .end = has_trend ? slice->end : slice->outer_end,
  };

  pass.n_judged = pass.end - pass.first - (pass.end - pass.first) / UNJUDGED_ONE_IN;
  pass.n_stages = (guint) MIN (pass.n_judged, HECTO_TREND_N_STAGES);

  note_censuses (&pass, cancellable);
  for (guint edge = 0; edge <= HECTO_SPARKLINE_LENGTH && pass.n_judged > 0; edge++)
    note_edge (&pass, edge);
  for (guint i = 0; i < pass.n_rows; i++)
    finish_row (&pass.rows[i], &tallies[i], &pass.axis);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
