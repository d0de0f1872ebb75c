#pragma once

#include "render/heap/hecto-heap-chart.h"

/* Cairo takes too long over outlines that zigzag from pixel to pixel. These draw such a chart
 * column by column. */

/* Whether drawing by columns is quicker for @chart, and @canvas may hold bitmaps. */
gboolean hecto_heap_raster_suits (const HectoHeapChart *chart, const HectoCanvas *canvas);

/* Fills the areas of @chart. @colors has an opaque colour for each slot. */
void hecto_heap_raster_fill (const HectoHeapChart *chart, const HectoCanvas *canvas,
                             const HectoColor *colors);

void hecto_heap_raster_stroke (const HectoHeapChart *chart, const HectoCanvas *canvas, guint edge,
                               HectoColor color, double width);
