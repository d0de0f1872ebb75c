/* Numbers the events that pass a filter. Only a running count for each chunk is kept, so finding a
 * row is a binary search over those counts and then a short read with a cursor. */

#include "model/events/hecto-event-list.h"

#include "model/events/hecto-chunk-scan.h"
#include "model/events/hecto-event-cursor-private.h"
#include "model/hecto-trace-private.h"

/* Stepping over this many rows costs about as much as making a new cursor. */
#define MAX_SKIPPED_ROWS 256

struct _HectoEventList
{
  HectoTrace *trace;
  HectoEventFilter filter;
  GPtrArray *rows_before; /* for each chunk run, the count before each chunk, then the total */
  guint64 n_rows;
};

static guint64 *
get_rows_before (const HectoEventList *self, guint chunk_run)
{
  return g_ptr_array_index (self->rows_before, chunk_run);
}

static gboolean
count_chunk_cb (const HectoChunkRef *ref, const HectoChunkBuffer *buffer, gpointer user_data,
                GError **error)
{
  get_rows_before (user_data, ref->chunk_run)[ref->position + 1] = buffer->n_events;
  return TRUE;
}

static HectoEventList *
count_rows (HectoTrace *trace, const HectoEventFilter *filter, const HectoEventList *earlier,
            HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoEventList) self = g_atomic_rc_box_new0 (HectoEventList);
  const HectoEventIndex *index = &trace->index;
  const HectoEventIndex *counted = earlier != NULL ? &earlier->trace->index : NULL;
  HectoChunkScan scan = { trace, earlier != NULL ? earlier->trace : NULL, .read = count_chunk_cb };
  gboolean must_read;

  self->trace = g_object_ref (trace);
  self->filter = hecto_event_filter_copy (filter);
  self->rows_before = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < index->chunk_runs->len; i++)
    g_ptr_array_add (
        self->rows_before,
        g_new0 (guint64, hecto_event_index_get_chunk_run (index, i)->chunks.length + 1));

  must_read = hecto_event_filter_needs_event (&self->filter);
  scan.filter = self->filter;
  hecto_progress_start (progress, hecto_event_index_count_all_chunks (index)
                                      - hecto_event_index_count_all_chunks (counted));
  if (must_read && !hecto_scan_chunks (&scan, self, progress, cancellable, error))
    return NULL;

  for (guint i = 0; i < index->chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (index, i);
      guint64 *rows = get_rows_before (self, i);
      gsize n_counted = hecto_event_index_count_chunks (counted, i);

      if (n_counted > 0)
        memcpy (rows, get_rows_before (earlier, i), (n_counted + 1) * sizeof *rows);

      for (gsize j = n_counted; j < chunk_run->chunks.length; j++)
        {
          const HectoChunk *chunk = hecto_chunk_run_get_chunk (chunk_run, j);

          if (!must_read && hecto_chunk_run_may_match (chunk_run, chunk, &self->filter))
            rows[j + 1] = chunk->n_events;
          rows[j + 1] += rows[j];
        }

      self->n_rows += rows[chunk_run->chunks.length];
    }

  return g_steal_pointer (&self);
}

HectoEventList *
hecto_event_list_new (HectoTrace *trace, const HectoEventFilter *filter, HectoProgress *progress,
                      GCancellable *cancellable, GError **error)
{
  return count_rows (trace, filter, NULL, progress, cancellable, error);
}

HectoEventList *
hecto_event_list_extend (const HectoEventList *self, HectoTrace *trace, HectoProgress *progress,
                         GCancellable *cancellable, GError **error)
{
  return count_rows (trace, &self->filter, self, progress, cancellable, error);
}

HectoEventList *
hecto_event_list_ref (HectoEventList *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  HectoEventList *self = data;

  g_ptr_array_unref (self->rows_before);
  hecto_event_filter_clear (&self->filter);
  g_object_unref (self->trace);
}

void
hecto_event_list_unref (HectoEventList *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

HectoTrace *
hecto_event_list_get_trace (const HectoEventList *self)
{
  return self->trace;
}

guint64
hecto_event_list_get_n_rows (const HectoEventList *self)
{
  return self->n_rows;
}

/* Counts the rows of all chunks that begin before @time, which is an upper bound on the rows before
 * @time. */
static guint64
bound_rows_before (const HectoEventList *self, HectoTime time)
{
  guint64 bound = 0;

  for (guint i = 0; i < self->rows_before->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (&self->trace->index, i);

      bound += get_rows_before (self, i)[hecto_series_rank (&chunk_run->chunks, time)];
    }

  return bound;
}

/* Returns the latest time that the index alone shows to be no later than the time of @row. */
static HectoTime
find_time_before_row (const HectoEventList *self, guint64 row)
{
  HectoRange candidates = self->trace->span;

  while (candidates.from < candidates.to)
    {
      HectoTime middle = candidates.to - hecto_range_length (candidates) / 2;

      if (bound_rows_before (self, middle) <= row)
        candidates.from = middle;
      else
        candidates.to = middle - 1;
    }

  return candidates.from;
}

static gboolean
propagate (GError **error, GError *found)
{
  if (found != NULL)
    g_propagate_error (error, found);

  return found == NULL;
}

HectoEventCursor *
hecto_event_list_read_from (const HectoEventList *self, guint64 row, GError **error)
{
  guint64 at;
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new_counting (
      self->trace, &self->filter, self->rows_before, find_time_before_row (self, row), &at, error);
  GError *read_error = NULL;

  if (cursor == NULL)
    return NULL;

  while (at < row && hecto_event_cursor_next (cursor, &read_error) != NULL)
    at++;

  return propagate (error, read_error) ? g_steal_pointer (&cursor) : NULL;
}

gboolean
hecto_event_list_find_row (const HectoEventList *self, HectoTime time, guint64 offset, guint64 *row,
                           GError **error)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new_counting (
      self->trace, &self->filter, self->rows_before, time, row, error);
  GError *read_error = NULL;
  const HectoEvent *event;

  if (cursor == NULL)
    return FALSE;

  while (offset > 0 && (event = hecto_event_cursor_next (cursor, &read_error)) != NULL
         && event->time == time && event->offset < offset)
    ++*row;

  return propagate (error, read_error);
}

GArray *
hecto_event_list_sample_times (const HectoEventList *self, HectoRange range, guint n_columns,
                               GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (HectoTime));
  g_autoptr (HectoEventCursor) cursor = NULL;
  HectoTime width = MAX (hecto_range_length (range) / n_columns, 1);
  HectoTime wanted = range.from;
  guint n_skipped = 0;
  GError *read_error = NULL;

  while (!g_cancellable_set_error_if_cancelled (cancellable, &read_error))
    {
      if (cursor == NULL || ++n_skipped > MAX_SKIPPED_ROWS)
        {
          g_clear_pointer (&cursor, hecto_event_cursor_free);
          cursor = hecto_event_cursor_new_counting (self->trace, &self->filter, self->rows_before,
                                                    wanted, &(guint64){ 0 }, &read_error);
          n_skipped = 0;
        }

      const HectoEvent *event =
          cursor != NULL ? hecto_event_cursor_next (cursor, &read_error) : NULL;

      if (event == NULL || event->time > range.to)
        break;
      if (event->time < wanted)
        continue;

      g_array_append_val (times, event->time);
      wanted = event->time - (event->time - range.from) % width + width;
      n_skipped = 0;
    }

  return propagate (error, read_error) ? g_steal_pointer (&times) : NULL;
}
