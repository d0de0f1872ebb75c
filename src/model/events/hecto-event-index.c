/* Builds and searches the event index, and reads the events of one chunk back from the file. */

#include "config.h"

#include "model/events/hecto-event-index.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "eventlog/format/hecto-reader.h"

static void
clear_chunk_run (gpointer data)
{
  hecto_series_clear (&((HectoChunkRun *) data)->chunks);
}

static HectoEventIndex
make_index (HectoSource *source)
{
  GArray *chunk_runs = g_array_new (FALSE, FALSE, sizeof (HectoChunkRun));

  g_array_set_clear_func (chunk_runs, clear_chunk_run);
  return (HectoEventIndex){ hecto_source_ref (source), chunk_runs };
}

void
hecto_event_index_init (HectoEventIndex *self, HectoSource *source)
{
  *self = make_index (source);
  self->current = g_hash_table_new (NULL, NULL);
}

void
hecto_event_index_clear (HectoEventIndex *self)
{
  g_clear_pointer (&self->source, hecto_source_unref);
  g_clear_pointer (&self->chunk_runs, g_array_unref);
  g_clear_pointer (&self->current, g_hash_table_unref);
}

HectoEventIndex
hecto_event_index_snapshot (const HectoEventIndex *self)
{
  HectoEventIndex snapshot = make_index (self->source);

  for (guint i = 0; i < self->chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (self, i);
      HectoChunkRun copy = { hecto_series_snapshot (&chunk_run->chunks), chunk_run->cap };

      g_array_append_val (snapshot.chunk_runs, copy);
    }

  return snapshot;
}

static const HectoChunk *
get_last_chunk (const HectoChunkRun *chunk_run)
{
  return hecto_chunk_run_get_chunk (chunk_run, chunk_run->chunks.length - 1);
}

gboolean
hecto_event_index_add (HectoEventIndex *self, HectoCap cap, HectoChunk chunk, GError **error)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->current, GUINT_TO_POINTER (cap)));
  HectoChunkRun *chunk_run =
      number > 0 ? &g_array_index (self->chunk_runs, HectoChunkRun, number - 1) : NULL;

  if (chunk_run != NULL && chunk.min_time >= get_last_chunk (chunk_run)->min_time)
    {
      chunk.max_time = MAX (chunk.max_time, get_last_chunk (chunk_run)->max_time);
      chunk.n_before = hecto_chunk_run_count_events (chunk_run, chunk_run->chunks.length);
    }
  else if (self->chunk_runs->len < HECTO_MAX_CHUNK_RUNS)
    {
      HectoChunkRun fresh = { HECTO_LARGE_SERIES_OF (HectoChunk), cap };

      g_array_append_val (self->chunk_runs, fresh);
      number = self->chunk_runs->len;
      chunk_run = &g_array_index (self->chunk_runs, HectoChunkRun, number - 1);
      g_hash_table_insert (self->current, GUINT_TO_POINTER (cap), GUINT_TO_POINTER (number));
    }
  else
    {
      g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                   ngettext ("The log’s clock jumps back too often: the limit is %d time.",
                             "The log’s clock jumps back too often: the limit is %d times.",
                             HECTO_MAX_CHUNK_RUNS),
                   HECTO_MAX_CHUNK_RUNS);
      return FALSE;
    }

  hecto_series_append (&chunk_run->chunks, HectoChunk, chunk);
  return TRUE;
}

gsize
hecto_chunk_run_find (const HectoChunkRun *self, HectoTime time)
{
  gsize low = 0;
  gsize high = self->chunks.length;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (hecto_chunk_run_get_chunk (self, middle)->max_time < time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

guint64
hecto_chunk_run_count_events (const HectoChunkRun *self, gsize n_chunks)
{
  const HectoChunk *last;

  if (n_chunks == 0)
    return 0;

  last = hecto_chunk_run_get_chunk (self, n_chunks - 1);
  return last->n_before + last->n_events;
}

guint64
hecto_event_index_estimate (const HectoEventIndex *self, HectoCap cap, HectoRange range)
{
  guint64 count = 0;

  for (guint i = 0; i < self->chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (self, i);

      if (chunk_run->cap == cap)
        {
          gsize first = hecto_chunk_run_find (chunk_run, range.from);
          gsize end = hecto_series_rank_from (&chunk_run->chunks, range.to, first);

          count += hecto_chunk_run_count_events (chunk_run, end)
                   - hecto_chunk_run_count_events (chunk_run, first);
        }
    }

  return count;
}

gsize
hecto_event_index_count_all_chunks (const HectoEventIndex *self)
{
  gsize count = 0;

  for (guint i = 0; self != NULL && i < self->chunk_runs->len; i++)
    count += hecto_event_index_count_chunks (self, i);

  return count;
}

HectoTime
hecto_event_index_find_first_new_time (const HectoEventIndex *self, const HectoEventIndex *earlier)
{
  HectoTime first = HECTO_TIME_MAX;

  for (guint i = 0; i < self->chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (self, i);
      gsize n_old = hecto_event_index_count_chunks (earlier, i);

      if (n_old < chunk_run->chunks.length)
        first = MIN (first, hecto_chunk_run_get_chunk (chunk_run, n_old)->min_time);
    }

  return first;
}

gboolean
hecto_chunk_run_may_match (const HectoChunkRun *self, const HectoChunk *chunk,
                           const HectoEventFilter *filter)
{
  return (!filter->by_cap || filter->cap == self->cap)
         && (filter->kinds == 0 || (filter->kinds & chunk->kinds) != 0);
}

HectoChunkBuffer *
hecto_chunk_buffer_new (void)
{
  HectoChunkBuffer *self = g_new (HectoChunkBuffer, 1);

  self->n_events = 0;
  self->bytes = NULL;
  self->offset = self->size = self->capacity = 0;
  self->match_cache = hecto_match_cache_new ();
  return self;
}

void
hecto_chunk_buffer_free (HectoChunkBuffer *self)
{
  hecto_match_cache_free (self->match_cache);
  g_free (self->bytes);
  g_free (self);
}

/* Moves the event at @last back to its place in time order. An insertion sort is enough, because
 * only the end of a collection is ever out of place. */
static void
sort_last_event (HectoEvent *events, guint last)
{
  HectoEvent event = events[last];

  for (; last > 0 && events[last - 1].time > event.time; last--)
    events[last] = events[last - 1];

  events[last] = event;
}

/* What the loop below keeps in registers. */
typedef struct
{
  HectoReader reader;
  const HectoEventFilter *filter;
  guint64 low_tags; /* a bit for each of the first tags that the filter allows */
  gboolean tag_decides;
  HectoChunkBuffer *buffer;
  HectoEvent *next;
  HectoTime latest; /* of the events that were kept */
  guint64 time_sum;
} Loop;

G_ALWAYS_INLINE static inline void
keep_if_wanted (Loop *loop, const HectoEvent *event)
{
  loop->time_sum += event->time;
  if (event->tag < 64 ? !(loop->low_tags >> event->tag & 1)
                      : !hecto_event_filter_allows_tag (loop->filter, event->tag))
    return;

  *loop->next = *event;
  if (!loop->tag_decides
      && !hecto_event_filter_matches (loop->filter, loop->next, loop->buffer->match_cache))
    return;

  if (G_UNLIKELY (event->time < loop->latest))
    sort_last_event (loop->buffer->events, (guint) (loop->next - loop->buffer->events));
  loop->latest = MAX (loop->latest, event->time);
  loop->next++;
}

G_ALWAYS_INLINE static inline gboolean
decode_usual (Loop *loop, HectoEventTag tag)
{
  HectoEvent event;

  if (!hecto_reader_next_usual (&loop->reader, tag, &event))
    return FALSE;

  keep_if_wanted (loop, &event);
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
decode_event (Loop *loop)
{
  guint id = hecto_reader_peek_usual (&loop->reader);
  HectoEvent event;

  if (id == HECTO_EVENT_USER_MSG)
    return decode_usual (loop, HECTO_EVENT_USER_MSG);
  if (id == HECTO_EVENT_RUN_THREAD)
    return decode_usual (loop, HECTO_EVENT_RUN_THREAD);
  if (id == HECTO_EVENT_STOP_THREAD)
    return decode_usual (loop, HECTO_EVENT_STOP_THREAD);
  if (id == HECTO_EVENT_THREAD_WAKEUP)
    return decode_usual (loop, HECTO_EVENT_THREAD_WAKEUP);
  if (hecto_reader_next (&loop->reader, &event) == NULL)
    return FALSE;

  keep_if_wanted (loop, &event);
  return TRUE;
}

/* Decodes the bytes of @chunk in @buffer, and keeps the events that pass @filter. Returns whether
 * they are the events that were loaded. This is the inner loop of every pass, so it is compiled
 * once for filters that test only tags and once for the others. */
G_ALWAYS_INLINE static inline gboolean
decode_chunk (const HectoChunk *chunk, HectoCap cap, const HectoEventFilter *filter,
              gboolean tag_decides, HectoChunkBuffer *buffer)
{
  /* The compiler can keep a local copy in registers while events are stored. */
  const HectoHeader header = { .types = chunk->header->types,
                               .framing = chunk->header->framing,
                               .n_ids = chunk->header->n_ids,
                               .has_usual_layouts = chunk->header->has_usual_layouts };
  Loop loop = { hecto_reader_make (&header, buffer->bytes + (chunk->offset - buffer->offset),
                                   chunk->size, chunk->offset, cap),
                filter,
                filter->by_tag ? filter->tag_bits[0] : G_MAXUINT64,
                tag_decides,
                buffer,
                buffer->events };
  guint n_left = chunk->n_events;

  loop.reader.running = chunk->running;
  while (n_left > 0 && decode_event (&loop))
    n_left--;

  buffer->n_events = (guint) (loop.next - buffer->events);
  return n_left == 0 && loop.time_sum == chunk->time_sum;
}

gboolean
hecto_event_index_read_ahead (const HectoEventIndex *self, const HectoChunk *chunk, gsize size,
                              HectoChunkBuffer *buffer, GError **error)
{
  if (buffer->capacity < size)
    {
      g_free (buffer->bytes);
      buffer->capacity = size + size / 4;
      buffer->bytes = g_malloc (buffer->capacity);
    }

  gboolean was_read = hecto_source_read (self->source, chunk->offset, buffer->bytes, size, error);

  buffer->n_events = 0;
  buffer->offset = chunk->offset;
  buffer->size = was_read ? size : 0;
  return was_read;
}

gboolean
hecto_event_index_read (const HectoEventIndex *self, const HectoChunkRun *chunk_run,
                        const HectoChunk *chunk, const HectoEventFilter *filter,
                        HectoChunkBuffer *buffer, GError **error)
{
  gboolean tag_decides =
      !filter->by_thread && filter->pattern == NULL && (filter->by_tag || filter->kinds == 0);

  if (!hecto_chunk_buffer_has_bytes (buffer, chunk)
      && !hecto_event_index_read_ahead (self, chunk, chunk->size, buffer, error))
    return FALSE;

  buffer->n_unread = buffer->offset + buffer->size - (chunk->offset + chunk->size);
  if (tag_decides ? decode_chunk (chunk, chunk_run->cap, filter, TRUE, buffer)
                  : decode_chunk (chunk, chunk_run->cap, filter, FALSE, buffer))
    return TRUE;

  buffer->n_events = 0;
  hecto_source_set_changed_error (error);
  return FALSE;
}
