/* How an instance looks and reads, in the track of its label and in that of its thread alike. */

#pragma once

#include "render/canvas/hecto-tip.h"
#include "render/timeline/hecto-draw-context.h"

HectoColor hecto_interval_get_color (const HectoIntervals *intervals, HectoLabelId label,
                                     const HectoDrawContext *context);

/* Adds the instance's times, allocation, tags and thread to @tip. */
void hecto_interval_explain (const HectoIntervals *intervals, const HectoInterval *instance,
                             HectoTip *tip);
