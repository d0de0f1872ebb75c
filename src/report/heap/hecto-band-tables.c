#include "config.h"

#include "report/heap/hecto-band-tables.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/heap/hecto-no-census.h"
#include "report/hecto-units.h"

static char *
format_size (double bytes)
{
  return hecto_format_bytes ((guint64) MIN (round (bytes), 0x1p63));
}

char *
hecto_format_byte_seconds (double byte_seconds)
{
  g_autofree char *size = format_size (byte_seconds);

  /* Translators: a size multiplied by seconds, such as "1.20 MiB·s" */
  return g_strdup_printf (_ ("%s·s"), size);
}

char *
hecto_format_growth (double bytes_per_second)
{
  g_autofree char *size = format_size (fabs (bytes_per_second));

  if (round (bytes_per_second) == 0)
    return hecto_format_count (0);

  /* Translators: a sign and a size per second, such as "+184 KiB/s" */
  return g_strdup_printf (_ ("%s%s/s"), bytes_per_second > 0 ? "+" : "−", size);
}

static char *
describe_breakdown (HectoBreakdown breakdown)
{
  const char *name = _ (hecto_breakdown_get_name (breakdown));
  const char *flag = hecto_breakdown_get_flag (breakdown);

  return flag != NULL ? g_strdup_printf ("%s (%s)", name, flag) : g_strdup (name);
}

HectoTable *
hecto_heap_to_table (HectoTrace *trace, HectoRange range)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  const HectoHeapSettings *settings = hecto_heap_profile_get_settings (heap);
  HectoTable *table = hecto_table_new (_ ("Heap Profile"));
  gsize n_censuses;

  if (hecto_heap_profile_is_empty (heap))
    {
      table->note = hecto_heap_dup_hint (trace);
      return table;
    }

  table->text_columns = G_MAXUINT32;
  hecto_table_add (table, _ ("Breakdown"), describe_breakdown (settings->breakdown), NULL);
  if (settings->filters != NULL)
    hecto_table_add (table, _ ("Filters"), g_strdup (settings->filters), NULL);
  if (settings->period > 0)
    /* Translators: the time from one census to the next */
    hecto_table_add (table, _ ("Period"), hecto_format_duration (settings->period), NULL);

  hecto_heap_profile_get_censuses (heap, range, &n_censuses);
  hecto_table_add (table, _ ("Censuses"), hecto_format_count (n_censuses), NULL);
  return table;
}

/* A label for -hi ends with its location already. */
static char *
describe_row (const HectoBandRow *row)
{
  const HectoBand *about = &row->about;
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%*s%s", (int) row->depth * 2, "", about->label);
  if (about->location != NULL && strstr (about->label, about->location) == NULL)
    g_string_append_printf (text, " (%s)", about->location);
  if (about->type != NULL && !g_str_equal (about->type, about->label))
    g_string_append_printf (text, " :: %s", about->type);

  return g_string_free (text, FALSE);
}

HectoTable *
hecto_band_rows_to_table (const GPtrArray *rows)
{
  enum
  {
    LEAK_COLUMN = 5,
    BAND_COLUMN
  };
  HectoTable *table = hecto_table_new (_ ("Bands"));

  /* The band comes last, so that one long stack does not push every figure out of sight. */
  table->text_columns = 1 << LEAK_COLUMN | 1 << BAND_COLUMN;
  hecto_table_add_heading (table, _ ("Size × time"), _ ("Peak"), _ ("Std. dev."), _ ("Growth"),
                           _ ("Steadiness"), _ ("Leak"), _ ("Band"), NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const HectoBandRow *row = rows->pdata[i];
      g_autofree char *area = hecto_format_byte_seconds (row->byte_seconds);

      hecto_table_add (
          table, area, hecto_format_bytes (row->peak_bytes), format_size (row->stddev_bytes),
          hecto_format_growth (row->bytes_per_second), hecto_format_percent (row->steadiness),
          /* Translators: under the heading "Leak"; at most six letters */
          g_strdup (row->is_likely_leak ? _ ("likely") : ""), describe_row (row), NULL);
    }

  return table;
}

void
hecto_band_rows_add_to_csv (const GPtrArray *rows, HectoCsv *csv)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const HectoBandRow *row = rows->pdata[i];

      hecto_csv_add_text (csv, row->about.label);
      hecto_csv_add_text (csv, row->about.module);
      hecto_csv_add_text (csv, row->about.type);
      hecto_csv_add_text (csv, row->about.location);
      hecto_csv_add_text (csv, row->about.closure_type);
      hecto_csv_add_number (csv, row->depth);
      hecto_csv_add_number (csv, row->peak_bytes);
      hecto_csv_add_real (csv, row->byte_seconds);
      hecto_csv_add_real (csv, row->stddev_bytes);
      hecto_csv_add_real (csv, row->bytes_per_second);
      hecto_csv_add_real (csv, row->steadiness);
      hecto_csv_add_text (csv, row->is_likely_leak ? "true" : "false");
      if (!hecto_csv_end_row (csv))
        return;
    }
}
