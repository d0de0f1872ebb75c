/* Draws the basic shapes and single lines of text that all charts are made of, snapped to device
 * pixels. */

#include "render/canvas/hecto-canvas.h"

#include <math.h>

#define HATCH_SPACING 7
#define STIPPLE_SPACING 5

/* The height of capital letters as a share of the font size. It is close enough for all
 * interface fonts. */
#define CAP_HEIGHT 0.7

HectoCanvas
hecto_canvas_make (cairo_t *cr, const HectoPalette *palette, HectoTypesetter *typesetter,
                   double scale)
{
  return (HectoCanvas){ cr, palette, typesetter, scale, hecto_typesetter_get_em (typesetter) };
}

gboolean
hecto_canvas_is_vector (const HectoCanvas *self)
{
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (self->cr));

  return type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_PDF;
}

static double
snap (const HectoCanvas *self, double position)
{
  return round (position * self->scale) / self->scale;
}

static HectoBox
snap_box (const HectoCanvas *self, HectoBox box)
{
  double x = snap (self, box.x);
  double y = snap (self, box.y);
  double width = snap (self, box.x + box.width) - x;
  double height = snap (self, box.y + box.height) - y;

  return (HectoBox){ x, y, MAX (width, 1 / self->scale), MAX (height, 1 / self->scale) };
}

void
hecto_canvas_trace_box (const HectoCanvas *self, HectoBox box)
{
  box = snap_box (self, box);
  cairo_rectangle (self->cr, box.x, box.y, box.width, box.height);
}

void
hecto_canvas_push_clip (const HectoCanvas *self, HectoBox box)
{
  cairo_save (self->cr);
  hecto_canvas_trace_box (self, box);
  cairo_clip (self->cr);
}

void
hecto_canvas_fill (const HectoCanvas *self, HectoBox box, HectoColor color)
{
  hecto_color_set_source (color, self->cr);
  hecto_canvas_trace_box (self, box);
  cairo_fill (self->cr);
}

static void
trace_rounded (cairo_t *cr, HectoBox box, double radius)
{
  double r = CLAMP (radius, 0, MIN (box.width, box.height) / 2);
  double right = box.x + box.width;
  double bottom = box.y + box.height;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right - r, box.y + r, r, -G_PI_2, 0);
  cairo_arc (cr, right - r, bottom - r, r, 0, G_PI_2);
  cairo_arc (cr, box.x + r, bottom - r, r, G_PI_2, G_PI);
  cairo_arc (cr, box.x + r, box.y + r, r, G_PI, G_PI + G_PI_2);
  cairo_close_path (cr);
}

void
hecto_canvas_fill_rounded (const HectoCanvas *self, HectoBox box, double radius, HectoColor color)
{
  hecto_color_set_source (color, self->cr);
  trace_rounded (self->cr, snap_box (self, box), radius);
  cairo_fill (self->cr);
}

void
hecto_canvas_outline (const HectoCanvas *self, HectoBox box, double radius, HectoColor color)
{
  box = snap_box (self, box);
  hecto_color_set_source (color, self->cr);
  trace_rounded (self->cr, (HectoBox){ box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1 },
                 radius);
  cairo_set_line_width (self->cr, 1);
  cairo_stroke (self->cr);
}

void
hecto_canvas_hatch (const HectoCanvas *self, HectoBox box, HectoColor color)
{
  int first = (int) floor ((box.x - box.height) / HATCH_SPACING);
  int last = (int) ceil ((box.x + box.width) / HATCH_SPACING);

  hecto_canvas_fill (self, box, hecto_color_fade (color, 0.15));
  hecto_canvas_push_clip (self, box);
  for (int i = first; i <= last; i++)
    {
      cairo_move_to (self->cr, i * HATCH_SPACING, box.y + box.height);
      cairo_rel_line_to (self->cr, box.height, -box.height);
    }
  hecto_color_set_source (hecto_color_fade (color, 0.7), self->cr);
  cairo_set_line_width (self->cr, 1);
  cairo_stroke (self->cr);
  cairo_restore (self->cr);
}

/* This repeats one tile, because a lane may hold thousands of dots. */
void
hecto_canvas_stipple (const HectoCanvas *self, HectoBox box, HectoColor color)
{
  cairo_surface_t *tile = cairo_surface_create_similar (
      cairo_get_target (self->cr), CAIRO_CONTENT_COLOR_ALPHA, STIPPLE_SPACING, STIPPLE_SPACING);
  cairo_t *cr = cairo_create (tile);

  hecto_color_set_source (color, cr);
  cairo_rectangle (cr, 2, 2, 1, 1);
  cairo_fill (cr);
  cairo_destroy (cr);

  hecto_canvas_push_clip (self, box);
  cairo_set_source_surface (self->cr, tile, 0, round (box.y));
  cairo_pattern_set_extend (cairo_get_source (self->cr), CAIRO_EXTEND_REPEAT);
  cairo_paint (self->cr);
  cairo_restore (self->cr);
  cairo_surface_destroy (tile);
}

double
hecto_canvas_measure (const HectoCanvas *self, HectoFont font, const char *text)
{
  return hecto_typesetter_set (self->typesetter, font, text, INFINITY)->width;
}

/* Cairo keeps the shape of a colour glyph, such as an emoji, only as a bitmap. */
static void
show_layout (const HectoCanvas *self, PangoLayout *layout)
{
  if (cairo_surface_get_type (cairo_get_target (self->cr)) == CAIRO_SURFACE_TYPE_SVG
      && !g_str_is_ascii (pango_layout_get_text (layout)))
    {
      pango_cairo_layout_path (self->cr, layout);
      cairo_fill (self->cr);
      return;
    }

  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);
}

double
hecto_canvas_text (const HectoCanvas *self, HectoBox box, HectoAlign align, HectoFont font,
                   HectoColor color, const char *text)
{
  static const double shares[] = {
    [HECTO_ALIGN_START] = 0, [HECTO_ALIGN_CENTER] = 0.5, [HECTO_ALIGN_END] = 1
  };
  double size = hecto_typesetter_get_size (self->typesetter, font);
  double baseline = snap (self, box.y + (box.height + size * CAP_HEIGHT) / 2);
  const HectoLine *line;

  if (box.height < size || box.width <= 0)
    return 0;

  line = hecto_typesetter_set (self->typesetter, font, text, box.width);
  if (line->width > box.width)
    return 0;

  hecto_color_set_source (color, self->cr);
  cairo_move_to (self->cr, snap (self, box.x + (box.width - line->width) * shares[align]),
                 baseline - line->baseline);
  show_layout (self, line->layout);

  return line->width;
}

gboolean
hecto_canvas_try_label (const HectoCanvas *self, HectoBox box, HectoColor color, const char *text)
{
  /* Most labels are plainly too long, and need not be shaped to tell. */
  if ((double) g_utf8_strlen (text, -1) * self->em * 0.35 > box.width
      || hecto_canvas_measure (self, HECTO_FONT_SMALL, text) > box.width)
    return FALSE;

  hecto_canvas_text (self, box, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, color, text);
  return TRUE;
}

void
hecto_canvas_expander (const HectoCanvas *self, double x, double y, gboolean folded)
{
  cairo_t *cr = self->cr;
  double size = self->em * 0.24;

  cairo_save (cr);
  cairo_translate (cr, x, y);
  if (folded)
    cairo_rotate (cr, -G_PI_2);
  cairo_move_to (cr, -size, -size / 2);
  cairo_line_to (cr, 0, size / 2);
  cairo_line_to (cr, size, -size / 2);
  cairo_set_line_width (cr, self->em * 0.11);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  hecto_color_set_source (self->palette->text, cr);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
hecto_canvas_arrow (const HectoCanvas *self, double x, double from, double to)
{
  cairo_t *cr = self->cr;
  double head = self->em * 0.33;
  double back = to > from ? to - head : to + head;

  cairo_save (cr);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_move_to (cr, x, from);
  cairo_line_to (cr, x, to);
  cairo_move_to (cr, x - head, back);
  cairo_line_to (cr, x, to);
  cairo_line_to (cr, x + head, back);

  /* A halo keeps it clear of any colour. */
  hecto_color_set_source (self->palette->background, cr);
  cairo_set_line_width (cr, 4.5);
  cairo_stroke_preserve (cr);
  hecto_color_set_source (self->palette->text, cr);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
  cairo_restore (cr);
}
