#include "model/events/hecto-chunk-scan.h"

#include "base/hecto-parallel.h"

#define CHUNKS_PER_WORKER 64

typedef struct
{
  const HectoEventIndex *index;
  const HectoEventFilter *filter;
  HectoChunkFunc func;
  gpointer user_data;
  HectoProgress *progress;
  GCancellable *cancellable;

  _Atomic gsize *next_chunk; /* of each strand */
  GError *_Atomic error;
} Scan;

static gboolean
scan_chunk_run (Scan *scan, guint number, HectoChunkBuffer *buffer, GError **error)
{
  const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (scan->index, number);

  for (gsize i; scan->error == NULL && (i = scan->next_chunk[number]++) < chunk_run->chunks.length;)
    {
      const HectoChunk *chunk = hecto_chunk_run_get_chunk (chunk_run, i);

      hecto_progress_advance (scan->progress, 1);
      if (!hecto_chunk_run_may_match (chunk_run, chunk, scan->filter))
        continue;

      if (g_cancellable_set_error_if_cancelled (scan->cancellable, error)
          || !hecto_event_index_read (scan->index, chunk_run, chunk, scan->filter, buffer, error))
        return FALSE;

      scan->func (number, i, buffer, scan->user_data);
    }

  return TRUE;
}

static gpointer
work (gpointer data)
{
  Scan *scan = data;
  g_autoptr (HectoChunkBuffer) buffer = hecto_chunk_buffer_new ();
  GError *error = NULL;
  GError *none = NULL;

  for (guint i = 0; i < scan->index->chunk_runs->len; i++)
    {
      if (!scan_chunk_run (scan, i, buffer, &error))
        break;
    }

  if (error != NULL && !atomic_compare_exchange_strong (&scan->error, &none, error))
    g_error_free (error);

  return NULL;
}

gboolean
hecto_scan_chunks (const HectoEventIndex *index, const HectoEventIndex *earlier,
                   const HectoEventFilter *filter, HectoChunkFunc func, gpointer user_data,
                   HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autofree _Atomic gsize *next_chunk =
      g_malloc0_n (index->chunk_runs->len, sizeof (_Atomic gsize));
  Scan scan = { index, filter, func, user_data, progress, cancellable, next_chunk };
  guint64 n_chunks = 0;

  for (guint i = 0; i < index->chunk_runs->len; i++)
    {
      next_chunk[i] = hecto_event_index_count_chunks (earlier, i);
      n_chunks += hecto_event_index_count_chunks (index, i) - next_chunk[i];
    }

  hecto_progress_start (progress, n_chunks);
  hecto_run_in_parallel (work, &scan, n_chunks / CHUNKS_PER_WORKER + 1);

  if (scan.error == NULL)
    return TRUE;

  g_propagate_error (error, scan.error);
  return FALSE;
}
