#pragma once

#include "render/timeline/hecto-draw-context.h"

/* Round times along an axis. Where they would have too many digits, they are labelled as
 * offsets from a round base, which the ruler shows in the gutter. */
typedef struct
{
  HectoTime first;
  HectoTime step;
  HectoTime base;      /* 0 if labels are whole times */
  HectoTime base_step; /* what the base is a multiple of */
  HectoTime magnitude; /* picks the unit of the labels */
} HectoTicks;

HectoTicks hecto_ticks_choose (const HectoTimeAxis *axis, double min_spacing);
char *hecto_ticks_dup_label (const HectoTicks *self, HectoTime time);

/* Leaves out the labels that would touch any of the boxes in @taken. */
void hecto_ruler_draw (const HectoDrawContext *context, HectoBox plot, const HectoBox *taken,
                       gsize n_taken);

/* Lines through @plot at the ruler's ticks. */
void hecto_ruler_draw_grid (const HectoDrawContext *context, HectoBox plot);
