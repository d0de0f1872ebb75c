/* Holds a table of finished words, and aligns it in columns for a terminal or the clipboard. */

#include "report/table/hecto-table.h"

#include "base/hecto-text.h"

#define WRITE_SIZE ((gsize) 64 << 10)
#define GAP 2

HectoTable *
hecto_table_new (const char *title)
{
  HectoTable *self = g_new0 (HectoTable, 1);

  self->title = g_strdup (title);
  self->text = HECTO_LARGE_SERIES_OF (char);
  self->row_ends = HECTO_LARGE_SERIES_OF (gsize);
  self->text_columns = 1;
  return self;
}

void
hecto_table_free (HectoTable *self)
{
  g_free (self->title);
  g_free (self->note);
  hecto_series_clear (&self->text);
  hecto_series_clear (&self->row_ends);
  g_free (self);
}

static void
add_cell (HectoTable *self, const char *cell)
{
  g_autoptr (GString) safe = g_string_new (NULL);

  hecto_text_append_safe (safe, (HectoBytes){ cell, strlen (cell) }, HECTO_TEXT_ONE_LINE);
  hecto_series_append_all (&self->text, safe->str, safe->len + 1);
}

static void
end_row (HectoTable *self)
{
  hecto_series_append (&self->row_ends, gsize, self->text.length);
  self->n_rows++;
}

void
hecto_table_add_heading (HectoTable *self, ...)
{
  va_list arguments;

  va_start (arguments, self);
  for (const char *cell; (cell = va_arg (arguments, const char *)) != NULL;)
    add_cell (self, cell);
  va_end (arguments);

  self->has_heading = TRUE;
  end_row (self);
}

void
hecto_table_add (HectoTable *self, const char *name, ...)
{
  va_list arguments;

  add_cell (self, name);
  va_start (arguments, name);
  for (char *cell; (cell = va_arg (arguments, char *)) != NULL; g_free (cell))
    add_cell (self, cell);
  va_end (arguments);

  end_row (self);
}

void
hecto_table_add_cells (HectoTable *self, const char *const *cells)
{
  for (; *cells != NULL; cells++)
    add_cell (self, *cells);
  end_row (self);
}

guint
hecto_table_get_row (const HectoTable *self, guint row, const char *cells[HECTO_MAX_TABLE_CELLS])
{
  const gsize *ends = self->row_ends.data;
  guint count = 0;

  for (gsize at = row > 0 ? ends[row - 1] : 0; at < ends[row]; at += strlen (cells[count++]) + 1)
    {
      g_assert (count < HECTO_MAX_TABLE_CELLS);
      cells[count] = &hecto_series_index (&self->text, char, at);
    }

  return count;
}

gboolean
hecto_table_is_text_column (const HectoTable *self, guint column)
{
  return (self->text_columns >> column & 1) != 0;
}

/* Returns the width of @text in the cells of a terminal. */
static guint
measure (const char *text)
{
  guint width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      width += character < 0x80                    ? 1
               : g_unichar_iszerowidth (character) ? 0
               : g_unichar_iswide (character)      ? 2
                                                   : 1;
    }

  return width;
}

static void
append_spaces (GString *out, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append_c (out, ' ');
}

static void
append_row (const HectoTable *self, guint row, const guint *widths, GString *out)
{
  const char *cells[HECTO_MAX_TABLE_CELLS];

  for (guint i = 0, count = hecto_table_get_row (self, row, cells); i < count; i++)
    {
      guint padding = widths[i] - measure (cells[i]);
      gboolean is_text = hecto_table_is_text_column (self, i);

      append_spaces (out, is_text ? 0 : padding);
      g_string_append (out, cells[i]);
      append_spaces (out, (is_text ? padding : 0) + GAP);
    }

  while (out->len > 0 && out->str[out->len - 1] == ' ')
    g_string_truncate (out, out->len - 1);
  g_string_append_c (out, '\n');
}

/* With a @stream, the text moves on to it whenever @out has grown long. */
static gboolean
append_text (const HectoTable *self, GString *out, GOutputStream *stream, GError **error)
{
  guint widths[HECTO_MAX_TABLE_CELLS] = { 0 };
  const char *cells[HECTO_MAX_TABLE_CELLS];

  for (guint row = 0; row < self->n_rows; row++)
    for (guint i = 0, count = hecto_table_get_row (self, row, cells); i < count; i++)
      widths[i] = MAX (widths[i], measure (cells[i]));

  if (self->title != NULL)
    g_string_append_printf (out, "%s\n", self->title);

  for (guint row = 0; row < self->n_rows; row++)
    {
      append_row (self, row, widths, out);
      if (stream == NULL || out->len < WRITE_SIZE)
        continue;
      if (!g_output_stream_write_all (stream, out->str, out->len, NULL, NULL, error))
        return FALSE;
      g_string_truncate (out, 0);
    }

  if (self->note != NULL)
    g_string_append_printf (out, "%s\n", self->note);
  return TRUE;
}

void
hecto_table_append_text (const HectoTable *self, GString *out)
{
  append_text (self, out, NULL, NULL);
}

GPtrArray *
hecto_tables_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_table_free);
}

static gboolean
append_all (const GPtrArray *tables, GString *out, GOutputStream *stream, GError **error)
{
  for (guint i = 0; i < tables->len; i++)
    if (!append_text (tables->pdata[i], i > 0 ? g_string_append_c (out, '\n') : out, stream, error))
      return FALSE;

  return TRUE;
}

GString *
hecto_tables_to_text (const GPtrArray *tables)
{
  GString *out = g_string_new (NULL);

  append_all (tables, out, NULL, NULL);
  return out;
}

gboolean
hecto_tables_write_text (const GPtrArray *tables, GOutputStream *stream, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  return append_all (tables, out, stream, error)
         && g_output_stream_write_all (stream, out->str, out->len, NULL, NULL, error);
}
