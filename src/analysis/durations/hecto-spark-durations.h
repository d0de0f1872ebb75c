#pragma once

#include "analysis/durations/hecto-histogram.h"
#include "analysis/hecto-derived.h"

/* Whether @trace has single sparks, and the runs of the threads that evaluate them. */
gboolean hecto_spark_durations_are_recorded (HectoTrace *trace);

/* Computes every spark that was run, as a HectoSeries of HectoDurationItem in the order of their
 * starts. */
extern const HectoDerivation hecto_spark_durations;
