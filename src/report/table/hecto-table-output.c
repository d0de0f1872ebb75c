/* Turns the columns and rows of a result into text, CSV and JSON. */

#include "config.h"

#include "report/table/hecto-table-output.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"
#include "report/table/hecto-csv.h"

/* Text */

static char *
describe_rest (const HectoTableResult *self, guint n_listed)
{
  g_autofree char *count = hecto_format_count (self->n_found);

  if (self->n_found == 0 && self->note != NULL)
    /* Translators: two sentences, such as "This log has no threads" and what to do about it */
    return g_strdup_printf (_ ("%s. %s"), self->if_empty, self->note);
  if (self->n_found == 0)
    return g_strconcat (self->if_empty, ".", NULL);
  if (n_listed < self->rows->len)
    /* Translators: %s is a number of rows */
    return g_strdup_printf (_ ("These are the first of %s."), count);
  if (n_listed < self->n_found)
    /* Translators: %s is a number of rows */
    return g_strdup_printf (_ ("There are %s in all; --limit 0 lists them."), count);

  return g_strdup (self->note);
}

HectoTable *
hecto_table_result_to_table (const HectoTableResult *self, guint max_rows)
{
  HectoTable *table = hecto_table_new (_ (self->type->title));
  guint n_rows = MIN (self->rows->len, max_rows);
  const HectoTableColumn *columns[HECTO_MAX_TABLE_COLUMNS];
  guint n_columns = 0;

  table->note = describe_rest (self, n_rows);
  if (n_rows == 0)
    return table;

  for (guint i = 0; i < self->type->n_columns; i++)
    if (hecto_table_result_shows (self, &self->type->columns[i], HECTO_OUTPUT_TEXT))
      columns[n_columns++] = &self->type->columns[i];

  const char *titles[HECTO_MAX_TABLE_COLUMNS + 1] = { NULL };

  table->has_heading = TRUE;
  table->text_columns = 0;
  for (guint i = 0; i < n_columns; i++)
    {
      titles[i] = _ (columns[i]->title);
      if (!hecto_table_column_is_number (columns[i])
          || (i == 0 && columns[i]->kind == HECTO_COLUMN_ID))
        table->text_columns |= 1U << i;
    }

  hecto_table_add_cells (table, titles);
  for (guint row = 0; row < n_rows; row++)
    {
      g_auto (GStrv) cells = g_new0 (char *, n_columns + 1);

      for (guint i = 0; i < n_columns; i++)
        {
          char *text = hecto_table_result_format (self, self->rows->pdata[row], columns[i],
                                                  HECTO_OUTPUT_TEXT);

          cells[i] = text != NULL ? text : g_strdup ("");
        }
      hecto_table_add_cells (table, (const char *const *) cells);
    }

  return table;
}

void
hecto_table_result_add_text (const HectoTableResult *self, guint max_rows, GPtrArray *tables)
{
  if (self->type->add_text != NULL)
    self->type->add_text (self, max_rows, tables);
  else
    g_ptr_array_add (tables, hecto_table_result_to_table (self, max_rows));
}

/* CSV */

static GPtrArray *
list_csv_columns (const HectoTableType *type)
{
  GPtrArray *columns = g_ptr_array_new ();

  for (guint i = 0; type->csv_keys == NULL && i < type->n_columns; i++)
    if (hecto_table_column_is_in (&type->columns[i], HECTO_OUTPUT_CSV))
      g_ptr_array_add (columns, (gpointer) &type->columns[i]);

  for (const char *const *key = type->csv_keys; key != NULL && *key != NULL; key++)
    for (guint i = 0; i < type->n_columns; i++)
      if (g_strcmp0 (type->columns[i].key, *key) == 0)
        g_ptr_array_add (columns, (gpointer) &type->columns[i]);

  return columns;
}

static void
add_csv_cell (HectoCsv *csv, HectoTableValue value)
{
  if (value.type == HECTO_TABLE_VALUE_NUMBER)
    hecto_csv_add_number (csv, value.number);
  else if (value.type == HECTO_TABLE_VALUE_REAL)
    hecto_csv_add_real (csv, value.real);
  else if (value.type == HECTO_TABLE_VALUE_BOOLEAN)
    hecto_csv_add_text (csv, value.number != 0 ? "true" : "false");
  else
    hecto_csv_add_text (csv, value.type == HECTO_TABLE_VALUE_TEXT ? value.text : NULL);
}

gboolean
hecto_table_result_write_csv (GOutputStream *stream, gpointer result, HectoProgress *progress,
                              GCancellable *cancellable, GError **error)
{
  const HectoTableResult *self = result;
  g_autoptr (GPtrArray) columns = list_csv_columns (self->type);
  g_autoptr (GString) header = g_string_new (NULL);

  for (guint i = 0; i < columns->len; i++)
    g_string_append_printf (header, "%s%s", i > 0 ? "," : "",
                            ((const HectoTableColumn *) columns->pdata[i])->key);

  g_autoptr (HectoCsv) csv = hecto_csv_new (stream, header->str);

  if (progress != NULL)
    hecto_progress_start (progress, self->rows->len);

  for (guint row = 0; row < self->rows->len; row++)
    {
      for (guint i = 0; i < columns->len; i++)
        add_csv_cell (
            csv, hecto_table_result_get_value (self, self->rows->pdata[row], columns->pdata[i]));
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (!hecto_csv_end_row (csv))
        break;
      if (progress != NULL)
        progress->done = row;
    }

  return hecto_csv_finish (csv, error);
}

/* JSON */

void
hecto_table_result_add_json_cells (const HectoTableResult *self, gconstpointer row,
                                   HectoJsonWriter *json)
{
  for (guint i = 0; i < self->type->n_columns; i++)
    {
      const HectoTableColumn *column = &self->type->columns[i];

      if (!hecto_table_column_is_in (column, HECTO_OUTPUT_JSON))
        continue;

      HectoTableValue value = hecto_table_result_get_value (self, row, column);

      if (value.type == HECTO_TABLE_VALUE_NUMBER)
        hecto_json_add_number (json, column->key, value.number);
      else if (value.type == HECTO_TABLE_VALUE_REAL)
        hecto_json_add_real (json, column->key, value.real);
      else if (value.type == HECTO_TABLE_VALUE_BOOLEAN)
        hecto_json_add_boolean (json, column->key, value.number != 0);
      else if (value.type == HECTO_TABLE_VALUE_TEXT)
        hecto_json_add_text (json, column->key, value.text);
      else if (column->flags & HECTO_COLUMN_NULLABLE)
        hecto_json_add_text (json, column->key, NULL);
    }
}

void
hecto_table_result_add_json_rows (const HectoTableResult *self, HectoJsonWriter *json)
{
  hecto_json_begin_array (json, self->type->json_key);
  for (guint i = 0; i < self->rows->len && !hecto_json_writer_has_failed (json); i++)
    {
      hecto_json_begin_object (json, NULL);
      hecto_table_result_add_json_cells (self, self->rows->pdata[i], json);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);
}

gboolean
hecto_table_result_write_json (GOutputStream *stream, gpointer result, HectoProgress *progress,
                               GCancellable *cancellable, GError **error)
{
  const HectoTableResult *self = result;
  g_autoptr (HectoJsonWriter) json = hecto_json_writer_new (stream, HECTO_JSON_ROWS, cancellable);

  hecto_json_begin_object (json, NULL);
  if (self->type->add_json != NULL)
    self->type->add_json (self, json);
  else
    hecto_table_result_add_json_rows (self, json);
  hecto_json_end_object (json);

  return hecto_json_writer_finish (json, error);
}
