/* Picks the censuses that shape a heap chart, about one for each pixel, and sums their bands by
 * layer. */

#include "render/heap/hecto-heap-samples.h"

#include <stdatomic.h>

#include "base/hecto-parallel.h"

/* These lengths are in pixels. */
#define MIN_GAP 3.0    /* from here on, the line to the next census has a slope to get right */
#define LONE_WIDTH 7.0 /* of the bar for a profile that has no width of its own */

/* Summing fewer entries than this takes less time than waking another thread. */
#define ENTRIES_PER_WORKER 200000
#define POINTS_PER_BATCH 16

/* Most entries go to one slot. With several tallies for it, no addition waits for the last. */
#define N_TALLIES 4

typedef struct
{
  const HectoDrawContext *context;
  const HectoHeapProfile *heap;
  const HectoHeapSlot *slots; /* or NULL */
  gboolean shows_all;
  gboolean peaks_apart;
  GArray *points;
} Sampler;

static double
find_x (const Sampler *self, const HectoCensus *census)
{
  return hecto_time_axis_to_x (&self->context->axis, census->time);
}

static double
sum_shown (const Sampler *self, const HectoCensus *census)
{
  const HectoHeapEntry *entries = hecto_heap_profile_get_entries (self->heap, census);
  double sum = 0;

  if (self->shows_all)
    return (double) census->total_bytes;

  for (guint32 i = 0; i < census->n_entries; i++)
    if (self->slots[entries[i].band] != HECTO_NO_SLOT)
      sum += (double) entries[i].bytes;

  return sum;
}

static const HectoCensus *
find_peak (const Sampler *self, const HectoCensus *first, const HectoCensus *end)
{
  const HectoCensus *peak = first;
  double most = 0;

  if (end - first == 1)
    return first;

  for (const HectoCensus *census = first; census < end; census++)
    {
      double sum = sum_shown (self, census);

      if (sum > most)
        {
          most = sum;
          peak = census;
        }
    }

  return peak;
}

static void
add_point (Sampler *self, const HectoCensus *census, gsize n_censuses)
{
  HectoHeapPoint point = { find_x (self, census), census, n_censuses };

  g_array_append_val (self->points, point);
}

static void
add_peak (Sampler *self, const HectoCensus *first, const HectoCensus *end)
{
  if (self->peaks_apart)
    add_point (self, first, end - first);
  else
    add_point (self, find_peak (self, first, end), 1);
}

/* The censuses from @first to @end share a pixel, and those from @start to @stop are sampled. */
static void
add_column (Sampler *self, const HectoCensus *first, const HectoCensus *end,
            const HectoCensus *start, const HectoCensus *stop)
{
  const HectoCensus *last = end - 1;
  gboolean keeps_last =
      first < last && (end == stop || find_x (self, end) - find_x (self, last) > MIN_GAP);

  if (first < last && (first == start || find_x (self, first) - find_x (self, first - 1) > MIN_GAP))
    add_point (self, first++, 1);

  if (first < end - keeps_last)
    add_peak (self, first, end - keeps_last);
  if (keeps_last)
    add_point (self, last, 1);
}

static void
add_columns (Sampler *self, const HectoCensus *start, const HectoCensus *stop)
{
  const HectoCensus *first = start;

  while (first < stop)
    {
      double right = floor (find_x (self, first)) + 1;
      const HectoCensus *end = first + 1;

      while (end < stop && find_x (self, end) < right)
        end++;

      add_column (self, first, end, start, stop);
      first = end;
    }
}

static void
add_bar (Sampler *self, const HectoCensus *first, const HectoCensus *end)
{
  const HectoTimeAxis *axis = &self->context->axis;
  double left = MAX (
      MIN (find_x (self, first) - LONE_WIDTH / 2, axis->x + axis->width - LONE_WIDTH), axis->x);

  for (guint side = 0; side < 2; side++)
    {
      add_peak (self, first, end);
      g_array_index (self->points, HectoHeapPoint, side).x = left + side * LONE_WIDTH;
    }
}

static void
choose_points (Sampler *self)
{
  HectoRange visible = self->context->axis.range;
  gsize n_all, n_before, n_visible;
  const HectoCensus *all = hecto_heap_profile_get_censuses (self->heap, HECTO_RANGE_ALL, &n_all);
  const HectoCensus *start, *stop;

  if (n_all == 0 || all[0].time > visible.to || all[n_all - 1].time < visible.from)
    return;

  hecto_heap_profile_get_censuses (self->heap, (HectoRange){ 0, visible.from }, &n_before);
  hecto_heap_profile_get_censuses (self->heap, (HectoRange){ visible.from, visible.to + 1 },
                                   &n_visible);
  start = all + n_before - (n_before > 0);
  stop = all + MIN (n_before + n_visible + 1, n_all);

  if (find_x (self, stop - 1) - find_x (self, start) < MIN_GAP)
    add_bar (self, start, stop);
  else
    add_columns (self, start, stop);
}

static void
measure_point (const Sampler *self, const HectoHeapPoint *point, guint n_slots, double *bytes)
{
  for (const HectoCensus *census = point->census; census < point->census + point->n_censuses;
       census++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (self->heap, census);
      guint64 tallies[HECTO_NO_SLOT + 1][N_TALLIES] = { 0 };

      if (self->slots == NULL)
        tallies[0][0] = census->total_bytes;
      else
        for (guint32 i = 0; i < census->n_entries; i++)
          tallies[self->slots[entries[i].band]][i % N_TALLIES] += entries[i].bytes;

      for (guint slot = 0; slot < n_slots; slot++)
        {
          guint64 sum = 0;

          for (guint i = 0; i < N_TALLIES; i++)
            sum += tallies[slot][i];
          bytes[slot] = MAX (bytes[slot], (double) sum);
        }
    }
}

typedef struct
{
  const Sampler *sampler;
  HectoHeapSamples *samples;
  _Atomic gsize next;
} Measuring;

static gpointer
measure_batches (gpointer data)
{
  Measuring *self = data;
  HectoHeapSamples *samples = self->samples;
  gsize n_points = samples->points->len;

  for (gsize first; (first = atomic_fetch_add (&self->next, POINTS_PER_BATCH)) < n_points;)
    for (gsize i = first; i < MIN (first + POINTS_PER_BATCH, n_points); i++)
      measure_point (self->sampler, hecto_heap_samples_get_point (samples, i), samples->n_slots,
                     &samples->bytes[i * samples->n_slots]);

  return NULL;
}

static void
measure_points (HectoHeapSamples *self, const Sampler *sampler)
{
  guint64 n_entries = 0;

  for (gsize i = 0; sampler->slots != NULL && i < self->points->len; i++)
    {
      const HectoHeapPoint *point = hecto_heap_samples_get_point (self, i);

      n_entries += point->n_censuses * point->census->n_entries;
    }

  hecto_run_in_parallel (measure_batches, &(Measuring){ sampler, self },
                         n_entries / ENTRIES_PER_WORKER + 1);
}

/* Moves the point @outer along the line to @inner, up to @x. */
static void
cut (HectoHeapSamples *self, gsize outer, gsize inner, double x)
{
  HectoHeapPoint *points = (HectoHeapPoint *) self->points->data;
  double share = (x - points[outer].x) / (points[inner].x - points[outer].x);
  double *bytes = &self->bytes[outer * self->n_slots];

  for (guint slot = 0; slot < self->n_slots; slot++)
    bytes[slot] += (self->bytes[inner * self->n_slots + slot] - bytes[slot]) * share;
  points[outer].x = x;
}

static void
cut_to_view (HectoHeapSamples *self, const HectoTimeAxis *axis)
{
  const HectoHeapPoint *points = (const HectoHeapPoint *) self->points->data;
  gsize last = self->points->len - 1;
  double right = axis->x + axis->width;

  if (points[0].x < axis->x && points[1].x >= axis->x)
    cut (self, 0, 1, axis->x);
  if (points[last].x > right && points[last - 1].x <= right)
    cut (self, last, last - 1, right);
}

HectoHeapSamples *
hecto_heap_samples_new (const HectoDrawContext *context, GBytes *slots, guint n_slots,
                        gboolean peaks_apart)
{
  HectoHeapSamples *self = g_new (HectoHeapSamples, 1);
  gsize n_bands = 0;
  Sampler sampler = {
    .context = context,
    .heap = hecto_trace_get_heap (context->trace),
    .slots = slots != NULL ? g_bytes_get_data (slots, &n_bands) : NULL,
    .peaks_apart = peaks_apart,
    .points = g_array_new (FALSE, FALSE, sizeof (HectoHeapPoint)),
  };

  sampler.shows_all =
      sampler.slots == NULL || memchr (sampler.slots, HECTO_NO_SLOT, n_bands) == NULL;
  if (n_slots > 0)
    choose_points (&sampler);

  *self = (HectoHeapSamples){ sampler.points, n_slots,
                              g_new0 (double, (gsize) sampler.points->len *n_slots) };
  measure_points (self, &sampler);

  if (self->points->len > 0)
    cut_to_view (self, &context->axis);
  return self;
}

void
hecto_heap_samples_free (HectoHeapSamples *self)
{
  g_array_unref (self->points);
  g_free (self->bytes);
  g_free (self);
}

gboolean
hecto_heap_samples_locate (const HectoHeapSamples *self, double x, gsize *point, double *share)
{
  const HectoHeapPoint *points = (const HectoHeapPoint *) self->points->data;
  gsize left = 0;
  gsize right = self->points->len - 1;

  if (self->points->len == 0 || x < points[left].x || x > points[right].x)
    return FALSE;

  while (right - left > 1)
    {
      gsize middle = left + (right - left) / 2;

      if (points[middle].x <= x)
        left = middle;
      else
        right = middle;
    }

  *point = left;
  *share = points[right].x > x ? (x - points[left].x) / (points[right].x - points[left].x) : 1;
  return TRUE;
}

guint64
hecto_heap_sum_slot (const HectoHeapProfile *heap, const HectoCensus *census, GBytes *slots,
                     HectoHeapSlot slot)
{
  const HectoHeapSlot *slot_of = g_bytes_get_data (slots, NULL);
  const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, census);
  guint64 sum = 0;

  for (guint32 i = 0; i < census->n_entries; i++)
    if (slot_of[entries[i].band] == slot)
      sum += entries[i].bytes;

  return sum;
}
