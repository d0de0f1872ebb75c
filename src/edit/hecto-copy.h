#pragma once

#include "eventlog/format/hecto-writer.h"
#include "model/events/hecto-chunk-scan.h"

/* Makes the header for a log that is made of @range of @traces. It gives that log a fingerprint of
 * its own, which is the same whenever the same log is made again. It also holds @mark, which may
 * be empty, where readers skip it. */
HectoHeader *hecto_copy_make_header (HectoTrace *const *traces, guint n_traces, HectoRange range,
                                     const char *mark, GError **error);

typedef struct
{
  gboolean (*wants) (gpointer user_data, HectoCap cap, const HectoChunk *chunk); /* NULL for all */
  void (*take) (gpointer user_data, const HectoEvent *event);
} HectoCopyFuncs;

/* Hands the events of @trace to @funcs in the order of the file. A copy must keep that order, which
 * decides between equal times and ties a collection to its statistics. @writer, unless it is NULL,
 * is flushed wherever a block ends. A run or a collection that damage breaks off is given the event
 * that ends it. @progress advances by one for each chunk. */
gboolean hecto_copy_events (HectoTrace *trace, const HectoCopyFuncs *funcs, gpointer user_data,
                            HectoWriter *writer, HectoProgress *progress, GCancellable *cancellable,
                            GError **error);
