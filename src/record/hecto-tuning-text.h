/* Puts a search for flags into words, a table and JSON. */

#pragma once

#include "base/hecto-json-writer.h"
#include "record/hecto-tuner.h"
#include "report/table/hecto-table.h"

/* Returns the indexes of the trials that have run, as guints: the default, and then the best first.
 */
GArray *hecto_tuning_rank (const HectoTuning *self);

const char *hecto_trial_get_title (const HectoTrial *trial);

/* Returns, for example, "1.20 s (1.18 s to 1.31 s)". */
char *hecto_trial_format (const HectoTrial *trial, HectoGoal goal);

/* Says why a trial was dropped, or returns NULL. */
const char *hecto_trial_get_fault (const HectoTrial *trial);

HectoTable *hecto_tuning_to_table (const HectoTuning *self);
void hecto_tuning_add_json (const HectoTuning *self, HectoJsonWriter *json);

/* Returns the sentences with which a search ends. */
char *hecto_tuning_dup_verdict (const HectoTuning *self);

/* Returns the line for a .cabal file, or NULL if no setting has won. */
char *hecto_tuning_dup_option (const HectoTuning *self);
