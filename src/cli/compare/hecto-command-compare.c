/* The `compare` command prints what changed between two runs, and can fail on a regression. */

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>
#include <signal.h>

#include "cli/compare/hecto-condition.h"
#include "cli/compare/hecto-repeated-runs.h"
#include "cli/hecto-cli.h"
#include "report/compare/hecto-change-text.h"
#include "report/compare/hecto-run-comparison.h"
#include "report/hecto-units.h"

#define USUAL_SUBJECTS 10
#define MIN_REPEATS 3

static const char *const side_keys[HECTO_N_SIDES] = { "before", "after" };

typedef struct
{
  HectoPair pair;
  const char *names[HECTO_N_SIDES]; /* of the two logs, as the user gave them */
  GPtrArray *topics;                /* for each topic, its HectoChanges */
  GPtrArray *warnings;
  HectoRepeatedRuns *repeats;             /* NULL with one run of each side */
  HectoFindings *findings[HECTO_N_SIDES]; /* NULL for CSV, which has no place for them */
} Comparison;

static void
comparison_clear (Comparison *self)
{
  g_clear_pointer (&self->topics, g_ptr_array_unref);
  g_clear_pointer (&self->repeats, hecto_repeated_runs_free);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    {
      g_clear_pointer (&self->findings[side], hecto_findings_free);
      g_clear_object (&self->pair.traces[side]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparison, comparison_clear)

static const GPtrArray *
get_changes (const Comparison *self, HectoTopic topic)
{
  return ((const HectoChanges *) self->topics->pdata[topic])->list;
}

static gboolean
measure (Comparison *self, gboolean needs_findings, GError **error)
{
  const HectoPair *pair = &self->pair;
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  self->warnings = hecto_runs_list_warnings (pair->traces[HECTO_BEFORE], pair->traces[HECTO_AFTER]);
  self->topics = g_ptr_array_new_with_free_func (hecto_changes_free);
  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    {
      HectoChanges *changes = hecto_compare (pair, topic, &progress, NULL, error);

      if (changes == NULL)
        return FALSE;
      g_ptr_array_add (self->topics, changes);
    }

  for (HectoSide side = 0; needs_findings && side < HECTO_N_SIDES; side++)
    {
      self->findings[side] =
          hecto_findings_new (pair->traces[side], pair->ranges[side], &progress, NULL, error);
      if (self->findings[side] == NULL)
        return FALSE;
    }

  return TRUE;
}

static void
add_run (HectoJsonWriter *json, const Comparison *self, HectoSide side)
{
  const HectoProcess *process = hecto_trace_get_process (self->pair.traces[side]);
  g_autoptr (GPtrArray) flags = hecto_process_list_rts_flags (process);
  g_autoptr (GPtrArray) own = hecto_findings_list_own (self->findings[side], self->findings[!side]);

  hecto_json_begin_object (json, side_keys[side]);
  hecto_json_add_text (json, "name", self->names[side]);
  if (process->arguments != NULL)
    {
      hecto_json_begin_array (json, "rts_flags");
      for (guint i = 0; i < flags->len; i++)
        hecto_json_add_text (json, NULL, flags->pdata[i]);
      hecto_json_end_array (json);
    }

  hecto_json_begin_array (json, "own_findings");
  for (guint i = 0; i < own->len; i++)
    hecto_json_add_text (json, NULL, ((const HectoFinding *) own->pdata[i])->id);
  hecto_json_end_array (json);
  hecto_json_end_object (json);
}

static void
add_change (HectoJsonWriter *json, const HectoChange *change, HectoTopic topic)
{
  double share = hecto_change_get_share (change);
  g_autofree char *key = hecto_change_dup_key (change);

  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, "key", key);
  hecto_json_add_text (json, "topic", hecto_topic_get_name (topic));
  if (change->subject != NULL)
    hecto_json_add_text (json, "subject", change->subject);

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    if (change->figures[side].is_known)
      hecto_json_add_number (json, side_keys[side], change->figures[side].value);

  if (hecto_change_is_known (change))
    hecto_json_add_signed (
        json, "change",
        (gint64) MIN (change->figures[HECTO_AFTER].value, (guint64) G_MAXINT64)
            - (gint64) MIN (change->figures[HECTO_BEFORE].value, (guint64) G_MAXINT64));
  if (hecto_change_is_known (change) && isfinite (share))
    hecto_json_add_real (json, "change_percent", 100 * share);
  hecto_json_end_object (json);
}

static gboolean
print_json (const Comparison *self, GError **error)
{
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_PRETTY);

  hecto_json_begin_object (json, NULL);
  add_run (json, self, HECTO_BEFORE);
  add_run (json, self, HECTO_AFTER);

  hecto_json_begin_array (json, "warnings");
  for (guint i = 0; i < self->warnings->len; i++)
    hecto_json_add_text (json, NULL, self->warnings->pdata[i]);
  hecto_json_end_array (json);

  hecto_json_begin_array (json, "figures");
  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    {
      const GPtrArray *changes = get_changes (self, topic);

      for (guint i = 0; i < changes->len; i++)
        add_change (json, changes->pdata[i], topic);
    }

  hecto_json_end_array (json);
  hecto_json_end_object (json);
  return hecto_json_writer_finish (json, error);
}

static gboolean
print_csv (const Comparison *self, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new (HECTO_CHANGES_CSV_HEADER);

  for (guint i = 0; i < self->warnings->len; i++)
    hecto_cli_report ("%s", (const char *) self->warnings->pdata[i]);
  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    hecto_changes_add_csv (get_changes (self, topic), csv);

  return hecto_csv_finish (csv, error);
}

static void
append_runs (GString *text, const Comparison *self)
{
  const char *const titles[HECTO_N_SIDES] = { _ ("Before"), _ ("After") };
  g_autoptr (HectoTable) table = hecto_table_new (NULL);
  g_autofree char *findings =
      hecto_findings_describe_changes (self->findings[HECTO_BEFORE], self->findings[HECTO_AFTER]);

  table->text_columns = G_MAXUINT32;
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    hecto_table_add (table, titles[side], g_filename_display_name (self->names[side]),
                     hecto_run_dup_flags (self->pair.traces[side]), NULL);
  hecto_table_append_text (table, text);

  for (guint i = 0; i < self->warnings->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) self->warnings->pdata[i]);
  g_string_append_printf (text, "\n%s\n",
                          findings != NULL ? findings : _ ("No finding has come or gone."));
}

static gboolean
print_text (const Comparison *self, guint max_subjects, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_runs (text, self);
  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    if (get_changes (self, topic)->len > 0)
      {
        g_autoptr (HectoTable) table =
            hecto_changes_to_table (get_changes (self, topic), topic, max_subjects);

        hecto_table_append_text (table, g_string_append_c (text, '\n'));
      }

  return hecto_cli_write (text, error);
}

static const HectoChange *
find_change (const Comparison *self, const char *key)
{
  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    {
      const GPtrArray *changes = get_changes (self, topic);

      for (guint i = 0; i < changes->len; i++)
        {
          g_autofree char *own_key = hecto_change_dup_key (changes->pdata[i]);

          if (g_str_equal (own_key, key))
            return changes->pdata[i];
        }
    }

  return NULL;
}

static void
report_condition (const char *text, const HectoChange *change)
{
  g_autofree char *before = hecto_change_format_figure (change, HECTO_BEFORE);
  g_autofree char *after = hecto_change_format_figure (change, HECTO_AFTER);

  /* Translators: a condition such as "elapsed_ns>+10%", then two figures */
  hecto_cli_report (_ ("%s: it went from %s to %s."), text, before, after);
}

/* A condition on a figure that does not exist is an error, because otherwise a mistyped key
 * would always pass. */
static gboolean
judge (const Comparison *self, const GPtrArray *conditions, char **texts, GError **error)
{
  guint n_met = 0;

  for (guint i = 0; i < conditions->len; i++)
    {
      const char *key = hecto_condition_get_key (conditions->pdata[i]);
      const HectoChange *change = find_change (self, key);

      if (change == NULL || !hecto_change_is_known (change))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("The figure “%s” is not in both logs. --csv lists those that are."), key);
          return FALSE;
        }

      if (!hecto_condition_holds (conditions->pdata[i], change))
        continue;

      if (self->repeats != NULL && hecto_change_get_difference (change) != 0
          && !hecto_repeated_runs_differ (self->repeats, change))
        hecto_cli_report (_ ("%s: the medians meet it, but the runs of the two sides overlap, so "
                             "it does not count."),
                          texts[i]);
      else
        {
          report_condition (texts[i], change);
          n_met++;
        }
    }

  if (n_met > 0)
    g_set_error (
        error, HECTO_CLI_VERDICT, HECTO_EXIT_REGRESSION,
        ngettext ("%u condition of --fail-if holds.", "%u conditions of --fail-if hold.", n_met),
        n_met);

  return n_met == 0;
}

static GPtrArray *
parse_conditions (char **texts, GError **error)
{
  g_autoptr (GPtrArray) conditions = g_ptr_array_new_with_free_func (hecto_condition_free);

  for (; texts != NULL && *texts != NULL; texts++)
    {
      HectoCondition *condition = hecto_condition_parse (*texts, error);

      if (condition == NULL)
        return NULL;
      g_ptr_array_add (conditions, condition);
    }

  return g_steal_pointer (&conditions);
}

typedef struct
{
  gboolean shows_all;
  gboolean as_json;
  gboolean as_csv;
} Form;

/* A closed pipe is ignored, so that the exit status still reports the conditions if nobody reads
 * the table. */
static gboolean
print (const Comparison *self, Form form, GError **error)
{
  GError *failure = NULL;

  (void) signal (SIGPIPE, SIG_IGN);
  if (form.as_json)
    print_json (self, &failure);
  else if (form.as_csv)
    print_csv (self, &failure);
  else
    print_text (self, form.shows_all ? 0 : USUAL_SUBJECTS, &failure);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    g_clear_error (&failure);
  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

/* @words are the runs before, and then as many after. */
static gboolean
add_repeats (Comparison *self, char **words, int n_words, GError **error)
{
  gsize n_each = (gsize) n_words / HECTO_N_SIDES;
  g_autofree char **before = g_memdup2 (words + 1, n_each * sizeof *words);
  g_autofree char **after = g_memdup2 (words + n_each + 1, n_each * sizeof *words);
  g_autofree char *count = hecto_format_count (n_each);

  if (n_each == 1)
    return TRUE;

  before[n_each - 1] = after[n_each - 1] = NULL;
  self->repeats =
      hecto_repeated_runs_new (&self->pair, self->topics, (char **const[]){ before, after }, error);
  g_ptr_array_add (
      self->warnings,
      g_strdup_printf (
          _ ("Each figure is the median of %s runs. The findings are those of the first."), count));
  return self->repeats != NULL;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_auto (GStrv) texts = NULL;
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;
  gboolean is_repeated = FALSE;
  Form form = { 0 };
  const GOptionEntry entries[] = {
    { "fail-if", 0, 0, G_OPTION_ARG_STRING_ARRAY, &texts,
      N_ ("Exit with 3 if this holds, such as gc.max_pause_ns>+5ms; may be repeated"),
      N_ ("CONDITION") },
    { "repeated", 0, 0, G_OPTION_ARG_NONE, &is_repeated,
      N_ ("Take several runs before, and then as many after, and compare their medians"), NULL },
    { "all", 0, 0, G_OPTION_ARG_NONE, &form.shows_all,
      N_ ("List every band, label and cost centre, not only those that changed most"), NULL },
    HECTO_CLI_START_ENTRY (&start),
    HECTO_CLI_STOP_ENTRY (&stop),
    { "json", 0, 0, G_OPTION_ARG_NONE, &form.as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &form.as_csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  int n_words = hecto_cli_parse_words (&hecto_command_compare, _ ("BEFORE AFTER"), entries, &range,
                                       argc, argv, error);
  g_autoptr (GPtrArray) conditions = n_words >= 0 ? parse_conditions (texts, error) : NULL;
  g_auto (Comparison) self = { .pair.ranges = { range, range } };

  if (conditions == NULL || !hecto_cli_check_formats (form.as_json, form.as_csv, error)
      || !hecto_cli_parse_prefixes (start, stop, &self.pair.prefixes, error))
    return FALSE;
  if (is_repeated && (n_words % 2 != 0 || n_words < 2 * MIN_REPEATS))
    return hecto_cli_fail_usage (
        error, _ ("--repeated takes at least three runs before, and then as many after."));
  if (!is_repeated && n_words != HECTO_N_SIDES)
    return hecto_cli_fail_usage (error, _ ("“compare” takes two files."));

  self.names[HECTO_BEFORE] = argv[1];
  self.names[HECTO_AFTER] = argv[1 + n_words / 2];
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    if ((self.pair.traces[side] = hecto_cli_load (self.names[side], error)) == NULL)
      return FALSE;

  /* JSON has sentences here, and must not depend on the locale. */
  if (form.as_json)
    (void) setlocale (LC_ALL, "C");

  return measure (&self, !form.as_csv, error) && add_repeats (&self, argv + 1, n_words, error)
         && print (&self, form, error) && judge (&self, conditions, texts, error);
}

const HectoCommand hecto_command_compare = {
  "compare",
  N_ ("Print what changed from one run to another"),
  run,
  .names_code = TRUE,
};
