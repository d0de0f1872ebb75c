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

/* What one computation wants of a scan. */
typedef struct
{
  const HectoSliceScanClass *class;
  gpointer user_data;
  HectoEventFilter filter;
  HectoRange range;
} HectoSlicePass;

/* Reads the log once for all @passes. Each commits on its own, so they keep as many cores busy as
 * there are passes even where only commits are left. Passes that share a scan must filter by tags
 * alone, and their read() must skip the events that the others asked for. */
gboolean hecto_scan_slices (HectoTrace *trace, const HectoSlicePass *passes, guint n_passes,
                            HectoProgress *progress, GCancellable *cancellable, GError **error);
