/* Draws the parts that tracks with a value axis share: name, axis, stacked areas and lines. */

#include "render/timeline/hecto-chart.h"

#include "render/canvas/hecto-legend.h"
#include "render/canvas/hecto-stacked-area.h"

/* An axis ends on one of at most this many steps, so the peak reaches most of its height. */
#define MAX_STEPS 10
#define MAX_PEAK 0x1p63

/* For a chart of bytes with nothing in view: an axis of one byte would look like a measurement. */
#define EMPTY_BYTES_PEAK 0x1p20

HectoBox
hecto_chart_get_box (const HectoDrawContext *context, HectoBox plot)
{
  double padding = round (MIN (context->canvas.em * 0.4, plot.height / 8));

  return (HectoBox){ plot.x, plot.y + padding, plot.width, plot.height - 2 * padding };
}

/* Returns the box that it took. */
static HectoBox
draw_name (const HectoChart *self, const HectoDrawContext *context, HectoBox box)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox line = hecto_draw_context_get_gutter (context, box);
  HectoBox taken;

  line.height = MIN (canvas->em, box.height);
  line.y += (box.height - line.height) / 2;

  /* In a low row the name hides the label of 0, and not the label of the maximum. */
  if (self->detail == NULL && box.height >= canvas->em * 1.6)
    line.y = MAX (line.y, box.y + ceil (canvas->em * 0.8));

  taken = line;
  taken.width = hecto_canvas_text (canvas, line, HECTO_ALIGN_START, HECTO_FONT_NAME,
                                   canvas->palette->text, self->name);

  if (self->detail == NULL)
    return taken;

  /* In a squeezed row the detail follows the name, in place of the axis' labels. */
  if (box.height < canvas->em * 2)
    {
      double indent = taken.width + canvas->em * 0.3;

      taken.width = line.width;
      line.x += indent;
      line.width -= indent;
    }
  else
    {
      taken.width =
          MAX (taken.width, hecto_canvas_measure (canvas, HECTO_FONT_SMALL, self->detail));
      taken.height += line.height;
      line.y += line.height;
    }
  hecto_canvas_text (canvas, line, HECTO_ALIGN_START, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     self->detail);

  return taken;
}

guint64
hecto_chart_fit_axis (double peak, gboolean binary)
{
  double least = binary && peak == 0 ? EMPTY_BYTES_PEAK : CLAMP (peak, 1, MAX_PEAK);
  guint64 step = (binary ? hecto_binary_step : hecto_nice_step) (least / MAX_STEPS);

  return (guint64) ceil (least / (double) step) * step;
}

void
hecto_chart_draw_fixed_axis (const HectoChart *self, const HectoDrawContext *context, HectoBox box,
                             guint64 maximum)
{
  HectoBox name = draw_name (self, context, box);

  hecto_value_axis_draw_around (&context->canvas, box, box.x - name.x, maximum, self->binary,
                                self->format, name);
}

double
hecto_chart_draw_axis (const HectoChart *self, const HectoDrawContext *context, HectoBox box,
                       double peak)
{
  guint64 maximum = hecto_chart_fit_axis (fmax (peak, self->least_peak), self->binary);

  hecto_chart_draw_fixed_axis (self, context, box, maximum);
  return (double) maximum;
}

double
hecto_chart_find_stack_peak (const HectoDrawContext *context, const float *values, gsize n_layers)
{
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  float peak = 0;

  for (gsize x = 0; x < n_columns; x++)
    {
      float sum = 0;

      for (gsize i = 0; i < n_layers; i++)
        sum += values[x * n_layers + i];
      peak = MAX (peak, sum);
    }

  return peak;
}

double
hecto_chart_find_levels_peak (const HectoLevel *levels, gsize n_levels)
{
  guint64 peak = 0;

  for (gsize i = 0; i < n_levels; i++)
    peak = MAX (peak, levels[i].max);

  return (double) peak;
}

void
hecto_chart_draw_stack (const HectoChart *self, const HectoDrawContext *context, HectoBox box,
                        const float *values, const HectoColor *colors, gsize n_layers)
{
  HectoStackedArea stack = { hecto_draw_context_get_n_columns (context), n_layers, colors, values,
                             .show_slivers = TRUE };

  stack.maximum = hecto_chart_draw_axis (self, context, box,
                                         hecto_chart_find_stack_peak (context, values, n_layers));
  hecto_stacked_area_draw (&stack, &context->canvas, box);
}

void
hecto_chart_draw_levels (const HectoChart *self, const HectoDrawContext *context, HectoBox box,
                         const HectoLevel *levels, HectoColor color)
{
  double peak = hecto_chart_find_levels_peak (levels, hecto_draw_context_get_n_columns (context));

  hecto_chart_draw_line (context, box, hecto_chart_draw_axis (self, context, box, peak), levels,
                         color);
}

/* Device pixels of one column, counted from the bottom. */
typedef struct
{
  int low;
  int high;
} Bar;

/* Whole pixels fill far faster than a stroked path, and equal neighbours share a rectangle. */
static void
fill_bars (cairo_t *cr, const Bar *bars, gsize n_bars, HectoColor color)
{
  gsize first = 0;

  for (gsize x = 1; x <= n_bars; x++)
    {
      Bar bar = bars[first];

      if (x < n_bars && bars[x].low == bar.low && bars[x].high == bar.high)
        continue;

      cairo_rectangle (cr, (double) first, -bar.high, (double) (x - first), bar.high - bar.low);
      first = x;
    }

  hecto_color_set_source (color, cr);
  cairo_fill (cr);
}

static int
to_pixels (double value, double maximum, double height)
{
  return (int) lround (MIN (value / maximum, 1) * height);
}

void
hecto_chart_draw_line (const HectoDrawContext *context, HectoBox box, double maximum,
                       const HectoLevel *levels, HectoColor color)
{
  hecto_chart_draw_line_as (context, box, maximum, levels, (HectoLineStyle){ color, 1, 0 });
}

void
hecto_chart_draw_line_as (const HectoDrawContext *context, HectoBox box, double maximum,
                          const HectoLevel *levels, HectoLineStyle style)
{
  const HectoCanvas *canvas = &context->canvas;
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  int thickness = style.thickness * (int) MAX (canvas->scale, 1);
  double height = MAX (box.height * canvas->scale - thickness, 0);
  g_autofree Bar *band = g_new0 (Bar, n_columns);
  g_autofree Bar *line = g_new0 (Bar, n_columns);
  int before = 0;

  for (gsize x = style.first_column; x < n_columns; x++)
    {
      int mean = to_pixels (levels[x].mean, maximum, height);

      if (x == style.first_column)
        before = mean;

      band[x] = (Bar){ to_pixels ((double) levels[x].min, maximum, height),
                       to_pixels ((double) levels[x].max, maximum, height) + thickness };
      line[x] = (Bar){ MIN (mean, before), MAX (mean, before) + thickness };
      before = mean;
    }

  cairo_save (canvas->cr);
  cairo_scale (canvas->cr, 1 / canvas->scale, 1 / canvas->scale);
  cairo_translate (canvas->cr, round (box.x * canvas->scale),
                   round ((box.y + box.height) * canvas->scale));
  fill_bars (canvas->cr, band, n_columns, hecto_color_fade (style.color, HECTO_BAND_OPACITY));
  fill_bars (canvas->cr, line, n_columns, style.color);
  cairo_restore (canvas->cr);
}
