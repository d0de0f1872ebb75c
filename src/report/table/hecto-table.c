/* Holds a table of finished words, and aligns it in columns for a terminal or the clipboard. */

#include "report/table/hecto-table.h"

#include "base/hecto-text.h"

#define MAX_COLUMNS 32
#define GAP "  "

HectoTable *
hecto_table_new (const char *title)
{
  HectoTable *self = g_new0 (HectoTable, 1);

  self->title = g_strdup (title);
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  self->text_columns = 1;
  return self;
}

void
hecto_table_free (HectoTable *self)
{
  g_free (self->title);
  g_free (self->note);
  g_ptr_array_unref (self->rows);
  g_free (self);
}

static void
add_row (HectoTable *self, GPtrArray *cells)
{
  g_assert (cells->len <= MAX_COLUMNS);

  g_ptr_array_add (cells, NULL);
  g_ptr_array_add (self->rows, g_ptr_array_free (cells, FALSE));
}

void
hecto_table_add_heading (HectoTable *self, ...)
{
  GPtrArray *cells = g_ptr_array_new ();
  va_list arguments;

  va_start (arguments, self);
  for (const char *cell; (cell = va_arg (arguments, const char *)) != NULL;)
    g_ptr_array_add (cells, g_strdup (cell));
  va_end (arguments);

  self->has_heading = TRUE;
  add_row (self, cells);
}

void
hecto_table_add (HectoTable *self, const char *name, ...)
{
  GPtrArray *cells = g_ptr_array_new ();
  va_list arguments;

  g_ptr_array_add (cells, hecto_text_dup_safe (name));

  va_start (arguments, name);
  for (char *cell; (cell = va_arg (arguments, char *)) != NULL; g_free (cell))
    g_ptr_array_add (cells, hecto_text_dup_safe (cell));
  va_end (arguments);

  add_row (self, cells);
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

      width += g_unichar_iszerowidth (character) ? 0 : g_unichar_iswide (character) ? 2 : 1;
    }

  return width;
}

static void
append_row (const HectoTable *self, char **cells, const guint *widths, GString *out)
{
  for (guint i = 0; cells[i] != NULL; i++)
    {
      int padding = (int) (widths[i] - measure (cells[i]));

      if (hecto_table_is_text_column (self, i))
        g_string_append_printf (out, "%s%*s" GAP, cells[i], padding, "");
      else
        g_string_append_printf (out, "%*s%s" GAP, padding, "", cells[i]);
    }

  while (out->len > 0 && out->str[out->len - 1] == ' ')
    g_string_truncate (out, out->len - 1);
  g_string_append_c (out, '\n');
}

void
hecto_table_append_text (const HectoTable *self, GString *out)
{
  guint widths[MAX_COLUMNS] = { 0 };

  for (guint row = 0; row < self->rows->len; row++)
    {
      char **cells = g_ptr_array_index (self->rows, row);

      for (guint i = 0; cells[i] != NULL; i++)
        widths[i] = MAX (widths[i], measure (cells[i]));
    }

  if (self->title != NULL)
    g_string_append_printf (out, "%s\n", self->title);
  for (guint row = 0; row < self->rows->len; row++)
    append_row (self, g_ptr_array_index (self->rows, row), widths, out);
  if (self->note != NULL)
    g_string_append_printf (out, "%s\n", self->note);
}

GPtrArray *
hecto_tables_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_table_free);
}

GString *
hecto_tables_to_text (const GPtrArray *tables)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < tables->len; i++)
    {
      if (i > 0)
        g_string_append_c (out, '\n');
      hecto_table_append_text (g_ptr_array_index (tables, i), out);
    }

  return out;
}
