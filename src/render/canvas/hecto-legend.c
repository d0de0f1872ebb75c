/* Lays out and draws the one-line legend in the heading of a group of tracks. */

#include "config.h"

#include "render/canvas/hecto-legend.h"

#include <glib/gi18n.h>
#include <math.h>

/* These lengths are in ems. */
#define SWATCH_SIZE 0.7
#define LABEL_OFFSET 1.05
#define SPACING 1.0

GArray *
hecto_legend_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (HectoLegendEntry));
}

void
hecto_legend_add (GArray *legend, HectoLegendEntry entry)
{
  g_array_append_val (legend, entry);
}

static double
measure_entry (const HectoLegendEntry *entry, const HectoCanvas *canvas)
{
  return canvas->em * (LABEL_OFFSET + SPACING)
         + hecto_canvas_measure (canvas, HECTO_FONT_SMALL, entry->label);
}

static void
draw_band (const HectoCanvas *canvas, HectoBox box, HectoColor color)
{
  hecto_canvas_fill (canvas, box, hecto_color_fade (color, HECTO_BAND_OPACITY));
  hecto_canvas_fill (canvas, (HectoBox){ box.x, box.y + floor (box.height / 2), box.width, 1 },
                     color);
}

static void
draw_entry (const HectoLegendEntry *entry, const HectoCanvas *canvas, HectoBox box)
{
  double size = round (canvas->em * SWATCH_SIZE);
  HectoBox swatch = { round (box.x), round (box.y + (box.height - size) / 2), size, size };

  if (entry->swatch == HECTO_SWATCH_HATCH)
    hecto_canvas_hatch (canvas, swatch, entry->color);
  else if (entry->swatch == HECTO_SWATCH_STIPPLE)
    hecto_canvas_stipple (canvas, swatch, entry->color);
  else if (entry->swatch == HECTO_SWATCH_TICK)
    hecto_canvas_fill (canvas, (HectoBox){ swatch.x + size - 2, swatch.y, 2, size }, entry->color);
  else if (entry->swatch == HECTO_SWATCH_BAND)
    draw_band (canvas, swatch, entry->color);
  else
    hecto_canvas_fill_rounded (canvas, swatch, size / 4, entry->color);

  box.x += canvas->em * LABEL_OFFSET;
  hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     entry->label);
}

char *
hecto_legend_name_omitted (guint n_omitted)
{
  /* Translators: entries that do not fit in a legend */
  return g_strdup_printf (ngettext ("+%u more", "+%u more", n_omitted), n_omitted);
}

/* Returns the room that it takes at the right end of @box. */
static double
draw_omitted (guint n_omitted, const HectoCanvas *canvas, HectoBox box)
{
  g_autofree char *text = hecto_legend_name_omitted (n_omitted);

  return canvas->em * SPACING
         + hecto_canvas_text (canvas, box, HECTO_ALIGN_END, HECTO_FONT_SMALL,
                              canvas->palette->dim_text, text);
}

static guint
count_fitting (const GArray *legend, const HectoCanvas *canvas, double width)
{
  double spare = width + canvas->em * SPACING;
  guint n_fitting = 0;

  for (; n_fitting < legend->len; n_fitting++)
    {
      spare -= measure_entry (&g_array_index (legend, HectoLegendEntry, n_fitting), canvas);
      if (spare < 0)
        break;
    }

  return n_fitting;
}

void
hecto_legend_draw (const GArray *legend, const HectoCanvas *canvas, HectoBox box)
{
  const HectoLegendEntry *entries = (const HectoLegendEntry *) legend->data;
  g_autofree char *widest = hecto_legend_name_omitted (legend->len);
  double reserved = hecto_canvas_measure (canvas, HECTO_FONT_SMALL, widest);
  guint n_fitting = count_fitting (legend, canvas, box.width);

  if (n_fitting < legend->len && reserved <= box.width)
    {
      n_fitting = count_fitting (legend, canvas, box.width - reserved - canvas->em * SPACING);
      box.width -= draw_omitted (legend->len - n_fitting, canvas, box);
    }

  box.x += box.width + canvas->em * SPACING;
  while (n_fitting-- > 0)
    {
      box.width = measure_entry (&entries[n_fitting], canvas);
      box.x -= box.width;
      draw_entry (&entries[n_fitting], canvas, box);
    }
}
