#pragma once

#include "base/hecto-time.h"
#include "render/canvas/hecto-canvas.h"

/* Durations on a logarithmic scale, in slots of equal width. Slot 0 is for no time at all, and
 * slot n for the durations from 2^(n-1) ns up to 2^n ns, like the buckets of a histogram. */
typedef struct
{
  int first_slot;
  int n_slots;
  double x;
  double width;
} HectoLogAxis;

double hecto_log_axis_to_x (const HectoLogAxis *self, HectoTime duration);

/* Returns the box of @slot, as high as @row. */
HectoBox hecto_log_axis_get_slot (const HectoLogAxis *self, int slot, HectoBox row);

/* Ticks at the top of @row, and labels for as many round durations as fit in it. */
void hecto_log_axis_draw (const HectoLogAxis *self, const HectoCanvas *canvas, HectoBox row);
