/* The colours of the light, dark and grey styles, and arithmetic on colours. */

#include "render/canvas/hecto-palette.h"

/* clang-format off */
#define RGBA(hex, alpha) \
  { ((hex) >> 16) / 255.0F, (((hex) >> 8) & 0xff) / 255.0F, ((hex) & 0xff) / 255.0F, (alpha) }
/* clang-format on */
#define RGB(hex) RGBA (hex, 1.0F)

/* The green leans to blue and the orange to yellow, and they differ in lightness, so that they
 * stay apart for people who confuse red and green. */
static const HectoPalette palettes[] = {
  [HECTO_PALETTE_LIGHT] = {
    .background = RGB (0xffffff),
    .heading = RGB (0xf5f4f3),
    .trough = RGBA (0x241f31, 0.045F),
    .grid = RGB (0xeeedec),
    .border = RGB (0xd8d6d3),
    .text = RGB (0x2e3034),
    .dim_text = RGB (0x68676e),
    .accent = RGB (0x1c71d8),
    .on_accent = RGB (0xffffff),
    .bookmark = RGB (0xb3182a),
    .match = RGB (0xd0189a),
    .more = RGB (0xc01c28),
    .less = RGB (0x4a7fa8),
    .overview = RGB (0x9fa3ab),
    .missing = RGB (0x9a9996),
    .running = RGB (0x12866a),
    .on_running = RGB (0xffffff),
    .gc_work = RGB (0xf58220),
    .on_gc_work = RGB (0x2f1700),
    .gc_wait = RGB (0xfbd9a8),
    .on_gc_wait = RGB (0x5c3a08),
    .census = RGB (0xc79bd8),
    .on_census = RGB (0x33143f),
    .disabled = RGB (0xd4d2cf),
    .gc_mark = RGB (0x6a5acd),
    .on_gc_mark = RGB (0xffffff),
    .gc_sweep = RGB (0xa9c8ee),
    .on_gc_sweep = RGB (0x1b3556),
    .foreign_call = RGB (0xd9e6a3),
    .on_foreign_call = RGB (0x3f4d0c),
    .chosen = RGB (0x2b3fc4),
    .thread_states = {
      [HECTO_THREAD_RUNNING] = RGB (0x12866a),
      [HECTO_THREAD_RUNNABLE] = RGB (0xf3cf3a),
      [HECTO_THREAD_FOREIGN] = RGB (0xd9e6a3),
      [HECTO_THREAD_BLOCKED_MVAR] = RGB (0xeeb4bb),
      [HECTO_THREAD_BLOCKED_STM] = RGB (0xbfa4e3),
      [HECTO_THREAD_BLOCKED_BLACK_HOLE] = RGB (0x3d3846),
      [HECTO_THREAD_BLOCKED_IO] = RGB (0x62b8d4),
      [HECTO_THREAD_BLOCKED_DELAY] = RGB (0xcfcdc8),
      [HECTO_THREAD_BLOCKED_THROW_TO] = RGB (0xa51d2d),
      [HECTO_THREAD_BLOCKED_OTHER] = RGB (0xb39b7d),
    },
    .sparks = {
      [HECTO_SPARK_CREATED] = RGB (0x56b4e9),
      [HECTO_SPARK_DUD] = RGB (0x77767b),
      [HECTO_SPARK_OVERFLOWED] = RGB (0xa51d2d),
      [HECTO_SPARK_CONVERTED] = RGB (0x12866a),
      [HECTO_SPARK_GCD] = RGB (0xf58220),
      [HECTO_SPARK_FIZZLED] = RGB (0xcbbfe0),
    },
    .spark_steal = RGB (0x61279e),
    .spark_pool = RGB (0x1a5fb4),
    .memory = {
      [HECTO_MEMORY_HEAP_SIZE] = RGB (0xc9e7e6),
      [HECTO_MEMORY_BLOCKS] = RGB (0x3584e4),
      [HECTO_MEMORY_LIVE] = RGB (0x54207f),
      [HECTO_MEMORY_RETURNED] = RGB (0xc2356f),
    },
    .allocation = RGB (0xc4a283),
    .block_classes = { RGB (0x0f5c6b), RGB (0x2a9db0), RGB (0x8fd3dc) },
    .intervals = {
      RGB (0x5f63c4), RGB (0xc2528a), RGB (0x2090b8),
      RGB (0x8f6646), RGB (0x8a4aa8), RGB (0x5d7189),
    },
    .bands = {
      RGB (0x3584e4), RGB (0xf5c211), RGB (0x9141ac), RGB (0x3dc2a5),
      RGB (0xf57c1f), RGB (0xe0529c), RGB (0x2ea25f), RGB (0x29b0d9),
      RGB (0xde3b40), RGB (0x6561dc), RGB (0x93c13a),
    },
    .other_bands = RGB (0xc0bfbc),
    .on_light_band = RGB (0x17141f),
    .on_dark_band = RGB (0xffffff),
    .kinds = {
      [HECTO_KIND_THREAD] = RGB (0x12866a),
      [HECTO_KIND_GC] = RGB (0xf58220),
      [HECTO_KIND_HEAP] = RGB (0x986a44),
      [HECTO_KIND_SPARK] = RGB (0x3584e4),
      [HECTO_KIND_MESSAGE] = RGB (0xd6408b),
      [HECTO_KIND_MARKER] = RGB (0x813d9c),
      [HECTO_KIND_PROFILE] = RGB (0xc9a000),
      [HECTO_KIND_PERF] = RGB (0x1aa5bd),
      [HECTO_KIND_PROCESS] = RGB (0x5e5c64),
      [HECTO_KIND_OTHER] = RGB (0x9a9996),
    },
  },
  [HECTO_PALETTE_DARK] = {
    .background = RGB (0x1e1e1e),
    .heading = RGB (0x2a2a2b),
    .trough = RGBA (0xffffff, 0.05F),
    .grid = RGB (0x2c2c2d),
    .border = RGB (0x454547),
    .text = RGB (0xeeeeec),
    .dim_text = RGB (0xa8a7ac),
    .accent = RGB (0x78aeed),
    .on_accent = RGB (0x0d1f36),
    .bookmark = RGB (0xff8a80),
    .match = RGB (0xff7ad9),
    .more = RGB (0xf66151),
    .less = RGB (0x6fa3cc),
    .overview = RGB (0x74777f),
    .missing = RGB (0x85848a),
    .running = RGB (0x17876c),
    .on_running = RGB (0xffffff),
    .gc_work = RGB (0xffa040),
    .on_gc_work = RGB (0x2f1700),
    .gc_wait = RGB (0x63482a),
    .on_gc_wait = RGB (0xfbe3c0),
    .census = RGB (0x8d58a6),
    .on_census = RGB (0xffffff),
    .disabled = RGB (0x48474c),
    .gc_mark = RGB (0x7565d6),
    .on_gc_mark = RGB (0xffffff),
    .gc_sweep = RGB (0xa9c8ee),
    .on_gc_sweep = RGB (0x1b3556),
    .foreign_call = RGB (0x4a5426),
    .on_foreign_call = RGB (0xe2ecb8),
    .chosen = RGB (0x5f6cf0),
    .thread_states = {
      [HECTO_THREAD_RUNNING] = RGB (0x17876c),
      [HECTO_THREAD_RUNNABLE] = RGB (0xe0bf3c),
      [HECTO_THREAD_FOREIGN] = RGB (0x4a5426),
      [HECTO_THREAD_BLOCKED_MVAR] = RGB (0x77434d),
      [HECTO_THREAD_BLOCKED_STM] = RGB (0x6c55a0),
      [HECTO_THREAD_BLOCKED_BLACK_HOLE] = RGB (0xdeddda),
      [HECTO_THREAD_BLOCKED_IO] = RGB (0x3a93b0),
      [HECTO_THREAD_BLOCKED_DELAY] = RGB (0x4c4b4f),
      [HECTO_THREAD_BLOCKED_THROW_TO] = RGB (0xe5545f),
      [HECTO_THREAD_BLOCKED_OTHER] = RGB (0x8a755a),
    },
    .sparks = {
      [HECTO_SPARK_CREATED] = RGB (0x4aa3d8),
      [HECTO_SPARK_DUD] = RGB (0xd0cfcc),
      [HECTO_SPARK_OVERFLOWED] = RGB (0xd9434f),
      [HECTO_SPARK_CONVERTED] = RGB (0x17876c),
      [HECTO_SPARK_GCD] = RGB (0xffa040),
      [HECTO_SPARK_FIZZLED] = RGB (0xa99cc9),
    },
    .spark_steal = RGB (0xf3d6ff),
    .spark_pool = RGB (0x99c1f1),
    .memory = {
      [HECTO_MEMORY_HEAP_SIZE] = RGB (0x264547),
      [HECTO_MEMORY_BLOCKS] = RGB (0x62a0ea),
      [HECTO_MEMORY_LIVE] = RGB (0xf0cdfa),
      [HECTO_MEMORY_RETURNED] = RGB (0xf277b4),
    },
    .allocation = RGB (0x9c7c5e),
    .block_classes = { RGB (0x1d7a8c), RGB (0x45b8cb), RGB (0xb5e8ef) },
    .intervals = {
      RGB (0x666ad0), RGB (0xb84f84), RGB (0x2288ad),
      RGB (0x96745a), RGB (0x9356b0), RGB (0x66798f),
    },
    .bands = {
      RGB (0x2f74c9), RGB (0xd9ab14), RGB (0x8a43a6), RGB (0x2aa68c),
      RGB (0xdc6f1c), RGB (0xc7478b), RGB (0x288f55), RGB (0x2399bd),
      RGB (0xc4383d), RGB (0x5b58c7), RGB (0x7fa832),
    },
    .other_bands = RGB (0x66656b),
    .on_light_band = RGB (0x17141f),
    .on_dark_band = RGB (0xffffff),
    .kinds = {
      [HECTO_KIND_THREAD] = RGB (0x35b894),
      [HECTO_KIND_GC] = RGB (0xffa040),
      [HECTO_KIND_HEAP] = RGB (0xcdab8f),
      [HECTO_KIND_SPARK] = RGB (0x62a0ea),
      [HECTO_KIND_MESSAGE] = RGB (0xf277b4),
      [HECTO_KIND_MARKER] = RGB (0xcf9bea),
      [HECTO_KIND_PROFILE] = RGB (0xf8e45c),
      [HECTO_KIND_PERF] = RGB (0x5bd0e3),
      [HECTO_KIND_PROCESS] = RGB (0xc0bfbc),
      [HECTO_KIND_OTHER] = RGB (0x85848a),
    },
  },
};

/* Makes the grey palette from the lightness of each light colour. Running is made darker, so
 * that it stands out from GC. */
static gpointer
make_grey_palette (gpointer unused)
{
  static union
  {
    HectoPalette palette;
    HectoColor colors[sizeof (HectoPalette) / sizeof (HectoColor)];
  } grey;

  grey.palette = palettes[HECTO_PALETTE_LIGHT];
  grey.palette.running = (HectoColor) RGB (0x383838);
  grey.palette.chosen = (HectoColor) RGB (0x777777);
  for (HectoColor *color = grey.colors; color < grey.colors + G_N_ELEMENTS (grey.colors); color++)
    color->red = color->green = color->blue = hecto_color_get_lightness (*color);

  return &grey.palette;
}

const HectoPalette *
hecto_palette_get (HectoPaletteVariant variant)
{
  static GOnce grey = G_ONCE_INIT;

  if (variant == HECTO_PALETTE_GREY)
    return g_once (&grey, make_grey_palette, NULL);

  g_return_val_if_fail (variant < G_N_ELEMENTS (palettes), &palettes[HECTO_PALETTE_LIGHT]);

  return &palettes[variant];
}

void
hecto_palette_raise_contrast (HectoPalette *self)
{
  gboolean is_dark = hecto_color_get_lightness (self->background) < 0.5;
  HectoColor ink = is_dark ? (HectoColor) RGB (0xffffff) : (HectoColor) RGB (0x000000);
  HectoColor *heap_size = &self->memory[HECTO_MEMORY_HEAP_SIZE];

  self->text = ink;
  self->dim_text = hecto_color_mix (self->dim_text, ink, 0.7);
  self->heading = hecto_color_mix (self->heading, ink, 0.08);
  self->grid = hecto_color_mix (self->grid, ink, 0.18);
  self->border = hecto_color_mix (self->border, ink, 0.5);
  self->overview = hecto_color_mix (self->overview, ink, 0.4);
  self->missing = hecto_color_mix (self->missing, ink, 0.5);
  self->other_bands = hecto_color_mix (self->other_bands, ink, 0.25);
  self->gc_wait = hecto_color_mix (self->gc_wait, ink, 0.15);
  self->disabled = hecto_color_mix (self->disabled, ink, 0.15);
  self->foreign_call = hecto_color_mix (self->foreign_call, ink, 0.15);
  self->thread_states[HECTO_THREAD_FOREIGN] = self->foreign_call;
  self->on_gc_wait = self->on_foreign_call = ink;
  *heap_size = hecto_color_mix (*heap_size, ink, 0.15);
}

HectoColor
hecto_color_fade (HectoColor color, double opacity)
{
  color.alpha *= (float) opacity;
  return color;
}

HectoColor
hecto_color_mix (HectoColor a, HectoColor b, double share)
{
  a.red += (b.red - a.red) * (float) share;
  a.green += (b.green - a.green) * (float) share;
  a.blue += (b.blue - a.blue) * (float) share;
  return a;
}

float
hecto_color_get_lightness (HectoColor color)
{
  return 0.299F * color.red + 0.587F * color.green + 0.114F * color.blue;
}

void
hecto_color_set_source (HectoColor color, cairo_t *cr)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha);
}
