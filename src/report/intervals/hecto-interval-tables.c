#include "config.h"

#include "report/intervals/hecto-interval-tables.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

#define MAX_LISTED_ENDS 20

char *
hecto_intervals_dup_advice (HectoPrefixes prefixes)
{
  /* Translators: each %s is a prefix, such as "START " */
  return g_strdup_printf (_ ("Call traceEventIO \"%sname\" and traceEventIO \"%sname\" around the "
                             "work, and run with +RTS -l."),
                          prefixes.start, prefixes.stop);
}

static HectoTable *
make_figures (const HectoIntervals *intervals, HectoPrefixes prefixes, const GArray *all)
{
  HectoTable *table = hecto_table_new (_ ("Intervals"));

  if (all->len == 0)
    {
      table->note = hecto_intervals_get_n_labels (intervals) > 0
                        ? g_strdup (_ ("None starts in this range."))
                        : hecto_intervals_dup_advice (prefixes);
      return table;
    }

  hecto_table_add_heading (table, _ ("Label"), _ ("Count"), _ ("Total"), _ ("Median"),
                           _ ("99th percentile"), _ ("Maximum"), NULL);
  for (guint i = 0; i < all->len; i++)
    {
      const HectoLabelFigures *figures = &g_array_index (all, HectoLabelFigures, i);

      if (figures->count > 0)
        hecto_table_add (
            table, hecto_intervals_get_label (intervals, figures->label),
            hecto_format_count (figures->count), hecto_format_duration (figures->total),
            hecto_format_duration (figures->median), hecto_format_duration (figures->p99),
            hecto_format_duration (figures->max), NULL);
    }

  return table;
}

static HectoTable *
make_loose_ends (const HectoIntervals *intervals, const HectoLooseEnd *ends, gsize n_ends)
{
  HectoTable *table = hecto_table_new (_ ("Unmatched Ends"));

  table->text_columns |= 1U << 1;
  hecto_table_add_heading (table, _ ("Label"), _ ("Problem"), _ ("Time"), _ ("Thread"), NULL);
  for (gsize i = 0; i < MIN (n_ends, MAX_LISTED_ENDS); i++)
    hecto_table_add (table, hecto_intervals_get_label (intervals, ends[i].label),
                     g_strdup (ends[i].is_start ? _ ("Never stopped") : _ ("Never started")),
                     hecto_format_time (ends[i].time, 1),
                     ends[i].thread != HECTO_NO_THREAD ? g_strdup_printf ("%u", ends[i].thread)
                                                       : g_strdup (""),
                     NULL);

  if (n_ends > MAX_LISTED_ENDS)
    {
      g_autofree char *count = hecto_format_count (n_ends);

      /* Translators: %s is a number above 20 */
      table->note = g_strdup_printf (_ ("These are the first of %s."), count);
    }

  return table;
}

GPtrArray *
hecto_intervals_to_tables (const HectoIntervals *intervals, HectoPrefixes prefixes,
                           const GArray *figures, HectoRange range)
{
  GPtrArray *tables = hecto_tables_new ();
  gsize n_ends;
  const HectoLooseEnd *ends = hecto_intervals_get_loose_ends (intervals, range, &n_ends);

  g_ptr_array_add (tables, make_figures (intervals, prefixes, figures));
  if (n_ends > 0)
    g_ptr_array_add (tables, make_loose_ends (intervals, ends, n_ends));

  return tables;
}

gboolean
hecto_intervals_write_csv (const HectoIntervals *intervals, const GArray *figures, HectoCsv *csv,
                           GError **error)
{
  for (guint i = 0; i < figures->len; i++)
    {
      const HectoLabelFigures *row = &g_array_index (figures, HectoLabelFigures, i);
      const HectoTime times[] = { row->median, row->p99, row->max, row->first_start };

      hecto_csv_add_text (csv, hecto_intervals_get_label (intervals, row->label));
      hecto_csv_add_number (csv, row->count);
      hecto_csv_add_number (csv, row->total);
      for (gsize j = 0; j < G_N_ELEMENTS (times); j++)
        if (row->count > 0)
          hecto_csv_add_number (csv, times[j]);
        else
          hecto_csv_add_text (csv, NULL);
      hecto_csv_add_number (csv, row->n_unclosed);
      hecto_csv_add_number (csv, row->n_unopened);
      hecto_csv_end_row (csv);
    }

  return hecto_csv_finish (csv, error);
}
