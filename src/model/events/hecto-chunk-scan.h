#pragma once

#include "base/hecto-progress.h"
#include "model/events/hecto-event-index.h"
#include "model/hecto-trace.h"

/* A chunk and its place in the index. */
typedef struct
{
  guint64 offset; /* in the file; this is the key for sorting */
  const HectoChunk *chunk;
  guint chunk_run;
  guint position; /* within the chunk run */
  HectoCap cap;
} HectoChunkRef;

/* A chunk scan reads a log chunk by chunk, without merging the chunks by time. It runs on all cores
 * and in no particular order, unless it is asked for the order of the file. */
typedef struct
{
  HectoTrace *trace;
  HectoTrace *earlier; /* NULL, or an earlier snapshot whose chunks are skipped */
  HectoEventFilter filter;
  gboolean in_file_order; /* holds for chunks and events; only the calling thread then works */

  /* Returns whether a chunk is worth reading. NULL means that all are. */
  gboolean (*wants) (const HectoChunkRef *ref, gpointer worker);

  /* Takes the events of one chunk that pass the filter. Returning FALSE ends the scan. */
  gboolean (*read) (const HectoChunkRef *ref, const HectoChunkBuffer *buffer, gpointer worker,
                    GError **error);

  /* These make and free a worker for each thread. Without them, the worker is the user data. */
  gpointer (*new_worker) (gpointer user_data);
  GDestroyNotify free_worker;
} HectoChunkScan;

/* Runs @scan to its end. @progress, which the caller starts, advances by one for each chunk. */
gboolean hecto_scan_chunks (const HectoChunkScan *scan, gpointer user_data, HectoProgress *progress,
                            GCancellable *cancellable, GError **error);
