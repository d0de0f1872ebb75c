/* The `histogram` command prints how long sparks, pauses, runs or intervals took. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/durations/hecto-cli-durations.h"
#include "cli/hecto-cli.h"
#include "report/durations/hecto-histogram-tables.h"

static void
add_figures (HectoJsonWriter *json, const HectoHistogram *histogram)
{
  hecto_json_add_number (json, "count", histogram->count);
  hecto_json_add_number (json, "total_ns", histogram->total);
  if (histogram->count > 0)
    {
      hecto_json_add_number (json, "median_ns", histogram->median);
      hecto_json_add_number (json, "p90_ns", histogram->p90);
      hecto_json_add_number (json, "p99_ns", histogram->p99);
      hecto_json_add_number (json, "max_ns", histogram->max);
    }

  hecto_json_begin_array (json, "buckets");
  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    {
      const HectoBucket *bucket = &histogram->buckets[i];

      if (bucket->count == 0)
        continue;

      hecto_json_begin_object (json, NULL);
      hecto_json_add_number (json, "from_ns", bucket->from);
      hecto_json_add_number (json, "count", bucket->count);
      hecto_json_add_number (json, "total_ns", bucket->total);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);
}

static gboolean
print_json (HectoTrace *trace, const HectoHistogram *histogram, GError **error)
{
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_PRETTY);

  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, "of", hecto_duration_kind_get_name (histogram->kind));
  if (hecto_duration_kind_is_recorded (histogram->kind, trace))
    add_figures (json, histogram);
  hecto_json_end_object (json);

  return hecto_json_writer_finish (json, error);
}

static gboolean
print_csv (const HectoHistogram *histogram, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new ("from_ns,count,total_ns");

  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    {
      const HectoBucket *bucket = &histogram->buckets[i];

      if (bucket->count == 0)
        continue;

      hecto_csv_add_number (csv, bucket->from);
      hecto_csv_add_number (csv, bucket->count);
      hecto_csv_add_number (csv, bucket->total);
      hecto_csv_end_row (csv);
    }

  return hecto_csv_finish (csv, error);
}

static gboolean
print_text (HectoTrace *trace, const HectoHistogram *histogram, GError **error)
{
  g_autoptr (GPtrArray) tables = hecto_histogram_to_tables (histogram, trace);
  g_autoptr (GString) text = hecto_tables_to_text (tables);

  return hecto_cli_write (text, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *kind_name = NULL;
  g_autofree char *label = NULL;
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;
  gboolean as_json = FALSE;
  gboolean as_csv = FALSE;
  const GOptionEntry entries[] = {
    { "of", 0, 0, G_OPTION_ARG_STRING, &kind_name,
      N_ ("What to measure: sparks, gc, runs or intervals"), N_ ("KIND") },
    { "label", 0, 0, G_OPTION_ARG_FILENAME, &label, N_ ("For intervals: only those of this label"),
      N_ ("LABEL") },
    HECTO_CLI_START_ENTRY (&start),
    HECTO_CLI_STOP_ENTRY (&stop),
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_histogram, entries, &range, argc, argv, error);
  g_autoptr (HectoTrace) trace = NULL;
  g_autofree HectoHistogram *histogram = NULL;
  HectoDurationSource source;

  if (path == NULL || !hecto_cli_check_formats (as_json, as_csv, error)
      || !hecto_cli_parse_duration_kind (kind_name, &source.kind, error)
      || !hecto_cli_parse_prefixes (start, stop, &source.prefixes, error))
    return FALSE;

  source.label = label;
  trace = hecto_cli_load_events (path, error);
  histogram = trace != NULL ? hecto_cli_measure_durations (trace, source, range, error) : NULL;
  if (histogram == NULL)
    return FALSE;

  if (!as_json && !as_csv)
    return print_text (trace, histogram, error);

  if (!hecto_duration_kind_is_recorded (source.kind, trace))
    hecto_cli_report (_ ("warning: %s: %s"), path, hecto_duration_kind_get_hint (source.kind));

  return as_json ? print_json (trace, histogram, error) : print_csv (histogram, error);
}

const HectoCommand hecto_command_histogram = {
  "histogram",
  N_ ("Print how long sparks, GC pauses, thread runs or intervals took"),
  run,
};
