#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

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

/* Data that takes a pass over a log, and is then kept for as long as its trace. Each sort has one
 * static HectoDerivation, whose address is its name. */
typedef struct
{
  /* Gives NULL only with @error. The result must never change, nor hold a reference to the trace.
   * It may ask for other derived data. */
  gpointer (*compute) (const HectoDerivedJob *job, GError **error);
  GDestroyNotify free;
} HectoDerivation;

/* Slow the first time: call it on a worker. Whoever asks first computes; the others wait, see
 * that progress, and can be cancelled on their own. A failure is not kept: if the first is
 * cancelled, the next starts over. */
gconstpointer hecto_derived_get (const HectoDerivation *derivation, HectoTrace *trace,
                                 HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* The data if it is ready, or NULL. It never waits for a computation, so drawing may call it. */
gconstpointer hecto_derived_peek (const HectoDerivation *derivation, HectoTrace *trace);

/* The same for data that depends on a setting, which @variant spells out. */
gconstpointer hecto_derived_get_variant (const HectoDerivation *derivation, const char *variant,
                                         HectoTrace *trace, HectoProgress *progress,
                                         GCancellable *cancellable, GError **error);
gconstpointer hecto_derived_peek_variant (const HectoDerivation *derivation, const char *variant,
                                          HectoTrace *trace);

/* Lets what is derived from @trace build on what was derived from @earlier, which must be an
 * earlier snapshot of the same pipeline. Of several such, the latest that has the data counts. */
void hecto_derived_inherit (HectoTrace *trace, HectoTrace *earlier);
