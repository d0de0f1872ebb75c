#pragma once

#include <pango/pangocairo.h>

/* Lays out single lines of plain text and remembers them, since shaping costs far more than
 * drawing. It belongs to the thread that first uses it. */
typedef struct _HectoTypesetter HectoTypesetter;

typedef enum
{
  HECTO_FONT_SMALL,
  HECTO_FONT_SMALL_BOLD,
  HECTO_FONT_NAME,
  HECTO_FONT_HEADING,
  HECTO_FONT_TITLE,
  HECTO_N_FONTS,
} HectoFont;

typedef struct
{
  PangoLayout *layout;
  double width;
  double baseline; /* from the top of the layout */
} HectoLine;

/* A NULL @font gives the one for pictures made without a window. */
HectoTypesetter *hecto_typesetter_new (const PangoFontDescription *font);
void hecto_typesetter_free (HectoTypesetter *self);

const PangoFontDescription *hecto_typesetter_get_font (const HectoTypesetter *self);

/* The size of the body font in pixels: the measure of all other sizes. */
double hecto_typesetter_get_em (const HectoTypesetter *self);
double hecto_typesetter_get_size (const HectoTypesetter *self, HectoFont font);

/* Lays out @text, ending in an ellipsis if it would be wider than @max_width. The result is
 * valid until the next call. */
const HectoLine *hecto_typesetter_set (HectoTypesetter *self, HectoFont font, const char *text,
                                       double max_width);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTypesetter, hecto_typesetter_free)
