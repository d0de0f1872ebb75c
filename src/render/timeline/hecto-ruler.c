/* Chooses round times for the ruler, and draws their ticks, labels and grid lines. */

#include "render/timeline/hecto-ruler.h"

#include "report/hecto-units.h"

/* The least distance between ticks, in ems, which leaves room for the longest label. */
#define MIN_SPACING 5.5

/* Whole times stay readable up to this many steps from 0. */
#define MAX_STEPS 20000

HectoTicks
hecto_ticks_choose (const HectoTimeAxis *axis, double min_spacing)
{
  HectoRange range = axis->range;
  HectoTime length = hecto_range_length (range);
  HectoTicks ticks = { .base_step = 1 };

  ticks.step = hecto_nice_step ((double) length * MIN (min_spacing / axis->width, 1));
  ticks.first = (range.from + ticks.step - 1) / ticks.step * ticks.step;

  if (range.to / ticks.step > MAX_STEPS)
    {
      while (ticks.base_step < MAX (length, ticks.step))
        ticks.base_step *= 10;
      ticks.base = range.from / ticks.base_step * ticks.base_step;
    }

  ticks.magnitude = range.to - ticks.base;
  return ticks;
}

char *
hecto_ticks_dup_label (const HectoTicks *self, HectoTime time)
{
  g_autofree char *label = hecto_format_tick (time - self->base, self->step, self->magnitude);

  return g_strconcat (self->base > 0 ? "+" : "", label, NULL);
}

static HectoTicks
choose_ticks (const HectoDrawContext *context)
{
  return hecto_ticks_choose (&context->axis, context->canvas.em * MIN_SPACING);
}

static gboolean
touches_any (HectoBox box, const HectoBox *taken, gsize n_taken)
{
  for (gsize i = 0; i < n_taken; i++)
    if (box.x < taken[i].x + taken[i].width + 2 && taken[i].x < box.x + box.width + 2)
      return TRUE;

  return FALSE;
}

/* Returns where it ends, which is past the gutter on a clock that began long ago. */
static double
draw_base (const HectoDrawContext *context, const HectoTicks *ticks, HectoBox plot,
           const HectoBox *taken, gsize n_taken)
{
  const HectoCanvas *canvas = &context->canvas;
  g_autofree char *text = hecto_format_time (ticks->base, ticks->base_step);
  double width = hecto_canvas_measure (canvas, HECTO_FONT_SMALL_BOLD, text);
  HectoBox box = { MAX (plot.x - canvas->em * 0.45 - width, 2), plot.y, width, plot.height };

  if (!touches_any (box, taken, n_taken))
    hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_SMALL_BOLD, canvas->palette->text,
                       text);
  return box.x + width;
}

static void
draw_marks (const HectoDrawContext *context, const HectoTicks *ticks, HectoBox plot,
            double free_from)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoTime minor = ticks->step % 5 == 0 ? ticks->step / 5 : 1;
  HectoTime first = (context->axis.range.from + minor - 1) / minor * minor;

  for (HectoTime time = first; time <= context->axis.range.to; time += minor)
    {
      double x = hecto_time_axis_to_x (&context->axis, time);
      gboolean is_tall = time % ticks->step == 0 && x >= free_from;
      double height = round (plot.height * (is_tall ? 0.7 : 0.15));

      hecto_canvas_fill (canvas, (HectoBox){ x, plot.y + plot.height - height, 1, height },
                         canvas->palette->border);
    }
}

void
hecto_ruler_draw (const HectoDrawContext *context, HectoBox plot, const HectoBox *taken,
                  gsize n_taken)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoTicks ticks = choose_ticks (context);
  double free_from = 0;

  hecto_canvas_fill (canvas, (HectoBox){ 0, plot.y, context->width, plot.height },
                     canvas->palette->background);
  hecto_canvas_fill (canvas, (HectoBox){ 0, plot.y + plot.height - 1, context->width, 1 },
                     canvas->palette->border);
  if (ticks.base > 0)
    free_from = draw_base (context, &ticks, plot, taken, n_taken);
  draw_marks (context, &ticks, plot, free_from);

  for (HectoTime time = ticks.first; time <= context->axis.range.to; time += ticks.step)
    {
      g_autofree char *label = hecto_ticks_dup_label (&ticks, time);
      HectoBox box = { hecto_time_axis_to_x (&context->axis, time) + canvas->em * 0.35, plot.y,
                       hecto_canvas_measure (canvas, HECTO_FONT_SMALL, label), plot.height };

      if (box.x < free_from + canvas->em * 0.35 || box.x + box.width > context->width
          || touches_any (box, taken, n_taken))
        continue;

      hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_SMALL,
                         canvas->palette->dim_text, label);
      free_from = box.x + box.width;
    }
}

void
hecto_ruler_draw_grid (const HectoDrawContext *context, HectoBox plot)
{
  HectoTicks ticks = choose_ticks (context);

  for (HectoTime time = ticks.first; time <= context->axis.range.to; time += ticks.step)
    hecto_canvas_fill (
        &context->canvas,
        (HectoBox){ hecto_time_axis_to_x (&context->axis, time), plot.y, 1, plot.height },
        context->canvas.palette->grid);
}
