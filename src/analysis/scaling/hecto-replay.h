/* Replays a task graph on a given number of cores. */

#pragma once

#include "analysis/scaling/hecto-task-graph.h"

typedef struct
{
  HectoTime elapsed;
  gboolean ran_short; /* of cores, at some time; if not, more cores change nothing */
} HectoReplay;

/* What all replays of one part of a graph start from. */
typedef struct _HectoReplayPlan HectoReplayPlan;

/* Plans for @phase of @graph, or with NULL for all of it. */
HectoReplayPlan *hecto_replay_plan_new (const HectoTaskGraph *graph, const HectoGraphPhase *phase);
void hecto_replay_plan_free (HectoReplayPlan *self);

typedef gboolean (*HectoReplayIsWantedFunc) (gconstpointer user_data);

/* Asks @is_wanted from time to time, and if that says no, stops with a wrong result. */
HectoReplay hecto_replay_plan_run (const HectoReplayPlan *plan, guint cores,
                                   HectoReplayIsWantedFunc is_wanted, gconstpointer user_data);
