#pragma once

#include "eventlog/format/hecto-event.h"
#include "model/memory/hecto-segments.h"
#include "model/series/hecto-gauge-private.h"

struct _HectoSegments
{
  HectoSeries counts;
  HectoSeries prunings;
  HectoGauge total;
  HectoGauge classes[HECTO_N_BLOCK_CLASSES];
  gsize n_sampled; /* how many of the counts the gauges include */
};

void hecto_segments_init (HectoSegments *self);
void hecto_segments_clear (HectoSegments *self);

/* In file order. It ignores the events that are not its own. */
void hecto_segments_add_event (HectoSegments *self, const HectoEvent *event);

/* Only a snapshot may be queried. */
HectoSegments hecto_segments_snapshot (HectoSegments *self);
