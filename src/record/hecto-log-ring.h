/* Keeps the last seconds of a stream in memory, however long the program runs. */

#pragma once

#include "eventlog/input/hecto-input.h"
#include "model/hecto-trace.h"

typedef struct _HectoLogRing HectoLogRing;

/* Starts a thread that reads @input until it ends or @stop is cancelled. */
HectoLogRing *hecto_log_ring_new (HectoInput *input, HectoTime length, GCancellable *stop);

/* Waits for that thread, and gives the reason if the stream could not be read to its end. */
gboolean hecto_log_ring_finish (HectoLogRing *self, GError **error);
void hecto_log_ring_free (HectoLogRing *self);

gboolean hecto_log_ring_has_ended (const HectoLogRing *self);

/* Counts the blocks that have come, so that a caller can tell whether any is new. */
guint64 hecto_log_ring_count_blocks (const HectoLogRing *self);

typedef struct
{
  HectoTime newest; /* the time of the last block */

  /* In this range no block is missing: none has been dropped, and no busy capability has yet to
   * write one. */
  HectoRange whole;
} HectoRingTimes;

/* Loads what is kept. At least one block must have come. */
HectoTrace *hecto_log_ring_load (HectoLogRing *self, HectoRingTimes *times, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoLogRing, hecto_log_ring_free)
