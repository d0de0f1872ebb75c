/* Computes derived data once for all who ask, counts the scopes that hold each result, and frees
 * a result when the last of them is gone. */

#include "analysis/hecto-derived.h"

#include <pthread.h>

#include "base/hecto-platform.h"

/* How often a waiting thread copies the progress and checks whether it has been cancelled. */
#define POLL_USEC (10 * G_TIME_SPAN_MILLISECOND)

struct _HectoDerivedScope
{
  GPtrArray *results;
  GPtrArray *traces; /* NULL in a scope that a trace or a result owns, to avoid a cycle */
};

/* What this file knows about a trace. It is attached to the trace. */
typedef struct
{
  guint64 id;              /* later traces have higher ones */
  guint64 log_id;          /* the same for all snapshots of one growing log */
  HectoDerivedScope *kept; /* holds what was asked for outside any scope */
} TraceInfo;

typedef struct
{
  const HectoDerivation *derivation;
  char *variant;
  GWeakRef trace;
  guint64 trace_id;
  guint64 log_id;

  guint n_references;
  gpointer data;                 /* NULL until it has been computed */
  HectoDerivedScope *inputs;     /* holds the derived data that it was computed from */
  const HectoProgress *underway; /* of the thread that is computing it, or NULL */
} Result;

/* The lock guards all results and scopes. Nothing is computed or freed while it is held. These are
 * pthreads, because ThreadSanitizer cannot see GLib's locks. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t settled = PTHREAD_COND_INITIALIZER;
static GSList *all_results;

static _Thread_local HectoDerivedScope *current_scope;

/* Scopes */

static HectoDerivedScope *
create_scope (GPtrArray *traces)
{
  HectoDerivedScope *self = g_atomic_rc_box_new (HectoDerivedScope);

  *self = (HectoDerivedScope){ g_ptr_array_new (), traces };
  return self;
}

HectoDerivedScope *
hecto_derived_scope_new (void)
{
  return create_scope (g_ptr_array_new_with_free_func (g_object_unref));
}

HectoDerivedScope *
hecto_derived_scope_ref (HectoDerivedScope *self)
{
  return g_atomic_rc_box_acquire (self);
}

HectoDerivedScope *
hecto_derived_scope_ref_current (void)
{
  return current_scope != NULL ? hecto_derived_scope_ref (current_scope) : NULL;
}

HectoDerivedScope *
hecto_derived_scope_enter (HectoDerivedScope *self)
{
  HectoDerivedScope *outer = current_scope;

  current_scope = self;
  return outer;
}

/* Frees a scope whose results no other scope holds. */
static void
free_contents (HectoDerivedScope *self)
{
  for (guint i = 0; i < self->results->len; i++)
    {
      Result *result = self->results->pdata[i];

      g_clear_pointer (&result->data, result->derivation->free);
      g_clear_pointer (&result->inputs, hecto_derived_scope_unref);
      g_weak_ref_clear (&result->trace);
      g_free (result->variant);
      g_free (result);
    }

  g_ptr_array_unref (self->results);
  g_clear_pointer (&self->traces, g_ptr_array_unref);
  g_free (self);
}

static gpointer
free_in_thread (gpointer data)
{
  HectoDerivedScope *scope = data;

  /* The next update of a growing log reuses the memory, so trimming would be wasted on it. */
  gboolean is_growing = scope->traces != NULL && hecto_trace_is_growing (scope->traces->pdata[0]);

  free_contents (scope);
  if (!is_growing)
    hecto_platform_trim_malloc ();
  return NULL;
}

static gboolean
release_results (gpointer data)
{
  HectoDerivedScope *self = data;

  pthread_mutex_lock (&lock);
  for (guint i = self->results->len; i-- > 0;)
    {
      Result *result = self->results->pdata[i];

      if (--result->n_references == 0)
        all_results = g_slist_remove (all_results, result);
      else
        g_ptr_array_remove_index_fast (self->results, i);
    }
  pthread_mutex_unlock (&lock);

  /* Freeing hundreds of megabytes would stall a main loop. */
  if (g_main_depth () > 0 && self->results->len > 0)
    g_thread_unref (g_thread_new ("free", free_in_thread, self));
  else
    free_contents (self);

  return G_SOURCE_REMOVE;
}

/* While a main loop runs, only its thread releases results, so none vanishes while it draws. */
static void
clear_scope (gpointer self)
{
  g_main_context_invoke (NULL, release_results, g_memdup2 (self, sizeof (HectoDerivedScope)));
}

void
hecto_derived_scope_unref (HectoDerivedScope *self)
{
  g_atomic_rc_box_release_full (self, clear_scope);
}

/* Results. The static functions from here on are called with the lock held. */

static void
hold (HectoDerivedScope *scope, Result *result, HectoTrace *trace)
{
  if (g_ptr_array_find (scope->results, result, NULL))
    return;

  result->n_references++;
  g_ptr_array_add (scope->results, result);
  if (scope->traces != NULL)
    g_ptr_array_add (scope->traces, g_object_ref (trace));
}

static void
free_trace_info (gpointer info)
{
  hecto_derived_scope_unref (((TraceInfo *) info)->kept);
  g_free (info);
}

static TraceInfo *
ensure_trace_info (HectoTrace *trace)
{
  static guint64 last_id;
  GQuark key = g_quark_from_static_string ("hecto-derived");
  TraceInfo *info = g_object_get_qdata (G_OBJECT (trace), key);

  if (info == NULL)
    {
      last_id++;
      info = g_new (TraceInfo, 1);
      *info = (TraceInfo){ last_id, last_id, create_scope (NULL) };
      g_object_set_qdata_full (G_OBJECT (trace), key, info, free_trace_info);
    }

  return info;
}

/* Finds the result for the trace of @info or, with @is_earlier, the finished result for the latest
 * snapshot before it. */
static Result *
find_result (const HectoDerivation *derivation, const char *variant, const TraceInfo *info,
             gboolean is_earlier)
{
  Result *best = NULL;

  for (const GSList *link = all_results; link != NULL; link = link->next)
    {
      Result *result = link->data;
      gboolean fits = is_earlier ? result->log_id == info->log_id && result->trace_id < info->id
                                       && result->data != NULL
                                 : result->trace_id == info->id;

      if (fits && result->derivation == derivation && g_str_equal (result->variant, variant)
          && (best == NULL || result->trace_id > best->trace_id))
        best = result;
    }

  return best;
}

static Result *
ensure_result (const HectoDerivation *derivation, const char *variant, HectoTrace *trace)
{
  const TraceInfo *info = ensure_trace_info (trace);
  Result *result = find_result (derivation, variant, info, FALSE);

  if (result == NULL)
    {
      result = g_new (Result, 1);
      *result = (Result){ .derivation = derivation,
                          .variant = g_strdup (variant),
                          .trace_id = info->id,
                          .log_id = info->log_id };
      g_weak_ref_init (&result->trace, trace);
      all_results = g_slist_prepend (all_results, result);
    }

  hold (current_scope != NULL ? current_scope : info->kept, result, trace);
  return result;
}

static void
wait_briefly (const Result *result, HectoProgress *progress)
{
  gint64 until = g_get_real_time () + POLL_USEC;
  struct timespec deadline = { until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000 };

  progress->total = result->underway->total;
  progress->done = result->underway->done;
  pthread_cond_timedwait (&settled, &lock, &deadline);
}

/* This releases the lock while it computes. */
static void
compute_result (Result *result, HectoDerivedJob job, GError **error)
{
  Result *earlier =
      find_result (result->derivation, result->variant, ensure_trace_info (job.trace), TRUE);
  HectoTrace *earlier_trace = earlier != NULL ? g_weak_ref_get (&earlier->trace) : NULL;
  HectoDerivedScope *basis = create_scope (NULL);
  HectoDerivedScope *inputs = create_scope (NULL);
  HectoDerivedScope *outer = hecto_derived_scope_enter (inputs);
  gpointer data;

  if (earlier_trace != NULL)
    {
      hold (basis, earlier, earlier_trace);
      job.earlier = earlier->data;
      job.unchanged_before = hecto_trace_find_first_new_time (job.trace, earlier_trace);
    }

  result->underway = job.progress;
  pthread_mutex_unlock (&lock);

  data = result->derivation->compute (&job, error);
  hecto_derived_scope_enter (outer);
  hecto_derived_scope_unref (basis);
  g_clear_object (&earlier_trace);
  if (data == NULL)
    g_clear_pointer (&inputs, hecto_derived_scope_unref);

  pthread_mutex_lock (&lock);
  result->data = data;
  result->inputs = inputs;
  result->underway = NULL;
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
  Result *result;

  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  pthread_mutex_lock (&lock);
  result = ensure_result (derivation, variant, trace);
  while (result->underway != NULL && !g_cancellable_is_cancelled (cancellable))
    wait_briefly (result, job.progress);

  if (result->data == NULL && !g_cancellable_set_error_if_cancelled (cancellable, error))
    compute_result (result, job, error);

  data = result->data;
  pthread_mutex_unlock (&lock);
  return data;
}

gconstpointer
hecto_derived_peek_variant (const HectoDerivation *derivation, const char *variant,
                            HectoTrace *trace)
{
  gconstpointer data;
  Result *result;

  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  pthread_mutex_lock (&lock);
  result = find_result (derivation, variant, ensure_trace_info (trace), FALSE);
  data = result != NULL ? result->data : NULL;
  if (data != NULL && current_scope != NULL)
    hold (current_scope, result, trace);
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

void
hecto_derived_scope_hold_all (HectoDerivedScope *self, HectoTrace *trace)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func (g_object_unref);

  pthread_mutex_lock (&lock);
  for (const GSList *link = all_results; link != NULL; link = link->next)
    {
      HectoTrace *owner = g_weak_ref_get (&((Result *) link->data)->trace);

      if (owner == NULL)
        continue;

      /* The reference may be the last, so it is dropped only after the lock. */
      g_ptr_array_add (owners, owner);
      if (trace == NULL || owner == trace)
        hold (self, link->data, owner);
    }
  pthread_mutex_unlock (&lock);
}

void
hecto_derived_inherit (HectoTrace *trace, HectoTrace *earlier)
{
  guint64 log_id;

  g_return_if_fail (HECTO_IS_TRACE (trace) && HECTO_IS_TRACE (earlier) && trace != earlier);

  pthread_mutex_lock (&lock);
  log_id = ensure_trace_info (earlier)->log_id;
  ensure_trace_info (trace)->log_id = log_id;
  pthread_mutex_unlock (&lock);
}

/* Prefetching */

static gpointer
prefetch (gpointer data)
{
  const HectoDerivedPrefetch *self = data;
  HectoDerivedScope *outer = hecto_derived_scope_enter (self->scope);

  self->get (self->trace, self->cancellable);
  hecto_derived_scope_enter (outer);
  return NULL;
}

void
hecto_derived_prefetch_start (HectoDerivedPrefetch *self,
                              void (*get) (HectoTrace *, GCancellable *), HectoTrace *trace,
                              GCancellable *cancellable)
{
  *self = (HectoDerivedPrefetch){
    .scope = hecto_derived_scope_ref_current (), get, trace, cancellable
  };
  hecto_parallel_job_start (&self->job, prefetch, self, 1);
}

void
hecto_derived_prefetch_join (HectoDerivedPrefetch *self)
{
  if (self->get == NULL)
    return;

  hecto_parallel_job_join (&self->job);
  g_clear_pointer (&self->scope, hecto_derived_scope_unref);
}
