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

/* What a ring has at one moment. */
typedef struct
{
  HectoTrace *trace;
  HectoTime newest;        /* the time of the last block */
  HectoTime dropped_until; /* No block after this time has been dropped. */
  gboolean has_end_marker; /* so no capability has more to write */

  /* The HectoRange for which it has all events of each capability. One that lies past the end of
   * the array has not written yet. */
  GArray *kept;
} HectoRingContents;

/* Loads what is kept. At least one block must have come. Clear @contents also if this fails. */
gboolean hecto_log_ring_load (HectoLogRing *self, HectoRingContents *contents, GError **error);
void hecto_ring_contents_clear (HectoRingContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoRingContents, hecto_ring_contents_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoLogRing, hecto_log_ring_free)
