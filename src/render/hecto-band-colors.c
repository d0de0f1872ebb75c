#include "render/hecto-band-colors.h"

#include <math.h>
#include <string.h>

/* With this one, the commonest bands of -hT differ in hue, and so do those of -hb. */
#define SEED 70108

#define MIN_DISTANCE 0.2F
#define MIN_LIGHTNESS_FOR_DARK_TEXT 0.52F

/* How far a hue is mixed with the light ink or, below 0, with the dark one. */
static const float shades[] = { -0.2F, 0, 0.2F, 0.4F };

const char *
hecto_band_shorten_label (const char *label)
{
  const char *end = label + strspn (label, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-.");

  return end > label && end[0] == ':' && g_ascii_isupper (end[1]) ? end + 1 : label;
}

/* FNV-1a. GLib does not promise that its own hash stays the same. */
static guint32
hash_label (const char *label)
{
  guint32 hash = SEED;

  for (const char *byte = label; *byte != '\0'; byte++)
    hash = (hash ^ (guint8) *byte) * 0x01000193;

  return hash ^ (hash >> 16);
}

HectoColor
hecto_band_color (const HectoPalette *palette, const char *label)
{
  guint32 hash = hash_label (hecto_band_shorten_label (label));
  HectoColor color = palette->bands[hash % HECTO_N_BAND_HUES];
  float shade = shades[hash / HECTO_N_BAND_HUES % G_N_ELEMENTS (shades)];
  HectoColor ink = shade < 0 ? palette->on_light_band : palette->on_dark_band;

  return hecto_color_mix (color, ink, fabsf (shade));
}

gboolean
hecto_band_colors_differ (HectoColor a, HectoColor b)
{
  return fabsf (a.red - b.red) >= MIN_DISTANCE || fabsf (a.green - b.green) >= MIN_DISTANCE
         || fabsf (a.blue - b.blue) >= MIN_DISTANCE;
}

HectoColor
hecto_band_text_color (const HectoPalette *palette, HectoColor band)
{
  return hecto_color_get_lightness (band) > MIN_LIGHTNESS_FOR_DARK_TEXT ? palette->on_light_band
                                                                        : palette->on_dark_band;
}
