/* The words of a search, which the command line and the window share. */

#include "config.h"

#include "record/hecto-tuning-text.h"

#include <glib/gi18n.h>

#include "base/hecto-compare.h"
#include "report/hecto-units.h"

static int
compare_trials (gconstpointer a, gconstpointer b, gpointer data)
{
  const HectoTuning *self = data;
  const HectoTrial *first = hecto_tuning_get_trial (self, *(const guint *) a);
  const HectoTrial *second = hecto_tuning_get_trial (self, *(const guint *) b);
  guint64 x = first->figures[self->goal].median;
  guint64 y = second->figures[self->goal].median;

  if (first->flags[0] == '\0' || second->flags[0] == '\0')
    return (first->flags[0] != '\0') - (second->flags[0] != '\0');

  return first->state != second->state ? (int) first->state - (int) second->state
                                       : HECTO_COMPARE (x, y);
}

GArray *
hecto_tuning_rank (const HectoTuning *self)
{
  GArray *indexes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->trials->len; i++)
    if (hecto_tuning_get_trial (self, i)->n_runs > 0
        || hecto_tuning_get_trial (self, i)->state != HECTO_TRIAL_MEASURED)
      g_array_append_val (indexes, i);

  g_array_sort_with_data (indexes, compare_trials, (gpointer) self);
  return indexes;
}

const char *
hecto_trial_get_title (const HectoTrial *trial)
{
  return trial->flags[0] != '\0' ? trial->flags : _ ("Its own flags");
}

static char *
format_figure (guint64 value, HectoGoal goal)
{
  return goal == HECTO_GOAL_MEMORY ? hecto_format_bytes (value) : hecto_format_duration (value);
}

char *
hecto_trial_format (const HectoTrial *trial, HectoGoal goal)
{
  g_autofree char *median = format_figure (trial->figures[goal].median, goal);
  g_autofree char *min = format_figure (trial->figures[goal].min, goal);
  g_autofree char *max = format_figure (trial->figures[goal].max, goal);

  if (trial->n_runs == 0)
    return g_strdup ("");

  /* Translators: a median, and then the least and the most */
  return g_str_equal (min, max) ? g_steal_pointer (&median)
                                : g_strdup_printf (_ ("%s (%s to %s)"), median, min, max);
}

const char *
hecto_trial_get_fault (const HectoTrial *trial)
{
  static const char *const faults[] = {
    [HECTO_TRIAL_FAILED] = N_ ("The program failed"),
    [HECTO_TRIAL_TIMED_OUT] = N_ ("It hung, or was far slower"),
    [HECTO_TRIAL_TOO_LARGE] = N_ ("It needs too much memory"),
  };

  return trial->state != HECTO_TRIAL_MEASURED ? _ (faults[trial->state]) : NULL;
}

HectoTable *
hecto_tuning_to_table (const HectoTuning *self)
{
  g_autoptr (GArray) indexes = hecto_tuning_rank (self);
  HectoTable *table = hecto_table_new (NULL);

  table->text_columns = G_MAXUINT32 & ~2U;
  hecto_table_add_heading (table, _ ("Flags"), _ ("Runs"), _ ("Elapsed"), _ ("Longest pause"),
                           _ ("Memory"), "", NULL);
  for (guint i = 0; i < indexes->len; i++)
    {
      const HectoTrial *trial = hecto_tuning_get_trial (self, g_array_index (indexes, guint, i));
      const char *fault = hecto_trial_get_fault (trial);

      hecto_table_add (table, hecto_trial_get_title (trial), hecto_format_count (trial->n_runs),
                       hecto_trial_format (trial, HECTO_GOAL_TIME),
                       hecto_trial_format (trial, HECTO_GOAL_PAUSES),
                       hecto_trial_format (trial, HECTO_GOAL_MEMORY),
                       g_strdup (fault != NULL ? fault : ""), NULL);
    }

  return table;
}

static void
add_trial (HectoJsonWriter *json, const char *key, const HectoTrial *trial)
{
  static const char *const keys[HECTO_N_GOALS][2] = { { "elapsed_ns", "elapsed_spread_ns" },
                                                      { "max_pause_ns", "max_pause_spread_ns" },
                                                      { "max_memory_bytes",
                                                        "max_memory_spread_bytes" } };
  static const char *const states[] = { "measured", "failed", "timed-out", "too-large" };
  g_auto (GStrv) flags = g_strsplit (trial->flags, " ", -1);

  hecto_json_begin_object (json, key);
  hecto_json_begin_array (json, "flags");
  for (char **flag = flags; *flag != NULL; flag++)
    hecto_json_add_text (json, NULL, *flag);
  hecto_json_end_array (json);

  hecto_json_add_text (json, "state", states[trial->state]);
  hecto_json_add_number (json, "runs", trial->n_runs);
  for (HectoGoal goal = 0; trial->n_runs > 0 && goal < HECTO_N_GOALS; goal++)
    {
      hecto_json_add_number (json, keys[goal][0], trial->figures[goal].median);
      hecto_json_add_number (json, keys[goal][1],
                             trial->figures[goal].max - trial->figures[goal].min);
    }
  hecto_json_end_object (json);
}

void
hecto_tuning_add_json (const HectoTuning *self, HectoJsonWriter *json)
{
  g_autoptr (GArray) indexes = hecto_tuning_rank (self);

  add_trial (json, "default", hecto_tuning_get_trial (self, 0));
  hecto_json_begin_array (json, "trials");
  for (guint i = 0; i < indexes->len; i++)
    if (g_array_index (indexes, guint, i) > 0)
      add_trial (json, NULL, hecto_tuning_get_trial (self, g_array_index (indexes, guint, i)));
  hecto_json_end_array (json);

  if (self->is_confirmed)
    add_trial (json, "best", hecto_tuning_get_trial (self, self->leader));
  hecto_json_add_boolean (json, "interrupted", self->was_interrupted);
}

char *
hecto_tuning_dup_verdict (const HectoTuning *self)
{
  static const char *const figures[HECTO_N_GOALS] = { N_ ("Elapsed"), N_ ("Longest pause"),
                                                      N_ ("Memory") };
  const char *flags = hecto_tuning_get_trial (self, self->leader)->flags;
  g_autofree char *before = format_figure (self->before, self->goal);
  g_autofree char *after = format_figure (self->after, self->goal);

  if (self->is_confirmed)
    /* Translators: flags, the name of a figure, its value before and after, and a count of at least
     * 3 */
    return g_strdup_printf (_ ("The best setting is +RTS %s. %s: %s before, %s with it, as medians "
                               "of %u fresh runs of each. No other setting was shown to beat it by "
                               "more than the noise."),
                            flags, _ (figures[self->goal]), before, after, self->n_fresh_runs);
  if (self->leader > 0 && self->n_fresh_runs < HECTO_MIN_FRESH_RUNS)
    return g_strdup_printf (
        _ ("+RTS %s was in the lead, but the search ended before fresh runs could confirm it."),
        flags);
  if (self->was_interrupted)
    return g_strdup (_ ("The search was stopped before any setting had beaten the noise."));

  return g_strdup (
      _ ("No setting that was tried beats the program’s own flags by more than the noise."));
}

char *
hecto_tuning_dup_option (const HectoTuning *self)
{
  return self->is_confirmed ? g_strdup_printf ("ghc-options: \"-with-rtsopts=%s\"",
                                               hecto_tuning_get_trial (self, self->leader)->flags)
                            : NULL;
}
