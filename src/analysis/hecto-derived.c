#include "analysis/hecto-derived.h"

#include <pthread.h>

/* How often one who waits copies the progress, and looks whether it has been cancelled. */
#define POLL_USEC (10 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  gpointer data;
  GDestroyNotify free;
  const HectoProgress *underway; /* of the one who is computing, or NULL */
} Slot;

/* It guards the slots of all traces, and is never held during a computation. These are pthreads,
 * because ThreadSanitizer cannot see GLib's locks. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t settled = PTHREAD_COND_INITIALIZER;

static void
free_slot (gpointer data)
{
  Slot *slot = data;

  g_clear_pointer (&slot->data, slot->free);
  g_free (slot);
}

static Slot *
ensure_slot (const HectoDerivation *derivation, HectoTrace *trace)
{
  GQuark key = g_quark_from_static_string ("hecto-derived");
  GHashTable *slots = g_object_get_qdata (G_OBJECT (trace), key);
  Slot *slot;

  if (slots == NULL)
    {
      slots = g_hash_table_new_full (NULL, NULL, NULL, free_slot);
      g_object_set_qdata_full (G_OBJECT (trace), key, slots, (GDestroyNotify) g_hash_table_unref);
    }

  slot = g_hash_table_lookup (slots, derivation);
  if (slot == NULL)
    {
      slot = g_new0 (Slot, 1);
      slot->free = derivation->free;
      g_hash_table_insert (slots, (gpointer) derivation, slot);
    }

  return slot;
}

static void
wait_briefly (const Slot *slot, HectoProgress *progress)
{
  gint64 until = g_get_real_time () + POLL_USEC;
  struct timespec deadline = { until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000 };

  progress->total = slot->underway->total;
  progress->done = slot->underway->done;
  pthread_cond_timedwait (&settled, &lock, &deadline);
}

gconstpointer
hecto_derived_get (const HectoDerivation *derivation, HectoTrace *trace, HectoProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  HectoProgress unwatched = { 0 };
  gpointer data;
  Slot *slot;

  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  if (progress == NULL)
    progress = &unwatched;

  pthread_mutex_lock (&lock);
  slot = ensure_slot (derivation, trace);
  while (slot->underway != NULL && !g_cancellable_is_cancelled (cancellable))
    wait_briefly (slot, progress);

  data = slot->data;
  if (data == NULL && !g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      slot->underway = progress;
      pthread_mutex_unlock (&lock);

      data = derivation->compute (trace, progress, cancellable, error);

      pthread_mutex_lock (&lock);
      slot->data = data;
      slot->underway = NULL;
      pthread_cond_broadcast (&settled);
    }

  pthread_mutex_unlock (&lock);
  return data;
}

gconstpointer
hecto_derived_peek (const HectoDerivation *derivation, HectoTrace *trace)
{
  gconstpointer data;

  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  pthread_mutex_lock (&lock);
  data = ensure_slot (derivation, trace)->data;
  pthread_mutex_unlock (&lock);

  return data;
}
