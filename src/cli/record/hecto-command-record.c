/* The `record` command runs a program with the flags that answer a question, and prints the
 * findings. */

#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "cli/hecto-cli.h"
#include "cli/record/hecto-cli-signals.h"
#include "cli/table/hecto-table-command.h"
#include "record/hecto-recording.h"
#include "report/table/hecto-table-registry.h"

static void
report_end (HectoOutcome outcome, const char *log)
{
  g_autofree char *end = hecto_outcome_describe (outcome);
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *prefix = g_strconcat (folder, G_DIR_SEPARATOR_S, NULL);

  hecto_cli_report (_ ("%s The log is %s."), end,
                    g_str_has_prefix (log, prefix) ? log + strlen (prefix) : log);
}

static gboolean
record_build (const char *const *command, const char *output, HectoLaunch launch, GError **error)
{
  g_autofree char *log = output == NULL ? hecto_reserve_log ("build", error)
                         : hecto_reserve_file (output, error)
                             ? g_canonicalize_filename (output, NULL)
                             : NULL;
  HectoOutcome outcome;

  if (log == NULL)
    return FALSE;

  gboolean is_done = hecto_record_build (command, log, launch, &outcome, error);

  hecto_cli_release_signals ();
  if (!is_done)
    {
      g_unlink (log);
      return FALSE;
    }

  report_end (outcome, log);
  return hecto_table_command_run (&hecto_tags_table, 3,
                                  (char *[]){ (char *) "tags", (char *) "--key=module", log, NULL },
                                  error);
}

static void
advise_on_lines (const HectoProgram *program, HectoQuestion question)
{
  if (question != HECTO_QUESTION_HEAP || program->has_ipe
      || hecto_process_has_way (&program->process, "p"))
    return;

  hecto_cli_report (_ ("The bands will name constructors. For lines of source, build with %s."),
                    hecto_process_is_at_least (&program->process, 9, 2)
                        ? "-finfo-table-map -fdistinct-constructor-tables"
                        : "-prof -fprof-auto");
}

static gboolean
record (const char *const *command, HectoQuestion question, const char *output, HectoLaunch launch,
        GError **error)
{
  g_autoptr (HectoProgram) program = hecto_program_new (command, ".", launch, error);
  g_autoptr (HectoRecording) recording =
      program != NULL ? hecto_recording_new (program, question, output, 0, error) : NULL;
  HectoOutcome outcome;

  if (recording == NULL)
    return FALSE;

  g_autofree char *flags = hecto_quote_words ((const char *const *) recording->flags);

  advise_on_lines (program, question);
  hecto_cli_report (_ ("Running %s with +RTS %s"), command[0], flags);
  if (!hecto_recording_run (recording, launch, &outcome, error))
    return FALSE;

  hecto_cli_release_signals ();
  report_end (outcome, recording->log);
  hecto_cli_executable = program->has_ipe ? g_strdup (program->path) : NULL;

  if (!hecto_command_findings.run (4,
                                   (char *[]){ (char *) "findings", (char *) "--source",
                                               program->folder, recording->log, NULL },
                                   error))
    return FALSE;

  return question != HECTO_QUESTION_TIME
         || hecto_table_command_run (&hecto_annotate_table, 5,
                                     (char *[]){ (char *) "annotate", (char *) "--limit=5",
                                                 (char *) "--source", program->folder,
                                                 recording->log, NULL },
                                     error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *purpose = NULL;
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "for", 0, 0, G_OPTION_ARG_STRING, &purpose,
      N_ ("What to look at: threads (default), heap, time, sparks, or build for the runs of GHC in "
          "a command"),
      N_ ("QUESTION") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("The log to write, which must not exist; by default it is named after the program"),
      N_ ("OUT") },
    G_OPTION_ENTRY_NULL,
  };
  const char *const *command =
      hecto_cli_parse_program (&hecto_command_record, entries, argc, argv, error);
  gboolean is_build = g_strcmp0 (purpose, "build") == 0;
  HectoQuestion question = HECTO_QUESTION_THREADS;

  if (command == NULL)
    return FALSE;
  if (purpose != NULL && !is_build && !hecto_question_from_name (purpose, &question))
    return hecto_cli_fail_usage (error, _ ("--for must be threads, heap, time, sparks or build."));

  HectoLaunch launch = { HECTO_OUTPUT_TERMINAL, .stop = hecto_cli_catch_signals (TRUE) };

  return is_build ? record_build (command, output, launch, error)
                  : record (command, question, output, launch, error);
}

const HectoCommand hecto_command_record = {
  "record",
  N_ ("Run a program, keep its log, and say what costs it most"),
  run,
};
