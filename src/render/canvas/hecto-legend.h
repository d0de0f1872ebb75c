#pragma once

#include "render/canvas/hecto-canvas.h"

typedef enum
{
  HECTO_SWATCH_FILL,
  HECTO_SWATCH_HATCH,
  HECTO_SWATCH_STIPPLE,
  HECTO_SWATCH_TICK,
  HECTO_SWATCH_BAND, /* a line in a faint band */
} HectoSwatch;

#define HECTO_BAND_OPACITY 0.28

typedef struct
{
  HectoSwatch swatch;
  HectoColor color;
  const char *label;
  const char *meaning; /* for the hover text; or NULL */
} HectoLegendEntry;

/* A legend is a GArray of entries, the most important first. It borrows their strings. */
GArray *hecto_legend_new (void);
void hecto_legend_add (GArray *legend, HectoLegendEntry entry);

/* Returns the text that stands for the entries that do not fit. */
char *hecto_legend_name_omitted (guint n_omitted);

/* Draws as many entries as fit at the right end of @box, and counts the rest. */
void hecto_legend_draw (const GArray *legend, const HectoCanvas *canvas, HectoBox box);
