#include "render/hecto-band-colors.h"

#include <math.h>
#include <string.h>

#include "analysis/hecto-bands.h"
#include "analysis/hecto-derived.h"

/* With this one, the commonest bands of -hT differ in hue, and so do those of -hb. */
#define SEED 70108

/* The palette has no more colours that are all unlike. */
#define N_DISTINCT_BANDS 20

#define MIN_DISTANCE 0.2F
#define MIN_LIGHTNESS_FOR_DARK_TEXT 0.52F

/* How far a hue is mixed with the light ink or, below 0, with the dark one. */
static const float shades[] = { -0.2F, 0, 0.2F, 0.4F };

#define N_INKS (HECTO_N_BAND_HUES * G_N_ELEMENTS (shades))

/* FNV-1a. GLib does not promise that its own hash stays the same. */
static guint32
hash_label (const char *label)
{
  guint32 hash = SEED;

  for (const char *byte = label; *byte != '\0'; byte++)
    hash = (hash ^ (guint8) *byte) * 0x01000193;

  return hash ^ (hash >> 16);
}

HectoBandInk
hecto_band_ink_from_label (const char *label)
{
  return (HectoBandInk) (hash_label (label) % N_INKS);
}

static HectoBandInk
get_own_ink (HectoTrace *trace, HectoBandId band)
{
  const char *label = hecto_heap_get_band (hecto_trace_get_heap (trace), band)->label;

  return hecto_band_ink_from_label (hecto_band_shorten_label (label));
}

HectoColor
hecto_band_ink_get_color (HectoBandInk ink, const HectoPalette *palette)
{
  float shade = shades[ink / HECTO_N_BAND_HUES];

  return hecto_color_mix (palette->bands[ink % HECTO_N_BAND_HUES],
                          shade < 0 ? palette->on_light_band : palette->on_dark_band,
                          fabsf (shade));
}

static float
get_distance (HectoColor a, HectoColor b)
{
  return fmaxf (fabsf (a.red - b.red), fmaxf (fabsf (a.green - b.green), fabsf (a.blue - b.blue)));
}

gboolean
hecto_band_colors_differ (HectoColor a, HectoColor b)
{
  return get_distance (a, b) >= MIN_DISTANCE;
}

/* The inks of the largest bands of a run. */
typedef struct
{
  guint n_bands;
  HectoBandId bands[N_DISTINCT_BANDS];
  HectoBandInk inks[N_DISTINCT_BANDS];
} Leaders;

/* To the nearest ink that is taken, light or dark. Two shades of one hue count as closer. */
static float
get_clearance (const Leaders *leaders, HectoBandInk ink)
{
  const HectoPalette *palettes[] = { hecto_palette_get (HECTO_PALETTE_LIGHT),
                                     hecto_palette_get (HECTO_PALETTE_DARK) };
  float clearance = 1;

  for (guint i = 0; i < leaders->n_bands; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (palettes); j++)
      {
        HectoBandInk taken = leaders->inks[i];
        float distance = get_distance (hecto_band_ink_get_color (ink, palettes[j]),
                                       hecto_band_ink_get_color (taken, palettes[j]));

        if (taken % HECTO_N_BAND_HUES == ink % HECTO_N_BAND_HUES)
          distance /= 2;
        clearance = fminf (clearance, distance);
      }

  return clearance;
}

static HectoBandInk
choose_ink (const Leaders *leaders, HectoBandInk own)
{
  HectoBandInk best = own;

  if (get_clearance (leaders, own) < MIN_DISTANCE)
    for (guint ink = 0; ink < N_INKS; ink++)
      if (get_clearance (leaders, (HectoBandInk) ink) > get_clearance (leaders, best))
        best = (HectoBandInk) ink;

  return best;
}

static gpointer
choose_leaders (const HectoDerivedJob *job, GError **error)
{
  g_autoptr (GArray) ranked =
      hecto_bands_rank (job->trace, HECTO_RANGE_ALL, N_DISTINCT_BANDS, NULL);
  Leaders *leaders = g_new0 (Leaders, 1);

  for (; leaders->n_bands < ranked->len; leaders->n_bands++)
    {
      HectoBandId band = g_array_index (ranked, HectoBandId, leaders->n_bands);

      leaders->bands[leaders->n_bands] = band;
      leaders->inks[leaders->n_bands] = choose_ink (leaders, get_own_ink (job->trace, band));
    }

  return leaders;
}

static const Leaders *
get_leaders (HectoTrace *trace)
{
  static const HectoDerivation derivation = { choose_leaders, g_free };

  return hecto_derived_get (&derivation, trace, NULL, NULL, NULL);
}

void
hecto_band_inks_prepare (HectoTrace *trace)
{
  get_leaders (trace);
}

HectoBandInk
hecto_band_get_ink (HectoTrace *trace, HectoBandId band)
{
  const Leaders *leaders = get_leaders (trace);

  for (guint i = 0; i < leaders->n_bands; i++)
    if (leaders->bands[i] == band)
      return leaders->inks[i];

  return get_own_ink (trace, band);
}

HectoColor
hecto_band_text_color (const HectoPalette *palette, HectoColor band)
{
  return hecto_color_get_lightness (band) > MIN_LIGHTNESS_FOR_DARK_TEXT ? palette->on_light_band
                                                                        : palette->on_dark_band;
}
