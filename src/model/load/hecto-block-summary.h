#pragma once

#include "eventlog/format/hecto-framer.h"
#include "model/capabilities/hecto-lane-builder.h"
#include "model/events/hecto-event-index.h"
#include "model/heap/hecto-heap-sample.h"

/* All that the model needs of one piece of a log. Making a summary is most of the work of loading,
 * and needs nothing from other pieces, so it is done on all cores. Each worker reuses one
 * summary. */
typedef struct
{
  HectoPiece piece;
  HectoRange span;                       /* of the events; reversed if there are none */
  guint64 counts[HECTO_MAX_EVENT_TYPES]; /* by position in the header */
  HectoSeries transitions;
  HectoSeries chunks;
  HectoSeries notable_events; /* HectoEvents that the model takes in one by one */
  HectoSeries heap_samples;

  /* The spans of the events of single sparks: one before each event of spark counters, and one
   * after the last. A span without any is reversed. */
  HectoSeries spark_spans;

  /* Until the piece runs or stops a thread, the thread from the capability's previous piece is
   * still running. Only the trace builder knows which that is. */
  gsize n_chunks_inheriting_thread;
  gboolean changes_thread;
  HectoThreadId running;

  gboolean ends_log;
  HectoDamage damage; /* of size 0 if there is none */

  HectoSeries bytes;
} HectoBlockSummary;

HectoBlockSummary *hecto_block_summary_new (void);
void hecto_block_summary_free (HectoBlockSummary *self);

/* Fails only if the source cannot be read. */
gboolean hecto_block_summary_fill (HectoBlockSummary *self, const HectoSource *source,
                                   const HectoPiece *piece, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoBlockSummary, hecto_block_summary_free)
