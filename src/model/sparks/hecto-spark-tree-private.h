#pragma once

#include "eventlog/format/hecto-event.h"
#include "model/series/hecto-gauge-private.h"
#include "model/sparks/hecto-spark-tree.h"

struct _HectoSparkTree
{
  /* In the order of the counter event's fields, so the pool's size is last. */
  HectoGauge gauges[HECTO_N_SPARK_COUNTERS + 1];
};

void hecto_spark_tree_init (HectoSparkTree *self);
void hecto_spark_tree_clear (HectoSparkTree *self);
void hecto_spark_tree_add (HectoSparkTree *self, const HectoEvent *counters);
HectoSparkTree hecto_spark_tree_snapshot (HectoSparkTree *self);

/* See hecto_gauge_count_from_first_sample(). */
void hecto_spark_tree_count_from_first_sample (HectoSparkTree *self);
