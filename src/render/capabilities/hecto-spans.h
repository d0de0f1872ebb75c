#pragma once

#include "render/timeline/hecto-track.h"
#include "report/threads/hecto-thread-names.h"

/* The single runs, GC phases and foreign calls of a lane. */

/* Draws borders, foreign calls and labels over the lane's shares. */
void hecto_spans_draw (const HectoDrawContext *context, HectoCap cap, HectoBox bar);

/* These two functions fail unless one span covers the middle of @pixel and is at least as long
 * as it. */
gboolean hecto_spans_find (HectoTrace *trace, HectoCap cap, HectoRange pixel, HectoSpan *span);
HectoTip *hecto_spans_explain (HectoTrace *trace, HectoCap cap, HectoRange pixel);
