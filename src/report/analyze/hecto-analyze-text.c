/* Writes the totals and the timed report of `analyze` as text, in the layout of
 * ghc-events-analyze. */

#include <math.h>

#include "base/hecto-text.h"
#include "report/analyze/hecto-analyze-files.h"

#define WRITE_SIZE 65536
#define TOTALS_GAP 3

gboolean
hecto_analyze_report_drain (GString *text, gboolean is_last, GOutputStream *stream, GError **error)
{
  if (text->len < WRITE_SIZE && !is_last)
    return TRUE;
  if (!g_output_stream_write_all (stream, text->str, text->len, NULL, NULL, error))
    return FALSE;

  g_string_truncate (text, 0);
  return TRUE;
}

static gsize
count_digits (guint64 number)
{
  gsize count = 1;

  while ((number /= 10) != 0)
    count++;

  return count;
}

static void
append_spaces (GString *text, gsize count)
{
  for (gsize i = 0; i < count; i++)
    g_string_append_c (text, ' ');
}

/* A number of @parts, of which @per_unit (a power of ten) make one, with room for @n_digits before
 * the point. */
static void
append_fixed (GString *text, guint64 parts, guint per_unit, gsize n_digits)
{
  append_spaces (text, n_digits - count_digits (parts / per_unit));
  hecto_text_append_decimal (text, parts / per_unit);
  g_string_append_c (text, '.');
  for (guint place = per_unit / 10; place > 0; place /= 10)
    g_string_append_c (text, (char) ('0' + parts / place % 10));
}

/* Rounds halves to the even number, as Haskell's printf does. */
static guint64
round_ratio (double dividend, HectoTime divisor)
{
  return (guint64) rint (dividend / (double) divisor);
}

static gsize
measure_name (const HectoAnalyzeReportRow *row)
{
  return row->is_section ? 0 : (gsize) g_utf8_strlen (row->name, -1);
}

static gsize
measure_names (const HectoAnalyzeReport *self)
{
  gsize width = 0;

  for (guint i = 0; i < self->rows.length; i++)
    width = MAX (width, measure_name (&hecto_series_index (&self->rows, HectoAnalyzeReportRow, i)));

  return width;
}

static void
append_name (GString *text, const HectoAnalyzeReportRow *row)
{
  if (row->is_section)
    g_string_append_c (text, '\n');
  g_string_append (text, row->name);
}

static void
append_total (GString *text, HectoTime total, HectoTime largest)
{
  gsize n_digits = count_digits (round_ratio ((double) largest, HECTO_MILLISECOND) / 1000);

  append_spaces (text, TOTALS_GAP + count_digits (largest) - count_digits (total));
  hecto_text_append_decimal (text, total);
  g_string_append (text, "ns");
  append_spaces (text, TOTALS_GAP);
  append_fixed (text, round_ratio ((double) total, HECTO_MILLISECOND), 1000, n_digits);
  g_string_append_c (text, 's');
}

gboolean
hecto_analyze_report_write_totals (const HectoAnalyzeReport *self, GOutputStream *stream,
                                   GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize name_width = measure_names (self);
  HectoTime largest = 0;

  for (guint i = 0; i < self->rows.length; i++)
    largest = MAX (largest, hecto_series_index (&self->rows, HectoAnalyzeReportRow, i).total);

  for (guint i = 0; i < self->rows.length; i++)
    {
      const HectoAnalyzeReportRow *row =
          &hecto_series_index (&self->rows, HectoAnalyzeReportRow, i);

      append_name (text, row);
      if (!row->is_section)
        {
          append_spaces (text, name_width - measure_name (row));
          append_total (text, row->total, largest);
        }
      g_string_append_c (text, '\n');

      if (!hecto_analyze_report_drain (text, FALSE, stream, error))
        return FALSE;
    }

  return hecto_analyze_report_drain (text, TRUE, stream, error);
}

static guint64
to_hundredths (const HectoAnalyzeReport *self, double cell)
{
  return round_ratio (cell * 100, self->bucket_size);
}

/* Returns the integer part of the largest cell in each column. Only a row that is a sum can
 * exceed 1. */
static guint64 *
find_peaks (const HectoAnalyzeReport *self, double *cells)
{
  guint64 *peaks = g_new0 (guint64, self->n_columns);

  for (guint i = 0; i < self->rows.length; i++)
    {
      const HectoAnalyzeReportRow *row =
          &hecto_series_index (&self->rows, HectoAnalyzeReportRow, i);
      gsize n_cells = row->n_members > 1 ? hecto_analyze_report_fill_cells (self, row, cells) : 0;

      for (gsize j = 0; j < n_cells; j++)
        peaks[j] = MAX (peaks[j], to_hundredths (self, cells[j]) / 100);
    }

  return peaks;
}

gboolean
hecto_analyze_report_write_cells (const HectoAnalyzeReport *self, GOutputStream *stream,
                                  GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree double *cells = g_new (double, self->n_columns);
  g_autofree guint64 *peaks = find_peaks (self, cells);
  gsize name_width = measure_names (self);

  for (guint i = 0; i < self->rows.length; i++)
    {
      const HectoAnalyzeReportRow *row =
          &hecto_series_index (&self->rows, HectoAnalyzeReportRow, i);
      gsize n_cells = hecto_analyze_report_fill_cells (self, row, cells);

      append_name (text, row);
      if (n_cells > 0)
        append_spaces (text, name_width - measure_name (row));
      for (gsize j = 0; j < n_cells; j++)
        {
          g_string_append_c (text, ' ');
          append_fixed (text, to_hundredths (self, cells[j]), 100, count_digits (peaks[j]));
        }
      g_string_append_c (text, '\n');

      if (!hecto_analyze_report_drain (text, FALSE, stream, error))
        return FALSE;
    }

  return hecto_analyze_report_drain (text, TRUE, stream, error);
}
