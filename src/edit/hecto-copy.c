/* What cut and merge share: the header of the new log, and copying events so that the blocks of the
 * original are kept. */

#include "config.h"

#include "edit/hecto-copy.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "model/hecto-trace-private.h"

typedef struct
{
  HectoTrace *trace;
  const HectoCopyFuncs *funcs;
  gpointer user_data;
  HectoWriter *writer;
  guint64 next_offset;     /* where the last chunk that was read ends */
  gboolean *is_collecting; /* for each capability */
} Copy;

/* Appends the headers of @trace that @headers lacks, without taking references. */
static void
list_headers (HectoTrace *trace, GPtrArray *headers)
{
  g_ptr_array_add (headers, (gpointer) hecto_trace_get_header (trace));
  for (guint i = 0; i < trace->index.chunk_runs->len; i++)
    {
      const HectoChunkRun *run = hecto_event_index_get_chunk_run (&trace->index, i);

      for (gsize j = 0; j < run->chunks.length; j++)
        if (!g_ptr_array_find (headers, hecto_chunk_run_get_chunk (run, j)->header, NULL))
          g_ptr_array_add (headers, (gpointer) hecto_chunk_run_get_chunk (run, j)->header);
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
hecto_copy_make_header (HectoTrace *const *traces, guint n_traces, HectoRange range,
                        const char *mark, GError **error)
{
  g_autoptr (GPtrArray) headers = g_ptr_array_new ();
  g_autoptr (GString) origin = g_string_new (NULL);
  g_autofree char *hash = NULL;
  g_autofree char *identity = NULL;

  g_string_printf (origin, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n", range.from, range.to);
  for (guint i = 0; i < n_traces; i++)
    {
      /* The wrong bytes could be anywhere, and the copy would no longer show that there are any. */
      if (hecto_source_is_corrupt (traces[i]->index.source))
        {
          g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_BAD_COMPRESSION,
                               _ ("A damaged compressed log cannot be copied, because the copy "
                                  "would hide the damage. To copy it anyway, unpack it first"));
          return NULL;
        }

      list_headers (traces[i], headers);
      describe_input (traces[i], origin);
    }

  hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, origin->str, -1);
  identity = g_strconcat (mark, hash, NULL);
  return hecto_writer_join_headers (headers, identity, error);
}

/* Returns whether the events of @cap break off at @time and go on later. */
static gboolean
breaks_off (HectoTrace *trace, HectoCap cap, HectoTime time)
{
  gsize n_gaps;
  const HectoRange *gap = hecto_series_slice (&trace->caps[cap].gaps, time, time + 1, &n_gaps);

  return n_gaps > 0 && gap->to <= trace->caps[cap].lane.end;
}

/* Adds the event that ends the run or collection that is under way after the event @last. */
static void
end_activity (Copy *copy, const HectoChunk *chunk, const HectoEvent *last)
{
  HectoThreadId running = last->tag == HECTO_EVENT_RUN_THREAD    ? hecto_event_get_thread (last)
                          : last->tag == HECTO_EVENT_STOP_THREAD ? HECTO_NO_THREAD
                                                                 : last->running;
  HectoEventTag tag = running != HECTO_NO_THREAD ? HECTO_EVENT_STOP_THREAD : HECTO_EVENT_GC_END;
  const HectoEventType *type = hecto_header_find_type (chunk->header, tag);
  g_autofree guint8 *payload = NULL;

  if ((running == HECTO_NO_THREAD && !copy->is_collecting[last->cap]) || type == NULL
      || type->layout == NULL)
    return;

  payload = g_malloc0 (type->size + sizeof running);
  if (running != HECTO_NO_THREAD)
    hecto_write_number (payload, running, sizeof running);

  copy->is_collecting[last->cap] = FALSE;
  copy->funcs->take (copy->user_data, &(HectoEvent){ chunk->max_time, last->offset, type, payload,
                                                     type->size, tag, running, last->cap });
}

static gboolean
wants_chunk (const HectoChunkRef *ref, gpointer data)
{
  const Copy *copy = data;

  return copy->funcs->wants == NULL || copy->funcs->wants (copy->user_data, ref->cap, ref->chunk);
}

static gboolean
take_chunk (const HectoChunkRef *ref, const HectoChunkBuffer *buffer, gpointer data, GError **error)
{
  Copy *copy = data;
  HectoCap cap = ref->cap;
  gboolean has_lane = cap < copy->trace->n_caps;

  if (copy->writer != NULL && ref->offset != copy->next_offset)
    hecto_writer_flush (copy->writer);
  copy->next_offset = ref->offset + ref->chunk->size;

  for (const HectoEvent *event = buffer->events; event < buffer->events + buffer->n_events; event++)
    {
      copy->funcs->take (copy->user_data, event);

      if (has_lane
          && (event->tag == HECTO_EVENT_GC_START || event->tag == HECTO_EVENT_GC_END
              || event->tag == HECTO_EVENT_RUN_THREAD))
        copy->is_collecting[cap] = event->tag == HECTO_EVENT_GC_START;
    }

  if (has_lane && breaks_off (copy->trace, cap, ref->chunk->max_time))
    end_activity (copy, ref->chunk, &buffer->events[buffer->n_events - 1]);

  return TRUE;
}

gboolean
hecto_copy_events (HectoTrace *trace, const HectoCopyFuncs *funcs, gpointer user_data,
                   HectoWriter *writer, HectoProgress *progress, GCancellable *cancellable,
                   GError **error)
{
  const HectoChunkScan scan = { trace, .in_file_order = TRUE, .wants = wants_chunk,
                                .read = take_chunk };
  g_autofree gboolean *is_collecting = g_new0 (gboolean, trace->n_caps + 1);
  Copy copy = { trace, funcs, user_data, writer, .is_collecting = is_collecting };

  if (!hecto_scan_chunks (&scan, &copy, progress, cancellable, error))
    return FALSE;

  if (writer != NULL)
    hecto_writer_flush (writer);

  return TRUE;
}
