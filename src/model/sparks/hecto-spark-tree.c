/* Keeps one gauge for each spark counter of a capability, and one for the size of its pool. */

#include "model/sparks/hecto-spark-tree-private.h"

#define POOL HECTO_N_SPARK_COUNTERS

void
hecto_spark_tree_init (HectoSparkTree *self)
{
  for (guint i = 0; i <= POOL; i++)
    hecto_gauge_init (&self->gauges[i]);
}

void
hecto_spark_tree_clear (HectoSparkTree *self)
{
  for (guint i = 0; i <= POOL; i++)
    hecto_gauge_clear (&self->gauges[i]);
}

void
hecto_spark_tree_add (HectoSparkTree *self, const HectoEvent *counters)
{
  HectoValue values[HECTO_MAX_FIELDS];

  hecto_event_get_values (counters, values);
  for (guint i = 0; i <= POOL; i++)
    hecto_gauge_add_change (&self->gauges[i], (HectoSample){ counters->time, values[i].number });
}

HectoSparkTree
hecto_spark_tree_snapshot (HectoSparkTree *self)
{
  HectoSparkTree snapshot;

  for (guint i = 0; i <= POOL; i++)
    snapshot.gauges[i] = hecto_gauge_snapshot (&self->gauges[i]);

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
hecto_spark_tree_get_pool (const HectoSparkTree *self)
{
  return &self->gauges[POOL];
}

guint64
hecto_spark_tree_count (const HectoSparkTree *self, HectoSparkCounter counter, HectoRange range)
{
  return hecto_gauge_get_growth (&self->gauges[counter], range);
}
