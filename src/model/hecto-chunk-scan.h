#pragma once

#include "model/hecto-event-index.h"

/* Is given the events of one chunk that passed the filter. It is called from several threads at
 * once, in no particular order, and not for chunks that cannot match. */
typedef void (*HectoChunkFunc) (guint strand, gsize chunk, const HectoChunkBuffer *buffer,
                                gpointer user_data);

/* Reads the whole log on all cores. */
gboolean hecto_scan_chunks (const HectoEventIndex *index, const HectoEventFilter *filter,
                            HectoChunkFunc func, gpointer user_data, HectoProgress *progress,
                            GCancellable *cancellable, GError **error);
