/* Advice on how to record the program of a log again. An older GHC lacks some of the runtime's
 * flags, and some flags together crash the program or damage its log, so the advice depends on the
 * run at hand. Each text is a sentence without its full stop. */

#pragma once

#include "model/hecto-trace.h"

const char *hecto_recipe_for_heap_profile (HectoTrace *trace);
const char *hecto_recipe_for_more_censuses (HectoTrace *trace);
const char *hecto_recipe_for_time_profile (HectoTrace *trace);

/* Returns NULL if the run already uses the non-moving collector, or if its GHC has none. */
const char *hecto_recipe_for_nonmoving_gc (HectoTrace *trace);

/* Whether that collector needs no change to the run besides its flag. */
gboolean hecto_can_use_nonmoving_gc (HectoTrace *trace);
