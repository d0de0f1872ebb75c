#pragma once

/* The event index. The events stay in the file; in memory there is one checkpoint for each chunk
 * of up to 512 of them. The chunks of one capability, in file order, make a strand, along which
 * their earliest times do not decrease; where a log's clock jumps back, a new strand begins.
 * Time order is a merge of the strands, and can start anywhere after one search in each. */

#include "base/hecto-series.h"
#include "eventlog/format/hecto-header.h"
#include "eventlog/input/hecto-source.h"
#include "model/events/hecto-event-filter.h"

#define HECTO_CHUNK_SIZE 512
#define HECTO_MAX_CHUNK_RUNS (4 * HECTO_MAX_CAPS)

typedef struct
{
  HectoTime min_time;
  HectoTime max_time; /* in a strand, also of the chunks before it */
  guint64 time_sum;   /* a rerun has other times, so this tells that the file was overwritten */
  guint64 offset;
  guint64 n_before; /* events, in its strand */
  const HectoHeader *header;
  guint32 size;
  HectoThreadId running; /* as it starts */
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
  GHashTable *current; /* capability to strand; a snapshot has none */
} HectoEventIndex;

void hecto_event_index_init (HectoEventIndex *self, HectoSource *source);
void hecto_event_index_clear (HectoEventIndex *self);
HectoEventIndex hecto_event_index_snapshot (const HectoEventIndex *self);

/* Fails past HECTO_MAX_CHUNK_RUNS. */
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

/* 0 if there is no such strand, or @self is NULL. */
static inline gsize
hecto_event_index_count_chunks (const HectoEventIndex *self, guint chunk_run)
{
  return self != NULL && chunk_run < self->chunk_runs->len
             ? hecto_event_index_get_chunk_run (self, chunk_run)->chunks.length
             : 0;
}

static inline const HectoChunk *
hecto_chunk_run_get_chunk (const HectoChunkRun *self, gsize index)
{
  return &hecto_series_index (&self->chunks, HectoChunk, index);
}

/* The first chunk that may hold an event at or after @time. */
gsize hecto_chunk_run_find (const HectoChunkRun *self, HectoTime time);

/* The events in the first @n_chunks. */
guint64 hecto_chunk_run_count_events (const HectoChunkRun *self, gsize n_chunks);

/* FALSE if it can tell without reading that no event of @chunk passes @filter. */
gboolean hecto_chunk_run_may_match (const HectoChunkRun *self, const HectoChunk *chunk,
                                    const HectoEventFilter *filter);

/* The events of one chunk, read back. A buffer serves one filter. */
typedef struct
{
  HectoEvent events[HECTO_CHUNK_SIZE];
  guint n_events;
  guint8 *bytes;
  gsize capacity;
  HectoMatchCache *match_cache;
} HectoChunkBuffer;

HectoChunkBuffer *hecto_chunk_buffer_new (void);
void hecto_chunk_buffer_free (HectoChunkBuffer *self);

/* Fills @buffer with the events of @chunk that pass @filter, in time order. */
gboolean hecto_event_index_read (const HectoEventIndex *self, const HectoChunkRun *chunk_run,
                                 const HectoChunk *chunk, const HectoEventFilter *filter,
                                 HectoChunkBuffer *buffer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoChunkBuffer, hecto_chunk_buffer_free)
