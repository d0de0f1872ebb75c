/* Computes the shape of a heap profile as stacked areas, a stream or lines, and draws it with
 * its labels. */

#include "config.h"

#include "render/heap/hecto-heap-chart.h"

#include <glib/gi18n.h>

#include "render/heap/hecto-band-colors.h"
#include "render/heap/hecto-heap-raster.h"
#include "render/timeline/hecto-chart.h"
#include "render/timeline/hecto-flags.h"
#include "report/hecto-units.h"

#define MAX_BYTES 0x1p63
#define FADED 0.45 /* what is left of the bands beside a highlighted one */

/* These lengths are in pixels. */
#define LINE_WIDTH 1.5
#define LINE_REACH 5
#define MIN_THICKNESS 0.02 /* a thinner layer would change no pixel */
#define OVERSHOOT 20000    /* above a fixed axis; cairo's coordinates are limited */
#define LABEL_STEP 12

/* Shape */

static double
get_y (const HectoHeapChart *self, gsize point, guint edge)
{
  return self->ys[point * (self->samples->n_slots + 1) + edge];
}

static double
get_x (const HectoHeapChart *self, gsize point)
{
  return hecto_heap_samples_get_point (self->samples, point)->x;
}

static double
sum_point (const HectoHeapSamples *samples, gsize point)
{
  double sum = 0;

  for (guint slot = 0; slot < samples->n_slots; slot++)
    sum += samples->bytes[point * samples->n_slots + slot];

  return sum;
}

static double
find_peak (const HectoHeapSamples *samples)
{
  double peak = 0;

  for (gsize point = 0; point < samples->points->len; point++)
    peak = fmax (peak, sum_point (samples, point));

  return peak;
}

static void
set_height (HectoHeapChart *self, gsize point, guint edge, double share)
{
  self->ys[point * (self->samples->n_slots + 1) + edge] =
      self->box.y + CLAMP ((1 - share) * self->box.height, -OVERSHOOT, OVERSHOOT);
}

static void
shape_areas (HectoHeapChart *self)
{
  const HectoHeapSamples *samples = self->samples;

  for (gsize point = 0; point < samples->points->len; point++)
    {
      double sum = sum_point (samples, point);
      double whole = self->form == HECTO_HEAP_NORMALISED ? MAX (sum, 1) : (double) self->maximum;
      double level = self->form == HECTO_HEAP_STREAM ? (whole - sum) / 2 : 0;

      set_height (self, point, 0, level / whole);
      for (guint slot = 0; slot < samples->n_slots; slot++)
        {
          level += samples->bytes[point * samples->n_slots + slot];
          set_height (self, point, slot + 1, level / whole);
        }
    }
}

/* Each line is scaled to its own peak, so that a small band's trend shows as well as a large
 * one's. */
static void
shape_lines (HectoHeapChart *self)
{
  const HectoHeapSamples *samples = self->samples;

  for (guint slot = 0; slot < samples->n_slots; slot++)
    {
      double peak = 1;

      for (gsize point = 0; point < samples->points->len; point++)
        peak = MAX (peak, samples->bytes[point * samples->n_slots + slot]);
      for (gsize point = 0; point < samples->points->len; point++)
        set_height (self, point, slot + 1, samples->bytes[point * samples->n_slots + slot] / peak);
    }
}

static HectoHeapChart *
create (const HectoHeapSamples *samples, HectoHeapForm form, HectoBox box, guint64 maximum)
{
  HectoHeapChart *self = g_new (HectoHeapChart, 1);

  *self = (HectoHeapChart){
    NULL, samples,          form,
    box,  MAX (maximum, 1), g_new0 (double, (gsize) samples->points->len *(samples->n_slots + 1))
  };
  if (form == HECTO_HEAP_LINES)
    shape_lines (self);
  else
    shape_areas (self);

  return self;
}

HectoHeapChart *
hecto_heap_chart_new (const HectoHeapLayers *layers, const HectoHeapSamples *samples,
                      const HectoViewOptions *view_options, double least_peak, HectoBox box)
{
  guint64 maximum = view_options->heap_maximum > 0
                        ? (guint64) MIN (view_options->heap_maximum, MAX_BYTES)
                        : hecto_chart_fit_axis (fmax (find_peak (samples), least_peak), TRUE);
  HectoHeapChart *self = create (samples, view_options->heap_form, box, maximum);

  self->layers = layers;
  return self;
}

void
hecto_heap_chart_free (HectoHeapChart *self)
{
  g_free (self->ys);
  g_free (self);
}

double
hecto_heap_chart_find_total_peak (const HectoDrawContext *context, GBytes *slots)
{
  g_autoptr (HectoHeapSamples) samples = hecto_heap_samples_new (context, slots, 1, FALSE);

  return find_peak (samples);
}

HectoHeapSlot
hecto_heap_chart_find (const HectoHeapChart *self, double x, double y)
{
  HectoHeapSlot nearest = HECTO_NO_SLOT;
  double reach = LINE_REACH;
  double share;
  gsize point;

  if (!hecto_heap_samples_locate (self->samples, x, &point, &share))
    return HECTO_NO_SLOT;

  for (guint slot = 0; slot < self->samples->n_slots; slot++)
    {
      double top = hecto_heap_chart_interpolate (self, point, share, slot + 1);

      if (self->form != HECTO_HEAP_LINES)
        {
          if (MAX (top, self->box.y) <= y
              && y < hecto_heap_chart_interpolate (self, point, share, slot))
            return (HectoHeapSlot) slot;
        }
      else if (fabs (top - y) < reach)
        {
          reach = fabs (top - y);
          nearest = (HectoHeapSlot) slot;
        }
    }

  return nearest;
}

gboolean
hecto_heap_chart_locate (const HectoHeapChart *self, HectoHeapSlot slot, double x, double *y)
{
  double share;
  gsize point;

  if (!hecto_heap_samples_locate (self->samples, x, &point, &share))
    return FALSE;

  *y = fmax (hecto_heap_chart_interpolate (self, point, share, slot + 1), self->box.y);
  if (self->form != HECTO_HEAP_LINES)
    *y = (*y + hecto_heap_chart_interpolate (self, point, share, slot)) / 2;

  return hecto_box_contains (self->box, x, *y) && hecto_heap_chart_find (self, x, *y) == slot;
}

/* Drawing */

static const HectoHeapLayer *
get_layer (const HectoHeapChart *self, guint slot)
{
  return self->layers->stack->pdata[slot];
}

/* The colour is opaque, because the areas overlap. */
static HectoColor
choose_color (const HectoHeapChart *self, guint slot, const HectoPalette *palette)
{
  HectoColor color = hecto_heap_layer_get_color (get_layer (self, slot), palette);

  if (self->layers->has_highlight && !get_layer (self, slot)->is_highlighted)
    return hecto_color_mix (palette->background, color, FADED);

  return color;
}

static void
trace_edge (const HectoHeapChart *self, cairo_t *cr, guint edge)
{
  cairo_new_sub_path (cr);
  for (gsize point = 0; point < self->samples->points->len; point++)
    cairo_line_to (cr, get_x (self, point), get_y (self, point, edge));
}

/* The outline reaches one pixel under the slots below it. */
static void
trace_area (const HectoHeapChart *self, cairo_t *cr, guint slot)
{
  trace_edge (self, cr, slot + 1);
  for (gsize point = self->samples->points->len; point-- > 0;)
    cairo_line_to (cr, get_x (self, point),
                   MIN (get_y (self, point, slot) + 1, get_y (self, point, 0)));
  cairo_close_path (cr);
}

static double
find_thickness (const HectoHeapChart *self, guint slot)
{
  double most = 0;

  for (gsize point = 0; point < self->samples->points->len; point++)
    most = MAX (most, get_y (self, point, slot) - get_y (self, point, slot + 1));

  return most;
}

static void
draw_edge (const HectoHeapChart *self, const HectoCanvas *canvas, guint edge, HectoColor color,
           double width)
{
  if (hecto_heap_raster_suits (self, canvas))
    {
      hecto_heap_raster_stroke (self, canvas, edge, color, width);
      return;
    }

  trace_edge (self, canvas->cr, edge);
  hecto_color_set_source (color, canvas->cr);
  cairo_set_line_width (canvas->cr, width);
  cairo_set_line_join (canvas->cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke (canvas->cr);
}

static void
fill_areas (const HectoHeapChart *self, const HectoCanvas *canvas, const HectoColor *colors)
{
  cairo_t *cr = canvas->cr;

  if (hecto_heap_raster_suits (self, canvas))
    {
      hecto_heap_raster_fill (self, canvas, colors);
      return;
    }

  /* The areas are drawn from the top down and overlap, because antialiasing would otherwise show
   * the background at the seams. */
  for (guint slot = self->samples->n_slots; slot-- > 0;)
    if (find_thickness (self, slot) >= MIN_THICKNESS)
      {
        trace_area (self, cr, slot);
        hecto_color_set_source (colors[slot], cr);
        cairo_fill (cr);
      }
}

/* The band between two of similar colour may be too thin to see, so a line is drawn between
 * them. */
static void
draw_partings (const HectoHeapChart *self, const HectoCanvas *canvas)
{
  guint below = HECTO_NO_SLOT;

  for (guint slot = 0; slot < self->samples->n_slots; slot++)
    {
      if (find_thickness (self, slot) < canvas->em)
        continue;

      if (below != HECTO_NO_SLOT
          && !hecto_band_colors_differ (
              hecto_heap_layer_get_color (get_layer (self, below), canvas->palette),
              hecto_heap_layer_get_color (get_layer (self, slot), canvas->palette)))
        draw_edge (self, canvas, slot, canvas->palette->background, LINE_WIDTH);
      below = slot;
    }
}

static void
draw_areas (const HectoHeapChart *self, const HectoCanvas *canvas)
{
  HectoColor colors[HECTO_NO_SLOT] = { 0 };

  for (guint slot = 0; slot < self->samples->n_slots; slot++)
    colors[slot] = choose_color (self, slot, canvas->palette);

  fill_areas (self, canvas, colors);
  draw_partings (self, canvas);

  /* However thin it is, a highlighted band can be seen. */
  for (guint slot = 0; slot < self->samples->n_slots; slot++)
    if (get_layer (self, slot)->is_highlighted && find_thickness (self, slot) > 0)
      for (guint edge = slot; edge <= slot + 1; edge++)
        draw_edge (self, canvas, edge, hecto_color_mix (colors[slot], canvas->palette->text, 0.35),
                   LINE_WIDTH);
}

static void
draw_lines (const HectoHeapChart *self, const HectoCanvas *canvas, gboolean highlighted)
{
  for (guint slot = self->samples->n_slots; slot-- > 0;)
    if (get_layer (self, slot)->is_highlighted == highlighted)
      draw_edge (self, canvas, slot + 1, choose_color (self, slot, canvas->palette),
                 highlighted ? 2 * LINE_WIDTH : LINE_WIDTH);
}

/* The largest box from @left that is @width wide and lies within the slot. */
static HectoBox
inscribe (const HectoHeapChart *self, guint slot, double left, double width)
{
  gsize first, last;
  double first_share, last_share, top, bottom;

  if (!hecto_heap_samples_locate (self->samples, left, &first, &first_share)
      || !hecto_heap_samples_locate (self->samples, left + width, &last, &last_share))
    return (HectoBox){ 0 };

  top = fmax (hecto_heap_chart_interpolate (self, first, first_share, slot + 1),
              hecto_heap_chart_interpolate (self, last, last_share, slot + 1));
  bottom = fmin (hecto_heap_chart_interpolate (self, first, first_share, slot),
                 hecto_heap_chart_interpolate (self, last, last_share, slot));
  for (gsize point = first + 1; point <= last && top < bottom; point++)
    {
      top = MAX (top, get_y (self, point, slot + 1));
      bottom = MIN (bottom, get_y (self, point, slot));
    }

  top = MAX (top, self->box.y);
  return (HectoBox){ left, top, width, MIN (bottom, self->box.y + self->box.height) - top };
}

static void
draw_label (const HectoHeapChart *self, const HectoCanvas *canvas, guint slot)
{
  const char *label = hecto_band_shorten_label (get_layer (self, slot)->label);
  double width =
      MIN (hecto_canvas_measure (canvas, HECTO_FONT_SMALL, label), canvas->em * 22) + canvas->em;
  HectoBox best = { 0 };
  double best_score = 0;

  /* The label goes where the band is thickest, and among equal places near the middle. */
  for (int step = 0; step * LABEL_STEP + width <= self->box.width; step++)
    {
      HectoBox box = inscribe (self, slot, self->box.x + step * LABEL_STEP, width);
      double off_centre = fabs ((step * LABEL_STEP + width / 2) / self->box.width - 0.5);
      double score = box.height * (1 - off_centre * off_centre * 2);

      if (box.height >= canvas->em && score > best_score)
        {
          best = box;
          best_score = score;
        }
    }

  hecto_canvas_text (
      canvas, hecto_box_inset (best, canvas->em * 0.4), HECTO_ALIGN_CENTER, HECTO_FONT_SMALL,
      hecto_band_text_color (canvas->palette, choose_color (self, slot, canvas->palette)), label);
}

static char *
format_percent (guint64 percent)
{
  return hecto_format_percent ((double) percent / 100);
}

static void
draw_axis (const HectoHeapChart *self, const HectoDrawContext *context)
{
  HectoChart axis = { _ ("Size"), NULL, hecto_format_round_bytes, TRUE };
  g_autofree char *height = hecto_format_round_bytes (self->maximum);
  guint64 maximum = self->maximum;

  switch (self->form)
    {
    case HECTO_HEAP_STACKED:
      break;
    case HECTO_HEAP_NORMALISED:
    case HECTO_HEAP_LINES:
      /* Translators: an axis in percent of each band's peak; keep it short */
      axis = (HectoChart){ self->form == HECTO_HEAP_LINES ? _ ("Of peak") : C_ ("noun", "Share"),
                           NULL, format_percent };
      maximum = 100;
      break;
    case HECTO_HEAP_STREAM:
      /* A stream has no zero to measure from, only a scale. */
      /* Translators: the size for which the height of the chart stands */
      axis = (HectoChart){ _ ("Full height"), height };
      maximum = 0;
      break;
    }

  hecto_chart_draw_fixed_axis (&axis, context, self->box, maximum);
}

void
hecto_heap_chart_draw (const HectoHeapChart *self, const HectoDrawContext *context)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox box = self->box;

  draw_axis (self, context);
  if (self->samples->points->len == 0)
    {
      hecto_canvas_try_label (canvas, box, canvas->palette->dim_text,
                              _ ("No census in this range"));
      return;
    }

  if (self->form == HECTO_HEAP_LINES)
    {
      hecto_canvas_push_clip (
          canvas, (HectoBox){ box.x, box.y - LINE_WIDTH, box.width, box.height + 2 * LINE_WIDTH });
      draw_lines (self, canvas, FALSE);
      draw_lines (self, canvas, TRUE);
    }
  else
    {
      hecto_canvas_push_clip (canvas, box);
      draw_areas (self, canvas);
      hecto_flags_draw_lines (context, box);
      for (guint slot = 0; slot < self->samples->n_slots; slot++)
        if (find_thickness (self, slot) >= canvas->em)
          draw_label (self, canvas, slot);
    }
  cairo_restore (canvas->cr);
}

void
hecto_heap_chart_draw_silhouette (const HectoDrawContext *context, HectoBox box, HectoColor color)
{
  g_autoptr (HectoHeapSamples) samples = hecto_heap_samples_new (context, NULL, 1, FALSE);
  g_autoptr (HectoHeapChart) self =
      create (samples, HECTO_HEAP_STACKED, box, (guint64) find_peak (samples));

  fill_areas (self, &context->canvas, &color);
}
