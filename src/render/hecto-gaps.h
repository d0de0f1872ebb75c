#pragma once

#include "render/hecto-track.h"

/* The stretches that a log lacks. A @cap of HECTO_NO_CAP stands for any capability. */

/* The first that overlaps @range, or NULL. */
const HectoRange *hecto_gaps_find (HectoTrace *trace, HectoCap cap, HectoRange range);

void hecto_gaps_draw (const HectoFrame *frame, HectoCap cap, HectoBox box);
HectoTip *hecto_gaps_explain (HectoTrace *trace, HectoRange gap);

/* Adds an entry if the trace has any. */
void hecto_gaps_fill_legend (const HectoFrame *frame, GArray *legend);
