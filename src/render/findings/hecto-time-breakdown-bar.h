#pragma once

#include "analysis/summary/hecto-summary.h"
#include "render/canvas/hecto-diagram.h"

/* One bar that accounts for all capability time of @summary, over its legend. NULL if the log does
 * not record what the capabilities did. */
HectoDiagram *hecto_time_breakdown_bar_new (const HectoSummary *summary, HectoTrace *trace,
                                            HectoRange range);
