/* A row of boxes that are equally high, such as the frames of one depth. On a bitmap they are
 * painted at once, since cairo takes as long over a box of two pixels as over a large one. */

#pragma once

#include "render/canvas/hecto-canvas.h"

typedef struct
{
  /*< private >*/
  const HectoCanvas *canvas;
  HectoBox box;
  int left; /* in device pixels, like the width */
  int width;
  cairo_surface_t *image; /* one pixel high; NULL on a canvas for vectors */
} HectoStrip;

HectoStrip hecto_strip_begin (const HectoCanvas *canvas, HectoBox box);

/* Covers what hecto_canvas_fill() would. @color must be opaque. */
void hecto_strip_fill (HectoStrip *self, double x, double width, HectoColor color);

/* Paints the strip, and frees it. */
void hecto_strip_end (HectoStrip *self);
