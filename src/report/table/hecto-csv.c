/* Quotes the cells of CSV, and collects rows into large writes. */

#include "report/table/hecto-csv.h"

#include "base/hecto-text.h"

#define FLUSH_SIZE 65536

/* In many locales a spreadsheet also splits at semicolons. */
#define NEEDS_QUOTES ",;\"\n\t"
#define STARTS_FORMULA "=+-@"

struct _HectoCsv
{
  GOutputStream *stream;
  GString *pending;
  GString *cell;
  gboolean is_in_row;
  GError *error;
};

HectoCsv *
hecto_csv_new (GOutputStream *stream, const char *header)
{
  HectoCsv *self = g_new (HectoCsv, 1);

  *self = (HectoCsv){ stream, g_string_new (header), g_string_new (NULL) };
  g_string_append_c (self->pending, '\n');
  return self;
}

void
hecto_csv_free (HectoCsv *self)
{
  g_string_free (self->pending, TRUE);
  g_string_free (self->cell, TRUE);
  g_clear_error (&self->error);
  g_free (self);
}

static void
begin_cell (HectoCsv *self)
{
  if (self->is_in_row)
    g_string_append_c (self->pending, ',');
  self->is_in_row = TRUE;
}

void
hecto_csv_add_number (HectoCsv *self, guint64 number)
{
  begin_cell (self);
  hecto_text_append_decimal (self->pending, number);
}

void
hecto_csv_add_real (HectoCsv *self, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  begin_cell (self);
  g_string_append (self->pending, g_ascii_formatd (text, sizeof text, "%.12g", number));
}

static gboolean
is_formula (const char *text)
{
  return strspn (text + strspn (text, " \t\n"), STARTS_FORMULA) > 0;
}

void
hecto_csv_add_text (HectoCsv *self, const char *text)
{
  GString *cell = g_string_truncate (self->cell, 0);

  begin_cell (self);
  if (text == NULL)
    return;

  hecto_text_append_safe (cell, (HectoBytes){ text, strlen (text) }, HECTO_TEXT_DEFAULT);
  if (is_formula (cell->str))
    g_string_prepend_c (cell, '\'');

  if (strpbrk (cell->str, NEEDS_QUOTES) == NULL)
    {
      hecto_text_append (self->pending, cell->str, cell->len);
      return;
    }

  g_string_append_c (self->pending, '"');
  for (const char *at = cell->str; *at != '\0'; at++)
    {
      if (*at == '"')
        g_string_append_c (self->pending, '"');
      g_string_append_c (self->pending, *at);
    }
  g_string_append_c (self->pending, '"');
}

static void
flush (HectoCsv *self)
{
  if (self->error == NULL)
    g_output_stream_write_all (self->stream, self->pending->str, self->pending->len, NULL, NULL,
                               &self->error);
  g_string_truncate (self->pending, 0);
}

gboolean
hecto_csv_end_row (HectoCsv *self)
{
  g_string_append_c (self->pending, '\n');
  self->is_in_row = FALSE;
  if (self->pending->len >= FLUSH_SIZE)
    flush (self);

  return self->error == NULL;
}

gboolean
hecto_csv_finish (HectoCsv *self, GError **error)
{
  flush (self);
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}
