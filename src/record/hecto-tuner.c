/* The search changes one flag at a time. In each race the leader and its variants take turns, and
 * clear losers drop out. At the end the leader must beat the default in fresh runs. */

#include "config.h"

#include "record/hecto-tuner.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "analysis/summary/hecto-summary.h"
#include "model/load/hecto-loader.h"
#include "record/hecto-tuning-space.h"

#define RACE_ROUNDS 3
#define MAX_SWEEPS 2
#define FRESH_ROUNDS 5

/* A variant drops out of a race when its best run is this many times the best of all. */
#define LOSING_RATIO 1.15

/* A run that takes this many times as long as the default, and a second more, is killed. */
#define PATIENCE 3

/* The search gets at least this share of the budget, however long confirming would take. */
#define MIN_SEARCH_SHARE 0.4

/* A gain must be above both of these. A program's exit waits for a tick of 10 ms. */
static const double min_gain_shares[HECTO_N_GOALS] = { 0.03, 0.1, 0.05 };
static const guint64 min_gains[HECTO_N_GOALS] = { 15 * HECTO_MILLISECOND, HECTO_MILLISECOND / 2,
                                                  2 << 20 };

typedef struct
{
  guint index; /* of its trial */
  const char *choices[HECTO_MAX_DIMENSIONS];
  GArray *values[HECTO_N_GOALS]; /* of all its runs */
  GArray *recent;                /* the values of the goal in the current race */
} Setting;

typedef struct
{
  const HectoProgram *program;
  const HectoTuningQuery *query;
  HectoTuningFunc func;
  gpointer data;
  GCancellable *stop;

  HectoTuning *tuning;
  GPtrArray *settings;
  gint64 start;
  HectoTime timeout;
} Search;

static GArray *
new_values (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint64));
}

static void
free_setting (gpointer data)
{
  Setting *setting = data;

  for (HectoGoal goal = 0; goal < HECTO_N_GOALS; goal++)
    g_array_unref (setting->values[goal]);
  g_array_unref (setting->recent);
  g_free (setting);
}

static HectoTrial *
get_trial (const Search *self, const Setting *setting)
{
  return &g_array_index (self->tuning->trials, HectoTrial, setting->index);
}

static Setting *
ensure_setting (Search *self, const char *const choices[HECTO_MAX_DIMENSIONS])
{
  g_autoptr (GString) flags = g_string_new (NULL);
  Setting *setting;

  for (guint i = 0; i < HECTO_MAX_DIMENSIONS; i++)
    if (choices[i] != NULL)
      g_string_append_printf (flags, "%s%s", flags->len > 0 ? " " : "", choices[i]);
  for (guint i = 0; i < self->settings->len; i++)
    if (g_str_equal (hecto_tuning_get_trial (self->tuning, i)->flags, flags->str))
      return self->settings->pdata[i];

  setting = g_new (Setting, 1);
  *setting = (Setting){ self->settings->len,
                        .values = { new_values (), new_values (), new_values () }, new_values () };
  memcpy (setting->choices, choices, sizeof setting->choices);
  g_ptr_array_add (self->settings, setting);
  g_array_append_vals (self->tuning->trials, &(HectoTrial){ g_intern_string (flags->str) }, 1);
  return setting;
}

/* Running */

static HectoTime
get_time_left (const Search *self)
{
  HectoTime used = (HectoTime) (g_get_monotonic_time () - self->start) * HECTO_MICROSECOND;

  return self->query->budget - MIN (used, self->query->budget);
}

char *
hecto_tuning_dup_log (const char *folder, guint index)
{
  return g_strdup_printf ("%s/trial-%u.eventlog", folder, index);
}

/* Returns the run's log, or NULL if it wrote none. */
static HectoTrace *
run_once (const Search *self, const Setting *setting, const char *classes, HectoOutcome *outcome,
          GError **error)
{
  g_autofree char *log = hecto_tuning_dup_log (self->query->folder, setting->index);
  g_autofree char *log_flag = g_strconcat ("-ol", log, NULL);
  g_auto (GStrv) own_flags = g_strsplit (get_trial (self, setting)->flags, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (HectoInput) input = hecto_input_new_for_argument (log);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);
  HectoTime time_left = get_time_left (self);
  HectoLaunch launch = { HECTO_OUTPUT_NOWHERE, FALSE, MAX (MIN (self->timeout, time_left), 1),
                         self->stop };

  g_strv_builder_addv (builder, (const char **) own_flags);
  g_strv_builder_add_many (builder, classes, log_flag, NULL);

  g_auto (GStrv) flags = g_strv_builder_end (builder);

  g_unlink (log);
  return hecto_program_run (self->program, NULL, (const char *const *) flags, launch, outcome,
                            error)
             ? hecto_loader_load (loader, NULL, NULL)
             : NULL;
}

static void
add_figures (Search *self, Setting *setting, HectoTrace *trace, HectoTime elapsed)
{
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, HECTO_RANGE_ALL);
  guint64 figures[HECTO_N_GOALS] = { elapsed, summary->all_generations.max_pause,
                                     summary->max_memory_bytes.value };
  HectoTrial *trial = get_trial (self, setting);

  trial->n_runs++;
  g_array_append_val (setting->recent, figures[self->query->goal]);
  for (HectoGoal goal = 0; goal < HECTO_N_GOALS; goal++)
    trial->figures[goal] =
        hecto_repeats_get_spread (g_array_append_val (setting->values[goal], figures[goal]));

  if (self->query->max_memory > 0 && figures[HECTO_GOAL_MEMORY] > self->query->max_memory)
    trial->state = HECTO_TRIAL_TOO_LARGE;
}

/* Returns FALSE if the search must end. Only collections are logged, which costs next to nothing.
 */
static gboolean
measure (Search *self, Setting *setting)
{
  HectoOutcome outcome = { 0 };

  if (g_cancellable_is_cancelled (self->stop) || get_time_left (self) == 0)
    return FALSE;

  g_autoptr (HectoTrace) trace = run_once (self, setting, "-l-ag", &outcome, NULL);

  if (g_cancellable_is_cancelled (self->stop)
      || (outcome.has_timed_out && get_time_left (self) == 0))
    return FALSE;

  if (outcome.has_timed_out)
    get_trial (self, setting)->state = HECTO_TRIAL_TIMED_OUT;
  else if (trace == NULL || outcome.wait_status != 0)
    get_trial (self, setting)->state = HECTO_TRIAL_FAILED;
  else
    add_figures (self, setting, trace, outcome.elapsed);

  self->tuning->progress = 1 - (double) get_time_left (self) / (double) self->query->budget;
  self->func (self->tuning, self->data);
  return TRUE;
}

/* Judging */

static gboolean
is_usable (const Search *self, const Setting *setting)
{
  return get_trial (self, setting)->state == HECTO_TRIAL_MEASURED;
}

/* Whether @setting did better than @other in the current race, by more than noise. */
static gboolean
beats (const Search *self, const Setting *setting, const Setting *other)
{
  HectoGoal goal = self->query->goal;

  if (!is_usable (self, setting) || setting->recent->len == 0 || other->recent->len == 0)
    return FALSE;
  if (get_trial (self, other)->state == HECTO_TRIAL_TOO_LARGE)
    return TRUE;

  guint64 ours = hecto_repeats_get_spread (setting->recent).median;
  guint64 theirs = hecto_repeats_get_spread (other->recent).median;

  return ours + min_gains[goal] < theirs
         && (double) ours < (double) theirs * (1 - min_gain_shares[goal])
         && hecto_repeats_are_below (setting->recent, other->recent);
}

static Setting *
get_leader (const Search *self)
{
  return self->settings->pdata[self->tuning->leader];
}

static gboolean
has_time_to_search (const Search *self)
{
  HectoTime pair = hecto_tuning_get_trial (self->tuning, 0)->figures[HECTO_GOAL_TIME].max
                   + get_trial (self, get_leader (self))->figures[HECTO_GOAL_TIME].max;

  return (double) get_time_left (self)
         > MIN ((double) pair * (FRESH_ROUNDS + 1),
                (double) self->query->budget * (1 - MIN_SEARCH_SHARE));
}

/* The leader is first in @runners, and stays there. A variant also drops out once it has had two
 * runs that are no better than the leader's. */
static void
drop_losers (const Search *self, GPtrArray *runners)
{
  const Setting *leader = runners->pdata[0];
  guint64 best = G_MAXUINT64;

  for (guint i = 0; i < runners->len; i++)
    if (is_usable (self, runners->pdata[i]))
      best = MIN (best, hecto_repeats_get_spread (((Setting *) runners->pdata[i])->recent).min);

  for (guint i = runners->len - 1; i > 0; i--)
    {
      const Setting *setting = runners->pdata[i];

      if (!is_usable (self, setting)
          || (double) hecto_repeats_get_spread (setting->recent).min > (double) best * LOSING_RATIO
          || (setting->recent->len > 1 && !beats (self, setting, leader)))
        g_ptr_array_remove_index (runners, i);
    }
}

/* Returns FALSE if the search must end. */
static gboolean
race (Search *self, guint index, const HectoDimension *dimension)
{
  g_autoptr (GPtrArray) runners = g_ptr_array_new ();
  Setting *best = get_leader (self);
  gboolean goes_on = TRUE;

  g_ptr_array_add (runners, best);
  for (guint i = 0; i < dimension->n_choices; i++)
    {
      Setting variant = *best;

      variant.choices[index] = dimension->choices[i];

      Setting *setting = ensure_setting (self, variant.choices);

      if (setting->values[0]->len == 0 && is_usable (self, setting))
        g_ptr_array_add (runners, setting);
    }

  g_array_set_size (best->recent, 0);
  for (guint round = 0; goes_on && round < RACE_ROUNDS && runners->len > 1; round++)
    {
      for (guint i = 0; goes_on && i < runners->len; i++)
        goes_on = has_time_to_search (self) && measure (self, runners->pdata[i]);
      if (goes_on)
        drop_losers (self, runners);
    }

  for (guint i = 1; i < runners->len; i++)
    if (beats (self, runners->pdata[i], runners->pdata[0])
        && (best == runners->pdata[0]
            || hecto_repeats_get_spread (((Setting *) runners->pdata[i])->recent).median
                   < hecto_repeats_get_spread (best->recent).median))
      best = runners->pdata[i];

  self->tuning->leader = best->index;
  return goes_on;
}

/* The runs that chose the leader flatter it, so only new ones count. */
static void
confirm (Search *self)
{
  Setting *pair[] = { self->settings->pdata[0], get_leader (self) };
  HectoTuning *tuning = self->tuning;

  g_array_set_size (pair[0]->recent, 0);
  g_array_set_size (pair[1]->recent, 0);
  for (guint round = 0; round < FRESH_ROUNDS; round++)
    if (!measure (self, pair[round % 2]) || !measure (self, pair[1 - round % 2]))
      break;

  tuning->n_fresh_runs = MIN (pair[0]->recent->len, pair[1]->recent->len);
  tuning->is_confirmed =
      tuning->n_fresh_runs >= HECTO_MIN_FRESH_RUNS && beats (self, pair[1], pair[0]);
  if (tuning->is_confirmed)
    {
      tuning->before = hecto_repeats_get_spread (pair[0]->recent).median;
      tuning->after = hecto_repeats_get_spread (pair[1]->recent).median;
    }
}

/* The whole search */

/* The first run has a full log for its findings, and warms the caches. Its figures do not count. */
static gboolean
explore (Search *self, HectoTuningSpace *space, GError **error)
{
  g_autoptr (GError) fault = NULL;
  HectoOutcome outcome = { 0 };
  g_autoptr (HectoTrace) trace = run_once (self, self->settings->pdata[0], "-l", &outcome, &fault);
  g_autofree char *end = hecto_outcome_describe (outcome);

  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  else if (g_cancellable_set_error_if_cancelled (self->stop, error))
    return FALSE;
  else if (outcome.has_timed_out)
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
        _ ("One run takes longer than the whole budget. Give more time, or a smaller input."));
  else if (trace == NULL)
    hecto_program_fail_for (self->program,
                            _ ("It wrote no log, so it probably takes no flags for its runtime."),
                            "-rtsopts", error);
  else if (outcome.wait_status != 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The program fails with its own flags, and with no input. %s"), end);
  else
    {
      g_autoptr (HectoFindings) findings =
          hecto_findings_new (trace, HECTO_RANGE_ALL, NULL, NULL, error);

      if (findings != NULL)
        *space = hecto_tuning_space_make (self->program, self->query, findings);
      self->timeout = PATIENCE * outcome.elapsed + HECTO_SECOND;
      return findings != NULL;
    }

  return FALSE;
}

/* The best value of one flag depends on the others, so a sweep that gained is followed by another.
 */
static void
search (Search *self, const HectoTuningSpace *space)
{
  guint earlier_leader = G_MAXUINT;

  if (!measure (self, self->settings->pdata[0]))
    return;

  for (guint sweep = 0; sweep < MAX_SWEEPS && earlier_leader != self->tuning->leader; sweep++)
    {
      earlier_leader = self->tuning->leader;
      for (guint i = 0; i < space->n_dimensions; i++)
        if (!race (self, i, &space->dimensions[i]))
          return;
    }
}

HectoTuning *
hecto_tune (const HectoProgram *program, const HectoTuningQuery *query, HectoTuningFunc func,
            gpointer data, GCancellable *stop, GError **error)
{
  g_autoptr (HectoTuning) tuning = g_new0 (HectoTuning, 1);
  g_autoptr (GPtrArray) settings = g_ptr_array_new_with_free_func (free_setting);
  Search self = { program,      query, func, data, stop, tuning, settings, g_get_monotonic_time (),
                  query->budget };
  HectoTuningSpace space = { 0 };

  *tuning = (HectoTuning){ query->goal, g_array_new (FALSE, FALSE, sizeof (HectoTrial)) };
  if (hecto_process_find_rts_flag (&program->process, "-h") != NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _ ("A heap profile distorts times and pauses. Leave out its flag."));
      return NULL;
    }

  ensure_setting (&self, (const char *[HECTO_MAX_DIMENSIONS]){ NULL });
  if (!explore (&self, &space, error))
    return NULL;

  search (&self, &space);
  if (tuning->leader > 0)
    confirm (&self);

  tuning->was_interrupted = g_cancellable_is_cancelled (stop);
  tuning->progress = 1;
  return g_steal_pointer (&tuning);
}

HectoTuning *
hecto_tuning_copy (const HectoTuning *self)
{
  HectoTuning *copy = g_memdup2 (self, sizeof *self);

  copy->trials = g_array_copy (self->trials);
  return copy;
}

void
hecto_tuning_free (gpointer self)
{
  g_array_unref (((HectoTuning *) self)->trials);
  g_free (self);
}
