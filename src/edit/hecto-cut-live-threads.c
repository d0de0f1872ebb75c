/* Finds the threads that are alive at the start of a slice. Only the latest events of each thread
 * count, so chunks can be read in any order. Each worker caches the threads that it has just seen,
 * and moves an entry to the shared table when another thread needs its place. */

#include "edit/hecto-cut-live-threads.h"

#include <pthread.h>

#include "model/events/hecto-chunk-scan.h"

#define N_RECENT 4096

typedef struct
{
  HectoTime time;

  pthread_mutex_t lock;
  GHashTable *at_cut;   /* from id to HectoThreadAtCut */
  GHashTable *finished; /* the ids that have left that table for good */
} Scan;

typedef struct
{
  Scan *scan;
  HectoThreadAtCut recent[N_RECENT]; /* by the low bits of the id */
} Worker;

static void
combine (HectoThreadAtCut *self, const HectoThreadAtCut *other)
{
  HectoThreadAtCut both =
      hecto_event_position_precedes (self->changed, other->changed) ? *other : *self;

  both.woken =
      hecto_event_position_precedes (self->woken, other->woken) ? other->woken : self->woken;
  *self = both;
}

static void
flush_thread (Scan *scan, const HectoThreadAtCut *at_cut)
{
  gpointer id = GUINT_TO_POINTER (at_cut->thread);
  HectoThreadAtCut *known;

  if (at_cut->changed.offset == 0 && at_cut->woken.offset == 0)
    return;

  pthread_mutex_lock (&scan->lock);
  if (at_cut->has_finished)
    {
      g_hash_table_remove (scan->at_cut, id);
      g_hash_table_add (scan->finished, id);
    }
  else if ((known = g_hash_table_lookup (scan->at_cut, id)) != NULL)
    {
      combine (known, at_cut);
    }
  else if (!g_hash_table_contains (scan->finished, id))
    {
      g_hash_table_insert (scan->at_cut, id, g_memdup2 (at_cut, sizeof *at_cut));
    }
  pthread_mutex_unlock (&scan->lock);
}

G_ALWAYS_INLINE static inline void
add_event (Worker *self, const HectoEvent *event)
{
  HectoThreadId thread = hecto_read_u32 (event->payload);
  HectoThreadAtCut *at_cut = &self->recent[thread % N_RECENT];
  HectoEventPosition position = { event->time, event->offset };

  if (G_UNLIKELY (at_cut->thread != thread))
    {
      flush_thread (self->scan, at_cut);
      *at_cut = (HectoThreadAtCut){ .thread = thread };
    }

  if (event->tag != HECTO_EVENT_THREAD_WAKEUP && event->tag != HECTO_EVENT_THREAD_RUNNABLE)
    {
      gboolean stops = event->tag == HECTO_EVENT_STOP_THREAD;
      HectoStopStatus status = stops ? hecto_event_get_stop_status (event) : HECTO_STOP_NONE;

      at_cut->has_finished |= status == HECTO_STOP_FINISHED;
      if (hecto_event_position_precedes (at_cut->changed, position))
        {
          at_cut->changed = position;
          at_cut->cap = event->cap;
          at_cut->tag = (guint8) event->tag;
          at_cut->status = (guint8) status;
          at_cut->stop_info = stops ? hecto_event_get_stop_info (event) : 0;
        }
    }
  else if (hecto_event_position_precedes (at_cut->woken, position))
    {
      at_cut->woken = position;
    }
}

static gboolean
starts_before_slice (const HectoChunkRef *ref, gpointer data)
{
  const Worker *self = data;

  return ref->chunk->min_time < self->scan->time;
}

static gboolean
add_chunk (const HectoChunkRef *ref, const HectoChunkBuffer *buffer, gpointer data, GError **error)
{
  Worker *self = data;
  const HectoTime limit = self->scan->time;

  for (guint i = 0; i < buffer->n_events && buffer->events[i].time < limit; i++)
    add_event (self, &buffer->events[i]);

  return TRUE;
}

static gpointer
worker_new (gpointer scan)
{
  Worker *self = g_new0 (Worker, 1);

  self->scan = scan;
  return self;
}

static void
worker_free (gpointer data)
{
  g_autofree Worker *self = data;

  for (guint i = 0; i < N_RECENT; i++)
    flush_thread (self->scan, &self->recent[i]);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  HectoEventPosition first = ((const HectoThreadAtCut *) a)->changed;
  HectoEventPosition second = ((const HectoThreadAtCut *) b)->changed;

  return hecto_event_position_precedes (second, first)
         - hecto_event_position_precedes (first, second);
}

GArray *
hecto_find_living_threads (HectoTrace *trace, HectoTime time, HectoProgress *progress,
                           GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) at_cut = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) finished = g_hash_table_new (NULL, NULL);
  Scan scan = { time, PTHREAD_MUTEX_INITIALIZER, at_cut, finished };
  HectoChunkScan chunk_scan = { trace, .wants = starts_before_slice, .read = add_chunk,
                                .new_worker = worker_new, .free_worker = worker_free };
  GHashTableIter iter;
  gboolean was_read;
  GArray *living;

  hecto_event_filter_add_tags (&chunk_scan.filter, HECTO_EVENT_CREATE_THREAD,
                               HECTO_EVENT_RUN_THREAD, HECTO_EVENT_STOP_THREAD,
                               HECTO_EVENT_THREAD_WAKEUP, HECTO_EVENT_THREAD_RUNNABLE);
  was_read = hecto_scan_chunks (&chunk_scan, &scan, progress, cancellable, error);
  pthread_mutex_destroy (&scan.lock);
  if (!was_read)
    return NULL;

  living = g_array_new (FALSE, FALSE, sizeof (HectoThreadAtCut));
  g_hash_table_iter_init (&iter, at_cut);
  for (gpointer value; g_hash_table_iter_next (&iter, NULL, &value);)
    {
      if (((const HectoThreadAtCut *) value)->changed.offset != 0)
        g_array_append_vals (living, value, 1);
    }

  g_array_sort (living, compare_changes);
  return living;
}
