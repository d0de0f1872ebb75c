#pragma once

#include "analysis/durations/hecto-histogram.h"
#include "render/canvas/hecto-diagram.h"

/* What the height of a bar stands for. */
typedef enum
{
  HECTO_MEASURE_TIME,
  HECTO_MEASURE_COUNT,
} HectoMeasure;

/* Parses "time" or "count". */
gboolean hecto_measure_from_name (const char *name, HectoMeasure *measure);

/* The kind to show when none was asked for: the first that @trace records. */
HectoDurationKind hecto_histogram_chart_get_default_kind (HectoTrace *trace);

/* Copies @histogram, which was made for @range. A part is the index of a bucket. */
HectoDiagram *hecto_histogram_chart_new (const HectoHistogram *histogram, HectoMeasure measure,
                                         HectoTrace *trace, HectoRange range);
