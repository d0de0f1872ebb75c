#pragma once

#include "model/events/hecto-event-index.h"

/* Is given the events of one chunk that passed the filter. It is called from several threads at
 * once, in no particular order, and not for chunks that cannot match. */
typedef void (*HectoChunkFunc) (guint chunk_run, gsize chunk, const HectoChunkBuffer *buffer,
                                gpointer user_data);

/* Reads the log on all cores: all of it, or what the @earlier snapshot lacked if that is not NULL.
 */
gboolean hecto_scan_chunks (const HectoEventIndex *index, const HectoEventIndex *earlier,
                            const HectoEventFilter *filter, HectoChunkFunc func, gpointer user_data,
                            HectoProgress *progress, GCancellable *cancellable, GError **error);
