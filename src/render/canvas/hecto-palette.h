#pragma once

#include <cairo.h>
#include <math.h>

#include "analysis/threads/hecto-thread-index.h"
#include "eventlog/format/hecto-event-type.h"
#include "model/hecto-trace.h"

/* A colour whose channels go from 0 to 1 and are not premultiplied. */
typedef struct
{
  float red;
  float green;
  float blue;
  float alpha;
} HectoColor;

#define HECTO_N_BAND_HUES 11
#define HECTO_N_INTERVAL_HUES 6

/* Every colour that is drawn. Drawing code uses no other, so a new style is just one more
 * palette. */
typedef struct
{
  HectoColor background;
  HectoColor heading; /* behind the title of a group */
  HectoColor trough;  /* behind a lane: idle time */
  HectoColor grid;
  HectoColor border;
  HectoColor text;
  HectoColor dim_text;

  HectoColor accent; /* cursor, selection and the visible part of the overview */
  HectoColor on_accent;
  HectoColor bookmark;
  HectoColor match; /* of a search */
  HectoColor more;  /* than in the run before */
  HectoColor less;
  HectoColor overview;
  HectoColor missing; /* the hatching over what the log lacks */

  HectoColor running;
  HectoColor on_running;
  HectoColor gc_work;
  HectoColor on_gc_work;
  HectoColor gc_wait;
  HectoColor on_gc_wait;
  HectoColor census;
  HectoColor on_census;
  HectoColor disabled;
  HectoColor gc_mark;
  HectoColor on_gc_mark;
  HectoColor gc_sweep;
  HectoColor on_gc_sweep;
  HectoColor foreign_call;
  HectoColor on_foreign_call;

  HectoColor chosen; /* the runs of the chosen thread; text on it is on_running */
  HectoColor thread_states[HECTO_N_THREAD_STATES];

  HectoColor sparks[HECTO_N_SPARK_COUNTERS];
  HectoColor spark_steal;
  HectoColor spark_pool;

  HectoColor memory[HECTO_N_MEMORY_GAUGES];
  HectoColor allocation;
  HectoColor block_classes[HECTO_N_BLOCK_CLASSES];

  HectoColor intervals[HECTO_N_INTERVAL_HUES]; /* unlike running, GC and foreign calls */

  HectoColor bands[HECTO_N_BAND_HUES]; /* for hecto_band_color() */
  HectoColor other_bands;
  HectoColor on_light_band;
  HectoColor on_dark_band;

  HectoColor kinds[HECTO_N_KINDS];
} HectoPalette;

typedef enum
{
  HECTO_PALETTE_LIGHT,
  HECTO_PALETTE_DARK,
  HECTO_PALETTE_GREY, /* for print */
} HectoPaletteVariant;

const HectoPalette *hecto_palette_get (HectoPaletteVariant variant);

/* For the high contrast style: text and lines get stronger, and the palest fills stand out. */
void hecto_palette_raise_contrast (HectoPalette *self);

/* @color with its alpha multiplied by @opacity. */
HectoColor hecto_color_fade (HectoColor color, double opacity);

/* @share of the way from @a to @b. */
HectoColor hecto_color_mix (HectoColor a, HectoColor b, double share);

/* Returns a lightness from 0 to 1. */
float hecto_color_get_lightness (HectoColor color);

void hecto_color_set_source (HectoColor color, cairo_t *cr);

/* Returns it as a pixel of CAIRO_FORMAT_ARGB32. */
static inline guint32
hecto_color_to_pixel (HectoColor color)
{
  float full = 255 * color.alpha;

  return (guint32) lroundf (full) << 24 | (guint32) lroundf (color.red * full) << 16
         | (guint32) lroundf (color.green * full) << 8 | (guint32) lroundf (color.blue * full);
}
