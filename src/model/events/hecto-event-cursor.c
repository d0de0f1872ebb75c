/* Reads events in time order by merging the chunk runs of the index with a binary heap. The heap
 * holds each chunk that has been read, keyed by its next event, and each chunk run, keyed by the
 * earliest time of its next chunk. A chunk is therefore read only when it is due, and chunks whose
 * times overlap need no special care. */

#include "model/events/hecto-event-cursor-private.h"
#include "model/hecto-trace-private.h"

#define EVENTS_PER_CHECK 4096

/* A cursor reads at most this many bytes ahead in one chunk run, and in all of them together. */
#define MAX_AHEAD_IN_RUN ((gsize) 64 << 10)
#define MAX_AHEAD ((gsize) 2 << 20)

typedef struct
{
  HectoTime time;
  guint64 offset; /* 0 for a chunk run, so that it precedes the events of its time */
  HectoChunkBuffer *buffer;
  guint chunk_run;
  guint position; /* of the event in the buffer, or else of the chunk in its run */
} Entry;

struct _HectoEventCursor
{
  HectoTrace *trace;
  HectoEventFilter filter;
  HectoRange range;
  GPtrArray *rows_before;
  guint64 n_before;
  gboolean reads_ahead;

  GArray *heap;
  guint n_taken; /* of the events of the buffer on top of the heap */
  GPtrArray *spare_buffers;

  /* For each chunk run, the buffer that its next chunk should get, or NULL. */
  HectoChunkBuffer **next_buffers;
};

static inline gboolean
precedes (const Entry *a, const Entry *b)
{
  return a->time < b->time || (a->time == b->time && a->offset < b->offset);
}

static inline Entry *
get_top (const HectoEventCursor *self)
{
  return self->heap->len > 0 ? &g_array_index (self->heap, Entry, 0) : NULL;
}

static void
push (HectoEventCursor *self, Entry entry)
{
  gsize at = self->heap->len;
  Entry *heap;

  g_array_append_val (self->heap, entry);
  heap = get_top (self);

  for (; at > 0 && precedes (&entry, &heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

static inline void
replace_top (HectoEventCursor *self, Entry entry)
{
  Entry *heap = get_top (self);
  gsize size = self->heap->len;
  gsize at = 0;

  for (gsize child = 1; child < size; child = 2 * at + 1)
    {
      child += child + 1 < size && precedes (&heap[child + 1], &heap[child]);
      if (!precedes (&heap[child], &entry))
        break;

      heap[at] = heap[child];
      at = child;
    }

  heap[at] = entry;
}

static void
pop (HectoEventCursor *self)
{
  Entry last = g_array_index (self->heap, Entry, self->heap->len - 1);

  g_array_set_size (self->heap, self->heap->len - 1);
  if (self->heap->len > 0)
    replace_top (self, last);
}

static inline const HectoChunkRun *
get_chunk_run (const HectoEventCursor *self, guint index)
{
  return hecto_event_index_get_chunk_run (&self->trace->index, index);
}

/* Returns NULL past the last chunk of a run that begins before the end of the range. */
static inline const HectoChunk *
get_chunk (const HectoEventCursor *self, guint index, gsize position)
{
  const HectoChunkRun *chunk_run = get_chunk_run (self, index);

  return position < chunk_run->chunks.length
                 && hecto_chunk_run_get_chunk (chunk_run, position)->min_time < self->range.to
             ? hecto_chunk_run_get_chunk (chunk_run, position)
             : NULL;
}

static inline gboolean
is_worth_reading (const HectoEventCursor *self, guint index, gsize position)
{
  const HectoChunkRun *chunk_run = get_chunk_run (self, index);
  const guint64 *rows = self->rows_before ? g_ptr_array_index (self->rows_before, index) : NULL;

  return rows != NULL ? rows[position + 1] > rows[position]
                      : hecto_chunk_run_may_match (chunk_run,
                                                   hecto_chunk_run_get_chunk (chunk_run, position),
                                                   &self->filter);
}

/* Queues the first chunk from @position on that is worth reading. */
static void
push_chunk_run (HectoEventCursor *self, guint index, gsize position)
{
  if (self->filter.by_cap && self->filter.cap != get_chunk_run (self, index)->cap)
    return;

  for (const HectoChunk *chunk; (chunk = get_chunk (self, index, position)) != NULL; position++)
    if (is_worth_reading (self, index, position))
      {
        push (self, (Entry){ chunk->min_time, 0, NULL, index, (guint) position });
        return;
      }

  if (self->next_buffers[index] != NULL)
    g_ptr_array_add (self->spare_buffers, g_steal_pointer (&self->next_buffers[index]));
}

static inline Entry
make_event_entry (HectoChunkBuffer *buffer, guint chunk_run, guint position)
{
  const HectoEvent *event = &buffer->events[position];

  return (Entry){ event->time, event->offset, buffer, chunk_run, position };
}

/* Returns the size of the chunk @due, with those that follow it in the file and will be read. */
static gsize
measure_ahead (const HectoEventCursor *self, Entry due)
{
  gsize most = MIN (MAX_AHEAD_IN_RUN, MAX_AHEAD / self->trace->index.chunk_runs->len);
  const HectoChunk *first = get_chunk (self, due.chunk_run, due.position);
  gsize size = first->size;

  for (const HectoChunk *next; (next = get_chunk (self, due.chunk_run, ++due.position)) != NULL
                               && next->offset == first->offset + size && size + next->size <= most
                               && is_worth_reading (self, due.chunk_run, due.position);)
    size += next->size;

  return size;
}

static HectoChunkBuffer *
take_buffer (HectoEventCursor *self, guint chunk_run)
{
  GPtrArray *spares = self->spare_buffers;

  if (self->next_buffers[chunk_run] != NULL)
    return g_steal_pointer (&self->next_buffers[chunk_run]);

  return spares->len > 0 ? g_ptr_array_steal_index (spares, spares->len - 1)
                         : hecto_chunk_buffer_new ();
}

/* A buffer that holds the bytes of further chunks stays with its chunk run. */
static void
give_buffer_back (HectoEventCursor *self, guint chunk_run, HectoChunkBuffer *buffer)
{
  if (self->next_buffers[chunk_run] == NULL && buffer->n_unread > 0)
    self->next_buffers[chunk_run] = buffer;
  else
    g_ptr_array_add (self->spare_buffers, buffer);
}

/* Reads the next chunk of the chunk run that is on top of the heap. */
static gboolean
read_due_chunk (HectoEventCursor *self, GError **error)
{
  Entry due = *get_top (self);
  const HectoEventIndex *index = &self->trace->index;
  const HectoChunk *chunk = get_chunk (self, due.chunk_run, due.position);
  g_autoptr (HectoChunkBuffer) buffer = take_buffer (self, due.chunk_run);
  guint first = 0;

  if (self->reads_ahead && !hecto_chunk_buffer_has_bytes (buffer, chunk)
      && !hecto_event_index_read_ahead (index, chunk, measure_ahead (self, due), buffer, error))
    return FALSE;
  if (!hecto_event_index_read (index, get_chunk_run (self, due.chunk_run), chunk, &self->filter,
                               buffer, error))
    return FALSE;

  pop (self);
  push_chunk_run (self, due.chunk_run, due.position + 1);

  while (first < buffer->n_events && buffer->events[first].time < self->range.from)
    first++;
  self->n_before += first;

  if (first < buffer->n_events)
    push (self, make_event_entry (g_steal_pointer (&buffer), due.chunk_run, first));
  else
    give_buffer_back (self, due.chunk_run, g_steal_pointer (&buffer));

  return TRUE;
}

static HectoEventCursor *
make_cursor (HectoTrace *trace, const HectoEventFilter *filter, GPtrArray *rows_before,
             HectoRange range, const HectoTrace *earlier)
{
  HectoEventCursor *self = g_new0 (HectoEventCursor, 1);

  self->trace = g_object_ref (trace);
  self->filter = hecto_event_filter_copy (filter);
  self->range = range;
  self->rows_before = rows_before != NULL ? g_ptr_array_ref (rows_before) : NULL;
  self->heap = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->spare_buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_chunk_buffer_free);
  self->next_buffers = g_new0 (HectoChunkBuffer *, trace->index.chunk_runs->len);

  for (guint i = 0; i < trace->index.chunk_runs->len; i++)
    {
      gsize first =
          hecto_chunk_run_find (hecto_event_index_get_chunk_run (&trace->index, i), range.from);

      if (earlier != NULL && i < earlier->index.chunk_runs->len)
        first = MAX (first, hecto_event_index_get_chunk_run (&earlier->index, i)->chunks.length);
      if (rows_before != NULL)
        self->n_before += ((const guint64 *) g_ptr_array_index (rows_before, i))[first];
      push_chunk_run (self, i, first);
    }

  return self;
}

HectoEventCursor *
hecto_event_cursor_new (HectoTrace *trace, const HectoEventFilter *filter, HectoRange range)
{
  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  return make_cursor (trace, filter, NULL, range, NULL);
}

HectoEventCursor *
hecto_event_cursor_new_since (HectoTrace *trace, HectoTrace *earlier,
                              const HectoEventFilter *filter, HectoRange range)
{
  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  return make_cursor (trace, filter, NULL, range, earlier);
}

HectoEventCursor *
hecto_event_cursor_new_counting (HectoTrace *trace, const HectoEventFilter *filter,
                                 GPtrArray *rows_before, HectoTime from, guint64 *n_before,
                                 GError **error)
{
  g_autoptr (HectoEventCursor) self =
      make_cursor (trace, filter, rows_before, (HectoRange){ from, HECTO_TIME_MAX }, NULL);

  while (get_top (self) != NULL && get_top (self)->time < from)
    {
      if (!read_due_chunk (self, error))
        return NULL;
    }

  *n_before = self->n_before;
  return g_steal_pointer (&self);
}

static void
empty_heap (HectoEventCursor *self)
{
  for (guint i = 0; i < self->heap->len; i++)
    if (g_array_index (self->heap, Entry, i).buffer != NULL)
      g_ptr_array_add (self->spare_buffers, g_array_index (self->heap, Entry, i).buffer);
  for (guint i = 0; i < self->trace->index.chunk_runs->len; i++)
    if (self->next_buffers[i] != NULL)
      g_ptr_array_add (self->spare_buffers, g_steal_pointer (&self->next_buffers[i]));

  g_array_set_size (self->heap, 0);
  self->n_taken = 0;
}

void
hecto_event_cursor_begin_slice (HectoEventCursor *self, HectoRange range)
{
  empty_heap (self);
  self->range = range;
  self->reads_ahead = TRUE;
  for (guint i = 0; i < self->trace->index.chunk_runs->len; i++)
    push_chunk_run (self, i, hecto_chunk_run_find (get_chunk_run (self, i), range.from));
}

void
hecto_event_cursor_free (HectoEventCursor *self)
{
  empty_heap (self);
  g_free (self->next_buffers);
  g_array_unref (self->heap);
  g_ptr_array_unref (self->spare_buffers);
  g_clear_pointer (&self->rows_before, g_ptr_array_unref);
  hecto_event_filter_clear (&self->filter);
  g_object_unref (self->trace);
  g_free (self);
}

/* Returns the entry of the next event, or NULL. */
static inline const Entry *
find_next (HectoEventCursor *self, GError **error)
{
  const Entry *top = get_top (self);

  /* The events last returned stay on the heap until now, to keep their buffer alive. */
  if (self->n_taken > 0 && top->position + self->n_taken < top->buffer->n_events)
    {
      replace_top (self,
                   make_event_entry (top->buffer, top->chunk_run, top->position + self->n_taken));
    }
  else if (self->n_taken > 0)
    {
      give_buffer_back (self, top->chunk_run, top->buffer);
      pop (self);
    }

  self->n_taken = 0;

  while ((top = get_top (self)) != NULL && top->time < self->range.to)
    {
      if (top->buffer != NULL)
        return top;
      if (!read_due_chunk (self, error))
        break;
    }

  return NULL;
}

const HectoEvent *
hecto_event_cursor_next (HectoEventCursor *self, GError **error)
{
  const Entry *top = find_next (self, error);

  self->n_taken = top != NULL;
  return top != NULL ? &top->buffer->events[top->position] : NULL;
}

const HectoEvent *
hecto_event_cursor_next_batch (HectoEventCursor *self, guint *n_events, GError **error)
{
  const Entry *top = find_next (self, error);

  if (top == NULL)
    return NULL;

  const HectoEvent *events = &top->buffer->events[top->position];
  guint n_left = top->buffer->n_events - top->position;
  HectoTime limit = self->range.to;
  guint count = 1;

  for (guint child = 1; child <= 2 && child < self->heap->len; child++)
    limit = MIN (limit, top[child].time);
  while (count < n_left && events[count].time < limit)
    count++;

  *n_events = self->n_taken = count;
  return events;
}

gboolean
hecto_for_each_event (HectoTrace *trace, const HectoEventFilter *filter, HectoRange range,
                      HectoEventFunc func, gpointer user_data, HectoProgress *progress,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, filter, range);
  HectoTime reported = trace->span.from;
  GError *failure = NULL;
  const HectoEvent *event;

  hecto_progress_start (progress, hecto_range_length (trace->span));
  for (guint64 i = 0; (event = hecto_event_cursor_next (cursor, &failure)) != NULL; i++)
    {
      func (event, user_data);
      if (i % EVENTS_PER_CHECK != 0)
        continue;
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      hecto_progress_advance (progress, event->time - reported);
      reported = event->time;
    }

  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}
