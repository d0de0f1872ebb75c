#pragma once

#include "render/timeline/hecto-track.h"

/* A gap is a period for which a log lacks events. A @cap of HECTO_NO_CAP stands for any
 * capability. */

/* The first that overlaps @range, or NULL. */
const HectoRange *hecto_gaps_find (HectoTrace *trace, HectoCap cap, HectoRange range);

/* Whether @gap is not lost but still to come, as hecto_trace_get_pending() gives it. */
gboolean hecto_gaps_is_pending (HectoTrace *trace, HectoRange gap);

void hecto_gaps_draw (const HectoDrawContext *context, HectoCap cap, HectoBox box);
HectoTip *hecto_gaps_explain (HectoTrace *trace, HectoRange gap);

/* Adds a legend entry for each kind of gap that the trace has. */
void hecto_gaps_fill_legend (const HectoDrawContext *context, GArray *legend);
