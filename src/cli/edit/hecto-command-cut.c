/* The `cut` command writes a time range of a log as a log of its own. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-unpaired-stops.h"
#include "base/hecto-output.h"
#include "cli/hecto-cli.h"
#include "edit/hecto-cut.h"

static gboolean
write_slice (HectoSlice slice, const char *output, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (output);
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Writing"), &progress);
  g_autoptr (HectoUnpairedStops) stops =
      hecto_unpaired_stops_find (slice.trace, HECTO_DEFAULT_PREFIXES, slice.range, NULL, error);

  slice.unpaired_stops = stops;
  if (stops == NULL)
    return FALSE;
  if (hecto_output_write (file, hecto_slice_write, &slice, &progress, NULL, error))
    return TRUE;

  g_prefix_error (error, "%s: ", output);
  return FALSE;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *output = NULL;
  gboolean redacts = FALSE;
  gboolean with_environment = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The eventlog to write"), N_ ("OUT") },
    { "redact", 0, 0, G_OPTION_ARG_NONE, &redacts, N_ ("Leave out the program’s arguments"), NULL },
    HECTO_CLI_ENVIRONMENT_ENTRY (&with_environment),
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_cut, entries, &range, argc, argv, error);
  g_autoptr (HectoTrace) trace = NULL;

  if (path == NULL)
    return FALSE;
  if (output == NULL)
    return hecto_cli_fail_usage (error, _ ("“cut” needs -o OUT."));

  trace = hecto_cli_load_events (path, error);
  return trace != NULL
         && write_slice ((HectoSlice){ trace, range, redacts, with_environment }, output, error);
}

const HectoCommand hecto_command_cut = {
  "cut",
  N_ ("Write a range of time as an eventlog that stands alone"),
  run,
};
