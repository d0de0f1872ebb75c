/* The `compare` command prints what changed between two runs, and can fail on a regression. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <signal.h>

#include "cli/compare/hecto-condition.h"
#include "cli/hecto-cli.h"
#include "report/compare/hecto-change-text.h"

#define USUAL_SUBJECTS 10

/* A comparison is a GPtrArray with the changes of each topic. */

static GPtrArray *
compare_all (const HectoPair *pair, GError **error)
{
  g_autoptr (GPtrArray) topics =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    {
      GPtrArray *changes = hecto_compare (pair, topic, &progress, NULL, error);

      if (changes == NULL)
        return NULL;
      g_ptr_array_add (topics, changes);
    }

  return g_steal_pointer (&topics);
}

static void
add_change (HectoJsonWriter *json, const HectoChange *change, HectoTopic topic)
{
  static const char *const sides[HECTO_N_SIDES] = { "before", "after" };
  double share = hecto_change_get_share (change);

  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, "key", change->key);
  hecto_json_add_text (json, "topic", hecto_topic_get_name (topic));
  if (change->subject != NULL)
    hecto_json_add_text (json, "subject", change->subject);

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    if (change->figures[side].is_known)
      hecto_json_add_number (json, sides[side], change->figures[side].value);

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
print_json (const GPtrArray *topics, GError **error)
{
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_PRETTY);

  hecto_json_begin_object (json, NULL);
  hecto_json_begin_array (json, "figures");
  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    {
      const GPtrArray *changes = topics->pdata[topic];

      for (guint i = 0; i < changes->len; i++)
        add_change (json, changes->pdata[i], topic);
    }

  hecto_json_end_array (json);
  hecto_json_end_object (json);
  return hecto_json_writer_finish (json, error);
}

static gboolean
print_csv (const GPtrArray *topics, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new (HECTO_CHANGES_CSV_HEADER);

  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    hecto_changes_add_csv (topics->pdata[topic], csv);

  return hecto_csv_finish (csv, error);
}

static gboolean
print_text (const GPtrArray *topics, guint max_subjects, GError **error)
{
  g_autoptr (GPtrArray) tables = hecto_tables_new ();
  g_autoptr (GString) text = NULL;

  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    if (((const GPtrArray *) topics->pdata[topic])->len > 0)
      g_ptr_array_add (tables, hecto_changes_to_table (topics->pdata[topic], topic, max_subjects));

  text = hecto_tables_to_text (tables);
  return hecto_cli_write (text, error);
}

static const HectoChange *
find_change (const GPtrArray *topics, const char *key)
{
  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS; topic++)
    {
      const GPtrArray *changes = topics->pdata[topic];

      for (guint i = 0; i < changes->len; i++)
        if (g_str_equal (((const HectoChange *) changes->pdata[i])->key, key))
          return changes->pdata[i];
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
judge (const GPtrArray *topics, const GPtrArray *conditions, char **texts, GError **error)
{
  guint n_met = 0;

  for (guint i = 0; i < conditions->len; i++)
    {
      const char *key = hecto_condition_get_key (conditions->pdata[i]);
      const HectoChange *change = find_change (topics, key);

      if (change == NULL || !hecto_change_is_known (change))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("The figure “%s” is not in both logs. --csv lists those that are."), key);
          return FALSE;
        }

      if (hecto_condition_holds (conditions->pdata[i], change))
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
print (const GPtrArray *topics, Form form, GError **error)
{
  GError *failure = NULL;

  (void) signal (SIGPIPE, SIG_IGN);
  if (form.as_json)
    print_json (topics, &failure);
  else if (form.as_csv)
    print_csv (topics, &failure);
  else
    print_text (topics, form.shows_all ? 0 : USUAL_SUBJECTS, &failure);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    g_clear_error (&failure);
  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_auto (GStrv) texts = NULL;
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;
  Form form = { 0 };
  const GOptionEntry entries[] = {
    { "fail-if", 0, 0, G_OPTION_ARG_STRING_ARRAY, &texts,
      N_ ("Exit with 3 if this holds, such as gc.max_pause_ns>+5ms; may be repeated"),
      N_ ("CONDITION") },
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
  HectoPair pair = { .ranges = { range, range } };

  if (conditions == NULL || !hecto_cli_check_formats (form.as_json, form.as_csv, error)
      || !hecto_cli_parse_prefixes (start, stop, &pair.prefixes, error))
    return FALSE;
  if (n_words != HECTO_N_SIDES)
    return hecto_cli_fail_usage (error, _ ("“compare” takes two files."));

  g_autoptr (HectoTrace) before = pair.traces[HECTO_BEFORE] = hecto_cli_load (argv[1], error);
  g_autoptr (HectoTrace) after = pair.traces[HECTO_AFTER] =
      before != NULL ? hecto_cli_load (argv[2], error) : NULL;
  g_autoptr (GPtrArray) topics = after != NULL ? compare_all (&pair, error) : NULL;

  return topics != NULL && print (topics, form, error) && judge (topics, conditions, texts, error);
}

const HectoCommand hecto_command_compare = {
  "compare",
  N_ ("Print what changed from one run to another"),
  run,
};
