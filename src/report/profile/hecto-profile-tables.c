#include "config.h"

#include "report/profile/hecto-profile-tables.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

const char *
hecto_profile_describe_absence (void)
{
  return _ ("This log has no time profile");
}

const char *
hecto_profile_get_advice (void)
{
  return _ ("Compile with -prof -fprof-auto and run with +RTS -p -l, from GHC 8.10 on. "
            "Leave out any heap profile and --nonmoving-gc.");
}

HectoCostCentre
hecto_profile_find_centre (HectoTrace *trace, guint32 cost_centre)
{
  const HectoCostCentre *centre =
      hecto_symbols_find_cost_centre (hecto_trace_get_symbols (trace), cost_centre);

  return centre != NULL ? *centre : (HectoCostCentre){ cost_centre, "", "", "" };
}

char *
hecto_format_file_and_line (const char *location)
{
  const char *slash = strrchr (location, '/');
  const char *file = slash != NULL ? slash + 1 : location;
  const char *colon = strchr (file, ':');
  const char *line = colon != NULL ? colon + 1 : "";
  const char *digits = line + (*line == '(');
  gsize n_digits = strspn (digits, "0123456789");

  if (n_digits == 0)
    return g_strdup (file);

  return g_strdup_printf ("%.*s%.*s", (int) (line - file), file, (int) n_digits, digits);
}

char *
hecto_profile_describe_samples (const HectoProfile *profile, guint64 n_samples)
{
  HectoTime tick = hecto_profile_get_tick (profile);
  g_autofree char *count = hecto_format_count (n_samples);
  g_autofree char *length = hecto_format_duration (tick);

  if (tick == 0)
    return g_strdup_printf (ngettext ("%s sample", "%s samples", n_samples), count);

  /* Translators: a count, then a duration */
  return g_strdup_printf (ngettext ("%s sample of %s", "%s samples of %s each", n_samples), count,
                          length);
}

GPtrArray *
hecto_profile_to_tables (const HectoProfileReport *report)
{
  GPtrArray *tables = hecto_tables_new ();
  HectoTable *table = hecto_table_new (_ ("Time Profile"));
  double n_samples = (double) report->n_samples;

  g_ptr_array_add (tables, table);
  table->note = hecto_profile_is_recorded (report->trace)
                    ? hecto_profile_describe_samples (report->profile, report->n_samples)
                    : g_strdup (hecto_profile_get_advice ());
  if (report->figures->len == 0)
    return tables;

  table->text_columns |= 1U << 1 | 1U << 6;
  hecto_table_add_heading (table, _ ("Cost centre"), _ ("Module"), _ ("Self"), "", _ ("Total"), "",
                           _ ("Location"), NULL);
  for (guint i = 0; i < report->figures->len; i++)
    {
      const HectoCentreFigures *row = &g_array_index (report->figures, HectoCentreFigures, i);
      HectoCostCentre centre = hecto_profile_find_centre (report->trace, row->cost_centre);
      g_autofree char *name =
          hecto_profile_dup_name (report->profile, report->trace, row->cost_centre);

      hecto_table_add (table, name, g_strdup (centre.module),
                       hecto_format_count (row->self_samples),
                       hecto_format_percent ((double) row->self_samples / n_samples),
                       hecto_format_count (row->total_samples),
                       hecto_format_percent ((double) row->total_samples / n_samples),
                       g_strdup (centre.location), NULL);
    }

  return tables;
}

gboolean
hecto_profile_write_csv (const HectoProfileReport *report, HectoCsv *csv, GError **error)
{
  for (guint i = 0; i < report->figures->len; i++)
    {
      const HectoCentreFigures *row = &g_array_index (report->figures, HectoCentreFigures, i);
      HectoCostCentre centre = hecto_profile_find_centre (report->trace, row->cost_centre);

      hecto_csv_add_number (csv, row->cost_centre);
      hecto_csv_add_text (csv, centre.label);
      hecto_csv_add_text (csv, centre.module);
      hecto_csv_add_text (csv, centre.location);
      hecto_csv_add_number (csv, row->self_samples);
      hecto_csv_add_number (csv, row->total_samples);
      hecto_csv_end_row (csv);
    }

  return hecto_csv_finish (csv, error);
}
