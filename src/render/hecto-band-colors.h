#pragma once

#include "render/hecto-palette.h"

/* The part of @label after the package that -hT puts before a constructor. */
const char *hecto_band_shorten_label (const char *label);

/* The colour of a heap band. It depends on the short label alone, so it is the same at any zoom
 * and in any run. */
HectoColor hecto_band_color (const HectoPalette *palette, const char *label);

/* Whether two such colours are easily told apart where they touch. */
gboolean hecto_band_colors_differ (HectoColor a, HectoColor b);

/* For text on such a colour. */
HectoColor hecto_band_text_color (const HectoPalette *palette, HectoColor band);
