#pragma once

#include "base/hecto-parallel.h"
#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Derived data is the result of a pass over a log. Results are reference-counted, and scopes hold
 * the references: whatever a thread gets or peeks at is held by the scope that the thread has
 * entered, and is freed when no scope holds it any more. Outside any scope, as in a command, what
 * a thread gets lasts as long as its trace. */
typedef struct _HectoDerivedScope HectoDerivedScope;

HectoDerivedScope *hecto_derived_scope_new (void);
HectoDerivedScope *hecto_derived_scope_ref (HectoDerivedScope *self);
void hecto_derived_scope_unref (HectoDerivedScope *self);

/* Makes @self, which may be NULL, the scope of this thread. Returns the scope that it replaces,
 * which the caller must enter again when it is done. */
HectoDerivedScope *hecto_derived_scope_enter (HectoDerivedScope *self);

/* Returns a reference to the scope of this thread, or NULL. An object that keeps pointers into
 * derived data keeps this reference beside them. */
HectoDerivedScope *hecto_derived_scope_ref_current (void);

/* Holds every result that @trace has now. With NULL, it holds those of all traces. */
void hecto_derived_scope_hold_all (HectoDerivedScope *self, HectoTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoDerivedScope, hecto_derived_scope_unref)

typedef struct
{
  HectoTrace *trace;
  const char *variant;

  /* For a growing log: the result for an earlier trace of it, or NULL. It lasts only as long as
   * the job. Both traces have the same events before @unchanged_before. */
  gconstpointer earlier;
  HectoTime unchanged_before;

  HectoProgress *progress; /* never NULL */
  GCancellable *cancellable;
} HectoDerivedJob;

/* Each kind of derived data has one static HectoDerivation, whose address identifies it. */
typedef struct
{
  /* Gives NULL only with @error. The result must never change, nor hold a reference to the trace.
   * Other derived data that it asks for lasts as long as the result. */
  gpointer (*compute) (const HectoDerivedJob *job, GError **error);
  GDestroyNotify free;
} HectoDerivation;

/* Slow the first time: call it on a worker. Whoever asks first computes; the others wait, see
 * that progress, and can be cancelled on their own. A failure is not kept: if the first is
 * cancelled, the next starts over. */
gconstpointer hecto_derived_get (const HectoDerivation *derivation, HectoTrace *trace,
                                 HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* Returns the data if it is ready, or NULL. It never waits, so drawing may call it. Outside any
 * scope, only the main thread may use the data, and only until it releases a scope or returns to
 * the main loop. */
gconstpointer hecto_derived_peek (const HectoDerivation *derivation, HectoTrace *trace);

/* The same for data that depends on a setting, which @variant spells out. */
gconstpointer hecto_derived_get_variant (const HectoDerivation *derivation, const char *variant,
                                         HectoTrace *trace, HectoProgress *progress,
                                         GCancellable *cancellable, GError **error);
gconstpointer hecto_derived_peek_variant (const HectoDerivation *derivation, const char *variant,
                                          HectoTrace *trace);

/* Declares that @earlier is an earlier snapshot of the same pipeline as @trace. A pass over @trace
 * then builds on the latest result for such a snapshot that is still held. This holds nothing. */
void hecto_derived_inherit (HectoTrace *trace, HectoTrace *earlier);

/* Each pass has a part that only one core can do. So a caller that will need two starts one of them
 * on a helper, if one is free. That holds its result in the caller's scope. The caller asks for it
 * as usual, which also reports any error, and must then call hecto_derived_prefetch_join(). */
typedef struct
{
  /*< private >*/
  HectoParallelJob job;
  HectoDerivedScope *scope;
  void (*get) (HectoTrace *trace, GCancellable *cancellable);
  HectoTrace *trace;
  GCancellable *cancellable;
} HectoDerivedPrefetch;

void hecto_derived_prefetch_start (HectoDerivedPrefetch *self,
                                   void (*get) (HectoTrace *, GCancellable *), HectoTrace *trace,
                                   GCancellable *cancellable);
void hecto_derived_prefetch_join (HectoDerivedPrefetch *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoDerivedPrefetch, hecto_derived_prefetch_join)
