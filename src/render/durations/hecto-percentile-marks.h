#pragma once

#include "analysis/durations/hecto-histogram.h"
#include "render/canvas/hecto-log-axis.h"

/* Names the median, the 90th and 99th percentile and the maximum in @strip, and leads a line from
 * each to its place on @axis and down to @bottom. Labels move aside or shorten to stay apart. */
void hecto_percentile_marks_draw (const HectoHistogram *histogram, const HectoLogAxis *axis,
                                  const HectoCanvas *canvas, HectoBox strip, double bottom);
