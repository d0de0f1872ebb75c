/* The scan for work that needs no time order. It lists the chunks of the index, and each worker
 * takes the next one from that list until none is left. */

#include "model/events/hecto-chunk-scan.h"

#include "base/hecto-parallel.h"
#include "model/hecto-trace-private.h"

#define CHUNKS_PER_WORKER 64

typedef struct
{
  const HectoChunkScan *scan;
  gpointer user_data;
  HectoProgress *progress;
  GCancellable *cancellable;
  HectoSeries refs;
  _Atomic gsize next_ref;
  GError *_Atomic error;
} Job;

static HectoSeries
list_chunks (const HectoChunkScan *scan)
{
  const HectoEventIndex *earlier = scan->earlier != NULL ? &scan->earlier->index : NULL;
  HectoSeries refs = HECTO_SERIES_OF (HectoChunkRef);

  for (guint i = 0; i < scan->trace->index.chunk_runs->len; i++)
    {
      const HectoChunkRun *run = hecto_event_index_get_chunk_run (&scan->trace->index, i);

      for (gsize j = hecto_event_index_count_chunks (earlier, i); j < run->chunks.length; j++)
        {
          const HectoChunk *chunk = hecto_chunk_run_get_chunk (run, j);

          hecto_series_append (&refs, HectoChunkRef,
                               (HectoChunkRef){ chunk->offset, chunk, i, (guint) j, run->cap });
        }
    }

  if (scan->in_file_order)
    hecto_series_sort (&refs, NULL);

  return refs;
}

/* An insertion sort is enough here, because hardly any event is out of place. */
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

static gboolean
scan_chunk (const Job *job, const HectoChunkRef *ref, HectoChunkBuffer *buffer, gpointer worker,
            GError **error)
{
  const HectoChunkScan *scan = job->scan;
  const HectoChunkRun *run = hecto_event_index_get_chunk_run (&scan->trace->index, ref->chunk_run);

  hecto_progress_advance (job->progress, 1);
  if (!hecto_chunk_run_may_match (run, ref->chunk, &scan->filter)
      || (scan->wants != NULL && !scan->wants (ref, worker)))
    return TRUE;

  if (g_cancellable_set_error_if_cancelled (job->cancellable, error)
      || !hecto_event_index_read (&scan->trace->index, run, ref->chunk, &scan->filter, buffer,
                                  error))
    return FALSE;

  if (scan->in_file_order)
    restore_file_order (buffer);

  return scan->read (ref, buffer, worker, error);
}

static gpointer
work (gpointer data)
{
  Job *job = data;
  const HectoChunkScan *scan = job->scan;
  const HectoChunkRef *refs = job->refs.data;
  g_autoptr (HectoChunkBuffer) buffer = hecto_chunk_buffer_new ();
  gpointer worker = scan->new_worker != NULL ? scan->new_worker (job->user_data) : job->user_data;
  GError *error = NULL;
  GError *none = NULL;

  for (gsize i; job->error == NULL && (i = job->next_ref++) < job->refs.length;)
    if (!scan_chunk (job, &refs[i], buffer, worker, &error))
      break;

  if (error != NULL && !atomic_compare_exchange_strong (&job->error, &none, error))
    g_error_free (error);
  if (scan->free_worker != NULL)
    scan->free_worker (worker);

  return NULL;
}

gboolean
hecto_scan_chunks (const HectoChunkScan *scan, gpointer user_data, HectoProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  Job job = { scan, user_data, progress, cancellable, list_chunks (scan) };

  hecto_run_in_parallel (work, &job,
                         scan->in_file_order ? 1 : job.refs.length / CHUNKS_PER_WORKER + 1);
  hecto_series_clear (&job.refs);

  if (job.error != NULL)
    g_propagate_error (error, job.error);

  return job.error == NULL;
}
