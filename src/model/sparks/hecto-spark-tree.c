/* Keeps one gauge for each spark counter of a capability, and one for the size of its pool. */

#include "model/sparks/hecto-spark-tree-private.h"

#define POOL HECTO_N_SPARK_COUNTERS

void
hecto_spark_tree_init (HectoSparkTree *self)
{
  *self = (HectoSparkTree){ .active = HECTO_RANGE_REVERSED };
  for (guint i = 0; i <= POOL; i++)
    hecto_gauge_init (&self->gauges[i]);
  for (guint i = 0; i < POOL; i++)
    hecto_gauge_init (&self->timed_counters[i]);
}

void
hecto_spark_tree_clear (HectoSparkTree *self)
{
  for (guint i = 0; i <= POOL; i++)
    hecto_gauge_clear (&self->gauges[i]);
  for (guint i = 0; i < POOL; i++)
    hecto_gauge_clear (&self->timed_counters[i]);
}

void
hecto_spark_tree_add_activity (HectoSparkTree *self, HectoRange span)
{
  self->active = (HectoRange){ MIN (self->active.from, span.from), MAX (self->active.to, span.to) };
}

static void
sample_timed_counters (HectoSparkTree *self, HectoTime time, const HectoValue *values)
{
  for (guint i = 0; i < POOL; i++)
    hecto_gauge_add_change (&self->timed_counters[i], (HectoSample){ time, values[i].number });
}

void
hecto_spark_tree_add (HectoSparkTree *self, const HectoEvent *counters)
{
  HectoValue values[HECTO_MAX_FIELDS];

  hecto_event_get_values (counters, values);
  for (guint i = 0; i <= POOL; i++)
    hecto_gauge_add_change (&self->gauges[i], (HectoSample){ counters->time, values[i].number });

  if (!hecto_gauge_is_empty (&self->timed_counters[0]) && self->last_time <= self->active.from
      && self->active.from <= self->active.to && self->active.to < counters->time)
    {
      sample_timed_counters (self, self->active.from, self->last_values);
      sample_timed_counters (self, self->active.to + 1, values);
    }
  sample_timed_counters (self, counters->time, values);

  memcpy (self->last_values, values, sizeof values);
  self->last_time = counters->time;
  self->active = HECTO_RANGE_REVERSED;
}

HectoSparkTree
hecto_spark_tree_snapshot (HectoSparkTree *self)
{
  HectoSparkTree snapshot = { 0 };

  for (guint i = 0; i <= POOL; i++)
    snapshot.gauges[i] = hecto_gauge_snapshot (&self->gauges[i]);
  for (guint i = 0; i < POOL; i++)
    snapshot.timed_counters[i] = hecto_gauge_snapshot (&self->timed_counters[i]);

  return snapshot;
}

void
hecto_spark_tree_count_from_first_sample (HectoSparkTree *self)
{
  for (guint i = 0; i < HECTO_N_SPARK_COUNTERS; i++)
    hecto_gauge_count_from_first_sample (&self->gauges[i]);
}

const HectoGauge *
hecto_spark_tree_get_counter (const HectoSparkTree *self, HectoSparkCounter counter)
{
  return &self->gauges[counter];
}

const HectoGauge *
hecto_spark_tree_get_timed_counter (const HectoSparkTree *self, HectoSparkCounter counter)
{
  return &self->timed_counters[counter];
}

const HectoGauge *
hecto_spark_tree_get_pool (const HectoSparkTree *self)
{
  return &self->gauges[POOL];
}

guint64
hecto_spark_tree_count (const HectoSparkTree *self, HectoSparkCounter counter, HectoRange range)
{
  return hecto_gauge_get_growth (&self->gauges[counter], range);
}
