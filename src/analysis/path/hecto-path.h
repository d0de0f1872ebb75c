/* The critical path: the chain of runs and waits that the end of a range had to wait for.
 * docs/threads.md says how it is walked. */

#pragma once

#include "analysis/threads/hecto-causes.h"

typedef struct
{
  HectoTime from; /* A step lasts until the next begins. */
  HectoThreadId thread;
  HectoCause cause;
} HectoPathStep;

/* It never changes, so any thread may read it. */
#define HECTO_TYPE_PATH (hecto_path_get_type ())
G_DECLARE_FINAL_TYPE (HectoPath, hecto_path, HECTO, PATH, GObject)

struct _HectoPath
{
  GObject parent_instance;

  HectoTrace *trace;
  HectoRange range;  /* The steps cover it. It lies within the log, and may be empty. */
  HectoSeries steps; /* of HectoPathStep, in time order */
};

/* Walks back from the end of @range on @thread. With HECTO_NO_THREAD that is the last of the
 * program's threads to have run. This is slow: call it on a worker. */
HectoPath *hecto_path_new (HectoTrace *trace, HectoRange range, HectoThreadId thread,
                           HectoProgress *progress, GCancellable *cancellable, GError **error);

static inline const HectoPathStep *
hecto_path_get_step (const HectoPath *self, gsize index)
{
  return &hecto_series_index (&self->steps, HectoPathStep, index);
}

static inline HectoRange
hecto_path_get_step_range (const HectoPath *self, gsize index)
{
  return (HectoRange){ hecto_path_get_step (self, index)->from,
                       index + 1 < self->steps.length ? hecto_path_get_step (self, index + 1)->from
                                                      : self->range.to };
}

/* Returns the index of the step at @time, which must lie in the path's range. */
static inline gsize
hecto_path_find_step (const HectoPath *self, HectoTime time)
{
  return hecto_series_rank (&self->steps, time + 1) - 1;
}

/* The steps of one thread with one cause. */
typedef struct
{
  HectoThreadId thread;
  HectoCause cause;
  HectoTime time;
  guint64 n_steps;
  HectoRange longest;
} HectoPathTotal;

/* Returns the HectoPathTotals, in the order in which they first occur. */
GArray *hecto_path_sum (const HectoPath *self);
