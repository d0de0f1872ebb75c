/* The colour, label and tip of a cost centre, shared by the flame graph and the stack track. */

#include "config.h"

#include "render/profile/hecto-centre-frame.h"

#include <glib/gi18n.h>

#include "render/canvas/hecto-strip.h"
#include "render/heap/hecto-band-colors.h"
#include "report/hecto-units.h"
#include "report/profile/hecto-profile-text.h"

/* How far colours are mixed with the background. */
#define SOFTNESS 0.25
#define FADING 0.75

/* In pixels: the least size that can spare one for a gap. */
#define MIN_GAPPED_SIZE 5

/* These lengths are in ems. */
#define MIN_LABELLED_WIDTH 2.4
#define LABEL_MARGIN 0.25

static HectoColor
get_module_color (const char *module, const HectoPalette *palette)
{
  const HectoPalette *light = hecto_palette_get (HECTO_PALETTE_LIGHT);
  HectoBandColorId ink = hecto_band_color_id_from_label (module);
  HectoColor hue = light->bands[ink % HECTO_N_BAND_HUES];

  /* Orange and yellow would pass for GC. */
  if (!hecto_band_colors_differ (hecto_color_mix (hue, light->gc_work, SOFTNESS), light->gc_work))
    ink++;

  return hecto_color_mix (hecto_band_color_id_get_color (ink, palette), palette->background,
                          SOFTNESS);
}

HectoColor
hecto_centre_get_color (HectoTrace *trace, guint32 cost_centre, const HectoPalette *palette)
{
  HectoCostCentre centre = hecto_profile_find_centre (trace, cost_centre);

  if (centre.module[0] != '\0' && !hecto_cost_centre_is_built_in (&centre))
    return get_module_color (centre.module, palette);

  if (g_str_equal (centre.label, "GC"))
    return palette->gc_work;

  return hecto_color_mix (palette->other_bands, palette->background, SOFTNESS);
}

static char *
dup_name (HectoTrace *trace, guint32 cost_centre)
{
  return hecto_profile_dup_name (hecto_profile_peek (trace), trace, cost_centre);
}

void
hecto_centre_draw (const HectoCanvas *canvas, HectoBox box, HectoTrace *trace, guint32 cost_centre,
                   HectoCentreLook look)
{
  const HectoPalette *palette = canvas->palette;
  HectoColor color = hecto_color_mix (hecto_centre_get_color (trace, cost_centre, palette),
                                      palette->background, look & HECTO_LOOK_FADED ? FADING : 0);
  gboolean is_tiny = MIN (box.width, box.height) < MIN_GAPPED_SIZE;

  box.width -= box.width >= MIN_GAPPED_SIZE;
  box.height -= box.height >= MIN_GAPPED_SIZE;
  hecto_canvas_fill (canvas, box, is_tiny && (look & HECTO_LOOK_OUTLINED) ? palette->text : color);
  if (!is_tiny && (look & HECTO_LOOK_OUTLINED))
    hecto_canvas_outline (canvas, box, 0, palette->text);

  if (is_tiny || box.width < canvas->em * MIN_LABELLED_WIDTH)
    return;

  g_autofree char *name = dup_name (trace, cost_centre);

  hecto_canvas_text (
      canvas, hecto_box_inset (box, canvas->em * LABEL_MARGIN), HECTO_ALIGN_START, HECTO_FONT_SMALL,
      look & HECTO_LOOK_FADED ? palette->dim_text : hecto_band_text_color (palette, color), name);
}

/* Rows of very many frames */

#define N_CACHED_COLORS 4096

struct _HectoCentrePainter
{
  const HectoCanvas *canvas;
  HectoTrace *trace;
  HectoBox row;
  HectoStrip strip;
  struct
  {
    guint32 cost_centre;
    HectoColor color; /* transparent while the place is unused */
  } cached[N_CACHED_COLORS];
};

HectoCentrePainter *
hecto_centre_painter_new (const HectoCanvas *canvas, HectoTrace *trace)
{
  HectoCentrePainter *self = g_new0 (HectoCentrePainter, 1);

  self->canvas = canvas;
  self->trace = trace;
  return self;
}

void
hecto_centre_painter_begin_row (HectoCentrePainter *self, HectoBox row)
{
  self->row = row;
  row.height -= row.height >= MIN_GAPPED_SIZE;
  self->strip = hecto_strip_begin (self->canvas, row);
}

void
hecto_centre_painter_add (HectoCentrePainter *self, double x, double width, guint32 cost_centre,
                          HectoCentreLook look)
{
  guint place = cost_centre % N_CACHED_COLORS;

  if (look != HECTO_LOOK_PLAIN || width >= self->canvas->em * MIN_LABELLED_WIDTH)
    {
      hecto_centre_draw (self->canvas, (HectoBox){ x, self->row.y, width, self->row.height },
                         self->trace, cost_centre, look);
      return;
    }

  if (self->cached[place].color.alpha == 0 || self->cached[place].cost_centre != cost_centre)
    {
      self->cached[place].cost_centre = cost_centre;
      self->cached[place].color =
          hecto_centre_get_color (self->trace, cost_centre, self->canvas->palette);
    }

  hecto_strip_fill (&self->strip, x, width - (width >= MIN_GAPPED_SIZE), self->cached[place].color);
}

void
hecto_centre_painter_end_row (HectoCentrePainter *self)
{
  hecto_strip_end (&self->strip);
}

HectoTip *
hecto_centre_begin_tip (HectoTrace *trace, guint32 cost_centre)
{
  HectoCostCentre centre = hecto_profile_find_centre (trace, cost_centre);
  g_autofree char *name = dup_name (trace, cost_centre);
  HectoTip *tip = hecto_tip_new ("%s", name);

  if (hecto_cost_centre_is_built_in (&centre))
    hecto_tip_add (tip, "%s", _ ("Built into the runtime"));
  else if (centre.module[0] != '\0' && centre.location[0] == '\0')
    hecto_tip_add (tip, _ ("In %s"), centre.module);
  else if (centre.module[0] != '\0')
    /* Translators: a Haskell module, then a place in its source */
    hecto_tip_add (tip, _ ("In %s, at %s"), centre.module, centre.location);

  return tip;
}
