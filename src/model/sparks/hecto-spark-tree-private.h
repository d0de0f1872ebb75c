#pragma once

#include "eventlog/format/hecto-event.h"
#include "model/series/hecto-gauge-private.h"
#include "model/sparks/hecto-spark-tree.h"

/* Any span widens this range to itself. */
#define HECTO_RANGE_REVERSED ((HectoRange){ HECTO_TIME_MAX, 0 })

struct _HectoSparkTree
{
  /* In the order of the counter event's fields, so the pool's size is last. */
  HectoGauge gauges[HECTO_N_SPARK_COUNTERS + 1];
  HectoGauge timed_counters[HECTO_N_SPARK_COUNTERS];

  /* Only a tree that is being built uses these fields. */
  HectoRange active; /* of the single sparks since the last counter event; reversed if none */
  HectoValue last_values[HECTO_MAX_FIELDS];
  HectoTime last_time;
};

void hecto_spark_tree_init (HectoSparkTree *self);
void hecto_spark_tree_clear (HectoSparkTree *self);

/* Notes the times of the first and last event of a single spark before the next counter event. */
void hecto_spark_tree_add_activity (HectoSparkTree *self, HectoRange span);
void hecto_spark_tree_add (HectoSparkTree *self, const HectoEvent *counters);
HectoSparkTree hecto_spark_tree_snapshot (HectoSparkTree *self);

/* See hecto_gauge_count_from_first_sample(). */
void hecto_spark_tree_count_from_first_sample (HectoSparkTree *self);
