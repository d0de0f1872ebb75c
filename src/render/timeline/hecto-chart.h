#pragma once

#include "render/timeline/hecto-draw-context.h"

/* A track that plots a quantity, on an axis from 0 to just above what is visible. */
typedef struct
{
  const char *name;
  const char *detail; /* under the name; or NULL */
  HectoFormatFunc format;
  gboolean binary;   /* the axis is round in powers of two, as suits bytes */
  double least_peak; /* the axis must reach this: the peak of the compared run */
} HectoChart;

/* The part of a track's row that the values fill. */
HectoBox hecto_chart_get_box (const HectoDrawContext *context, HectoBox plot);

/* Draws the name in the gutter and an axis that holds @peak. Returns the top of the axis. */
double hecto_chart_draw_axis (const HectoChart *self, const HectoDrawContext *context, HectoBox box,
                              double peak);

/* These are the two steps of hecto_chart_draw_axis(): choosing a round top for an axis that
 * holds @peak, and drawing it. With a @maximum of 0 only the name is drawn. */
guint64 hecto_chart_fit_axis (double peak, gboolean binary);
void hecto_chart_draw_fixed_axis (const HectoChart *self, const HectoDrawContext *context,
                                  HectoBox box, guint64 maximum);

/* These return the largest value that the axis of a stacked chart or of a chart of levels must
 * hold. */
double hecto_chart_find_stack_peak (const HectoDrawContext *context, const float *values,
                                    gsize n_layers);
double hecto_chart_find_levels_peak (const HectoLevel *levels, gsize n_levels);

/* These draw the axis too, and take a column for each of hecto_draw_context_get_n_columns(). */

/* Layers on one another, from values[column * n_layers + layer]. */
void hecto_chart_draw_stack (const HectoChart *self, const HectoDrawContext *context, HectoBox box,
                             const float *values, const HectoColor *colors, gsize n_layers);

/* A line for the mean, in a band from the minimum to the maximum. */
void hecto_chart_draw_levels (const HectoChart *self, const HectoDrawContext *context, HectoBox box,
                              const HectoLevel *levels, HectoColor color);

/* Draws one line of levels without an axis, for a chart that has several. */
void hecto_chart_draw_line (const HectoDrawContext *context, HectoBox box, double maximum,
                            const HectoLevel *levels, HectoColor color);

typedef struct
{
  HectoColor color;
  int thickness;      /* in logical pixels */
  gsize first_column; /* nothing is drawn before it */
} HectoLineStyle;

void hecto_chart_draw_line_as (const HectoDrawContext *context, HectoBox box, double maximum,
                               const HectoLevel *levels, HectoLineStyle style);
