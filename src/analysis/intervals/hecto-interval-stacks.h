/* The instances of all labels by thread, in the rows of a flame chart. An instance lies in the row
 * below those that were open when it began, so no two in one row overlap. */

#pragma once

#include "analysis/intervals/hecto-intervals.h"

/* Instances that lie deeper are left out. */
#define HECTO_MAX_INTERVAL_ROWS 32

typedef struct _HectoIntervalStacks HectoIntervalStacks;

/* Slow the first time for each pair of prefixes: call it on a worker. */
const HectoIntervalStacks *hecto_interval_stacks_get (HectoTrace *trace, HectoPrefixes prefixes,
                                                      HectoProgress *progress,
                                                      GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoIntervalStacks *hecto_interval_stacks_peek (HectoTrace *trace, HectoPrefixes prefixes);

typedef struct
{
  HectoRange range;
  HectoLabelId label;
  guint32 index; /* among the instances of its label */
  HectoThreadId thread;
  guint32 row;
} HectoIntervalFrame;

typedef struct
{
  HectoThreadId thread; /* HECTO_NO_THREAD in a log without scheduler events */
  guint n_rows;
  HectoTime time;    /* in its outermost instances */
  HectoRange extent; /* from the start of the first to the end of the last */
} HectoThreadIntervals;

/* Stores at most @max_threads of the threads whose extents overlap @range, those with the most time
 * in instances first, and returns how many. */
gsize hecto_interval_stacks_rank_threads (const HectoIntervalStacks *self, HectoRange range,
                                          const HectoThreadIntervals **threads, gsize max_threads);

/* Returns NULL if @thread has no instance. */
const HectoThreadIntervals *hecto_interval_stacks_find_thread (const HectoIntervalStacks *self,
                                                               HectoThreadId thread);

/* Finds the frames of one row that overlap a range. The members are private. */
typedef struct
{
  const HectoIntervalStacks *stacks;
  HectoThreadId thread;
  guint row;
  HectoTime until;
  guint next_page;
  const HectoIntervalFrame *at; /* and those up to the end are what is left of the current page */
  const HectoIntervalFrame *end;
} HectoIntervalFrameIter;

/* Returns the first such frame, or NULL. */
const HectoIntervalFrame *hecto_interval_frame_iter_begin (HectoIntervalFrameIter *iter,
                                                           const HectoIntervalStacks *stacks,
                                                           HectoThreadId thread, guint row,
                                                           HectoRange range);

/* Returns the first that ends after @time, or NULL. The times must ascend from call to call. */
const HectoIntervalFrame *hecto_interval_frame_iter_seek (HectoIntervalFrameIter *iter,
                                                          HectoTime time);
