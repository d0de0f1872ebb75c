/* The `tune` command searches for the runtime flags with which a program does best. */

#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "cli/hecto-cli.h"
#include "cli/record/hecto-cli-signals.h"
#include "record/hecto-recording.h"
#include "record/hecto-tuning-text.h"
#include "report/hecto-units.h"

#define DEFAULT_BUDGET (60 * HECTO_SECOND)
#define PROGRESS_STEPS 1000

typedef struct
{
  char *goal;
  char *budget;
  char *max_memory;
  char *folder;
  gboolean as_json;
} Options;

static void
clear_options (Options *self)
{
  g_free (self->goal);
  g_free (self->budget);
  g_free (self->max_memory);
  g_free (self->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static gboolean
read_options (const Options *options, HectoTuningQuery *query, GError **error)
{
  static const char *const goals[HECTO_N_GOALS] = { "time", "pauses", "memory" };
  double max_memory = 0;

  *query = (HectoTuningQuery){ HECTO_GOAL_TIME, DEFAULT_BUDGET };
  while (options->goal != NULL && query->goal < HECTO_N_GOALS
         && !g_str_equal (options->goal, goals[query->goal]))
    query->goal++;

  if (query->goal == HECTO_N_GOALS)
    return hecto_cli_fail_usage (error, _ ("--for must be time, pauses or memory."));
  if (options->budget != NULL
      && (!hecto_parse_time (options->budget, &query->budget) || query->budget == 0))
    return hecto_cli_fail_usage (error, _ ("--budget takes a length of time, such as 120s."));
  if (options->max_memory != NULL && !hecto_parse_size (options->max_memory, &max_memory))
    return hecto_cli_fail_usage (error, _ ("--max-memory takes a size, such as 500M."));

  query->max_memory = (guint64) MIN (max_memory, (double) HECTO_TIME_MAX);
  return TRUE;
}

static void
show_progress (const HectoTuning *tuning, gpointer progress)
{
  ((HectoProgress *) progress)->done = (guint64) (tuning->progress * PROGRESS_STEPS);
}

static HectoTuning *
search (const HectoProgram *program, const HectoTuningQuery *query, GCancellable *stop,
        GError **error)
{
  HectoProgress progress = { 0, PROGRESS_STEPS };
  g_autofree char *budget = hecto_format_duration (query->budget);

  hecto_cli_report (_ ("%s will now run many times, for up to %s, with no input and its output "
                       "hidden. Ctrl+C stops."),
                    program->arguments[0], budget);

  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  return hecto_tune (program, query, show_progress, &progress, stop, error);
}

static gboolean
print_text (const HectoTuning *tuning, const char *kept_folder, GError **error)
{
  g_autoptr (HectoTable) table = hecto_tuning_to_table (tuning);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *verdict = hecto_tuning_dup_verdict (tuning);
  g_autofree char *option = hecto_tuning_dup_option (tuning);

  hecto_table_append_text (table, text);
  g_string_append_printf (text, "\n%s\n", verdict);
  if (option != NULL && kept_folder != NULL)
    {
      g_autofree char *before = hecto_tuning_dup_log (kept_folder, 0);
      g_autofree char *after = hecto_tuning_dup_log (kept_folder, tuning->leader);
      g_autofree char *command =
          hecto_quote_words ((const char *[]){ "hectograph", "--compare", before, after, NULL });

      g_string_append_printf (text, "%s\n", command);
    }
  if (option != NULL)
    g_string_append_printf (text, "\n%s\n", option);

  return hecto_cli_write (text, error);
}

static gboolean
print_json (const HectoTuning *tuning, GError **error)
{
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_ROWS);

  hecto_json_begin_object (json, NULL);
  hecto_tuning_add_json (tuning, json);
  hecto_json_end_object (json);
  return hecto_json_writer_finish (json, error);
}

/* A folder to keep must be new, so that no earlier log is replaced. */
static char *
make_folder (const char *kept, GError **error)
{
  g_autoptr (GFile) file = kept != NULL ? g_file_new_for_path (kept) : NULL;

  if (file == NULL)
    return g_dir_make_tmp ("hectograph-XXXXXX", error);

  return g_file_make_directory (file, NULL, error) ? g_file_get_path (file) : NULL;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "for", 0, 0, G_OPTION_ARG_STRING, &options.goal,
      N_ ("What to lessen: time (default), pauses or memory"), N_ ("GOAL") },
    { "budget", 0, 0, G_OPTION_ARG_STRING, &options.budget,
      N_ ("How long to search; 60s by default"), N_ ("TIME") },
    { "max-memory", 0, 0, G_OPTION_ARG_STRING, &options.max_memory,
      N_ ("Drop settings that need more memory than this, such as 500M"), N_ ("BYTES") },
    { "keep", 0, 0, G_OPTION_ARG_FILENAME, &options.folder,
      N_ ("Keep a log of each setting in this new folder"), N_ ("FOLDER") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, N_ ("Print JSON"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const char *const *command =
      hecto_cli_parse_program (&hecto_command_tune, entries, argc, argv, error);
  HectoTuningQuery query;

  if (command == NULL || !read_options (&options, &query, error))
    return FALSE;

  GCancellable *stop = hecto_cli_catch_signals (FALSE);
  g_autoptr (HectoProgram) program =
      hecto_program_new (command, ".", (HectoLaunch){ STDERR_FILENO, .stop = stop }, error);
  g_autofree char *folder = program != NULL ? make_folder (options.folder, error) : NULL;

  if (folder == NULL)
    return FALSE;

  query.folder = folder;

  g_autoptr (HectoTuning) tuning = search (program, &query, stop, error);

  if (options.folder == NULL)
    hecto_remove_scratch_folder (folder);

  return tuning != NULL
         && (options.as_json ? print_json (tuning, error)
                             : print_text (tuning, options.folder, error));
}

const HectoCommand hecto_command_tune = {
  "tune",
  N_ ("Run a program many times to find its best runtime flags"),
  run,
};
