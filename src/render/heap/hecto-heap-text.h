#pragma once

#include "render/canvas/hecto-tip.h"
#include "render/heap/hecto-heap-samples.h"

/* What the heap track says in words. */

/* The height of an export of the chart alone, unless another is asked for. */
#define HECTO_HEAP_PICTURE_HEIGHT 640

/* Explains a @layer of @layers, or the whole heap if that is NULL, at @point if there is one. */
HectoTip *hecto_heap_explain (HectoTrace *trace, const HectoHeapLayers *layers,
                              const HectoHeapLayer *layer, const HectoHeapPoint *point);

/* Explains the axis of the chart's current form. */
HectoTip *hecto_heap_explain_form (const HectoDrawContext *context);
