/* Draws a dense heap chart straight into pixels, which is far quicker than cairo for outlines
 * that zigzag. */

#include "render/heap/hecto-heap-raster.h"

#include <stdatomic.h>

#include "base/hecto-parallel.h"

#define MIN_POINTS 250

/* A pixel is cut into this many strips across and steps down: 256 parts in all. */
#define N_STRIPS 4
#define N_STEPS 64

#define TILE_WIDTH 32 /* columns whose changes stay in the cache */
#define TILES_PER_WORKER 8

/* A premultiplied colour with 16 bits for each channel, so that one addition sums all four.
 * Borrows between them cancel out in any sum that is a colour again. */
typedef guint64 PackedColor;

typedef struct
{
  const HectoHeapChart *chart;
  double scale;
  int x; /* these four are in device pixels */
  int y;
  int width;
  int height;
} Raster;

gboolean
hecto_heap_raster_suits (const HectoHeapChart *chart, const HectoCanvas *canvas)
{
  return chart->samples->points->len >= MIN_POINTS && !hecto_canvas_is_vector (canvas);
}

/* Leaves the cairo_t saved, and in device pixels from the corner of the chart. */
static Raster
begin (const HectoHeapChart *chart, const HectoCanvas *canvas)
{
  HectoBox box = chart->box;
  Raster self = { chart, canvas->scale, (int) lround (box.x * canvas->scale),
                  (int) lround (box.y * canvas->scale) };

  self.width = MAX ((int) lround ((box.x + box.width) * self.scale) - self.x, 1);
  self.height = MAX ((int) lround ((box.y + box.height) * self.scale) - self.y, 1);

  cairo_save (canvas->cr);
  cairo_scale (canvas->cr, 1 / self.scale, 1 / self.scale);
  cairo_translate (canvas->cr, self.x, self.y);
  return self;
}

static gboolean
locate (const Raster *self, double column, gsize *point, double *share)
{
  return hecto_heap_samples_locate (self->chart->samples, (self->x + column) / self->scale, point,
                                    share);
}

static double
find_row (const Raster *self, gsize point, double share, guint edge)
{
  return hecto_heap_chart_interpolate (self->chart, point, share, edge) * self->scale - self->y;
}

/* Rounds as cairo does, so that a band has the very colour of its swatch. */
static PackedColor
to_channel (float value)
{
  return (PackedColor) lround (value * 65535.0) >> 8;
}

static PackedColor
pack_color (HectoColor color)
{
  return to_channel (1) << 48 | to_channel (color.green) << 32 | to_channel (color.red) << 16
         | to_channel (color.blue);
}

static guint32
to_pixel (PackedColor sum)
{
  return (guint32) (sum >> 32 & 0xff00ff00) | (guint32) (sum >> 8 & 0x00ff00ff);
}

/* Notes, in one column of a tile, how the colour changes on the way down each edge. */
static void
add_strip (const Raster *self, double column, const PackedColor *steps, PackedColor *changes)
{
  double share;
  gsize point;

  if (!locate (self, column, &point, &share))
    return;

  for (guint edge = 0; edge <= self->chart->samples->n_slots; edge++)
    {
      double row = find_row (self, point, share, edge);
      gsize depth = (gsize) (CLAMP (row, 0, self->height) * N_STEPS);

      changes[depth / N_STEPS * TILE_WIDTH] += steps[edge] * (N_STEPS - depth % N_STEPS);
      changes[(depth / N_STEPS + 1) * TILE_WIDTH] += steps[edge] * (depth % N_STEPS);
    }
}

static void
write_tile (const Raster *self, int left, const PackedColor *steps, guint32 *pixels, gsize stride)
{
  g_autofree PackedColor *changes = g_new0 (PackedColor, ((gsize) self->height + 2) * TILE_WIDTH);
  PackedColor sums[TILE_WIDTH] = { 0 };

  for (int strip = 0; strip < TILE_WIDTH * N_STRIPS; strip++)
    add_strip (self, left + (strip + 0.5) / N_STRIPS, steps, changes + strip / N_STRIPS);

  for (gsize y = 0; y < (gsize) self->height; y++)
    for (gsize x = 0; x < TILE_WIDTH; x++)
      {
        sums[x] += changes[y * TILE_WIDTH + x];
        pixels[y * stride + left + x] = to_pixel (sums[x]);
      }
}

typedef struct
{
  const Raster *raster;
  const PackedColor *steps;
  guint32 *pixels;
  int stride;
  _Atomic int next;
} Tiling;

static gpointer
write_tiles (gpointer data)
{
  Tiling *self = data;

  for (int left; (left = atomic_fetch_add (&self->next, TILE_WIDTH)) < self->stride;)
    write_tile (self->raster, left, self->steps, self->pixels, self->stride);

  return NULL;
}

void
hecto_heap_raster_fill (const HectoHeapChart *chart, const HectoCanvas *canvas,
                        const HectoColor *colors)
{
  Raster self = begin (chart, canvas);
  guint n_slots = chart->samples->n_slots;
  int stride = (self.width + TILE_WIDTH - 1) / TILE_WIDTH * TILE_WIDTH;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, stride, self.height);
  g_autofree PackedColor *steps = g_new0 (PackedColor, n_slots + 1);

  for (guint slot = 0; slot < n_slots; slot++)
    {
      steps[slot + 1] += pack_color (colors[slot]);
      steps[slot] -= pack_color (colors[slot]);
    }

  if (cairo_surface_status (image) == CAIRO_STATUS_SUCCESS)
    {
      Tiling tiling = { &self, steps, (guint32 *) cairo_image_surface_get_data (image), stride };

      hecto_run_in_parallel (write_tiles, &tiling, stride / TILE_WIDTH / TILES_PER_WORKER + 1);
      cairo_surface_mark_dirty (image);
    }

  cairo_set_source_surface (canvas->cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (canvas->cr), CAIRO_FILTER_NEAREST);
  cairo_paint (canvas->cr);
  cairo_restore (canvas->cr);
  cairo_surface_destroy (image);
}

/* In each column, a bar over all the rows that the edge passes. */
void
hecto_heap_raster_stroke (const HectoHeapChart *chart, const HectoCanvas *canvas, guint edge,
                          HectoColor color, double width)
{
  Raster self = begin (chart, canvas);
  double thickness = MAX (round (width * self.scale), 1);

  for (int column = 0; column < self.width; column++)
    {
      gsize first, last;
      double first_share, last_share, top, bottom;

      if (!locate (&self, column, &first, &first_share)
          || !locate (&self, column + 1, &last, &last_share))
        continue;

      top = bottom = find_row (&self, first, first_share, edge);
      for (gsize point = first; point <= last; point++)
        {
          double row = find_row (&self, point, point < last ? 1 : last_share, edge);

          top = MIN (top, row);
          bottom = MAX (bottom, row);
        }

      top = round (top - thickness / 2);
      cairo_rectangle (canvas->cr, column, top, 1, round (bottom + thickness / 2) - top);
    }

  hecto_color_set_source (color, canvas->cr);
  cairo_fill (canvas->cr);
  cairo_restore (canvas->cr);
}
