/* The ordered parallel scan. It cuts a range into slices of time, and reads each slice with a
 * cursor as one item of an ordered parallel map. */

#include "model/events/hecto-slice-scan.h"

#include "base/hecto-ordered-map.h"
#include "model/events/hecto-event-cursor.h"
#include "model/hecto-trace-private.h"

/* At each edge, both slices read one chunk of every chunk run. A slice must be many times larger
 * than that for the waste to be small. With hundreds of capabilities, memory counts for more. */
#define MIN_CHUNKS_PER_SLICE 128
#define MAX_CHUNKS_PER_SLICE 512
#define CHUNKS_PER_CHUNK_RUN 16

typedef struct
{
  HectoTrace *trace;
  const HectoEventFilter *filter;
  const HectoSliceScanClass *class;
  gpointer user_data;
  HectoProgress *progress;
  GArray *edges;
  guint next_slice;
} Scan;

typedef struct
{
  Scan *scan;
  gpointer state; /* from the new_worker() of the scan's class */
  HectoRange slice;
} Worker;

/* Returns the times at which slices meet. Slices hold equal numbers of chunks rather than equal
 * times, so that a burst of events makes no huge slice. */
static GArray *
find_edges (const HectoEventIndex *index, const HectoEventFilter *filter, HectoRange range)
{
  gsize n_runs = index->chunk_runs->len;
  gsize step = CLAMP (CHUNKS_PER_CHUNK_RUN * n_runs, MIN_CHUNKS_PER_SLICE,
                      MAX (MAX_CHUNKS_PER_SLICE, 2 * n_runs));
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

static gpointer
worker_new (gpointer data)
{
  Scan *scan = data;

  return g_memdup2 (&(Worker){ scan, scan->class->new_worker (scan->user_data) }, sizeof (Worker));
}

static void
worker_free (gpointer data)
{
  Worker *worker = data;

  worker->scan->class->free_worker (worker->state);
  g_free (worker);
}

static gboolean
take_slice (gpointer data, GError **error)
{
  Worker *worker = data;
  Scan *scan = worker->scan;
  const HectoTime *edges = &g_array_index (scan->edges, HectoTime, scan->next_slice);

  if (scan->next_slice + 1 == scan->edges->len)
    return FALSE;

  worker->slice = (HectoRange){ edges[0], edges[1] };
  scan->next_slice++;
  return TRUE;
}

static gboolean
read_slice (gpointer data, GError **error)
{
  const Worker *worker = data;
  const Scan *scan = worker->scan;
  g_autoptr (HectoEventCursor) cursor =
      hecto_event_cursor_new (scan->trace, scan->filter, worker->slice);
  const HectoEvent *events;

  for (guint count; (events = hecto_event_cursor_next_batch (cursor, &count, error)) != NULL;)
    scan->class->read (worker->state, events, count);

  return *error == NULL;
}

static gboolean
commit_slice (gpointer data, GError **error)
{
  const Worker *worker = data;

  worker->scan->class->commit (worker->state, worker->scan->user_data);
  hecto_progress_advance (worker->scan->progress, 1);
  return TRUE;
}

static void
after_commit (gpointer data)
{
  const Scan *scan = ((const Worker *) data)->scan;

  if (scan->class->after_commit != NULL)
    scan->class->after_commit (scan->user_data);
}

gboolean
hecto_scan_slices (HectoTrace *trace, const HectoEventFilter *filter, HectoRange range,
                   const HectoSliceScanClass *class, gpointer user_data, HectoProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  static const HectoOrderedMapClass map = { worker_new,   take_slice,  read_slice,
                                            commit_slice, worker_free, after_commit };
  g_autoptr (GArray) edges = find_edges (&trace->index, filter, range);
  Scan scan = { trace, filter, class, user_data, progress, edges };

  hecto_progress_start (progress, edges->len - 1);
  return hecto_map_in_order (&map, &scan, edges->len - 1, cancellable, error);
}
