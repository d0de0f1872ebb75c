/* Replays a task graph on a given number of cores. */

#pragma once

#include "analysis/scaling/hecto-task-graph.h"

#define HECTO_UNLIMITED_CORES G_MAXUINT

typedef struct
{
  HectoTime elapsed;
  guint64 most_busy; /* the most cores that worked at once */
} HectoReplay;

/* Replays @phase of @graph, or with NULL all of it. A cancelled replay gives a wrong time. */
HectoReplay hecto_task_graph_replay (const HectoTaskGraph *graph, const HectoGraphPhase *phase,
                                     guint cores, GCancellable *cancellable);
