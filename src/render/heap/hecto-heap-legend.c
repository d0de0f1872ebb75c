/* Lays out and draws the clickable legend under a heap chart. */

#include "config.h"

#include "render/heap/hecto-heap-legend.h"

#include <glib/gi18n.h>

#include "render/canvas/hecto-legend.h"

/* These lengths are in ems. */
#define LINE_HEIGHT 1.35
#define SWATCH_SIZE 0.7
#define LABEL_OFFSET 1.05
#define PADDING 0.4
#define MAX_LABEL_WIDTH 26.0
#define MIN_LABEL_WIDTH 20.0

#define MAX_LINES 4
#define MAX_TIP_LINES 24

typedef struct
{
  const HectoHeapLayer *layer;
  HectoBox box;
  guint n_omitted; /* if not 0, it stands for so many layers that do not fit, from @layer on */
} Entry;

typedef struct
{
  const HectoHeapLayers *layers;
  const HectoCanvas *canvas;
  double width;
  double line_height;
  guint n_lines;
} Room;

/* Whether clicking the layer shows another page of bands. Such entries always get a place. */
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

static double
measure_omitted (const Room *room)
{
  g_autofree char *widest = hecto_legend_name_omitted (room->layers->legend->len);

  return ceil (hecto_canvas_measure (room->canvas, HECTO_FONT_SMALL, widest)
               + room->canvas->em * 2 * PADDING)
         + 1;
}

/* Returns whether all entries fit. Those that do not are counted in an entry of @omitted_width. */
static gboolean
flow (const Room *room, double label_ems, double omitted_width, GArray *entries)
{
  const GArray *legend = room->layers->legend;
  const HectoHeapLayer *last = &g_array_index (legend, HectoHeapLayer, legend->len - 1);
  double reserved = omitted_width + (turns_page (last) ? measure (room, last, label_ems) : 0);
  gboolean fits = TRUE;
  guint line = 0;
  double x = 0;

  g_array_set_size (entries, 0);
  for (const HectoHeapLayer *layer = (const HectoHeapLayer *) legend->data; layer <= last; layer++)
    {
      Entry entry = { layer };
      double width;

      if (layer->kind == HECTO_LAYER_FOUND)
        continue;

      if (!fits && !turns_page (layer))
        {
          g_array_index (entries, Entry, entries->len - 1).n_omitted++;
          continue;
        }

      width = MIN (measure (room, layer, label_ems), room->width);
      if (x + width > room->width && line + 1 < room->n_lines)
        {
          line++;
          x = 0;
        }

      if (line + 1 == room->n_lines && !turns_page (layer) && x + width + reserved > room->width)
        {
          fits = FALSE;
          width = omitted_width;
          entry.n_omitted = 1;
        }

      entry.box = (HectoBox){ x, line * room->line_height, width, room->line_height };
      g_array_append_val (entries, entry);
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

  while (label_ems > MIN_LABEL_WIDTH && !flow (&room, label_ems, 0, entries))
    label_ems -= 3;
  if (label_ems <= MIN_LABEL_WIDTH && !flow (&room, label_ems, 0, entries))
    flow (&room, label_ems, measure_omitted (&room), entries);

  for (guint i = 0; i < entries->len; i++)
    {
      g_array_index (entries, Entry, i).box.x += plot.x - canvas->em * PADDING;
      g_array_index (entries, Entry, i).box.y += plot.y + plot.height - *height;
    }

  return entries;
}

/* The end of a qualified name tells most, so its module prefixes are dropped first. */
static char *
fit_label (const char *label, const HectoCanvas *canvas, double width)
{
  const char *rest = hecto_band_shorten_label (label);
  char *text = g_strdup (rest);

  while (hecto_canvas_measure (canvas, HECTO_FONT_SMALL, text) > width)
    {
      const char *dot = rest + strspn (rest, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);

      if (!g_ascii_isupper (rest[0]) || dot[0] != '.' || dot[1] == '\0')
        break;

      rest = dot + 1;
      g_free (text);
      text = g_strconcat ("…", rest, NULL);
    }

  return text;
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
  HectoColor color_id = layer->is_drawn ? palette->text : palette->dim_text;
  g_autofree char *label = NULL;

  if (layer->is_highlighted)
    hecto_canvas_fill_rounded (canvas, entry->box, size / 2, hecto_color_fade (palette->text, 0.1));

  if (layer->kind == HECTO_LAYER_LARGER)
    color_id = palette->accent;
  else if (layer->is_drawn)
    hecto_canvas_fill_rounded (canvas, swatch, size / 4, color);
  else
    hecto_canvas_outline (canvas, swatch, size / 4, color);

  box.x += get_label_offset (layer, canvas);
  box.width -= get_label_offset (layer, canvas);
  label = fit_label (layer->label, canvas, box.width);
  hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_SMALL, color_id, label);
}

static void
draw_omitted (const Entry *entry, const HectoCanvas *canvas)
{
  g_autofree char *text = hecto_legend_name_omitted (entry->n_omitted);

  hecto_canvas_text (canvas, hecto_box_inset (entry->box, canvas->em * PADDING), HECTO_ALIGN_START,
                     HECTO_FONT_SMALL, canvas->palette->dim_text, text);
}

void
hecto_heap_legend_draw (const GArray *legend, const HectoCanvas *canvas)
{
  for (guint i = 0; i < legend->len; i++)
    {
      const Entry *entry = &g_array_index (legend, Entry, i);

      if (entry->n_omitted > 0)
        draw_omitted (entry, canvas);
      else
        draw_entry (entry, canvas);
    }
}

HectoPoint
hecto_heap_legend_locate (const GArray *legend, guint index)
{
  HectoBox box = g_array_index (legend, Entry, index).box;

  return (HectoPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

static const Entry *
find_entry (const GArray *legend, double x, double y)
{
  for (guint i = 0; i < legend->len; i++)
    {
      const Entry *entry = &g_array_index (legend, Entry, i);

      if (hecto_box_contains (entry->box, x, y))
        return entry;
    }

  return NULL;
}

const HectoHeapLayer *
hecto_heap_legend_find (const GArray *legend, double x, double y)
{
  const Entry *entry = find_entry (legend, x, y);

  return entry != NULL && entry->n_omitted == 0 ? entry->layer : NULL;
}

HectoTip *
hecto_heap_legend_explain_omitted (const GArray *legend, double x, double y)
{
  const Entry *entry = find_entry (legend, x, y);
  HectoTip *tip;

  if (entry == NULL || entry->n_omitted == 0)
    return NULL;

  tip = hecto_tip_new ("%s", _ ("Bands with no room in the legend"));
  for (guint i = 0; i < MIN (entry->n_omitted, MAX_TIP_LINES); i++)
    hecto_tip_add (tip, "%s", hecto_band_shorten_label (entry->layer[i].label));
  if (entry->n_omitted > MAX_TIP_LINES)
    hecto_tip_add (tip, ngettext ("and %u more", "and %u more", entry->n_omitted - MAX_TIP_LINES),
                   entry->n_omitted - MAX_TIP_LINES);

  return tip;
}
