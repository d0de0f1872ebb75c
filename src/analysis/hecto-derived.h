#pragma once

#include "model/events/hecto-slice-scan.h"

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

  /* Data that takes one slice scan has these in place of compute(), and can then share that scan.
   * The second gets the user data of the pass and frees it. It gives the result, or with
   * @was_read unset, NULL. */
  HectoSlicePass (*begin_scan) (const HectoDerivedJob *job);
  gpointer (*end_scan) (gpointer user_data, gboolean was_read);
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

/* These two are for data whose variant is a range. */
char *hecto_derived_range_to_variant (HectoRange range);
HectoRange hecto_derived_job_get_range (const HectoDerivedJob *job);

/* Declares that @earlier is an earlier snapshot of the same pipeline as @trace. A pass over @trace
 * then builds on the latest result for such a snapshot that is still held. This holds nothing. */
void hecto_derived_inherit (HectoTrace *trace, HectoTrace *earlier);

/* Names data that a caller will ask for. One that is all zeros names nothing. */
typedef struct
{
  const HectoDerivation *derivation; /* has begin_scan() */
  char *variant;
} HectoDerivedRequest;

/* Computes, in one scan of the log, whichever of @requests are neither ready nor under way. The
 * caller then asks for each as usual. This frees the variants. */
gboolean hecto_derived_share_scan (HectoDerivedRequest *requests, guint n_requests,
                                   HectoTrace *trace, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);
