/* Draws a stacked area chart with one column for each device pixel. */

#include "render/canvas/hecto-stacked-area.h"

#include <math.h>

/* Rows are padded to this many pixels, which lets the compiler use vector instructions. */
#define BATCH 8

/* Finds how many pixels above the bottom each layer of one column ends. */
static void
measure_column (const HectoStackedArea *self, const float *values, int height, int sliver,
                int *tops)
{
  float factor = (float) (height / self->maximum);
  float sum = 0;
  int top = 0;

  for (gsize i = 0; i < self->n_layers; i++)
    {
      sum += values[i];
      if (values[i] > 0)
        top = MAX ((int) (MIN (sum * factor, (float) height) + 0.5F), top + sliver);
      tops[i] = top;
    }

  /* Widening thin layers to a pixel may have overfilled the column, so the thick layers are made
   * thinner. */
  top = height;
  for (gsize i = self->n_layers; i > 0 && tops[i - 1] > top; i--)
    {
      tops[i - 1] = top;
      if (values[i - 1] > 0)
        top = MAX (top - sliver, 0);
    }
}

static void
carry_down (guint32 *restrict row, const guint32 *restrict above, gsize n_batches)
{
  for (gsize x = 0; x < n_batches * BATCH; x++)
    row[x] ^= above[x];
}

/* Marks only where colours change, then carries the changes down row by row. So the cost is
 * one pass over the pixels in memory order, however many layers there are. */
static void
write_pixels (const HectoStackedArea *self, const int *tops, guint32 *pixels, gsize stride,
              int height)
{
  guint32 below = self->n_layers > 0 ? hecto_color_to_pixel (self->colors[0]) : 0;

  for (gsize i = 0; i < self->n_layers; i++)
    {
      guint32 above = i + 1 < self->n_layers ? hecto_color_to_pixel (self->colors[i + 1]) : 0;

      for (gsize x = 0; x < self->n_columns; x++)
        {
          int top = tops[x * self->n_layers + i];

          if (top > 0)
            pixels[(gsize) (height - top) * stride + x] ^= below ^ above;
        }
      below = above;
    }

  for (gsize y = 1; y < (gsize) height; y++)
    carry_down (pixels + y * stride, pixels + (y - 1) * stride, stride / BATCH);
}

static void
draw_pixels (const HectoStackedArea *self, cairo_t *cr, const int *tops, int height)
{
  gsize stride = (self->n_columns + BATCH - 1) / BATCH * BATCH;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) stride, height);

  if (cairo_surface_status (image) == CAIRO_STATUS_SUCCESS)
    {
      write_pixels (self, tops, (guint32 *) cairo_image_surface_get_data (image), stride, height);
      cairo_surface_mark_dirty (image);
    }

  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_surface_destroy (image);
}

/* Each layer reaches to the bottom, behind those below it, so no seam shows between them. */
static void
draw_outlines (const HectoStackedArea *self, cairo_t *cr, const int *tops, int height)
{
  for (gsize i = self->n_layers; i-- > 0;)
    {
      int level = 0;

      cairo_move_to (cr, 0, height);
      for (gsize x = 0; x <= self->n_columns; x++)
        {
          const int *top = x < self->n_columns ? &tops[x * self->n_layers + i] : NULL;
          int next = top != NULL && (i == 0 || top[0] > top[-1]) ? *top : 0;

          if (next == level)
            continue;

          cairo_line_to (cr, (double) x, height - level);
          cairo_line_to (cr, (double) x, height - next);
          level = next;
        }
      hecto_color_set_source (self->colors[i], cr);
      cairo_fill (cr);
    }
}

void
hecto_stacked_area_draw (const HectoStackedArea *self, const HectoCanvas *canvas, HectoBox box)
{
  double y = round (box.y * canvas->scale);
  int height = (int) (round ((box.y + box.height) * canvas->scale) - y);
  int sliver = self->show_slivers ? (int) MAX (canvas->scale, 1) : 0;
  g_autofree int *tops = NULL;

  if (height <= 0 || self->maximum <= 0)
    return;

  tops = g_new (int, self->n_columns * self->n_layers);
  for (gsize x = 0; x < self->n_columns; x++)
    measure_column (self, self->values + x * self->n_layers, height, sliver,
                    tops + x * self->n_layers);

  cairo_save (canvas->cr);
  cairo_scale (canvas->cr, 1 / canvas->scale, 1 / canvas->scale);
  cairo_translate (canvas->cr, round (box.x * canvas->scale), y);
  if (hecto_canvas_is_vector (canvas))
    draw_outlines (self, canvas->cr, tops, height);
  else
    draw_pixels (self, canvas->cr, tops, height);
  cairo_restore (canvas->cr);
}
