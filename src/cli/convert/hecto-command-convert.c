/* The `convert` command writes a log in the format of another tool. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-output.h"
#include "cli/hecto-cli.h"
#include "cli/profile/hecto-cli-profile.h"
#include "report/convert/hecto-convert.h"

static gboolean
save (HectoConversion *conversion, const char *output, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (GFile) file = g_file_new_for_path (output);
  G_GNUC_UNUSED g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Converting"), &progress);

  if (hecto_output_write (file, hecto_conversion_write, conversion, &progress, NULL, error))
    return TRUE;

  g_prefix_error (error, "%s: ", output);
  return FALSE;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *format = NULL;
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;
  g_autofree char *measure = NULL;
  gboolean with_environment = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("The file to write (default: standard output)"), N_ ("OUT") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &format,
      N_ ("chrome, speedscope, jsonl or csv (default: by the name of OUT)"), N_ ("FORMAT") },
    HECTO_CLI_PROFILE_MEASURE_ENTRY (&measure),
    HECTO_CLI_START_ENTRY (&start),
    HECTO_CLI_STOP_ENTRY (&stop),
    HECTO_CLI_ENVIRONMENT_ENTRY (&with_environment),
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_convert, entries, &range, argc, argv, error);
  HectoConversion conversion = { hecto_convert_format_find (format, output), .range = range,
                                 .with_environment = with_environment };
  g_autoptr (HectoTrace) trace = NULL;

  if (path == NULL || !hecto_cli_parse_prefixes (start, stop, &conversion.prefixes, error)
      || !hecto_cli_parse_profile_measure (measure, &conversion.measure, error))
    return FALSE;
  if (conversion.format == NULL)
    return hecto_cli_fail_usage (error, _ ("--format must be chrome, speedscope, jsonl or csv."));

  conversion.trace = trace = hecto_cli_load (path, error);
  if (trace == NULL
      || !((conversion.format->needs_profile && !hecto_trace_has_time_axis (trace))
           || hecto_cli_check_has_events (path, trace, error)))
    return FALSE;

  return output != NULL
             ? save (&conversion, output, error)
             : hecto_conversion_write (hecto_cli_get_stdout (), &conversion, NULL, NULL, error);
}

const HectoCommand hecto_command_convert = {
  "convert",
  N_ ("Write a log as Chrome trace JSON, speedscope JSON, JSON Lines or CSV"),
  run,
};
