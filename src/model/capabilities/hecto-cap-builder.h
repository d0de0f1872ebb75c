#pragma once

#include "model/capabilities/hecto-lane-corrector.h"
#include "model/hecto-collection.h"
#include "model/load/hecto-block-summary.h"
#include "model/sparks/hecto-spark-tree-private.h"

/* What a trace holds for one capability. */
typedef struct
{
  HectoLane lane;
  HectoSparkTree sparks;
  HectoGauge allocation;
  HectoSeries gaps;
  guint32 heap; /* the capability set in which it allocates */
} HectoCapData;

void hecto_cap_data_clear (HectoCapData *self);

/* Stitches one capability's pieces together. */
typedef struct _HectoCapBuilder HectoCapBuilder;

/* Without @fills_lane, the lane records only its end. */
HectoCapBuilder *hecto_cap_builder_new (gboolean fills_lane);
void hecto_cap_builder_free (HectoCapBuilder *self);

/* The thread that is running at the end of the pieces so far. */
HectoThreadId hecto_cap_builder_get_running (const HectoCapBuilder *self);

/* Call this first for each piece. @n_orphans counts the damaged stretches so far whose
 * capability is unknown. */
void hecto_cap_builder_begin_piece (HectoCapBuilder *self, const HectoBlockSummary *block_summary,
                                    guint64 n_orphans);

/* Adds the piece; the collections that end in it go to @collections and to @corrector. */
void hecto_cap_builder_add (HectoCapBuilder *self, const HectoBlockSummary *block_summary,
                            HectoSeries *collections, HectoLaneCorrector *corrector);

/* Notes that events after the last one were lost. */
void hecto_cap_builder_interrupt (HectoCapBuilder *self);

/* @span is that of the whole log, and @is_ended whether that has its end marker. */
HectoCapData hecto_cap_builder_snapshot (HectoCapBuilder *self, HectoRange span, gboolean is_ended,
                                         guint64 n_orphans);
