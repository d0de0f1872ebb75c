#pragma once

#include "eventlog/input/hecto-source.h"
#include "model/hecto-trace.h"

/* Frames a log, digests its pieces on all cores and stitches them in file order. It can go on
 * from where it stopped, so a growing log costs only what is new. */
typedef struct _HectoPipeline HectoPipeline;

HectoPipeline *hecto_pipeline_new (HectoSource *source);
void hecto_pipeline_free (HectoPipeline *self);

/* Takes in the log's first @size bytes: all of them if that is @final, and otherwise the whole
 * blocks. After a failure the pipeline can only be freed. */
gboolean hecto_pipeline_feed (HectoPipeline *self, guint64 size, gboolean final,
                              HectoProgress *progress, GCancellable *cancellable, GError **error);

/* A trace of what has been taken in, or NULL if not even the header has. */
HectoTrace *hecto_pipeline_snapshot (HectoPipeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoPipeline, hecto_pipeline_free)
