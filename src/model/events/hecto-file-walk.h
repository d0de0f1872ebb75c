#pragma once

#include "eventlog/format/hecto-writer.h"
#include "model/events/hecto-event-index.h"
#include "model/hecto-trace.h"

/* Reads events back in the order of the file, which a copy must keep: it decides between equal
 * times, and it ties a collection to its statistics. */
typedef struct
{
  HectoTrace *trace;
  HectoSeries stops; /* of HectoWalkStop, by offset */
} HectoFileWalk;

typedef struct
{
  guint64 offset;
  const HectoChunkRun *chunk_run;
  const HectoChunk *chunk;
} HectoWalkStop;

/* It borrows @trace. */
HectoFileWalk hecto_file_walk_make (HectoTrace *trace);
void hecto_file_walk_clear (HectoFileWalk *self);

/* The header for a log that is made of @range of the logs of @walks. It gives that log a
 * fingerprint of its own, which is the same whenever the same log is made again. It also holds
 * @mark, which may be empty, where readers skip it. */
HectoHeader *hecto_file_walks_make_header (const HectoFileWalk *walks, guint n_walks,
                                           HectoRange range, const char *mark, GError **error);

typedef struct
{
  gboolean (*wants) (gpointer user_data, HectoCap cap, const HectoChunk *chunk); /* NULL for all */
  void (*take) (gpointer user_data, const HectoEvent *event);
} HectoWalker;

/* Flushes @writer, unless it is NULL, wherever a block ends. A run or a collection that damage
 * breaks off is given the event that ends it. @progress advances by one for each stop. */
gboolean hecto_file_walk_run (const HectoFileWalk *self, const HectoWalker *walker,
                              gpointer user_data, HectoWriter *writer, HectoProgress *progress,
                              GCancellable *cancellable, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoFileWalk, hecto_file_walk_clear)
