#pragma once

#include "base/containers/hecto-arena.h"
#include "base/containers/hecto-series.h"
#include "eventlog/format/hecto-event.h"
#include "model/capabilities/hecto-perf.h"

struct _HectoProbe
{
  guint32 number;
  const char *name;
  HectoSeries hits;
};

struct _HectoPerf
{
  HectoProbe probes[HECTO_MAX_PROBES];
  guint n_probes;
  gboolean has_more;
  HectoSeries names; /* which may come before or after the hits; empty in a snapshot */
};

void hecto_perf_init (HectoPerf *self);
void hecto_perf_clear (HectoPerf *self);

/* In any order. It ignores the events that are not its own. */
void hecto_perf_add_event (HectoPerf *self, const HectoEvent *event, HectoArena *arena);

/* Only a snapshot may be queried. */
HectoPerf hecto_perf_snapshot (HectoPerf *self);
