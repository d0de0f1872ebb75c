#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "cli/hecto-json.h"
#include "report/profile/hecto-profile-tables.h"

static gboolean
print_json (const HectoProfileReport *report, GError **error)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  json_builder_begin_object (json);
  hecto_builder_add_number (json, "samples", report->n_samples);
  if (hecto_profile_get_tick (report->profile) > 0)
    hecto_builder_add_number (json, "tick_ns", hecto_profile_get_tick (report->profile));

  hecto_builder_begin_array (json, "cost_centres");
  for (guint i = 0; i < report->figures->len; i++)
    {
      const HectoCentreFigures *row = &g_array_index (report->figures, HectoCentreFigures, i);
      HectoCostCentre centre = hecto_profile_find_centre (report->trace, row->cost_centre);
      g_autofree char *name =
          hecto_profile_dup_name (report->profile, report->trace, row->cost_centre);

      json_builder_begin_object (json);
      hecto_builder_add_number (json, "id", row->cost_centre);
      hecto_builder_add_text (json, "label", centre.label[0] != '\0' ? centre.label : name);
      hecto_builder_add_text (json, "module", centre.module);
      hecto_builder_add_text (json, "location", centre.location);
      hecto_builder_add_number (json, "self_samples", row->self_samples);
      hecto_builder_add_number (json, "total_samples", row->total_samples);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  json_builder_end_object (json);

  return hecto_json_print (json, error);
}

static gboolean
print_csv (const HectoProfileReport *report, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new (HECTO_PROFILE_CSV_HEADER);

  return hecto_profile_write_csv (report, csv, error);
}

static gboolean
print_text (const HectoProfileReport *report, GError **error)
{
  g_autoptr (GPtrArray) tables = hecto_profile_to_tables (report);
  g_autoptr (GString) text = hecto_tables_to_text (tables);

  return hecto_cli_write (text, error);
}

/* The format has no way to quote its separator, so a look-alike stands in for that. */
static void
append_frame (GString *line, const HectoProfileReport *report, guint32 cost_centre)
{
  g_autofree char *name = hecto_profile_dup_name (report->profile, report->trace, cost_centre);
  g_autoptr (GString) frame = g_string_new (name);

  g_string_replace (frame, ";", "；", 0);
  g_string_append_printf (line, "%s%s", line->len > 0 ? ";" : "", frame->str);
}

static gboolean
print_folded (const HectoProfileReport *report, HectoRange range, HectoProfileFlags flags,
              GError **error)
{
  g_autoptr (GArray) tree = hecto_profile_make_tree (report->profile, range, flags);
  g_autoptr (GString) line = g_string_new (NULL);
  gsize starts[HECTO_MAX_STACK_DEPTH + 2] = { 0 };

  for (guint i = 0; i < tree->len; i++)
    {
      const HectoCallNode *node = &g_array_index (tree, HectoCallNode, i);

      append_frame (g_string_truncate (line, starts[node->depth]), report, node->cost_centre);
      starts[node->depth + 1] = line->len;

      g_string_append_printf (line, " %" G_GUINT64_FORMAT "\n", node->self_samples);
      if (node->self_samples > 0 && !hecto_cli_write (line, error))
        return FALSE;
    }

  return TRUE;
}

const HectoProfile *
hecto_cli_read_profile (HectoTrace *trace, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  return hecto_profile_get (trace, &progress, NULL, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  gboolean hides_runtime = FALSE;
  gboolean as_folded = FALSE;
  gboolean as_json = FALSE;
  gboolean as_csv = FALSE;
  const GOptionEntry entries[] = {
    { "hide-runtime", 0, 0, G_OPTION_ARG_NONE, &hides_runtime,
      N_ ("Leave out the samples of GC, idling and the runtime itself"), NULL },
    { "folded", 0, 0, G_OPTION_ARG_NONE, &as_folded,
      N_ ("Print folded stacks, for flame graph tools"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_profile, entries, &range, argc, argv, error);
  HectoProfileFlags flags = hides_runtime ? HECTO_PROFILE_HIDE_RUNTIME : HECTO_PROFILE_DEFAULT;
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (GArray) figures = NULL;
  HectoProfileReport report = { NULL };

  if (path == NULL)
    return FALSE;
  if (as_folded + as_json + as_csv > 1)
    return hecto_cli_fail_usage (error, _ ("Choose one of --folded, --json and --csv."));

  report.trace = trace = hecto_cli_load_events (path, error);
  report.profile = trace != NULL ? hecto_cli_read_profile (trace, error) : NULL;
  if (report.profile == NULL)
    return FALSE;

  figures = hecto_profile_measure (report.profile, range, flags, &report.n_samples);
  report.figures = figures;
  if (!as_folded && !as_json && !as_csv)
    return print_text (&report, error);

  if (!hecto_profile_is_recorded (trace))
    hecto_cli_report (_ ("warning: %s: %s"), path, hecto_profile_get_advice ());
  if (as_folded)
    return print_folded (&report, range, flags, error);

  return as_json ? print_json (&report, error) : print_csv (&report, error);
}

const HectoCommand hecto_command_profile = {
  "profile",
  N_ ("Print the time profile, by cost centre"),
  run,
};
