#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "cli/hecto-json.h"
#include "report/profile/hecto-ticky-tables.h"

static void
add_unless_empty (JsonBuilder *json, const char *key, const char *text)
{
  if (text[0] != '\0')
    hecto_builder_add_text (json, key, text);
}

static gboolean
print_json (const GArray *rows, GError **error)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_object (json_builder_new ());

  hecto_builder_begin_array (json, "counters");
  for (guint i = 0; i < rows->len; i++)
    {
      const HectoTickyRow *row = &g_array_index (rows, HectoTickyRow, i);

      json_builder_begin_object (json);
      hecto_builder_add_number (json, "id", row->id);
      hecto_builder_add_text (json, "name", row->name);
      hecto_builder_add_number (json, "entries", row->entries);
      hecto_builder_add_number (json, "allocated_bytes", row->allocated_bytes);
      hecto_builder_add_number (json, "own_bytes", row->own_bytes);
      add_unless_empty (json, "arguments", row->arguments);
      add_unless_empty (json, "type", row->type);
      add_unless_empty (json, "module", row->module);
      add_unless_empty (json, "location", row->location);
      json_builder_end_object (json);
    }

  return hecto_json_print (json_builder_end_object (json_builder_end_array (json)), error);
}

static gboolean
print_csv (const GArray *rows, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new (HECTO_TICKY_CSV_HEADER);

  return hecto_ticky_write_csv (rows, csv, error);
}

static gboolean
print_text (const GArray *rows, HectoTrace *trace, GError **error)
{
  g_autoptr (GString) text = hecto_ticky_to_text (rows, trace);

  return hecto_cli_write (text, error);
}

static GArray *
list (HectoTrace *trace, const HectoTickyQuery *query, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  return hecto_ticky_list (trace, query, &progress, NULL, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  HectoTickyQuery query = { .order = HECTO_TICKY_BY_ALLOCATED };
  g_autofree char *order = NULL;
  gboolean as_json = FALSE;
  gboolean as_csv = FALSE;
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_STRING, &order,
      N_ ("Sort by allocated, entries, own, name or location"), N_ ("KEY") },
    { "reverse", 0, 0, G_OPTION_ARG_NONE, &query.reverse, N_ ("Reverse the order"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const char *path =
      hecto_cli_parse (&hecto_command_ticky, entries, &query.range, argc, argv, error);
  g_autofree char *orders = g_strjoinv (", ", (char **) hecto_ticky_order_names);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (GArray) rows = NULL;

  if (path == NULL || !hecto_cli_check_formats (as_json, as_csv, error))
    return FALSE;
  if (order != NULL && !hecto_ticky_order_from_name (order, &query.order))
    return hecto_cli_fail_usage (error, _ ("--sort must be one of: %s."), orders);

  trace = hecto_cli_load_events (path, error);
  rows = trace != NULL ? list (trace, &query, error) : NULL;
  if (rows == NULL)
    return FALSE;

  if (!as_json && !as_csv)
    return print_text (rows, trace, error);
  if (!hecto_ticky_is_recorded (trace))
    hecto_cli_report (_ ("warning: %s: %s"), path, hecto_ticky_get_advice ());

  return as_json ? print_json (rows, error) : print_csv (rows, error);
}

const HectoCommand hecto_command_ticky = {
  "ticky",
  N_ ("Print the entries and allocation that ticky counters saw"),
  run,
};
