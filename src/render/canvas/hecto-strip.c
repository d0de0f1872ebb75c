/* Collects the boxes of a strip in one row of pixels, and stretches that to the strip's height. */

#include "render/canvas/hecto-strip.h"

#include <math.h>

HectoStrip
hecto_strip_begin (const HectoCanvas *canvas, HectoBox box)
{
  HectoStrip self = { canvas, box, (int) round (box.x * canvas->scale) };

  self.width = MAX ((int) round ((box.x + box.width) * canvas->scale) - self.left, 1);
  if (!hecto_canvas_is_vector (canvas))
    self.image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self.width, 1);
  return self;
}

void
hecto_strip_fill (HectoStrip *self, double x, double width, HectoColor color)
{
  guint32 *pixels =
      self->image != NULL ? (guint32 *) cairo_image_surface_get_data (self->image) : NULL;

  if (pixels == NULL)
    {
      hecto_canvas_fill (self->canvas, (HectoBox){ x, self->box.y, width, self->box.height },
                         color);
      return;
    }

  int from = (int) (x * self->canvas->scale + 0.5) - self->left;
  int to = MAX ((int) ((x + width) * self->canvas->scale + 0.5) - self->left, from + 1);
  guint32 pixel = hecto_color_to_pixel (color);

  for (int i = MAX (from, 0); i < MIN (to, self->width); i++)
    pixels[i] = pixel;
}

void
hecto_strip_end (HectoStrip *self)
{
  cairo_t *cr = self->canvas->cr;

  if (self->image == NULL)
    return;

  cairo_surface_mark_dirty (self->image);
  cairo_save (cr);
  hecto_canvas_trace_box (self->canvas, self->box);
  cairo_scale (cr, 1 / self->canvas->scale, 1 / self->canvas->scale);
  cairo_set_source_surface (cr, self->image, self->left, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_fill (cr);
  cairo_restore (cr);
  g_clear_pointer (&self->image, cairo_surface_destroy);
}
