#pragma once

#include "render/hecto-track.h"

/* The single runs, GC phases and foreign calls of a lane. */

/* Draws borders, foreign calls and labels over the lane's shares. */
void hecto_spans_draw (const HectoFrame *frame, HectoCap cap, HectoBox bar);

/* NULL unless one span covers the middle of @pixel and is at least as long. */
HectoTip *hecto_spans_explain (HectoTrace *trace, HectoCap cap, HectoRange pixel);
