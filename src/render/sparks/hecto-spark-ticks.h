#pragma once

#include "render/timeline/hecto-track.h"
#include "report/sparks/hecto-sparks.h"

/* Ticks for the single sparks of a log made with +RTS -lf, once a view has few enough events. */

gboolean hecto_spark_ticks_are_recorded (HectoTrace *trace);

void hecto_spark_ticks_draw (const HectoDrawContext *context, HectoSparkStage stage, HectoCap cap,
                             HectoBox strip);

/* The sparks whose ticks are near @x, or NULL. */
HectoTip *hecto_spark_ticks_explain (const HectoDrawContext *context, HectoSparkStage stage,
                                     HectoCap cap, double x);

/* Whether the view holds too many events for the ticks to be drawn. */
gboolean hecto_spark_ticks_need_zoom (const HectoDrawContext *context, HectoCap cap);

void hecto_spark_ticks_fill_legend (const HectoDrawContext *context, GArray *legend);
