/* What all commands share: their options, loading a log, progress, messages and standard output. */

#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "base/hecto-json-writer.h"
#include "base/hecto-progress.h"
#include "model/hecto-trace.h"
#include "report/table/hecto-csv.h"

typedef enum
{
  HECTO_EXIT_SUCCESS = 0,
  HECTO_EXIT_FAILURE = 1, /* the input cannot be used, or the output cannot be written */
  HECTO_EXIT_USAGE = 2,
  HECTO_EXIT_REGRESSION = 3, /* a condition of `compare --fail-if` holds */
} HectoExitStatus;

/* The domain of an error whose code is the exit status. */
#define HECTO_CLI_VERDICT (g_quark_from_static_string ("hecto-cli-verdict"))

/* A command. Each lives in hecto-command-NAME.c and is listed in main.c. */
typedef struct
{
  const char *name;
  const char *summary; /* marked with N_() */

  /* argv[0] is the command's name. On failure it sets @error: a G_OPTION_ERROR is a wrong
   * call, and any other a failure. */
  gboolean (*run) (int argc, char **argv, GError **error);

  gboolean names_code; /* it names heap bands or frames, and so takes --executable */
} HectoCommand;

extern const HectoCommand hecto_command_analyze;
extern const HectoCommand hecto_command_compare;
extern const HectoCommand hecto_command_convert;
extern const HectoCommand hecto_command_cut;
extern const HectoCommand hecto_command_export;
extern const HectoCommand hecto_command_findings;
extern const HectoCommand hecto_command_heap;
extern const HectoCommand hecto_command_histogram;
extern const HectoCommand hecto_command_inc;
extern const HectoCommand hecto_command_merge;
extern const HectoCommand hecto_command_profile;
extern const HectoCommand hecto_command_record;
extern const HectoCommand hecto_command_report;
extern const HectoCommand hecto_command_show;
extern const HectoCommand hecto_command_summary;
extern const HectoCommand hecto_command_tune;
extern const HectoCommand hecto_command_validate;
extern const HectoCommand hecto_command_watch;

/* Parses the options of a command that takes one FILE, and returns that. With a @range it
 * also accepts --from and --to; without them the range is HECTO_RANGE_ALL. */
const char *hecto_cli_parse (const HectoCommand *command, const GOptionEntry *entries,
                             HectoRange *range, int argc, char **argv, GError **error);

/* Like hecto_cli_parse(), for a command that takes other arguments, which @usage names. It
 * leaves them from argv[1] on, and returns their number, or -1 on failure. */
int hecto_cli_parse_words (const HectoCommand *command, const char *usage,
                           const GOptionEntry *entries, HectoRange *range, int argc, char **argv,
                           GError **error);

/* Like hecto_cli_parse(), for a command that takes a program and its arguments after "--". */
const char *const *hecto_cli_parse_program (const HectoCommand *command,
                                            const GOptionEntry *entries, int argc, char **argv,
                                            GError **error);

/* Fails if both --json and --csv were given. */
gboolean hecto_cli_check_formats (gboolean as_json, gboolean as_csv, GError **error);

/* The options --start and --stop, for two `char *`. */
#define HECTO_CLI_START_ENTRY(text)                                                                \
  {                                                                                                \
    "start", 0, 0, G_OPTION_ARG_FILENAME, text,                                                    \
        N_ ("How a starting message begins; “START ” by default"), N_ ("PREFIX")                   \
  }
#define HECTO_CLI_STOP_ENTRY(text)                                                                 \
  {                                                                                                \
    "stop", 0, 0, G_OPTION_ARG_FILENAME, text,                                                     \
        N_ ("How a stopping message begins; “STOP ” by default"), N_ ("PREFIX")                    \
  }

/* The option of every command that writes events out. */
#define HECTO_CLI_ENVIRONMENT_ENTRY(is_on)                                                         \
  {                                                                                                \
    "environment", 0, 0, G_OPTION_ARG_NONE, is_on,                                                 \
        N_ ("Include the program’s environment, which may hold secrets"), NULL                     \
  }

/* Reads the values of --start and --stop, which @prefixes borrows. NULL is the default. */
gboolean hecto_cli_parse_prefixes (const char *start, const char *stop, HectoPrefixes *prefixes,
                                   GError **error);

/* The value of --executable, for every log that the command loads; or NULL. */
extern char *hecto_cli_executable;

/* Loads a log, with progress if stderr is a terminal, and warns there of what it lacks. */
HectoTrace *hecto_cli_load (const char *path, GError **error);

/* Like hecto_cli_load(), but quicker. See hecto_loader_leave_out_lanes(). */
HectoTrace *hecto_cli_load_without_lanes (const char *path, GError **error);

/* Like hecto_cli_load(), but refuses a file that has no events, such as a .hp file. */
HectoTrace *hecto_cli_load_events (const char *path, GError **error);

gboolean hecto_cli_check_has_events (const char *path, HectoTrace *trace, GError **error);
void hecto_cli_warn_of_loss (const char *path, HectoTrace *trace);

/* Returns the bookmarks that the window has stored, or NULL with a warning if they are unreadable.
 */
GArray *hecto_cli_read_bookmarks (HectoTrace *trace);

/* @earlier is the trace that came before, or NULL at the start of a run. */
typedef gboolean (*HectoCliUpdateFunc) (HectoTrace *trace, HectoTrace *earlier, gpointer user_data,
                                        GError **error);

/* Follows a log to its end and returns the last trace. @func, which may be NULL, gets each. */
HectoTrace *hecto_cli_follow (const char *path, HectoCliUpdateFunc func, gpointer user_data,
                              GError **error);

/* Shows @progress under @label if stderr is a terminal and the work takes long, until freed. */
typedef struct _HectoCliMeter HectoCliMeter;

HectoCliMeter *hecto_cli_meter_new (const char *label, const HectoProgress *progress);
void hecto_cli_meter_free (HectoCliMeter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoCliMeter, hecto_cli_meter_free)

/* Prints a translated message on standard error, under the program's name. */
void hecto_cli_report (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Sets a G_OPTION_ERROR and returns FALSE. */
gboolean hecto_cli_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* All of these write to standard output. */
gboolean hecto_cli_write (const GString *text, GError **error);
GOutputStream *hecto_cli_get_stdout (void);
HectoCsv *hecto_cli_csv_new (const char *header);
HectoJsonWriter *hecto_cli_json_new (HectoJsonStyle style);
