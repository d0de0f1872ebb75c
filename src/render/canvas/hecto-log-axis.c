/* The logarithmic axis of durations under a histogram. */

#include "render/canvas/hecto-log-axis.h"

#include <math.h>

#include "report/hecto-units.h"

/* These lengths are in ems. */
#define LABEL_ROOM 3.6
#define TICK_HEIGHT 0.3

double
hecto_log_axis_to_x (const HectoLogAxis *self, HectoTime duration)
{
  double slots = duration > 0 ? 1 + log2 ((double) duration) : 0.5;

  return self->x + (slots - self->first_slot) * self->width / self->n_slots;
}

HectoBox
hecto_log_axis_get_slot (const HectoLogAxis *self, int slot, HectoBox row)
{
  double width = self->width / self->n_slots;

  return (HectoBox){ self->x + (slot - self->first_slot) * width, row.y, width, row.height };
}

/* @free_row shrinks to what lies after the label. */
static void
draw_tick (const HectoLogAxis *self, const HectoCanvas *canvas, HectoTime duration,
           gboolean has_label, HectoBox *free_row)
{
  double x = hecto_log_axis_to_x (self, duration);
  double end = free_row->x + free_row->width;
  double height = canvas->em * TICK_HEIGHT;

  if (x < self->x || x > self->x + self->width)
    return;

  hecto_canvas_fill (canvas, (HectoBox){ x, free_row->y, 1, height }, canvas->palette->border);

  g_autofree char *text = hecto_format_tick (duration, duration, duration);
  double width = ceil (hecto_canvas_measure (canvas, HECTO_FONT_SMALL, text));
  HectoBox label = { MIN (x - width / 2, end - width), free_row->y + height, width,
                     free_row->height - height };

  if (!has_label || label.x < free_row->x)
    return;

  hecto_canvas_text (canvas, label, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     text);
  free_row->x = label.x + width + canvas->em / 2;
  free_row->width = end - free_row->x;
}

void
hecto_log_axis_draw (const HectoLogAxis *self, const HectoCanvas *canvas, HectoBox row)
{
  double slot_width = self->width / self->n_slots;
  gboolean has_room_within_decades = slot_width >= canvas->em * LABEL_ROOM;
  int decades_per_label = (int) ceil (canvas->em * LABEL_ROOM / (slot_width * log2 (10)));
  HectoTime power = 1;

  hecto_canvas_fill (canvas, (HectoBox){ self->x, row.y, self->width, 1 }, canvas->palette->border);
  draw_tick (self, canvas, 0, TRUE, &row);

  for (int decade = 0; power <= HECTO_TIME_MAX; decade++, power *= 10)
    {
      draw_tick (self, canvas, power, decade % decades_per_label == 0, &row);
      if (has_room_within_decades)
        {
          draw_tick (self, canvas, 2 * power, TRUE, &row);
          draw_tick (self, canvas, 5 * power, TRUE, &row);
        }
    }
}
