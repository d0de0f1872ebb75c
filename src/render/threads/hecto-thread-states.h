#pragma once

#include "analysis/threads/hecto-family-sums.h"
#include "analysis/threads/hecto-waits.h"
#include "render/timeline/hecto-track.h"
#include "report/threads/hecto-thread-names.h"
#include "report/threads/hecto-thread-state-names.h"

/* The states of threads, as the lane of one thread and the row of a family both show them. */

/* Sums up @family, or if that is NULL, @thread. */
typedef struct
{
  const HectoThreadIndex *thread_index;
  const HectoFamily *family;
  HectoThreadId thread;
  const HectoFamilySums *family_sums; /* only for a family */
} HectoThreadSet;

/* Each pixel's exact shares, as one block for g_free(). It suits a track's query. */
typedef struct _HectoStateShares HectoStateShares;

HectoStateShares *hecto_thread_states_query (HectoThreadSet set, const HectoDrawContext *context);

/* Draws @shares stacked, on a scale where the most threads that are alive at once in view fill
 * the height. */
void hecto_thread_states_draw (const HectoStateShares *shares, const HectoDrawContext *context,
                               HectoBox bar);

/* Adds a line for each state that took any of @range. */
void hecto_thread_states_explain (HectoTip *tip, HectoThreadSet set, HectoRange range);

void hecto_thread_states_fill_legend (const HectoDrawContext *context, GArray *legend);

HectoColor hecto_cause_get_color (HectoCause cause, const HectoPalette *palette);
