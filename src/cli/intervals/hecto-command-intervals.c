#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "cli/hecto-json.h"
#include "report/intervals/hecto-interval-tables.h"

typedef struct
{
  const HectoIntervals *intervals;
  HectoRange range;
  const GArray *figures;
  HectoPrefixes prefixes;
} Report;

static void
add_label (JsonBuilder *json, const HectoIntervals *intervals, const HectoLabelFigures *figures)
{
  json_builder_begin_object (json);
  hecto_builder_add_text (json, "label", hecto_intervals_get_label (intervals, figures->label));
  hecto_builder_add_number (json, "count", figures->count);
  hecto_builder_add_number (json, "total_ns", figures->total);
  hecto_builder_add_number (json, "median_ns", figures->median);
  hecto_builder_add_number (json, "p99_ns", figures->p99);
  hecto_builder_add_number (json, "max_ns", figures->max);
  hecto_builder_add_number (json, "first_start_ns", figures->first_start);
  json_builder_end_object (json);
}

static void
add_unmatched (JsonBuilder *json, const HectoIntervals *intervals, const HectoLabelFigures *figures)
{
  json_builder_begin_object (json);
  hecto_builder_add_text (json, "label", hecto_intervals_get_label (intervals, figures->label));
  hecto_builder_add_number (json, "unclosed", figures->n_unclosed);
  hecto_builder_add_number (json, "unopened", figures->n_unopened);
  json_builder_end_object (json);
}

static gboolean
print_json (const Report *report, GError **error)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();
  const HectoLabelFigures *figures = (gconstpointer) report->figures->data;
  guint64 n_unclosed = 0;
  guint64 n_unopened = 0;

  json_builder_begin_object (json);
  hecto_builder_begin_array (json, "intervals");
  for (guint i = 0; i < report->figures->len; i++)
    if (figures[i].count > 0)
      add_label (json, report->intervals, &figures[i]);
  json_builder_end_array (json);

  hecto_builder_begin_array (json, "unmatched");
  for (guint i = 0; i < report->figures->len; i++)
    {
      if (figures[i].n_unclosed + figures[i].n_unopened > 0)
        add_unmatched (json, report->intervals, &figures[i]);
      n_unclosed += figures[i].n_unclosed;
      n_unopened += figures[i].n_unopened;
    }
  json_builder_end_array (json);

  hecto_builder_add_number (json, "unclosed", n_unclosed);
  hecto_builder_add_number (json, "unopened", n_unopened);
  json_builder_end_object (json);

  return hecto_json_print (json, error);
}

static gboolean
print_csv (const Report *report, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new (HECTO_INTERVALS_CSV_HEADER);

  return hecto_intervals_write_csv (report->intervals, report->figures, csv, error);
}

static gboolean
print_text (const Report *report, GError **error)
{
  g_autoptr (GPtrArray) tables = hecto_intervals_to_tables (report->intervals, report->prefixes,
                                                            report->figures, report->range);
  g_autoptr (GString) text = hecto_tables_to_text (tables);

  return hecto_cli_write (text, error);
}

static GArray *
measure (Report *report, HectoTrace *trace, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  report->intervals = hecto_intervals_get (trace, report->prefixes, &progress, NULL, error);
  if (report->intervals == NULL)
    return NULL;

  return hecto_intervals_measure (report->intervals, report->range, NULL, error);
}

static gboolean
parse_order (const char *name, HectoLabelOrder *order, GError **error)
{
  g_autofree char *names = g_strjoinv (", ", (char **) hecto_label_order_names);

  return name == NULL || hecto_label_order_from_name (name, order)
         || hecto_cli_fail_usage (error, _ ("--sort must be one of: %s."), names);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;
  g_autofree char *order_name = NULL;
  gboolean reverse = FALSE;
  gboolean as_json = FALSE;
  gboolean as_csv = FALSE;
  const GOptionEntry entries[] = {
    HECTO_CLI_START_ENTRY (&start),
    HECTO_CLI_STOP_ENTRY (&stop),
    { "sort", 0, 0, G_OPTION_ARG_STRING, &order_name,
      N_ ("Sort by total, name, start, count, median, p99, max or unmatched"), N_ ("KEY") },
    { "reverse", 0, 0, G_OPTION_ARG_NONE, &reverse, N_ ("Reverse the order"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  Report report = { 0 };
  const char *path =
      hecto_cli_parse (&hecto_command_intervals, entries, &report.range, argc, argv, error);
  HectoLabelOrder order = HECTO_LABELS_BY_TOTAL;
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (GArray) figures = NULL;

  if (path == NULL || !hecto_cli_check_formats (as_json, as_csv, error)
      || !parse_order (order_name, &order, error)
      || !hecto_cli_parse_prefixes (start, stop, &report.prefixes, error))
    return FALSE;

  trace = hecto_cli_load_events (path, error);
  figures = trace != NULL ? measure (&report, trace, error) : NULL;
  if (figures == NULL)
    return FALSE;

  hecto_intervals_sort (report.intervals, figures, order, reverse);
  report.figures = figures;

  if (as_json)
    return print_json (&report, error);

  return as_csv ? print_csv (&report, error) : print_text (&report, error);
}

const HectoCommand hecto_command_intervals = {
  "intervals",
  N_ ("Print how long the stretches between START and STOP messages took"),
  run,
};
