#pragma once

#include "render/canvas/hecto-tip.h"
#include "render/heap/hecto-heap-layers.h"

/* The legend under a heap chart. Unlike one in a heading, it wraps and can be clicked. */

/* A GArray of entries at the bottom of @plot, in as many lines as that can spare. The smallest
 * bands give way if they do not fit. It borrows @layers. */
GArray *hecto_heap_legend_lay_out (const HectoHeapLayers *layers, const HectoCanvas *canvas,
                                   HectoBox plot, double *height);

void hecto_heap_legend_draw (const GArray *legend, const HectoCanvas *canvas);

/* The middle of an entry. */
HectoPoint hecto_heap_legend_locate (const GArray *legend, guint index);

/* The layer whose entry is at a point, or NULL. */
const HectoHeapLayer *hecto_heap_legend_find (const GArray *legend, double x, double y);

/* Names the bands that did not fit, if their count is at this place; or NULL. */
HectoTip *hecto_heap_legend_explain_omitted (const GArray *legend, double x, double y);
