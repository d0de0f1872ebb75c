/* Searches for the runtime flags with which a program does best. docs/recording.md gives the
 * method. */

#pragma once

#include "analysis/compare/hecto-repeats.h"
#include "record/hecto-program.h"

/* A winner needs this many fresh runs, and the default as many. */
#define HECTO_MIN_FRESH_RUNS 3

/* Each goal is also a figure that is measured in every run. */
typedef enum
{
  HECTO_GOAL_TIME,
  HECTO_GOAL_PAUSES,
  HECTO_GOAL_MEMORY,
  HECTO_N_GOALS,
} HectoGoal;

typedef enum
{
  HECTO_TRIAL_MEASURED,
  HECTO_TRIAL_FAILED, /* A run did not exit with status 0. */
  HECTO_TRIAL_TIMED_OUT,
  HECTO_TRIAL_TOO_LARGE,
} HectoTrialState;

/* One setting of the flags, with all its runs. */
typedef struct
{
  const char *flags; /* interned, with spaces between them; empty for the default */
  HectoTrialState state;
  guint n_runs; /* that gave figures */
  HectoSpread figures[HECTO_N_GOALS];
} HectoTrial;

typedef struct
{
  HectoGoal goal;
  HectoTime budget;
  guint64 max_memory; /* in bytes; 0 for no bound */
  const char *folder; /* in which the last log of each trial is kept */
} HectoTuningQuery;

/* The state of a search. It is plain data apart from the array, so a copy is cheap. */
typedef struct
{
  HectoGoal goal;
  GArray *trials; /* of HectoTrial, the default first */
  double progress;
  gboolean was_interrupted;

  guint leader;          /* the index of the best trial so far */
  gboolean is_confirmed; /* The leader beat the default in fresh runs, with these medians. */
  guint64 before;
  guint64 after;
  guint n_fresh_runs;
} HectoTuning;

/* This is called on the searching thread after each run. */
typedef void (*HectoTuningFunc) (const HectoTuning *tuning, gpointer data);

/* Runs @program many times, with no input and no output. When @stop is cancelled, it returns what
 * it has. It fails if the program does not run to its end with its own flags. */
HectoTuning *hecto_tune (const HectoProgram *program, const HectoTuningQuery *query,
                         HectoTuningFunc func, gpointer data, GCancellable *stop, GError **error);
HectoTuning *hecto_tuning_copy (const HectoTuning *self);
void hecto_tuning_free (gpointer self);

static inline const HectoTrial *
hecto_tuning_get_trial (const HectoTuning *self, guint index)
{
  return &g_array_index (self->trials, HectoTrial, index);
}

/* Returns the path of the last log of the trial at @index. */
char *hecto_tuning_dup_log (const char *folder, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTuning, hecto_tuning_free)
