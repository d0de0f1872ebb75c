/* The ordered parallel scan. It cuts a range into slices of time, and reads each slice with a
 * cursor as one item of an ordered parallel map, which has a stage for each pass. */

#include "model/events/hecto-slice-scan.h"

#include "base/hecto-ordered-map.h"
#include "model/events/hecto-event-cursor-private.h"
#include "model/hecto-trace-private.h"

/* At each edge, both slices read one chunk of every chunk run. A slice must be many times larger
 * than that for the waste to be small. With hundreds of capabilities, memory counts for more. */
#define MIN_CHUNKS_PER_SLICE 128
#define MAX_CHUNKS_PER_SLICE 512
#define CHUNKS_PER_CHUNK_RUN 16

/* A small log gets smaller slices, so that their buffers do not outweigh the log itself. */
#define MIN_SLICES 64

typedef struct
{
  HectoTrace *trace;
  const HectoSlicePass *passes;
  guint n_passes;
  HectoEventFilter filter; /* keeps what any pass wants */
  HectoProgress *progress;
  GArray *edges;
  guint next_slice;
} Scan;

typedef struct
{
  Scan *scan;
  HectoEventCursor *cursor;
  HectoRange slice;
  gpointer states[]; /* from the new_worker() of each pass */
} Worker;

/* Returns the times at which slices meet. Slices hold equal numbers of chunks rather than equal
 * times, so that a burst of events makes no huge slice. */
static GArray *
find_edges (const HectoEventIndex *index, const HectoEventFilter *filter, HectoRange range)
{
  gsize n_runs = index->chunk_runs->len;
  gsize step = CLAMP (CHUNKS_PER_CHUNK_RUN * n_runs, MIN_CHUNKS_PER_SLICE,
                      MAX (MAX_CHUNKS_PER_SLICE, 2 * n_runs));
  gsize n_in_log = 0;
  HectoSeries starts = HECTO_SERIES_OF (HectoTime);
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (HectoTime));

  for (guint i = 0; i < index->chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (index, i);
      gsize n_chunks;
      const HectoChunk *chunks =
          hecto_series_slice (&chunk_run->chunks, range.from, range.to, &n_chunks);

      n_in_log += chunk_run->chunks.length;
      for (gsize j = 0; j < n_chunks; j++)
        if (hecto_chunk_run_may_match (chunk_run, &chunks[j], filter))
          hecto_series_append (&starts, HectoTime, chunks[j].min_time);
    }
  hecto_series_sort (&starts, NULL);

  g_array_append_val (edges, range.from);
  step = MIN (step, MAX (n_in_log / MIN_SLICES, MAX (2 * n_runs, CHUNKS_PER_CHUNK_RUN)));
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
  Worker *worker = g_malloc (sizeof *worker + scan->n_passes * sizeof *worker->states);

  *worker =
      (Worker){ scan, hecto_event_cursor_new (scan->trace, &scan->filter, (HectoRange){ 0 }) };
  for (guint i = 0; i < scan->n_passes; i++)
    worker->states[i] = scan->passes[i].class->new_worker (scan->passes[i].user_data);

  return worker;
}

static void
worker_free (gpointer data)
{
  Worker *worker = data;

  for (guint i = 0; i < worker->scan->n_passes; i++)
    worker->scan->passes[i].class->free_worker (worker->states[i]);
  hecto_event_cursor_free (worker->cursor);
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

static inline void
read_batch (const HectoSlicePass *pass, gpointer state, const HectoEvent *events, guint count)
{
  for (; count > 0 && G_UNLIKELY (events->time < pass->range.from); count--)
    events++;
  while (count > 0 && G_UNLIKELY (events[count - 1].time >= pass->range.to))
    count--;

  pass->class->read (state, events, count);
}

static gboolean
read_slice (gpointer data, GError **error)
{
  const Worker *worker = data;
  const Scan *scan = worker->scan;
  const HectoEvent *events;

  hecto_event_cursor_begin_slice (worker->cursor, worker->slice);
  for (guint count;
       (events = hecto_event_cursor_next_batch (worker->cursor, &count, error)) != NULL;)
    for (guint i = 0; i < scan->n_passes; i++)
      read_batch (&scan->passes[i], worker->states[i], events, count);

  return *error == NULL;
}

static gboolean
commit_slice (gpointer data, guint stage, GError **error)
{
  const Worker *worker = data;
  const HectoSlicePass *pass = &worker->scan->passes[stage];

  pass->class->commit (worker->states[stage], pass->user_data);
  return TRUE;
}

static void
after_commit (gpointer data)
{
  const Scan *scan = ((const Worker *) data)->scan;

  for (const HectoSlicePass *pass = scan->passes; pass < scan->passes + scan->n_passes; pass++)
    if (pass->class->after_commit != NULL)
      pass->class->after_commit (pass->user_data);

  hecto_progress_advance (scan->progress, 1);
}

gboolean
hecto_scan_slices (HectoTrace *trace, const HectoSlicePass *passes, guint n_passes,
                   HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  static const HectoOrderedMapClass map = { worker_new,   take_slice,  read_slice,
                                            commit_slice, worker_free, after_commit };
  Scan scan = { trace, passes, n_passes, passes->filter, progress };
  HectoRange range = passes->range;

  for (const HectoSlicePass *pass = passes + 1; pass < passes + n_passes; pass++)
    {
      hecto_event_filter_add_tags_of (&scan.filter, &pass->filter);
      range = (HectoRange){ MIN (range.from, pass->range.from), MAX (range.to, pass->range.to) };
    }

  g_autoptr (GArray) edges = scan.edges = find_edges (&trace->index, &scan.filter, range);

  hecto_progress_start (progress, edges->len - 1);
  return hecto_map_in_order (&map, &scan, n_passes, edges->len - 1, cancellable, error);
}
