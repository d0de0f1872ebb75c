#include "analysis/hecto-derived.h"

#include <pthread.h>

/* How often one who waits copies the progress, and looks whether it has been cancelled. */
#define POLL_USEC (10 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  const HectoDerivation *derivation;
  char *variant;
  gpointer data;
  HectoTrace *earlier;           /* that has the data to build on, or NULL */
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

  g_clear_pointer (&slot->data, slot->derivation->free);
  g_clear_object (&slot->earlier);
  g_free (slot->variant);
  g_free (slot);
}

static GPtrArray *
ensure_slots (HectoTrace *trace)
{
  GQuark key = g_quark_from_static_string ("hecto-derived");
  GPtrArray *slots = g_object_get_qdata (G_OBJECT (trace), key);

  if (slots == NULL)
    {
      slots = g_ptr_array_new_with_free_func (free_slot);
      g_object_set_qdata_full (G_OBJECT (trace), key, slots, (GDestroyNotify) g_ptr_array_unref);
    }

  return slots;
}

static Slot *
ensure_slot (const HectoDerivation *derivation, const char *variant, HectoTrace *trace)
{
  GPtrArray *slots = ensure_slots (trace);
  Slot *slot;

  for (guint i = 0; i < slots->len; i++)
    {
      slot = slots->pdata[i];
      if (slot->derivation == derivation && g_str_equal (slot->variant, variant))
        return slot;
    }

  slot = g_new (Slot, 1);
  *slot = (Slot){ .derivation = derivation, .variant = g_strdup (variant) };
  g_ptr_array_add (slots, slot);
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

/* Called with the lock held, which it lets go of meanwhile. */
static void
fill_slot (Slot *slot, HectoDerivedJob job, GError **error)
{
  HectoTrace *earlier = slot->earlier != NULL ? g_object_ref (slot->earlier) : NULL;
  gpointer data;

  if (earlier != NULL)
    {
      job.earlier = ensure_slot (slot->derivation, slot->variant, earlier)->data;
      job.unchanged_before = hecto_trace_find_first_new_time (job.trace, earlier);
    }

  slot->underway = job.progress;
  pthread_mutex_unlock (&lock);

  data = slot->derivation->compute (&job, error);

  pthread_mutex_lock (&lock);
  slot->data = data;
  slot->underway = NULL;
  if (data != NULL)
    g_clear_object (&slot->earlier);
  g_clear_object (&earlier);
  pthread_cond_broadcast (&settled);
}

gconstpointer
hecto_derived_get_variant (const HectoDerivation *derivation, const char *variant,
                           HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                           GError **error)
{
  HectoProgress unwatched = { 0 };
  HectoDerivedJob job = {
    .trace = trace,
    .variant = variant,
    .progress = progress != NULL ? progress : &unwatched,
    .cancellable = cancellable,
  };
  gconstpointer data;
  Slot *slot;

  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  pthread_mutex_lock (&lock);
  slot = ensure_slot (derivation, variant, trace);
  while (slot->underway != NULL && !g_cancellable_is_cancelled (cancellable))
    wait_briefly (slot, job.progress);

  if (slot->data == NULL && !g_cancellable_set_error_if_cancelled (cancellable, error))
    fill_slot (slot, job, error);

  data = slot->data;
  pthread_mutex_unlock (&lock);
  return data;
}

gconstpointer
hecto_derived_peek_variant (const HectoDerivation *derivation, const char *variant,
                            HectoTrace *trace)
{
  gconstpointer data;

  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  pthread_mutex_lock (&lock);
  data = ensure_slot (derivation, variant, trace)->data;
  pthread_mutex_unlock (&lock);

  return data;
}

gconstpointer
hecto_derived_get (const HectoDerivation *derivation, HectoTrace *trace, HectoProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  return hecto_derived_get_variant (derivation, "", trace, progress, cancellable, error);
}

gconstpointer
hecto_derived_peek (const HectoDerivation *derivation, HectoTrace *trace)
{
  return hecto_derived_peek_variant (derivation, "", trace);
}

/* Either may be NULL, which is earlier than any. */
static gboolean
is_later (HectoTrace *trace, HectoTrace *other)
{
  return trace != NULL
         && (other == NULL || hecto_trace_get_size (trace) > hecto_trace_get_size (other));
}

void
hecto_derived_inherit (HectoTrace *trace, HectoTrace *earlier)
{
  const GPtrArray *slots;

  g_return_if_fail (HECTO_IS_TRACE (trace) && HECTO_IS_TRACE (earlier) && trace != earlier);

  pthread_mutex_lock (&lock);
  slots = ensure_slots (earlier);
  for (guint i = 0; i < slots->len; i++)
    {
      Slot *old = slots->pdata[i];
      Slot *slot = ensure_slot (old->derivation, old->variant, trace);
      HectoTrace *basis = old->data != NULL ? earlier : old->earlier;

      if (slot->data == NULL && is_later (basis, slot->earlier))
        g_set_object (&slot->earlier, basis);

      /* Handed on rather than shared, or each trace would keep all before it alive. */
      g_clear_object (&old->earlier);
    }
  pthread_mutex_unlock (&lock);
}
