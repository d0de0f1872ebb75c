/* Computes derived data once for all who ask, counts the scopes that hold each result, and frees
 * a result when the last of them is gone. */

#include "analysis/hecto-derived.h"

#include <pthread.h>

#include "base/containers/hecto-spill.h"

/* How often a waiting thread copies the progress and checks whether it has been cancelled. */
#define POLL_USEC (10 * G_TIME_SPAN_MILLISECOND)

struct _HectoDerivedScope
{
  GPtrArray *results;
  GPtrArray *traces; /* NULL in a scope that a trace or a computation owns, to avoid a cycle */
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
  GPtrArray *inputs;             /* the results that it was computed from, which it holds */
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
      g_ptr_array_unref (result->inputs);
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
    hecto_spill_trim ();
  return NULL;
}

static gboolean
release_results (gpointer data)
{
  HectoDerivedScope *self = data;
  g_autoptr (GPtrArray) released = self->results;

  /* What is left in the scope is freed, each result before its inputs. */
  self->results = g_ptr_array_new ();
  pthread_mutex_lock (&lock);
  for (guint i = 0; i < released->len; i++)
    {
      Result *result = released->pdata[i];

      if (--result->n_references > 0)
        continue;

      all_results = g_slist_remove (all_results, result);
      g_ptr_array_add (self->results, result);
      g_ptr_array_extend (released, result->inputs, NULL, NULL);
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
                          .log_id = info->log_id,
                          .inputs = g_ptr_array_new () };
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

/* A result while it is being computed. */
typedef struct
{
  Result *result;
  HectoDerivedJob job;
  HectoTrace *earlier_trace;
  HectoDerivedScope *basis; /* holds the earlier result */
  HectoDerivedScope *inputs;
  gpointer data;
} Computation;

static Computation
begin_computation (Result *result, HectoDerivedJob job)
{
  Result *earlier =
      find_result (result->derivation, result->variant, ensure_trace_info (job.trace), TRUE);
  Computation self = { result, job, earlier != NULL ? g_weak_ref_get (&earlier->trace) : NULL,
                       create_scope (NULL), create_scope (NULL) };

  self.job.variant = result->variant;
  if (self.earlier_trace != NULL)
    {
      hold (self.basis, earlier, self.earlier_trace);
      self.job.earlier = earlier->data;
      self.job.unchanged_before = hecto_trace_find_first_new_time (job.trace, self.earlier_trace);
    }

  result->underway = job.progress;
  return self;
}

/* This alone is called without the lock. */
static void
scan (Computation *all, guint count, GError **error)
{
  g_autofree HectoSlicePass *passes = g_new (HectoSlicePass, count);

  for (guint i = 0; i < count; i++)
    {
      hecto_derived_scope_enter (all[i].inputs);
      passes[i] = all[i].result->derivation->begin_scan (&all[i].job);
    }

  gboolean was_read = hecto_scan_slices (all->job.trace, passes, count, all->job.progress,
                                         all->job.cancellable, error);

  for (guint i = 0; i < count; i++)
    all[i].data = all[i].result->derivation->end_scan (passes[i].user_data, was_read);
}

static void
publish (const Computation *self)
{
  const GPtrArray *inputs = self->inputs->results;

  self->result->data = self->data;
  self->result->underway = NULL;
  for (guint i = 0; self->data != NULL && i < inputs->len; i++)
    {
      ((Result *) inputs->pdata[i])->n_references++;
      g_ptr_array_add (self->result->inputs, inputs->pdata[i]);
    }
}

/* Computes one result, or several that share a scan. It releases the lock meanwhile. */
static void
compute_results (Computation *all, guint count, GError **error)
{
  HectoDerivedScope *outer = hecto_derived_scope_enter (all->inputs);

  pthread_mutex_unlock (&lock);
  if (all->result->derivation->compute != NULL)
    all->data = all->result->derivation->compute (&all->job, error);
  else
    scan (all, count, error);
  hecto_derived_scope_enter (outer);

  pthread_mutex_lock (&lock);
  for (const Computation *each = all; each < all + count; each++)
    publish (each);
  pthread_cond_broadcast (&settled);
  pthread_mutex_unlock (&lock);

  for (Computation *each = all; each < all + count; each++)
    {
      hecto_derived_scope_unref (each->basis);
      hecto_derived_scope_unref (each->inputs);
      g_clear_object (&each->earlier_trace);
    }
  pthread_mutex_lock (&lock);
}

gconstpointer
hecto_derived_get_variant (const HectoDerivation *derivation, const char *variant,
                           HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                           GError **error)
{
  HectoProgress unwatched = { 0 };
  HectoDerivedJob job = {
    .trace = trace,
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
    compute_results ((Computation[]){ begin_computation (result, job) }, 1, error);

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

char *
hecto_derived_range_to_variant (HectoRange range)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, range.from, range.to);
}

HectoRange
hecto_derived_job_get_range (const HectoDerivedJob *job)
{
  char *end;
  HectoTime from = g_ascii_strtoull (job->variant, &end, 10);

  return (HectoRange){ from, g_ascii_strtoull (end, NULL, 10) };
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

gboolean
hecto_derived_share_scan (HectoDerivedRequest *requests, guint n_requests, HectoTrace *trace,
                          HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  HectoProgress unwatched = { 0 };
  HectoDerivedJob job = {
    .trace = trace,
    .progress = progress != NULL ? progress : &unwatched,
    .cancellable = cancellable,
  };
  g_autofree Computation *all = g_new (Computation, n_requests);
  guint count = 0;

  pthread_mutex_lock (&lock);
  for (HectoDerivedRequest *request = requests; request < requests + n_requests; request++)
    {
      g_autofree char *variant = g_steal_pointer (&request->variant);
      Result *result =
          request->derivation != NULL ? ensure_result (request->derivation, variant, trace) : NULL;

      if (result != NULL && result->data == NULL && result->underway == NULL)
        all[count++] = begin_computation (result, job);
    }

  if (count > 0)
    compute_results (all, count, error);
  pthread_mutex_unlock (&lock);

  return count == 0 || all->data != NULL;
}
