#pragma once

#include "analysis/heap/hecto-bands.h"
#include "render/canvas/hecto-palette.h"

/* A hue and a shade, which each palette turns into a colour. */
typedef guint8 HectoBandColorId;

/* A band's colour comes from its name, so it is the same at any zoom and usually in any run. One
 * of the largest bands of the whole run gets another colour if it would look like a larger band. */
HectoBandColorId hecto_band_get_color_id (HectoTrace *trace, HectoBandId band);
HectoBandColorId hecto_band_color_id_from_label (const char *label);

/* Gives each band of @trace the colour that the band of the same name has in @other, and gives
 * the remaining bands different ones. If @other is NULL, the colours are those of
 * hecto_band_get_color_id(). Free the map with g_free(). */
typedef struct _HectoBandColorMap HectoBandColorMap;

HectoBandColorMap *hecto_band_color_map_new (HectoTrace *trace, HectoTrace *other);
HectoBandColorId hecto_band_color_map_get (const HectoBandColorMap *self, HectoTrace *trace,
                                           HectoBandId band);

HectoColor hecto_band_color_id_get_color (HectoBandColorId color_id, const HectoPalette *palette);

/* Slow: call it on a worker, so that the first hecto_band_get_color_id() does not stop to rank. */
void hecto_band_color_map_prepare (HectoTrace *trace);

/* Whether two such colours are easily told apart where they touch. */
gboolean hecto_band_colors_differ (HectoColor a, HectoColor b);

/* Returns a colour for text on a band of the colour @band. */
HectoColor hecto_band_text_color (const HectoPalette *palette, HectoColor band);
