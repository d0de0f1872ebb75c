#pragma once

#include "base/hecto-time.h"
#include "render/canvas/hecto-canvas.h"

/* Returns the smallest of 1, 2, 5, 10, 20 and so on that is at least @least. */
guint64 hecto_nice_step (double least);

/* Returns the smallest power of two that is at least @least. */
guint64 hecto_binary_step (double least);

/* A range of time laid across some pixels. Its length is never 0. */
typedef struct
{
  HectoRange range;
  double x;
  double width;
} HectoTimeAxis;

double hecto_time_axis_to_x (const HectoTimeAxis *self, HectoTime time);
HectoTime hecto_time_axis_to_time (const HectoTimeAxis *self, double x);

/* The time that @width pixels stand for; at least 1. */
HectoTime hecto_time_axis_to_length (const HectoTimeAxis *self, double width);

/* The visible time from @left to @right; never empty. */
HectoRange hecto_time_axis_to_range (const HectoTimeAxis *self, double left, double right);

/* The visible part of @range, as high as @row. */
HectoBox hecto_time_axis_to_box (const HectoTimeAxis *self, HectoRange range, HectoBox row);

typedef char *(*HectoFormatFunc) (guint64 value);

/* Labels round values from 0 to @maximum in the @label_width left of @plot, and rules @plot at
 * them. With @binary, steps are powers of two, as suits bytes and cores. */
void hecto_value_axis_draw (const HectoCanvas *canvas, HectoBox plot, double label_width,
                            guint64 maximum, gboolean binary, HectoFormatFunc format);

/* Like hecto_value_axis_draw(), but leaves out the labels that would touch @taken. */
void hecto_value_axis_draw_around (const HectoCanvas *canvas, HectoBox plot, double label_width,
                                   guint64 maximum, gboolean binary, HectoFormatFunc format,
                                   HectoBox taken);
