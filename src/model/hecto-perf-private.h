#pragma once

#include "model/hecto-arena.h"
#include "model/hecto-perf.h"
#include "model/hecto-series.h"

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
