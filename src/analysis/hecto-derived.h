#pragma once

#include "eventlog/hecto-progress.h"
#include "model/hecto-trace.h"

/* Data that takes a pass over a log, and is then kept for as long as its trace. Each sort has one
 * static HectoDerivation, whose address is its name. */
typedef struct
{
  /* Gives NULL only with @error. The result must never change, nor hold a reference to @trace.
   * It may ask for other derived data. @progress is never NULL. */
  gpointer (*compute) (HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                       GError **error);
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
