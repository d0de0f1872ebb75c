/* The `analyze` command writes the report files of ghc-events-analyze. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-input-guard.h"
#include "base/hecto-output.h"
#include "base/hecto-text.h"
#include "cli/analyze/hecto-analyze-options.h"
#include "eventlog/input/hecto-input.h"

static const char *const suffixes[HECTO_N_REPORTS] = {
  [HECTO_REPORT_TOTALS] = "totals.txt",
  [HECTO_REPORT_TIMED_SVG] = "timed.svg",
  [HECTO_REPORT_TIMED_TEXT] = "timed.txt",
};

static const char grammar[] =
    "script  = command, { command }\n"
    "command = \"section\" STRING\n"
    "        | item [ \"as\" STRING ]\n"
    "        | \"sum\" filter [ \"as\" STRING ]\n"
    "        | \"all\" filter [ \"by\" ( \"total\" | \"name\" | \"start\" ) ]\n"
    "item    = \"GC\" | STRING | NUMBER\n"
    "filter  = item | \"user\" | \"thread\" [ STRING ] | \"[\" filter { \",\" filter } \"]\"\n";

typedef struct
{
  const HectoAnalyzeOptions *options;
  const HectoScript *totals_script;
  const HectoScript *timed_script;
  const HectoAnalyzeIndex *analyze_index;
  HectoInput *log;
} Job;

typedef struct
{
  HectoReportKind kind;
  const HectoAnalyzeReport *analyze_report;
  const HectoHeatMapStyle *style;
} Report;

static gboolean
print_script_help (GError **error)
{
  g_autoptr (GString) text = g_string_new (grammar);

  g_string_append_printf (
      text, "\n%s\n\n-- %s\n%s\n-- %s\n%s",
      /* Translators: STRING, NUMBER and "thread" are words of the grammar */
      _ ("As an item, a STRING is a label and a NUMBER a thread. After \"thread\", a STRING is a\n"
         "regular expression, which a leading - negates. Strings and comments are Haskell’s."),
      _ ("The default script for the totals"), hecto_default_totals_script,
      _ ("The default script for the timed reports"), hecto_default_timed_script);

  return hecto_cli_write (text, error);
}

/* It reads one byte past the limit, for the parser to refuse. If it reads a file, it sets @guard,
 * which keeps the reports from replacing that file. */
static HectoScript *
load_script (const char *path, const char *fallback, HectoInputGuard **guard, GError **error)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (GFileInputStream) stream = NULL;
  g_autofree char *bytes = NULL;
  HectoScript *script = NULL;
  gsize length;

  if (path == NULL)
    return hecto_script_parse (fallback, strlen (fallback), error);

  file = g_file_new_for_path (path);
  *guard = hecto_input_guard_new (file);
  stream = g_file_read (file, NULL, error);
  if (stream == NULL)
    return NULL;

  bytes = g_malloc (HECTO_SCRIPT_MAX_SIZE + 1);
  if (g_input_stream_read_all (G_INPUT_STREAM (stream), bytes, HECTO_SCRIPT_MAX_SIZE + 1, &length,
                               NULL, error))
    script = hecto_script_parse (bytes, length, error);
  if (script == NULL)
    g_prefix_error (error, "%s: ", path);

  return script;
}

static gboolean
write_report_cb (GOutputStream *stream, gpointer data, HectoProgress *progress,
                 GCancellable *cancellable, GError **error)
{
  const Report *report = data;

  if (report->kind == HECTO_REPORT_TOTALS)
    return hecto_analyze_report_write_totals (report->analyze_report, stream, error);
  if (report->kind == HECTO_REPORT_TIMED_TEXT)
    return hecto_analyze_report_write_cells (report->analyze_report, stream, error);

  return hecto_analyze_report_write_heat_map (report->analyze_report, report->style, stream, error);
}

static gboolean
save_report (const Job *job, const HectoPeriod *period, HectoReportKind kind, const char *name,
             GError **error)
{
  const HectoAnalyzeOptions *options = job->options;
  gboolean is_timed = kind != HECTO_REPORT_TOTALS;
  g_autoptr (GFile) file = g_file_new_for_path (name);
  g_autoptr (HectoAnalyzeReport) analyze_report = hecto_analyze_report_new (
      job->analyze_index, period, is_timed ? job->timed_script : job->totals_script,
      is_timed ? (guint) options->n_buckets : 0, error);

  return analyze_report != NULL
         && hecto_output_write (file, write_report_cb,
                                &(Report){ kind, analyze_report, &options->style }, NULL, NULL,
                                error);
}

/* Scripts read this line, so it is not translated. */
static gboolean
announce (const char *name, const char *script, GError **error)
{
  g_autofree char *line =
      g_strdup_printf ("Generated %s using %s", name, script != NULL ? script : "default script");
  g_autofree char *safe = hecto_text_dup_safe (line);
  g_autoptr (GString) text = g_string_new (safe);

  return hecto_cli_write (g_string_append_c (text, '\n'), error);
}

static gboolean
save_reports (const Job *job, const HectoPeriod *period, guint index, GError **error)
{
  const HectoAnalyzeOptions *options = job->options;
  g_autofree char *base = hecto_input_get_kind (job->log) == HECTO_INPUT_FILE
                              ? g_path_get_basename (options->path)
                              : g_strdup ("stream");
  char *extension = strrchr (base, '.');

  if (extension != NULL)
    *extension = '\0';

  for (HectoReportKind kind = 0; kind < HECTO_N_REPORTS; kind++)
    {
      g_autofree char *name = options->window != NULL
                                  ? g_strdup_printf ("%s.%u.%s", base, index, suffixes[kind])
                                  : g_strdup_printf ("%s.%s", base, suffixes[kind]);

      if (!options->wants[kind])
        continue;

      if (!save_report (job, period, kind, name, error))
        {
          g_prefix_error (error, "%s: ", name);
          return FALSE;
        }

      if (!announce (name,
                     kind == HECTO_REPORT_TOTALS ? options->totals_script : options->timed_script,
                     error))
        return FALSE;
    }

  return TRUE;
}

/* ghc-events-analyze writes one set of empty reports for a window that does not exist, and
 * scripts may rely on those files. */
static gboolean
save_unknown_window (const Job *job, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (HectoEntry));

  /* Translators: what was given for --window */
  hecto_cli_report (_ ("warning: No interval “%s” starts in this log, so the reports are empty."),
                    job->options->window);
  return save_reports (job, &(HectoPeriod){ .entries = entries }, 0, error);
}

static gboolean
save_periods (const Job *job, GError **error)
{
  g_autoptr (GArray) periods =
      hecto_analyze_index_divide (job->analyze_index, job->options->window);

  for (guint i = 0; i < periods->len; i++)
    if (!save_reports (job, &g_array_index (periods, HectoPeriod, i), i, error))
      return FALSE;

  return periods->len > 0 || save_unknown_window (job, error);
}

static void
warn_of_unmatched (const HectoAnalyzeIndex *analyze_index)
{
  HectoUnmatched unclosed = hecto_analyze_index_get_unclosed (analyze_index);
  HectoUnmatched unopened = hecto_analyze_index_get_unopened (analyze_index);

  if (unclosed.count > 0)
    /* Translators: a count, then a label */
    hecto_cli_report (_ ("warning: Starts without a stop: %llu, such as “%s”."),
                      (unsigned long long) unclosed.count, unclosed.example);
  if (unopened.count > 0)
    /* Translators: a count, then a label */
    hecto_cli_report (_ ("warning: Stops without a start: %llu, such as “%s”."),
                      (unsigned long long) unopened.count, unopened.example);
}

static HectoAnalyzeIndex *
measure (HectoTrace *trace, HectoPrefixes prefixes, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  return hecto_analyze_index_new (trace, prefixes.start, prefixes.stop, &progress, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_auto (HectoAnalyzeOptions) options = { 0 };
  g_autoptr (HectoInputGuard) totals_guard = NULL;
  g_autoptr (HectoInputGuard) timed_guard = NULL;
  g_autoptr (HectoScript) totals = NULL;
  g_autoptr (HectoScript) timed = NULL;
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoAnalyzeIndex) analyze_index = NULL;

  if (!hecto_analyze_options_parse (&options, argc, argv, error))
    return FALSE;
  if (options.help_script)
    return print_script_help (error);

  totals = load_script (options.totals_script, hecto_default_totals_script, &totals_guard, error);
  timed = totals != NULL
              ? load_script (options.timed_script, hecto_default_timed_script, &timed_guard, error)
              : NULL;
  trace = timed != NULL ? hecto_cli_load_without_lanes (options.path, error) : NULL;
  analyze_index = trace != NULL && hecto_cli_check_has_events (options.path, trace, error)
                      ? measure (trace, options.prefixes, error)
                      : NULL;
  if (analyze_index == NULL)
    return FALSE;

  warn_of_unmatched (analyze_index);
  return save_periods (
      &(Job){ &options, totals, timed, analyze_index, hecto_trace_get_input (trace) }, error);
}

const HectoCommand hecto_command_analyze = {
  "analyze",
  N_ ("Write the reports of ghc-events-analyze"),
  run,
};
