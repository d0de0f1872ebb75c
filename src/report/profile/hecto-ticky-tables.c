#include "config.h"

#include "report/profile/hecto-ticky-tables.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"
#include "report/table/hecto-table.h"

const char *
hecto_ticky_get_advice (void)
{
  return _ ("Compile with -ticky -ticky-allocd and run with +RTS -lT, from GHC 9.2 on. "
            "-finfo-table-map adds source locations.");
}

GString *
hecto_ticky_to_text (const GArray *rows, HectoTrace *trace)
{
  g_autoptr (HectoTable) table = hecto_table_new (_ ("Ticky Counters"));
  GString *text = g_string_new (NULL);

  table->text_columns |= 1U << 4;
  if (rows->len > 0)
    hecto_table_add_heading (table, _ ("Name"), _ ("Entries"), _ ("Allocated"), _ ("Own closures"),
                             _ ("Location"), NULL);
  else
    table->note =
        g_strdup (hecto_ticky_is_recorded (trace) ? _ ("No sample was taken in this range")
                                                  : hecto_ticky_get_advice ());

  for (guint i = 0; i < rows->len; i++)
    {
      const HectoTickyRow *row = &g_array_index (rows, HectoTickyRow, i);

      hecto_table_add (table, row->name, hecto_format_count (row->entries),
                       hecto_format_bytes (row->allocated_bytes),
                       hecto_format_bytes (row->own_bytes), g_strdup (row->location), NULL);
    }

  hecto_table_append_text (table, text);
  return text;
}

gboolean
hecto_ticky_write_csv (const GArray *rows, HectoCsv *csv, GError **error)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const HectoTickyRow *row = &g_array_index (rows, HectoTickyRow, i);

      hecto_csv_add_text (csv, row->name);
      hecto_csv_add_number (csv, row->entries);
      hecto_csv_add_number (csv, row->allocated_bytes);
      hecto_csv_add_number (csv, row->own_bytes);
      hecto_csv_add_text (csv, row->arguments);
      hecto_csv_add_text (csv, row->type);
      hecto_csv_add_text (csv, row->module);
      hecto_csv_add_text (csv, row->location);
      hecto_csv_end_row (csv);
    }

  return hecto_csv_finish (csv, error);
}
