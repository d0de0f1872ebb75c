/* Gives each heap band a colour that stays the same between views and runs, and keeps the
 * colours of the largest bands apart. */

#include "render/heap/hecto-band-colors.h"

#include <math.h>
#include <string.h>

#include "analysis/heap/hecto-bands.h"
#include "analysis/hecto-derived.h"

/* With this seed, the commonest bands of -hT differ in hue, and so do those of -hb. */
#define SEED 70108

/* The palette has no more colours that are all unlike. */
#define N_DISTINCT_BANDS 20

#define MIN_DISTANCE 0.2F
#define MIN_LIGHTNESS_FOR_DARK_TEXT 0.52F

/* How far a hue is mixed with the light text colour or, below 0, with the dark one. */
static const float shades[] = { -0.2F, 0, 0.2F, 0.4F };

#define N_COLOR_IDS (HECTO_N_BAND_HUES * G_N_ELEMENTS (shades))

/* FNV-1a. GLib does not promise that its own hash stays the same. */
static guint32
hash_label (const char *label)
{
  guint32 hash = SEED;

  for (const char *byte = label; *byte != '\0'; byte++)
    hash = (hash ^ (guint8) *byte) * 0x01000193;

  return hash ^ (hash >> 16);
}

/* Bands with only an address all have one lasting name, but must not all look alike. */
static guint32
hash_band (HectoTrace *trace, HectoBandId id)
{
  const HectoBand *band = hecto_heap_profile_get_band (hecto_trace_get_heap (trace), id);
  g_autofree char *name = hecto_band_dup_lasting_name (band);

  return hash_label (g_str_has_prefix (name, "0x") ? band->label : name);
}

static HectoBandColorId
get_own_color_id (guint32 hash)
{
  return (HectoBandColorId) (hash % N_COLOR_IDS);
}

HectoBandColorId
hecto_band_color_id_from_label (const char *label)
{
  return get_own_color_id (hash_label (label));
}

HectoColor
hecto_band_color_id_get_color (HectoBandColorId color_id, const HectoPalette *palette)
{
  float shade = shades[color_id / HECTO_N_BAND_HUES];

  return hecto_color_mix (palette->bands[color_id % HECTO_N_BAND_HUES],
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

/* The colours of the largest bands of a run, and in a comparison those of the other run too. */
typedef struct _HectoBandColorMap
{
  guint n_bands;
  HectoBandId bands[2 * N_DISTINCT_BANDS]; /* HECTO_NO_BAND for one of the other run alone */
  guint32 hashes[2 * N_DISTINCT_BANDS];
  HectoBandColorId color_map[2 * N_DISTINCT_BANDS];
} Leaders;

static void
add_leader (Leaders *self, HectoBandId band, guint32 hash, HectoBandColorId color_id)
{
  self->bands[self->n_bands] = band;
  self->hashes[self->n_bands] = hash;
  self->color_map[self->n_bands++] = color_id;
}

/* Returns the distance to the nearest colour that is taken, in the light or the dark style. Two
 * shades of one hue count as closer. */
static float
get_clearance (const Leaders *leaders, HectoBandColorId color_id)
{
  const HectoPalette *palettes[] = { hecto_palette_get (HECTO_PALETTE_LIGHT),
                                     hecto_palette_get (HECTO_PALETTE_DARK) };
  float clearance = 1;

  for (guint i = 0; i < leaders->n_bands; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (palettes); j++)
      {
        HectoBandColorId taken = leaders->color_map[i];
        float distance = get_distance (hecto_band_color_id_get_color (color_id, palettes[j]),
                                       hecto_band_color_id_get_color (taken, palettes[j]));

        if (taken % HECTO_N_BAND_HUES == color_id % HECTO_N_BAND_HUES)
          distance /= 2;
        clearance = fminf (clearance, distance);
      }

  return clearance;
}

static HectoBandColorId
choose_color_id (const Leaders *leaders, HectoBandColorId own)
{
  HectoBandColorId best = own;

  if (get_clearance (leaders, own) < MIN_DISTANCE)
    for (guint color_id = 0; color_id < N_COLOR_IDS; color_id++)
      if (get_clearance (leaders, (HectoBandColorId) color_id) > get_clearance (leaders, best))
        best = (HectoBandColorId) color_id;

  return best;
}

static gpointer
choose_leaders (const HectoDerivedJob *job, GError **error)
{
  g_autoptr (GArray) ranked =
      hecto_bands_rank (job->trace, HECTO_RANGE_ALL, N_DISTINCT_BANDS, NULL);
  Leaders *leaders = g_new0 (Leaders, 1);

  for (guint i = 0; i < ranked->len; i++)
    {
      HectoBandId band = g_array_index (ranked, HectoBandId, i);
      guint32 hash = hash_band (job->trace, band);

      add_leader (leaders, band, hash, choose_color_id (leaders, get_own_color_id (hash)));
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
hecto_band_color_map_prepare (HectoTrace *trace)
{
  get_leaders (trace);
}

HectoBandColorId
hecto_band_get_color_id (HectoTrace *trace, HectoBandId band)
{
  return hecto_band_color_map_get (get_leaders (trace), trace, band);
}

static gpointer
collect_hashes (const HectoDerivedJob *job, GError **error)
{
  GHashTable *hashes = g_hash_table_new (NULL, NULL);

  for (HectoBandId band = 0;
       band < hecto_heap_profile_get_n_bands (hecto_trace_get_heap (job->trace)); band++)
    g_hash_table_add (hashes, GUINT_TO_POINTER (hash_band (job->trace, band)));

  return hashes;
}

static gboolean
has_band (HectoTrace *trace, guint32 hash)
{
  static const HectoDerivation derivation = { collect_hashes, (GDestroyNotify) g_hash_table_unref };

  return g_hash_table_contains (
      (GHashTable *) hecto_derived_get (&derivation, trace, NULL, NULL, NULL),
      GUINT_TO_POINTER (hash));
}

/* Returns the first entry with that name which no band has claimed, or n_bands. */
static guint
find_unclaimed (const Leaders *leaders, guint32 hash)
{
  guint i = 0;

  while (i < leaders->n_bands && (leaders->hashes[i] != hash || leaders->bands[i] != HECTO_NO_BAND))
    i++;

  return i;
}

HectoBandColorMap *
hecto_band_color_map_new (HectoTrace *trace, HectoTrace *other)
{
  const Leaders *own = get_leaders (trace);
  Leaders *both = g_memdup2 (other != NULL ? get_leaders (other) : own, sizeof *both);

  if (other == NULL)
    return both;

  for (guint i = 0; i < both->n_bands; i++)
    both->bands[i] = HECTO_NO_BAND;

  /* Bands that share a name are paired off by rank. */
  for (guint i = 0; i < own->n_bands; i++)
    {
      guint32 hash = own->hashes[i];
      guint match = find_unclaimed (both, hash);

      if (match < both->n_bands)
        both->bands[match] = own->bands[i];
      else
        add_leader (both, own->bands[i], hash,
                    has_band (other, hash) ? get_own_color_id (hash)
                                           : choose_color_id (both, own->color_map[i]));
    }

  return both;
}

HectoBandColorId
hecto_band_color_map_get (const HectoBandColorMap *self, HectoTrace *trace, HectoBandId band)
{
  for (guint i = 0; i < self->n_bands; i++)
    if (self->bands[i] == band)
      return self->color_map[i];

  guint32 hash = hash_band (trace, band);
  guint match = find_unclaimed (self, hash);

  return match < self->n_bands ? self->color_map[match] : get_own_color_id (hash);
}

HectoColor
hecto_band_text_color (const HectoPalette *palette, HectoColor band)
{
  return hecto_color_get_lightness (band) > MIN_LIGHTNESS_FOR_DARK_TEXT ? palette->on_light_band
                                                                        : palette->on_dark_band;
}
