#pragma once

#include "model/series/hecto-gauge.h"

/* One capability's spark counters and pool size over time. */
typedef struct _HectoSparkTree HectoSparkTree;

typedef enum
{
  HECTO_SPARK_CREATED,
  HECTO_SPARK_DUD,
  HECTO_SPARK_OVERFLOWED,
  HECTO_SPARK_CONVERTED,
  HECTO_SPARK_GCD,
  HECTO_SPARK_FIZZLED,
  HECTO_N_SPARK_COUNTERS,
} HectoSparkCounter;

/* Returns the running total of @counter, with a sample at each counter event. */
const HectoGauge *hecto_spark_tree_get_counter (const HectoSparkTree *self,
                                                HectoSparkCounter counter);

/* Returns a running total of @counter that tells when it grew, for hecto_gauge_summarize_growth().
 * The counters are logged only at collections, which may come long after the sparks. If the log has
 * single sparks, this total grows only between the first and the last of them. */
const HectoGauge *hecto_spark_tree_get_timed_counter (const HectoSparkTree *self,
                                                      HectoSparkCounter counter);
const HectoGauge *hecto_spark_tree_get_pool (const HectoSparkTree *self);

/* What the counter events in @range added to @counter. */
guint64 hecto_spark_tree_count (const HectoSparkTree *self, HectoSparkCounter counter,
                                HectoRange range);
