#pragma once

#include "analysis/heap/hecto-bands.h"
#include "render/canvas/hecto-palette.h"

/* A hue and a shade, which each palette turns into a colour. */
typedef guint8 HectoBandColorId;

/* It comes from the lasting name, so it is the same at any zoom and as a rule in any run. But one
 * of the largest bands of the whole run takes another, rather than look like a larger one. */
HectoBandColorId hecto_band_get_color_id (HectoTrace *trace, HectoBandId band);
HectoBandColorId hecto_band_color_id_from_label (const char *label);

/* Gives each band of @trace the ink that its namesake has in @other, and keeps those with no
 * namesake clear of them. With NULL the inks are as above. Free it with g_free(). */
typedef struct _HectoBandColorMap HectoBandColorMap;

HectoBandColorMap *hecto_band_color_map_new (HectoTrace *trace, HectoTrace *other);
HectoBandColorId hecto_band_color_map_get (const HectoBandColorMap *self, HectoTrace *trace,
                                           HectoBandId band);

HectoColor hecto_band_color_id_get_color (HectoBandColorId color_id, const HectoPalette *palette);

/* Slow: call it on a worker, so that the first hecto_band_get_color_id() does not stop to rank. */
void hecto_band_color_map_prepare (HectoTrace *trace);

/* Whether two such colours are easily told apart where they touch. */
gboolean hecto_band_colors_differ (HectoColor a, HectoColor b);

/* For text on such a colour. */
HectoColor hecto_band_text_color (const HectoPalette *palette, HectoColor band);
