/* A page holds the frames of all threads for a period of time: those that begin in it, and those
 * that are still open when it begins. It never changes, so the results for a growing log share all
 * but their last pages. */

#pragma once

#include "analysis/intervals/hecto-interval-stacks.h"

typedef struct
{
  HectoTime time;    /* in the outermost frames that begin on the page */
  HectoRange extent; /* of its frames */
  HectoThreadId thread;
  guint32 n_rows;
  gsize first_frame;
} HectoIntervalPageThread;

typedef struct
{
  HectoRange period;
  HectoTime latest_end;
  const HectoIntervalFrame *frames; /* by thread, then by row, then by time */
  gsize n_frames;
  const HectoIntervalPageThread *threads; /* by id */
  gsize n_threads;
  GBytes *frame_storage;
  GBytes *thread_storage;
} HectoIntervalPage;

/* Returns the pages of @intervals in time order. It shares those of @earlier, which may be NULL,
 * that only events before @unchanged_before have a part in. If it is cancelled, some are missing.
 */
GPtrArray *hecto_interval_pages_new (const HectoIntervals *intervals, const GPtrArray *earlier,
                                     HectoTime unchanged_before, GCancellable *cancellable);
