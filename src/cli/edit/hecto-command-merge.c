/* The `merge` command joins the logs of several processes into one. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/profile/hecto-profile.h"
#include "base/hecto-output.h"
#include "cli/hecto-cli.h"
#include "edit/hecto-merge.h"

/* Returns the sampling interval of the time profile, or 0 if there is none. */
static HectoTime
find_tick (HectoTrace *trace)
{
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);

  return profile != NULL ? hecto_profile_get_tick (profile) : 0;
}

static void
warn (const GPtrArray *traces, char **paths)
{
  HectoTime first_tick = 0;

  for (guint i = 0; i < traces->len; i++)
    {
      HectoTrace *trace = traces->pdata[i];
      HectoTime tick = find_tick (trace);

      if (first_tick == 0)
        first_tick = tick;
      if (tick != 0 && tick != first_tick)
        hecto_cli_report (_ ("warning: %s: %s"), paths[i],
                          _ ("Its time profile has another tick than the first, so the merged "
                             "profile’s times and shares are wrong."));
      if (!hecto_trace_get_process (trace)->has_wall_clock)
        hecto_cli_report (_ ("warning: %s: %s"), paths[i],
                          _ ("It does not say when it was recorded, so it is put at the start."));
      if (hecto_merge_drops_heap_profile (traces, trace))
        hecto_cli_report (
            _ ("warning: %s: %s"), paths[i],
            _ ("Its heap profile is left out, as it is not broken down like the first."));
    }
}

/* With "merge run*.eventlog", the shell puts the first recording in the place of OUT. */
static gboolean
check_output (const char *output, gboolean is_forced, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (output);

  if (!hecto_output_check (file, error))
    g_prefix_error (error, "%s: ", output);
  else if (!is_forced && !hecto_merge_may_replace (file))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 /* Translators: %s is the name of a file. */
                 _ ("%s: This file may be a recording, and the first name after “merge” is the "
                    "file to write. Put a new name first, or use --force to replace this file."),
                 output);
  else
    return TRUE;

  return FALSE;
}

static gboolean
write_merged (const GPtrArray *traces, gboolean with_environment, const char *output,
              GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (output);
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Writing"), &progress);

  if (hecto_traces_merge (traces, with_environment, file, &progress, NULL, error))
    return TRUE;

  g_prefix_error (error, "%s: ", output);
  return FALSE;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  gboolean with_environment = FALSE;
  gboolean is_forced = FALSE;
  const GOptionEntry entries[] = {
    { "force", 0, 0, G_OPTION_ARG_NONE, &is_forced,
      N_ ("Replace OUT even if it is a log that no merge wrote"), NULL },
    HECTO_CLI_ENVIRONMENT_ENTRY (&with_environment),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func (g_object_unref);
  int n_words = hecto_cli_parse_words (&hecto_command_merge, _ ("OUT FILE FILE…"), entries, NULL,
                                       argc, argv, error);

  if (n_words < 0)
    return FALSE;

  /* Two inputs are required, because with one, a user who forgot OUT would overwrite a log. */
  if (n_words < 3)
    return hecto_cli_fail_usage (error, _ ("“merge” takes OUT and at least two files."));

  for (int i = 2; i <= n_words; i++)
    {
      HectoTrace *trace = hecto_cli_load_events (argv[i], error);

      if (trace == NULL)
        return FALSE;
      g_ptr_array_add (traces, trace);
    }

  if (!check_output (argv[1], is_forced, error))
    return FALSE;

  warn (traces, argv + 2);
  return write_merged (traces, with_environment, argv[1], error);
}

const HectoCommand hecto_command_merge = {
  "merge",
  N_ ("Put several logs side by side in one, aligned by wall clock"),
  run,
};
