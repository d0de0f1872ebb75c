#pragma once

#include "base/hecto-progress.h"
#include "model/events/hecto-event-filter.h"
#include "model/hecto-trace.h"

/* A pass in time order that uses all cores. The log is cut into slices of time. Each worker reads
 * one slice at a time into a state of its own, and they take turns, in order, to commit that. */
typedef struct
{
  gpointer (*new_worker) (gpointer user_data);
  void (*read) (gpointer worker, const HectoEvent *event);
  void (*commit) (gpointer worker, gpointer user_data);
  GDestroyNotify free_worker;
} HectoSliceScanClass;

gboolean hecto_scan_slices (HectoTrace *trace, const HectoEventFilter *filter, HectoRange range,
                            const HectoSliceScanClass *class, gpointer user_data,
                            HectoProgress *progress, GCancellable *cancellable, GError **error);
