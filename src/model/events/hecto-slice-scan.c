#include "model/events/hecto-slice-scan.h"

#include <pthread.h>

#include "base/hecto-parallel.h"
#include "model/events/hecto-event-cursor.h"
#include "model/hecto-trace-private.h"

/* Each strand has a chunk that two slices both read, so a slice needs many times that. */
#define MIN_CHUNKS_PER_SLICE 128
#define CHUNKS_PER_CHUNK_RUN 16

typedef struct
{
  HectoTrace *trace;
  const HectoEventFilter *filter;
  const HectoSliceScanClass *class;
  gpointer user_data;
  HectoProgress *progress;
  GCancellable *cancellable;
  GArray *edges;

  _Atomic guint next_slice;
  pthread_mutex_t lock; /* guards what follows */
  pthread_cond_t turn_changed;
  guint turn;
  GError *error;
} Scan;

/* By chunks rather than by time, so that a burst of events makes no huge slice. */
static GArray *
find_edges (const HectoEventIndex *index, const HectoEventFilter *filter, HectoRange range)
{
  gsize step = MAX (MIN_CHUNKS_PER_SLICE, CHUNKS_PER_CHUNK_RUN * index->chunk_runs->len);
  HectoSeries starts = HECTO_SERIES_OF (HectoTime);
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (HectoTime));

  for (guint i = 0; i < index->chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (index, i);
      gsize n_chunks;
      const HectoChunk *chunks =
          hecto_series_slice (&chunk_run->chunks, range.from, range.to, &n_chunks);

      for (gsize j = 0; j < n_chunks; j++)
        if (hecto_chunk_run_may_match (chunk_run, &chunks[j], filter))
          hecto_series_append (&starts, HectoTime, chunks[j].min_time);
    }
  hecto_series_sort (&starts, NULL);

  g_array_append_val (edges, range.from);
  for (gsize i = step; i < starts.length; i += step)
    g_array_append_val (edges, hecto_series_index (&starts, HectoTime, i));
  g_array_append_val (edges, range.to);

  hecto_series_clear (&starts);
  return edges;
}

static void
read_slice (const Scan *scan, guint slice, gpointer worker, GError **error)
{
  const HectoTime *edges = &g_array_index (scan->edges, HectoTime, slice);
  g_autoptr (HectoEventCursor) cursor = NULL;

  if (g_cancellable_set_error_if_cancelled (scan->cancellable, error))
    return;

  cursor = hecto_event_cursor_new (scan->trace, scan->filter, (HectoRange){ edges[0], edges[1] });
  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, error)) != NULL;)
    scan->class->read (worker, event);
}

/* Takes @error, and returns whether the scan goes on. */
static gboolean
commit_in_turn (Scan *scan, guint slice, gpointer worker, GError **error)
{
  gboolean goes_on;

  pthread_mutex_lock (&scan->lock);
  while (scan->turn != slice)
    pthread_cond_wait (&scan->turn_changed, &scan->lock);

  if (scan->error == NULL)
    scan->error = g_steal_pointer (error);
  goes_on = scan->error == NULL;
  if (goes_on)
    scan->class->commit (worker, scan->user_data);

  scan->turn++;
  pthread_cond_broadcast (&scan->turn_changed);
  pthread_mutex_unlock (&scan->lock);
  return goes_on;
}

static gpointer
work (gpointer data)
{
  Scan *scan = data;
  gpointer worker = scan->class->new_worker (scan->user_data);

  for (guint slice; (slice = scan->next_slice++) < scan->edges->len - 1;)
    {
      g_autoptr (GError) error = NULL;

      read_slice (scan, slice, worker, &error);
      if (!commit_in_turn (scan, slice, worker, &error))
        break;
      hecto_progress_advance (scan->progress, 1);
    }

  scan->class->free_worker (worker);
  return NULL;
}

gboolean
hecto_scan_slices (HectoTrace *trace, const HectoEventFilter *filter, HectoRange range,
                   const HectoSliceScanClass *class, gpointer user_data, HectoProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) edges = find_edges (&trace->index, filter, range);
  Scan scan = {
    .trace = trace,
    .filter = filter,
    .class = class,
    .user_data = user_data,
    .progress = progress,
    .cancellable = cancellable,
    .edges = edges,
    .lock = PTHREAD_MUTEX_INITIALIZER,
    .turn_changed = PTHREAD_COND_INITIALIZER,
  };

  hecto_progress_start (progress, edges->len - 1);
  hecto_run_in_parallel (work, &scan, edges->len - 1);
  pthread_cond_destroy (&scan.turn_changed);
  pthread_mutex_destroy (&scan.lock);

  if (scan.error != NULL)
    g_propagate_error (error, scan.error);

  return scan.error == NULL;
}
