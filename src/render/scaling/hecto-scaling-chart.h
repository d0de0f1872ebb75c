/* The curve of predicted time against cores, with the measured point. */

#pragma once

#include "analysis/scaling/hecto-scaling.h"
#include "render/canvas/hecto-diagram.h"

/* The chart keeps a copy of @scaling. @name says which phase that is. */
HectoDiagram *hecto_scaling_chart_new (const HectoScaling *scaling, const char *name,
                                       HectoTrace *trace);
