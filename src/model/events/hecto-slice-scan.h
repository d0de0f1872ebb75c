#pragma once

#include "base/hecto-progress.h"
#include "model/events/hecto-event-filter.h"
#include "model/hecto-trace.h"

/* A slice scan reads events in time order on all cores. The log is cut into slices of time. Each
 * worker reads one slice at a time into a state of its own, and the states are committed one by
 * one, in the order of the slices. */
typedef struct
{
  gpointer (*new_worker) (gpointer user_data);
  void (*read) (gpointer worker, const HectoEvent *events, guint n_events);
  void (*commit) (gpointer worker, gpointer user_data);
  GDestroyNotify free_worker;

  /* Follows each commit, on many threads at once. It may be NULL. */
  void (*after_commit) (gpointer user_data);
} HectoSliceScanClass;

gboolean hecto_scan_slices (HectoTrace *trace, const HectoEventFilter *filter, HectoRange range,
                            const HectoSliceScanClass *class, gpointer user_data,
                            HectoProgress *progress, GCancellable *cancellable, GError **error);
