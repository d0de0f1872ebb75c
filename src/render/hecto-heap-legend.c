#include "render/hecto-heap-legend.h"

#include "render/hecto-band-colors.h"

/* In ems. */
#define LINE_HEIGHT 1.35
#define SWATCH_SIZE 0.7
#define LABEL_OFFSET 1.05
#define PADDING 0.4
#define MAX_LABEL_WIDTH 26.0
#define MIN_LABEL_WIDTH 8.0

#define MAX_LINES 4

typedef struct
{
  const HectoHeapLayer *layer;
  HectoBox box;
} Entry;

typedef struct
{
  const HectoHeapLayers *layers;
  const HectoCanvas *canvas;
  double width;
  double line_height;
  guint n_lines;
} Room;

/* These always get a place. */
static gboolean
turns_page (const HectoHeapLayer *layer)
{
  return layer->kind == HECTO_LAYER_LARGER || layer->kind == HECTO_LAYER_OTHERS;
}

static double
get_label_offset (const HectoHeapLayer *layer, const HectoCanvas *canvas)
{
  return layer->kind == HECTO_LAYER_LARGER ? 0 : canvas->em * LABEL_OFFSET;
}

static double
measure (const Room *room, const HectoHeapLayer *layer, double label_ems)
{
  const HectoCanvas *canvas = room->canvas;
  double label =
      hecto_canvas_measure (canvas, HECTO_FONT_SMALL, hecto_band_shorten_label (layer->label));

  return ceil (MIN (label, canvas->em * label_ems) + get_label_offset (layer, canvas)
               + canvas->em * 2 * PADDING)
         + 1;
}

/* Returns whether all entries fit. */
static gboolean
flow (const Room *room, double label_ems, GArray *entries)
{
  const GArray *legend = room->layers->legend;
  const HectoHeapLayer *last = &g_array_index (legend, HectoHeapLayer, legend->len - 1);
  double reserved = turns_page (last) ? measure (room, last, label_ems) : 0;
  gboolean fits = TRUE;
  guint line = 0;
  double x = 0;

  g_array_set_size (entries, 0);
  for (const HectoHeapLayer *layer = (const HectoHeapLayer *) legend->data; layer <= last; layer++)
    {
      double width;

      if (layer->kind == HECTO_LAYER_FOUND || (!fits && !turns_page (layer)))
        continue;

      width = MIN (measure (room, layer, label_ems), room->width);
      if (x + width > room->width && line + 1 < room->n_lines)
        {
          line++;
          x = 0;
        }

      if (line + 1 == room->n_lines && !turns_page (layer) && x + width + reserved > room->width)
        {
          fits = FALSE;
          continue;
        }

      g_array_append_vals (
          entries, &(Entry){ layer, { x, line * room->line_height, width, room->line_height } }, 1);
      x += width;
    }

  return fits;
}

GArray *
hecto_heap_legend_lay_out (const HectoHeapLayers *layers, const HectoCanvas *canvas, HectoBox plot,
                           double *height)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  Room room = { layers, canvas, plot.width, round (canvas->em * LINE_HEIGHT) };
  double label_ems = MAX_LABEL_WIDTH;

  /* The height does not depend on the bands, or the chart would jump while zooming. */
  room.n_lines = (guint) MIN (sqrt (plot.height / room.line_height / 2.5), MAX_LINES);
  *height = room.n_lines * room.line_height;
  if (room.n_lines == 0 || layers->legend->len == 0)
    return entries;

  while (!flow (&room, label_ems, entries) && label_ems > MIN_LABEL_WIDTH)
    label_ems -= 3;

  for (guint i = 0; i < entries->len; i++)
    {
      g_array_index (entries, Entry, i).box.x += plot.x - canvas->em * PADDING;
      g_array_index (entries, Entry, i).box.y += plot.y + plot.height - *height;
    }

  return entries;
}

static void
draw_entry (const Entry *entry, const HectoCanvas *canvas)
{
  const HectoPalette *palette = canvas->palette;
  const HectoHeapLayer *layer = entry->layer;
  HectoColor color = hecto_heap_layer_get_color (layer, palette);
  HectoBox box = hecto_box_inset (entry->box, canvas->em * PADDING);
  double size = round (canvas->em * SWATCH_SIZE);
  HectoBox swatch = { round (box.x), round (box.y + (box.height - size) / 2), size, size };
  HectoColor ink = layer->is_drawn ? palette->text : palette->dim_text;

  if (layer->is_highlighted)
    hecto_canvas_fill_rounded (canvas, entry->box, size / 2, hecto_color_fade (palette->text, 0.1));

  if (layer->kind == HECTO_LAYER_LARGER)
    ink = palette->accent;
  else if (layer->is_drawn)
    hecto_canvas_fill_rounded (canvas, swatch, size / 4, color);
  else
    hecto_canvas_outline (canvas, swatch, size / 4, color);

  box.x += get_label_offset (layer, canvas);
  box.width -= get_label_offset (layer, canvas);
  hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_SMALL, ink,
                     hecto_band_shorten_label (layer->label));
}

void
hecto_heap_legend_draw (const GArray *legend, const HectoCanvas *canvas)
{
  for (guint i = 0; i < legend->len; i++)
    draw_entry (&g_array_index (legend, Entry, i), canvas);
}

const HectoHeapLayer *
hecto_heap_legend_find (const GArray *legend, double x, double y)
{
  for (guint i = 0; i < legend->len; i++)
    {
      const Entry *entry = &g_array_index (legend, Entry, i);

      if (hecto_box_contains (entry->box, x, y))
        return entry->layer;
    }

  return NULL;
}
