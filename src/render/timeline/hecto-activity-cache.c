/* Computes, on all cores, what each capability did in each column of pixels, and caches it for
 * the tracks. */

#include "render/timeline/hecto-activity-cache.h"

#include <stdatomic.h>

#include "base/hecto-parallel.h"

/* Lanes share this many slots, so that memory does not follow the number of capabilities. */
#define N_SLOTS 64

/* Summing fewer spans than this takes less time than waking another thread. */
#define SPANS_PER_WORKER 50000

typedef struct
{
  float *values;
  HectoCap cap; /* HECTO_NO_CAP while the values are stale */
} Slot;

struct _HectoActivityCache
{
  HectoTrace *trace;
  HectoRange range;
  gsize n_columns;
  HectoTime *edges;
  Slot slots[N_SLOTS];
  float *total; /* NULL while stale */

  /* The lanes that are being queried on all cores, up to @batch_end; none if that is 0. */
  _Atomic guint batch_next;
  guint batch_end;
  HectoParallelJob parallel_job;
};

static void finish_batch (HectoActivityCache *self);

HectoActivityCache *
hecto_activity_cache_new (HectoTrace *trace)
{
  HectoActivityCache *self = g_new0 (HectoActivityCache, 1);

  self->trace = g_object_ref (trace);
  return self;
}

static void
free_columns (HectoActivityCache *self)
{
  g_clear_pointer (&self->edges, g_free);
  for (guint i = 0; i < N_SLOTS; i++)
    g_clear_pointer (&self->slots[i].values, g_free);
}

void
hecto_activity_cache_free (HectoActivityCache *self)
{
  finish_batch (self);
  free_columns (self);
  g_free (self->total);
  g_object_unref (self->trace);
  g_free (self);
}

void
hecto_activity_cache_set_columns (HectoActivityCache *self, HectoRange range, gsize n_columns)
{
  if (n_columns == self->n_columns && hecto_range_equal (range, self->range))
    return;

  finish_batch (self);
  if (n_columns != self->n_columns)
    {
      free_columns (self);
      self->edges = g_new (HectoTime, n_columns + 1);
    }

  self->range = range;
  self->n_columns = n_columns;
  for (gsize i = 0; i <= n_columns; i++)
    self->edges[i] = hecto_range_column_edge (range, i, n_columns);

  for (guint i = 0; i < N_SLOTS; i++)
    self->slots[i].cap = HECTO_NO_CAP;
  g_clear_pointer (&self->total, g_free);
}

static void
query_lane (HectoActivityCache *self, HectoCap cap, float *values)
{
  g_autofree HectoDurations *sums = g_new (HectoDurations, self->n_columns);

  hecto_lane_summarize (hecto_trace_get_lane (self->trace, cap), self->edges, self->n_columns,
                        sums);

  for (gsize i = self->n_columns; i-- > 0;)
    {
      const HectoDurations *durations = &sums[i];
      float length = (float) (gint64) (self->edges[i + 1] - self->edges[i]);
      float *column = values + i * HECTO_N_SHARES;

      /* A column of no length shows the nanosecond of the next column. The last column always
       * has a length. */
      if (length == 0)
        {
          memcpy (column, column + HECTO_N_SHARES, HECTO_N_SHARES * sizeof (float));
          continue;
        }

      column[HECTO_ACTIVITY_RUNNING] = (float) (gint64) durations->running / length;
      column[HECTO_ACTIVITY_GC_WORK] = (float) (gint64) durations->gc_work / length;
      column[HECTO_ACTIVITY_GC_WAIT] = (float) (gint64) durations->gc_wait / length;
      column[HECTO_ACTIVITY_CENSUS] = (float) (gint64) durations->census / length;
      column[HECTO_ACTIVITY_DISABLED] = (float) (gint64) durations->disabled / length;
    }
}

static const float *
fill_slot (HectoActivityCache *self, HectoCap cap)
{
  Slot *slot = &self->slots[cap % N_SLOTS];

  if (slot->values == NULL)
    slot->values = g_new0 (float, self->n_columns *HECTO_N_SHARES);

  if (slot->cap != cap)
    query_lane (self, cap, slot->values);
  slot->cap = cap;

  return slot->values;
}

static gpointer
fill_slots (gpointer data)
{
  HectoActivityCache *self = data;

  for (guint cap; (cap = self->batch_next++) < self->batch_end;)
    fill_slot (self, (HectoCap) cap);

  return NULL;
}

static void
finish_batch (HectoActivityCache *self)
{
  if (self->batch_end == 0)
    return;

  fill_slots (self);
  hecto_parallel_job_join (&self->parallel_job);
  self->batch_end = 0;
}

/* Starts the queries for as many lanes from @first on as there are slots. */
static void
begin_batch (HectoActivityCache *self, guint first)
{
  guint64 n_spans = 0;

  finish_batch (self);
  self->batch_next = first;
  self->batch_end = MIN (first + N_SLOTS, hecto_trace_get_n_caps (self->trace));

  for (guint cap = first; cap < self->batch_end; cap++)
    n_spans +=
        hecto_lane_estimate_spans (hecto_trace_get_lane (self->trace, (HectoCap) cap), self->range);

  hecto_parallel_job_start (&self->parallel_job, fill_slots, self,
                            MIN (n_spans / SPANS_PER_WORKER, self->batch_end - first));
}

void
hecto_activity_cache_expect_total (HectoActivityCache *self)
{
  if (self->total == NULL)
    begin_batch (self, 0);
}

const float *
hecto_activity_cache_get_lane (HectoActivityCache *self, HectoCap cap)
{
  finish_batch (self);
  return fill_slot (self, cap);
}

const float *
hecto_activity_cache_get_total (HectoActivityCache *self)
{
  gsize n_values = self->n_columns * HECTO_N_SHARES;

  if (self->total != NULL)
    return self->total;

  self->total = g_new0 (float, n_values);
  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    {
      const float *values;

      if (cap % N_SLOTS == 0 && self->batch_end == 0)
        begin_batch (self, cap);

      values = hecto_activity_cache_get_lane (self, (HectoCap) cap);
      for (gsize i = 0; i < n_values; i++)
        self->total[i] += values[i];
    }

  return self->total;
}
