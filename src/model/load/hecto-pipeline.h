#pragma once

#include "eventlog/input/hecto-source.h"
#include "model/hecto-trace.h"

/* Splits an eventlog into pieces, summarizes them on all cores, and adds the summaries to a trace
 * builder in file order. It can go on from where it stopped, so a growing log costs only what is
 * new. */
typedef struct _HectoPipeline HectoPipeline;

HectoPipeline *hecto_pipeline_new (HectoSource *source);
void hecto_pipeline_free (HectoPipeline *self);

/* See hecto_loader_leave_out_lanes(). Call this before the first feed. */
void hecto_pipeline_leave_out_lanes (HectoPipeline *self);

/* Takes in the log's first @size bytes: all of them if that is @final, and otherwise the whole
 * blocks. After a failure the pipeline can only be freed. */
gboolean hecto_pipeline_feed (HectoPipeline *self, guint64 size, gboolean final,
                              HectoProgress *progress, GCancellable *cancellable, GError **error);

/* Returns a trace of what has been fed so far, or NULL if the header is not yet complete. */
HectoTrace *hecto_pipeline_snapshot (HectoPipeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoPipeline, hecto_pipeline_free)
