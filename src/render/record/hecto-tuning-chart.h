/* The plot of time against memory, with a point for each setting of a search. */

#pragma once

#include "record/hecto-tuner.h"
#include "render/canvas/hecto-diagram.h"

/* The chart copies what it needs. It has no trace, so it cannot become a picture. */
HectoDiagram *hecto_tuning_chart_new (const HectoTuning *tuning);
