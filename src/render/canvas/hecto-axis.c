/* Converts between time and pixels, and draws the value axis of a chart at round numbers. */

#include "render/canvas/hecto-axis.h"

#include <math.h>

guint64
hecto_nice_step (double least)
{
  guint64 power = 1;

  while (5 * (double) power < least && power <= G_MAXUINT64 / 100)
    power *= 10;

  if ((double) power >= least)
    return power;

  return 2 * (double) power >= least ? 2 * power : 5 * power;
}

static double
time_per_pixel (const HectoTimeAxis *self)
{
  return (double) hecto_range_length (self->range) / self->width;
}

/* The times are subtracted as integers first, because a double cannot hold a late time to the
 * nanosecond. */
double
hecto_time_axis_to_x (const HectoTimeAxis *self, HectoTime time)
{
  return self->x + (double) (gint64) (time - self->range.from) / time_per_pixel (self);
}

HectoTime
hecto_time_axis_to_time (const HectoTimeAxis *self, double x)
{
  double length = (double) hecto_range_length (self->range);
  double offset = floor ((x - self->x) * length / self->width + 1e-6);
  HectoTime distance = (HectoTime) MIN (fabs (offset), (double) HECTO_TIME_MAX);

  if (offset < 0)
    return self->range.from - MIN (distance, self->range.from);

  return MIN (self->range.from + distance, HECTO_TIME_MAX);
}

HectoTime
hecto_time_axis_to_length (const HectoTimeAxis *self, double width)
{
  return (HectoTime) CLAMP (width * time_per_pixel (self), 1, (double) HECTO_TIME_MAX);
}

HectoRange
hecto_time_axis_to_range (const HectoTimeAxis *self, double left, double right)
{
  HectoTime from = hecto_time_axis_to_time (self, left);
  HectoTime to = hecto_time_axis_to_time (self, right);

  from = CLAMP (from, self->range.from, self->range.to - 1);
  return (HectoRange){ from, CLAMP (to, from + 1, self->range.to) };
}

HectoBox
hecto_time_axis_to_box (const HectoTimeAxis *self, HectoRange range, HectoBox row)
{
  double left = hecto_time_axis_to_x (self, CLAMP (range.from, self->range.from, self->range.to));
  double right = hecto_time_axis_to_x (self, CLAMP (range.to, self->range.from, self->range.to));

  return (HectoBox){ left, row.y, right - left, row.height };
}

guint64
hecto_binary_step (double least)
{
  guint64 step = 1;

  while ((double) step < least && step <= G_MAXUINT64 / 2)
    step *= 2;

  return step;
}

static gboolean
would_touch (const HectoCanvas *canvas, HectoBox box, const char *text, HectoBox taken)
{
  double left = box.x + box.width - hecto_canvas_measure (canvas, HECTO_FONT_SMALL, text);

  return taken.width > 0 && left < taken.x + taken.width + canvas->em * 0.4
         && box.y < taken.y + taken.height && taken.y < box.y + box.height;
}

static void
draw_value (const HectoCanvas *canvas, HectoBox plot, double label_width, HectoBox taken, double y,
            char *label)
{
  g_autofree char *text = label;
  double height = canvas->em;
  double top = CLAMP (y - height / 2, plot.y - height / 4, plot.y + plot.height - height * 0.75);
  HectoBox box = { plot.x - label_width, top, label_width - canvas->em * 0.45, height };

  hecto_canvas_fill (canvas, (HectoBox){ plot.x, y, plot.width, 1 }, canvas->palette->grid);
  if (!would_touch (canvas, box, text, taken))
    hecto_canvas_text (canvas, box, HECTO_ALIGN_END, HECTO_FONT_SMALL, canvas->palette->dim_text,
                       text);
}

void
hecto_value_axis_draw (const HectoCanvas *canvas, HectoBox plot, double label_width,
                       guint64 maximum, gboolean binary, HectoFormatFunc format)
{
  hecto_value_axis_draw_around (canvas, plot, label_width, maximum, binary, format,
                                (HectoBox){ 0 });
}

void
hecto_value_axis_draw_around (const HectoCanvas *canvas, HectoBox plot, double label_width,
                              guint64 maximum, gboolean binary, HectoFormatFunc format,
                              HectoBox taken)
{
  double per_pixel = (double) maximum / plot.height;
  double least = per_pixel * canvas->em * 1.6;
  guint64 step;

  if (maximum == 0 || plot.height < canvas->em * 1.6)
    return;

  step = binary ? hecto_binary_step (least) : hecto_nice_step (least);
  for (guint64 i = 0; i <= maximum / step; i++)
    {
      double y = plot.y + plot.height - (double) (i * step) / per_pixel;

      /* The maximum always has a label, so a label just below it is left out. */
      if (y - plot.y >= canvas->em * 1.3)
        draw_value (canvas, plot, label_width, taken, y, format (i * step));
    }
  draw_value (canvas, plot, label_width, taken, plot.y, format (maximum));
}
