/* The `report` command writes one HTML file about a run, a range or a comparison. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "render/html/hecto-html-report.h"

static gboolean
write_report (HectoHtmlReport *report, const char *output, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (output);
  g_autoptr (GArray) bookmarks = hecto_cli_read_bookmarks (report->pair.traces[HECTO_AFTER]);
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  report->bookmarks = bookmarks;
  if (hecto_output_write (file, hecto_html_report_write, report, &progress, NULL, error))
    return TRUE;

  g_prefix_error (error, "%s: ", output);
  return FALSE;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  HectoHtmlReport report = { 0 };
  g_autofree char *output = NULL;
  g_autofree char *before_path = NULL;
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;
  g_auto (GStrv) folders = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The HTML file to write"), N_ ("OUT") },
    { "compare", 0, 0, G_OPTION_ARG_FILENAME, &before_path, N_ ("Compare with this earlier log"),
      N_ ("BEFORE") },
    { "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &folders,
      N_ ("Look for source files under this folder too; may be repeated"), N_ ("FOLDER") },
    HECTO_CLI_START_ENTRY (&start),
    HECTO_CLI_STOP_ENTRY (&stop),
    { "arguments", 0, 0, G_OPTION_ARG_NONE, &report.with_arguments,
      N_ ("Include the program’s arguments"), NULL },
    HECTO_CLI_ENVIRONMENT_ENTRY (&report.with_environment),
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_report, entries, &range, argc, argv, error);
  HectoPrefixes prefixes;

  if (path == NULL || !hecto_cli_parse_prefixes (start, stop, &prefixes, error))
    return FALSE;
  if (output == NULL)
    return hecto_cli_fail_usage (error, _ ("Name the report to write with -o"));

  g_autoptr (HectoTrace) trace = hecto_cli_load (path, error);
  g_autoptr (HectoTrace) before =
      trace != NULL && before_path != NULL ? hecto_cli_load (before_path, error) : NULL;

  report.pair = (HectoPair){ { before, trace }, { range, range }, prefixes };
  report.folders = (const char *const *) folders;
  return trace != NULL && (before_path == NULL || before != NULL)
         && write_report (&report, output, error);
}

const HectoCommand hecto_command_report = {
  "report",
  N_ ("Write the findings, pictures and tables as one HTML file"),
  run,
  .names_code = TRUE,
};
