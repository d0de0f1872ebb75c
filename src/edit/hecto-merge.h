#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Writes the events of all @traces, which must have headers, as one eventlog: side by side on
 * capabilities of their own, in the order given, and aligned by wall clock. @file is replaced at
 * once or not at all. Slow: call it on a worker. */
gboolean hecto_traces_merge (const GPtrArray *traces, gboolean with_environment, GFile *file,
                             HectoProgress *progress, GCancellable *cancellable, GError **error);

/* Returns FALSE if the plain file @file holds a log that no merge wrote, or cannot be read to tell.
 * This is slow if the file is compressed. */
gboolean hecto_merge_may_replace (GFile *file);

/* Returns whether the merge leaves out the heap profile of @trace. A log has one heap profile, so
 * those with another breakdown than the first are dropped. */
gboolean hecto_merge_drops_heap_profile (const GPtrArray *traces, HectoTrace *trace);
