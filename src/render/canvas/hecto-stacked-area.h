#pragma once

#include "render/canvas/hecto-canvas.h"

/* Columns of layers that lie on one another. */
typedef struct
{
  gsize n_columns; /* one for each device pixel across the box that it is drawn in */
  gsize n_layers;
  const HectoColor *colors; /* from the bottom */
  const float *values;      /* [column * n_layers + layer] */
  double maximum;           /* the sum that fills the height */
  gboolean show_slivers;    /* any value above 0 gets a whole logical pixel */
} HectoStackedArea;

/* Writes pixels on a raster, and stepped outlines of the same pixels in an SVG or a PDF. */
void hecto_stacked_area_draw (const HectoStackedArea *self, const HectoCanvas *canvas,
                              HectoBox box);
