/* Writes JSON to a stream as it is produced. JSON-GLib builds a whole document in memory first,
 * which is too large and too slow for the events of a log. */

#include "base/hecto-json-writer.h"

#include <math.h>

#include "base/hecto-text.h"

#define FLUSH_SIZE ((gsize) 256 << 10)

struct _HectoJsonWriter
{
  GOutputStream *stream;
  GCancellable *cancellable;
  GString *pending;
  GError *error;
  guint line_depth;   /* Values nested at most this deep start a line. */
  guint depth;        /* The number of objects and arrays that are open. */
  gboolean has_value; /* Whether the innermost of them has a value yet. */
};

HectoJsonWriter *
hecto_json_writer_new (GOutputStream *stream, HectoJsonStyle style, GCancellable *cancellable)
{
  static const guint line_depths[] = { [HECTO_JSON_ROWS] = 2, [HECTO_JSON_PRETTY] = G_MAXUINT };
  HectoJsonWriter *self = g_new0 (HectoJsonWriter, 1);

  self->stream = g_object_ref (stream);
  g_set_object (&self->cancellable, cancellable);
  self->pending = g_string_sized_new (2 * FLUSH_SIZE);
  self->line_depth = line_depths[style];
  return self;
}

void
hecto_json_writer_free (HectoJsonWriter *self)
{
  g_object_unref (self->stream);
  g_clear_object (&self->cancellable);
  g_string_free (self->pending, TRUE);
  g_clear_error (&self->error);
  g_free (self);
}

gboolean
hecto_json_writer_has_failed (const HectoJsonWriter *self)
{
  return self->error != NULL;
}

static void
flush (HectoJsonWriter *self)
{
  if (self->error == NULL)
    g_output_stream_write_all (self->stream, self->pending->str, self->pending->len, NULL,
                               self->cancellable, &self->error);
  g_string_truncate (self->pending, 0);
}

gboolean
hecto_json_writer_finish (HectoJsonWriter *self, GError **error)
{
  flush (self);
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));

  return self->error == NULL;
}

static void
append_escaped (GString *out, const char *text)
{
  static const char specials[] = "\"\\\n\r\t";
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      const char *special = strchr (specials, *at);

      if (special != NULL)
        hecto_text_append (out, (char[]){ '\\', "\"\\nrt"[special - specials] }, 2);
      else if (g_unichar_iscntrl (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
    }
}

/* Nearly all text is short and plain ASCII, so that is copied straight into the buffer. */
static void
append_string (GString *out, const char *text)
{
  const char *limit;
  char *end;

  g_string_append_c (out, '"');
  end = out->str + out->len;
  limit = out->str + out->allocated_len - 1;
  while (end < limit && *text >= ' ' && *text <= '~' && *text != '"' && *text != '\\')
    *end++ = *text++;
  *end = '\0';
  out->len = (gsize) (end - out->str);

  if (*text != '\0')
    append_escaped (out, text);
  g_string_append_c (out, '"');
}

static void
start_line (GString *out, guint depth)
{
  g_string_append_c (out, '\n');
  for (guint i = 0; i < depth; i++)
    hecto_text_append (out, "  ", 2);
}

/* Writes what comes before a value, and returns the buffer to append the value to. */
static GString *
begin_value (HectoJsonWriter *self, const char *key)
{
  gboolean has_own_line = self->depth > 0 && self->depth <= self->line_depth;

  if (self->pending->len >= FLUSH_SIZE)
    flush (self);

  if (self->has_value)
    g_string_append_c (self->pending, ',');
  if (has_own_line)
    start_line (self->pending, self->depth);
  if (key != NULL)
    {
      append_string (self->pending, key);
      g_string_append_c (self->pending, ':');
      if (has_own_line)
        g_string_append_c (self->pending, ' ');
    }

  self->has_value = TRUE;
  return self->pending;
}

static void
begin_container (HectoJsonWriter *self, const char *key, char bracket)
{
  g_string_append_c (begin_value (self, key), bracket);
  self->depth++;
  self->has_value = FALSE;
}

static void
end_container (HectoJsonWriter *self, char bracket)
{
  g_return_if_fail (self->depth > 0);

  if (self->has_value && self->depth <= self->line_depth)
    start_line (self->pending, self->depth - 1);
  g_string_append_c (self->pending, bracket);

  self->has_value = --self->depth > 0;
  if (self->depth == 0)
    g_string_append_c (self->pending, '\n');
}

void
hecto_json_begin_object (HectoJsonWriter *self, const char *key)
{
  begin_container (self, key, '{');
}

void
hecto_json_end_object (HectoJsonWriter *self)
{
  end_container (self, '}');
}

void
hecto_json_begin_array (HectoJsonWriter *self, const char *key)
{
  begin_container (self, key, '[');
}

void
hecto_json_end_array (HectoJsonWriter *self)
{
  end_container (self, ']');
}

void
hecto_json_add_number (HectoJsonWriter *self, const char *key, guint64 number)
{
  hecto_text_append_decimal (begin_value (self, key), MIN (number, (guint64) G_MAXINT64));
}

void
hecto_json_add_signed (HectoJsonWriter *self, const char *key, gint64 number)
{
  g_string_append_printf (begin_value (self, key), "%" G_GINT64_FORMAT, number);
}

void
hecto_json_add_decimal (HectoJsonWriter *self, const char *key, guint64 number, guint n_decimals)
{
  GString *out = begin_value (self, key);
  char fraction[20] = ".";

  g_assert (n_decimals < sizeof fraction);

  for (guint i = n_decimals; i > 0; i--, number /= 10)
    fraction[i] = (char) ('0' + number % 10);
  hecto_text_append_decimal (out, number);
  if (n_decimals > 0)
    hecto_text_append (out, fraction, n_decimals + 1);
}

void
hecto_json_add_real (HectoJsonWriter *self, const char *key, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (begin_value (self, key),
                   isfinite (number) ? g_ascii_dtostr (text, sizeof text, number) : "null");
}

void
hecto_json_add_boolean (HectoJsonWriter *self, const char *key, gboolean value)
{
  g_string_append (begin_value (self, key), value ? "true" : "false");
}

void
hecto_json_add_text (HectoJsonWriter *self, const char *key, const char *text)
{
  if (text != NULL)
    append_string (begin_value (self, key), text);
  else
    g_string_append (begin_value (self, key), "null");
}
