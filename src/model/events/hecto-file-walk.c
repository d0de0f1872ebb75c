#include "config.h"

#include "model/events/hecto-file-walk.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "model/hecto-trace-private.h"

typedef struct
{
  HectoTrace *trace;
  const HectoWalker *walker;
  gpointer user_data;
  gboolean *is_collecting; /* for each capability */
} Run;

HectoFileWalk
hecto_file_walk_make (HectoTrace *trace)
{
  HectoFileWalk self = { trace, HECTO_SERIES_OF (HectoWalkStop) };

  for (guint i = 0; i < trace->index.chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (&trace->index, i);

      for (gsize j = 0; j < chunk_run->chunks.length; j++)
        {
          const HectoChunk *chunk = hecto_chunk_run_get_chunk (chunk_run, j);

          hecto_series_append (&self.stops, HectoWalkStop,
                               (HectoWalkStop){ chunk->offset, chunk_run, chunk });
        }
    }

  hecto_series_sort (&self.stops, NULL);
  return self;
}

void
hecto_file_walk_clear (HectoFileWalk *self)
{
  hecto_series_clear (&self->stops);
}

/* Adds those of the log's headers that @headers lacks, without taking a reference. */
static void
list_headers (const HectoFileWalk *self, GPtrArray *headers)
{
  const HectoHeader *last = hecto_trace_get_header (self->trace);

  g_ptr_array_add (headers, (gpointer) last);
  for (gsize i = 0; i < self->stops.length; i++)
    {
      const HectoHeader *header = hecto_series_index (&self->stops, HectoWalkStop, i).chunk->header;

      if (header != last && !g_ptr_array_find (headers, header, NULL))
        g_ptr_array_add (headers, (gpointer) header);
      last = header;
    }
}

/* This does not use the fingerprint of @trace, which may be a hash of its arguments and
 * environment: with that, a reader of the new log could test guesses at them. */
static void
describe_input (HectoTrace *trace, GString *out)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  HectoRange span = hecto_trace_get_event_span (trace);

  g_string_append_printf (
      out,
      "%u %" G_GINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n",
      process->pid, process->wall_clock_ns, span.from, span.to, hecto_trace_get_n_events (trace));
}

HectoHeader *
hecto_file_walks_make_header (const HectoFileWalk *walks, guint n_walks, HectoRange range,
                              const char *mark, GError **error)
{
  g_autoptr (GPtrArray) headers = g_ptr_array_new ();
  g_autoptr (GString) origin = g_string_new (NULL);
  g_autofree char *hash = NULL;
  g_autofree char *identity = NULL;

  g_string_printf (origin, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n", range.from, range.to);
  for (guint i = 0; i < n_walks; i++)
    {
      /* The wrong bytes could be anywhere, and the copy would no longer show that there are any. */
      if (hecto_source_is_corrupt (walks[i].trace->index.source))
        {
          g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_BAD_COMPRESSION,
                               _ ("A damaged compressed log cannot be copied, because the copy "
                                  "would hide the damage. To copy it anyway, unpack it first"));
          return NULL;
        }

      list_headers (&walks[i], headers);
      describe_input (walks[i].trace, origin);
    }

  hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, origin->str, -1);
  identity = g_strconcat (mark, hash, NULL);
  return hecto_writer_join_headers (headers, identity, error);
}

/* An insertion sort, because hardly any event is out of place. */
static void
restore_file_order (HectoChunkBuffer *buffer)
{
  HectoEvent *events = buffer->events;

  for (guint i = 1; i < buffer->n_events; i++)
    for (guint j = i; j > 0 && events[j - 1].offset > events[j].offset; j--)
      {
        HectoEvent event = events[j];

        events[j] = events[j - 1];
        events[j - 1] = event;
      }
}

/* Whether the events of @cap break off at @time and go on later. */
static gboolean
breaks_off (HectoTrace *trace, HectoCap cap, HectoTime time)
{
  gsize n_gaps;
  const HectoRange *gap = hecto_series_slice (&trace->caps[cap].gaps, time, time + 1, &n_gaps);

  return n_gaps > 0 && gap->to <= trace->caps[cap].lane.end;
}

static void
end_activity (Run *run, const HectoChunk *chunk, const HectoEvent *last)
{
  HectoThreadId running = last->tag == HECTO_EVENT_RUN_THREAD    ? hecto_event_get_thread (last)
                          : last->tag == HECTO_EVENT_STOP_THREAD ? HECTO_NO_THREAD
                                                                 : last->running;
  HectoEventTag tag = running != HECTO_NO_THREAD ? HECTO_EVENT_STOP_THREAD : HECTO_EVENT_GC_END;
  const HectoEventType *type = hecto_header_find_type (chunk->header, tag);
  g_autofree guint8 *payload = NULL;

  if ((running == HECTO_NO_THREAD && !run->is_collecting[last->cap]) || type == NULL
      || type->layout == NULL)
    return;

  payload = g_malloc0 (type->size + sizeof running);
  if (running != HECTO_NO_THREAD)
    hecto_write_number (payload, running, sizeof running);

  run->is_collecting[last->cap] = FALSE;
  run->walker->take (run->user_data, &(HectoEvent){ chunk->max_time, last->offset, type, payload,
                                                    type->size, tag, running, last->cap });
}

static void
take_chunk (Run *run, const HectoWalkStop *stop, const HectoChunkBuffer *buffer)
{
  HectoCap cap = stop->chunk_run->cap;
  gboolean has_lane = cap < run->trace->n_caps;

  for (const HectoEvent *event = buffer->events; event < buffer->events + buffer->n_events; event++)
    {
      run->walker->take (run->user_data, event);

      if (has_lane
          && (event->tag == HECTO_EVENT_GC_START || event->tag == HECTO_EVENT_GC_END
              || event->tag == HECTO_EVENT_RUN_THREAD))
        run->is_collecting[cap] = event->tag == HECTO_EVENT_GC_START;
    }

  if (has_lane && breaks_off (run->trace, cap, stop->chunk->max_time))
    end_activity (run, stop->chunk, &buffer->events[buffer->n_events - 1]);
}

gboolean
hecto_file_walk_run (const HectoFileWalk *self, const HectoWalker *walker, gpointer user_data,
                     HectoWriter *writer, HectoProgress *progress, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (HectoChunkBuffer) buffer = hecto_chunk_buffer_new ();
  g_autofree gboolean *is_collecting = g_new0 (gboolean, self->trace->n_caps + 1);
  Run run = { self->trace, walker, user_data, is_collecting };
  const HectoEventFilter all = { 0 };
  guint64 next_offset = 0;

  for (gsize i = 0; i < self->stops.length; i++)
    {
      const HectoWalkStop *stop = &hecto_series_index (&self->stops, HectoWalkStop, i);

      hecto_progress_advance (progress, 1);
      if (walker->wants != NULL && !walker->wants (user_data, stop->chunk_run->cap, stop->chunk))
        continue;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !hecto_event_index_read (&self->trace->index, stop->chunk_run, stop->chunk, &all,
                                      buffer, error))
        return FALSE;

      if (writer != NULL && stop->offset != next_offset)
        hecto_writer_flush (writer);
      next_offset = stop->offset + stop->chunk->size;

      restore_file_order (buffer);
      take_chunk (&run, stop, buffer);
    }

  if (writer != NULL)
    hecto_writer_flush (writer);

  return TRUE;
}
