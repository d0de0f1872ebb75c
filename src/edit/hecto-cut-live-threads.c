/* Only the latest events of each thread count, so chunks can be read in any order. A worker keeps
 * the threads that it has just met in a small table, and hands them in when they make room. */

#include "edit/hecto-cut-live-threads.h"

#include <pthread.h>

#include "base/hecto-parallel.h"
#include "eventlog/format/hecto-reader.h"
#include "model/hecto-trace-private.h"

#define STOPS_PER_TURN 32
#define N_RECENT 4096

#define WAKING_TAGS                                                                                \
  (HECTO_TAG_BIT (HECTO_EVENT_THREAD_WAKEUP) | HECTO_TAG_BIT (HECTO_EVENT_THREAD_RUNNABLE))
#define CHANGING_TAGS                                                                              \
  (HECTO_TAG_BIT (HECTO_EVENT_CREATE_THREAD) | HECTO_TAG_BIT (HECTO_EVENT_RUN_THREAD)              \
   | HECTO_TAG_BIT (HECTO_EVENT_STOP_THREAD))
#define TELLING_TAGS (WAKING_TAGS | CHANGING_TAGS)

typedef struct
{
  const HectoFileWalk *walk;
  HectoTime time;
  HectoProgress *progress;
  GCancellable *cancellable;
  _Atomic gsize next_stop;

  pthread_mutex_t lock;
  GHashTable *at_cut;   /* from id to HectoThreadAtCut */
  GHashTable *finished; /* the ids that have left that table for good */
  GError *error;
} Scan;

typedef struct
{
  Scan *scan;
  HectoSeries bytes;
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
hand_in (Scan *scan, const HectoThreadAtCut *at_cut)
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
hear (Worker *self, const HectoEvent *event)
{
  HectoThreadId thread = hecto_read_u32 (event->payload);
  HectoThreadAtCut *at_cut = &self->recent[thread % N_RECENT];
  HectoEventPosition position = { event->time, event->offset };

  if (G_UNLIKELY (at_cut->thread != thread))
    {
      hand_in (self->scan, at_cut);
      *at_cut = (HectoThreadAtCut){ .thread = thread };
    }

  if (HECTO_TAG_BIT (event->tag) & CHANGING_TAGS)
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

/* Returns FALSE if @bytes are not those that were loaded. */
static gboolean
hear_chunk (Worker *self, const HectoWalkStop *stop, const guint8 *bytes)
{
  const HectoHeader header = *stop->chunk->header;
  const HectoTime limit = self->scan->time;
  HectoReader reader =
      hecto_reader_make (&header, bytes, stop->chunk->size, stop->offset, stop->chunk_run->cap);
  guint64 time_sum = 0;

  for (HectoEvent event; hecto_reader_next (&reader, &event) != NULL; time_sum += event.time)
    {
      if (event.tag < 64 && (HECTO_TAG_BIT (event.tag) & TELLING_TAGS) && event.time < limit)
        hear (self, &event);
    }

  return time_sum == stop->chunk->time_sum;
}

static gboolean
may_tell (const Scan *scan, const HectoWalkStop *stop)
{
  return stop->chunk->min_time < scan->time
         && (stop->chunk->kinds & HECTO_KIND_BIT (HECTO_KIND_THREAD));
}

/* Neighbours in the file are read at once. */
static gboolean
hear_stops (Worker *self, const HectoWalkStop *stop, const HectoWalkStop *end, GError **error)
{
  const HectoSource *source = self->scan->walk->trace->index.source;

  while (stop < end)
    {
      const HectoWalkStop *first = stop;
      gsize size = 0;
      guint8 *bytes;

      for (; stop < end && stop->offset == first->offset + size && may_tell (self->scan, stop);
           stop++)
        size += stop->chunk->size;

      if (stop == first)
        {
          stop++;
          continue;
        }

      bytes = hecto_series_reserve (&self->bytes, size);
      if (!hecto_source_read (source, first->offset, bytes, size, error))
        return FALSE;

      for (const HectoWalkStop *at = first; at < stop; at++)
        if (!hear_chunk (self, at, bytes + (at->offset - first->offset)))
          {
            hecto_source_set_changed_error (error);
            return FALSE;
          }
    }

  return TRUE;
}

static gpointer
work (gpointer data)
{
  Scan *scan = data;
  const HectoWalkStop *stops = scan->walk->stops.data;
  const gsize n_stops = scan->walk->stops.length;
  g_autofree Worker *self = g_new0 (Worker, 1);
  g_autoptr (GError) error = NULL;

  self->scan = scan;
  self->bytes = HECTO_SERIES_OF (guint8);

  for (gsize i; (i = atomic_fetch_add (&scan->next_stop, STOPS_PER_TURN)) < n_stops;)
    {
      gsize end = MIN (i + STOPS_PER_TURN, n_stops);

      hecto_progress_advance (scan->progress, end - i);
      if (g_cancellable_set_error_if_cancelled (scan->cancellable, &error)
          || !hear_stops (self, stops + i, stops + end, &error))
        break;
    }

  for (guint i = 0; i < N_RECENT; i++)
    hand_in (scan, &self->recent[i]);
  hecto_series_clear (&self->bytes);

  pthread_mutex_lock (&scan->lock);
  if (scan->error == NULL)
    scan->error = g_steal_pointer (&error);
  pthread_mutex_unlock (&scan->lock);
  return NULL;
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
hecto_find_living_threads (const HectoFileWalk *walk, HectoTime time, HectoProgress *progress,
                           GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) at_cut = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) finished = g_hash_table_new (NULL, NULL);
  Scan scan = { walk, time, progress, cancellable, 0, PTHREAD_MUTEX_INITIALIZER, at_cut, finished };
  GHashTableIter iter;
  GArray *living;

  hecto_run_in_parallel (work, &scan, walk->stops.length / STOPS_PER_TURN + 1);
  pthread_mutex_destroy (&scan.lock);
  if (scan.error != NULL)
    {
      g_propagate_error (error, scan.error);
      return NULL;
    }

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
