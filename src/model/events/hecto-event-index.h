#pragma once

/* The event index finds events in the file, where they stay. In memory there is one HectoChunk for
 * each group of up to 512 events. The chunks of one capability, in file order, make a chunk run,
 * along which their earliest times do not decrease; where the clock jumps back, a new run begins.
 * Time order is a merge of the runs, and can start anywhere after one binary search in each. */

#include "base/containers/hecto-series.h"
#include "eventlog/format/hecto-header.h"
#include "eventlog/input/hecto-source.h"
#include "model/events/hecto-event-filter.h"

#define HECTO_CHUNK_SIZE 512
#define HECTO_MAX_CHUNK_RUNS (4 * HECTO_MAX_CAPS)

typedef struct
{
  HectoTime min_time;
  HectoTime max_time; /* the latest in this chunk and the earlier ones of its run */
  guint64 time_sum;   /* a rerun has other times, so this tells that the file was overwritten */
  guint64 offset;
  guint64 n_before; /* the number of events in the earlier chunks of its run */
  const HectoHeader *header;
  guint32 size;
  HectoThreadId running; /* the thread that runs when the chunk starts */
  guint16 n_events;
  HectoKindSet kinds;
} HectoChunk;

typedef struct
{
  HectoSeries chunks;
  HectoCap cap;
} HectoChunkRun;

typedef struct
{
  HectoSource *source;
  GArray *chunk_runs;
  GHashTable *current; /* maps a capability to its latest run; NULL in a snapshot */
} HectoEventIndex;

void hecto_event_index_init (HectoEventIndex *self, HectoSource *source);
void hecto_event_index_clear (HectoEventIndex *self);
HectoEventIndex hecto_event_index_snapshot (const HectoEventIndex *self);

/* Appends a chunk of @cap. Fails if that needs more than HECTO_MAX_CHUNK_RUNS runs. */
gboolean hecto_event_index_add (HectoEventIndex *self, HectoCap cap, HectoChunk chunk,
                                GError **error);

guint64 hecto_event_index_estimate (const HectoEventIndex *self, HectoCap cap, HectoRange range);

HectoTime hecto_event_index_find_first_new_time (const HectoEventIndex *self,
                                                 const HectoEventIndex *earlier);

static inline const HectoChunkRun *
hecto_event_index_get_chunk_run (const HectoEventIndex *self, guint index)
{
  return &g_array_index (self->chunk_runs, HectoChunkRun, index);
}

/* Returns the length of a chunk run, or 0 if there is no such run or @self is NULL. */
static inline gsize
hecto_event_index_count_chunks (const HectoEventIndex *self, guint chunk_run)
{
  return self != NULL && chunk_run < self->chunk_runs->len
             ? hecto_event_index_get_chunk_run (self, chunk_run)->chunks.length
             : 0;
}

/* Returns the number of chunks in all chunk runs, or 0 if @self is NULL. */
gsize hecto_event_index_count_all_chunks (const HectoEventIndex *self);

static inline const HectoChunk *
hecto_chunk_run_get_chunk (const HectoChunkRun *self, gsize index)
{
  return &hecto_series_index (&self->chunks, HectoChunk, index);
}

/* Returns the first chunk that may hold an event at or after @time. */
gsize hecto_chunk_run_find (const HectoChunkRun *self, HectoTime time);

/* Returns the number of events in the first @n_chunks chunks. */
guint64 hecto_chunk_run_count_events (const HectoChunkRun *self, gsize n_chunks);

/* Returns FALSE if the index alone shows that no event of @chunk passes @filter. */
gboolean hecto_chunk_run_may_match (const HectoChunkRun *self, const HectoChunk *chunk,
                                    const HectoEventFilter *filter);

/* A chunk buffer holds the events of one chunk after it is read. Use it with one filter only,
 * because it caches the results of that filter. */
typedef struct
{
  HectoEvent events[HECTO_CHUNK_SIZE];
  guint n_events;

  /* These are the bytes that were last read from the log. They may reach beyond one chunk. */
  guint8 *bytes;
  guint64 offset;
  gsize size;
  gsize n_unread; /* of them, after the chunk whose events these are */
  gsize capacity;

  HectoMatchCache *match_cache;
} HectoChunkBuffer;

HectoChunkBuffer *hecto_chunk_buffer_new (void);
void hecto_chunk_buffer_free (HectoChunkBuffer *self);

static inline gboolean
hecto_chunk_buffer_has_bytes (const HectoChunkBuffer *self, const HectoChunk *chunk)
{
  return chunk->offset >= self->offset && chunk->offset + chunk->size <= self->offset + self->size;
}

/* Reads @size bytes of the log from the start of @chunk, so that the chunks among them need no read
 * of their own. One long read costs about half as much as many short ones. */
gboolean hecto_event_index_read_ahead (const HectoEventIndex *self, const HectoChunk *chunk,
                                       gsize size, HectoChunkBuffer *buffer, GError **error);

/* Fills @buffer with the events of @chunk that pass @filter, in time order. */
gboolean hecto_event_index_read (const HectoEventIndex *self, const HectoChunkRun *chunk_run,
                                 const HectoChunk *chunk, const HectoEventFilter *filter,
                                 HectoChunkBuffer *buffer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoChunkBuffer, hecto_chunk_buffer_free)
