/* The chart of a tail: a bar for each cause, nested label and family that was waited for. */

#pragma once

#include "analysis/slowest/hecto-tail.h"
#include "render/canvas/hecto-diagram.h"

/* @tail must have instances. The chart keeps nothing of it. */
HectoDiagram *hecto_tail_chart_new (const HectoTail *tail, HectoTrace *trace, HectoRange range);
