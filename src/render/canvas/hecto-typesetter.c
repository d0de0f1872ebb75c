/* Lays out lines of text with Pango, and caches the layouts between frames. */

#include "render/canvas/hecto-typesetter.h"

#include <math.h>

#include "eventlog/format/hecto-event-text.h"

#define DEFAULT_FONT "Cantarell, Sans 11"
#define MAX_CACHED_LINES 2048
#define MAX_LINE_BYTES 400

/* Widths are rounded down to this, so that a label that shrinks in a zoom is seldom set anew. */
#define WIDTH_STEP 8

static const struct
{
  double size;
  PangoWeight weight;
} fonts[HECTO_N_FONTS] = {
  [HECTO_FONT_SMALL] = { 0.8, PANGO_WEIGHT_NORMAL },
  [HECTO_FONT_SMALL_BOLD] = { 0.8, PANGO_WEIGHT_BOLD },
  [HECTO_FONT_NAME] = { 0.88, PANGO_WEIGHT_NORMAL },
  [HECTO_FONT_HEADING] = { 0.88, PANGO_WEIGHT_BOLD },
  [HECTO_FONT_TITLE] = { 1.1, PANGO_WEIGHT_BOLD },
};

struct _HectoTypesetter
{
  PangoFontDescription *font;
  double em;
  PangoContext *contexts[HECTO_N_FONTS];
  GHashTable *lines; /* by font, width and text */
  GString *key;
};

static void
free_line (gpointer data)
{
  HectoLine *line = data;

  g_object_unref (line->layout);
  g_free (line);
}

HectoTypesetter *
hecto_typesetter_new (const PangoFontDescription *font)
{
  HectoTypesetter *self = g_new0 (HectoTypesetter, 1);

  self->font = pango_font_description_from_string (DEFAULT_FONT);
  pango_font_description_merge (self->font, font, TRUE);

  self->em = pango_units_to_double (pango_font_description_get_size (self->font));
  if (!pango_font_description_get_size_is_absolute (self->font))
    self->em *= 96.0 / 72.0;
  self->em = MAX (self->em, 4);

  self->lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_line);
  self->key = g_string_new (NULL);

  return self;
}

void
hecto_typesetter_free (HectoTypesetter *self)
{
  g_hash_table_unref (self->lines);
  for (guint i = 0; i < HECTO_N_FONTS; i++)
    g_clear_object (&self->contexts[i]);
  pango_font_description_free (self->font);
  g_string_free (self->key, TRUE);
  g_free (self);
}

const PangoFontDescription *
hecto_typesetter_get_font (const HectoTypesetter *self)
{
  return self->font;
}

double
hecto_typesetter_get_em (const HectoTypesetter *self)
{
  return self->em;
}

double
hecto_typesetter_get_size (const HectoTypesetter *self, HectoFont font)
{
  return round (self->em * fonts[font].size);
}

static PangoContext *
create_context (const HectoTypesetter *self, HectoFont font)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) description = pango_font_description_copy (self->font);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);

  pango_font_description_set_absolute_size (description,
                                            hecto_typesetter_get_size (self, font) * PANGO_SCALE);
  pango_font_description_set_weight (description, fonts[font].weight);
  pango_context_set_font_description (context, description);

  return context;
}

static HectoLine *
create_line (HectoTypesetter *self, HectoFont font, HectoBytes text, int width)
{
  g_autoptr (GString) safe = g_string_new (NULL);
  HectoLine *line = g_new0 (HectoLine, 1);
  PangoRectangle extents;

  if (self->contexts[font] == NULL)
    self->contexts[font] = create_context (self, font);

  hecto_text_append_safe (safe, text, HECTO_TEXT_ONE_LINE | HECTO_TEXT_FOR_DRAWING);
  line->layout = pango_layout_new (self->contexts[font]);
  pango_layout_set_auto_dir (line->layout, FALSE);
  pango_layout_set_text (line->layout, safe->str, -1);
  if (width >= 0)
    {
      pango_layout_set_width (line->layout, width * PANGO_SCALE);
      pango_layout_set_ellipsize (line->layout, PANGO_ELLIPSIZE_END);
    }

  pango_layout_get_pixel_extents (line->layout, NULL, &extents);
  line->width = extents.width;
  line->baseline = pango_units_to_double (pango_layout_get_baseline (line->layout));

  return line;
}

static const HectoLine *
find_line (HectoTypesetter *self, HectoFont font, HectoBytes text, int width)
{
  HectoLine *line;

  g_string_printf (self->key, "%u %d ", font, width);
  g_string_append_len (self->key, text.data, (gssize) text.length);

  line = g_hash_table_lookup (self->lines, self->key->str);
  if (line != NULL)
    return line;

  if (g_hash_table_size (self->lines) >= MAX_CACHED_LINES)
    g_hash_table_remove_all (self->lines);

  line = create_line (self, font, text, width);
  g_hash_table_insert (self->lines, g_strdup (self->key->str), line);
  return line;
}

const HectoLine *
hecto_typesetter_set (HectoTypesetter *self, HectoFont font, const char *text, double max_width)
{
  HectoBytes bytes = { text, strnlen (text, MAX_LINE_BYTES) };
  const HectoLine *whole = find_line (self, font, bytes, -1);

  if (whole->width <= max_width)
    return whole;

  return find_line (self, font, bytes, (int) MAX (max_width, 0) / WIDTH_STEP * WIDTH_STEP);
}
