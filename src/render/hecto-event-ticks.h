#pragma once

#include "render/hecto-track.h"

/* Ticks for a capability's instant events, shown once they are few enough to tell apart. */

void hecto_event_ticks_draw (HectoFrame *frame, HectoCap cap, HectoBox strip);

/* The events whose ticks are near @x, or NULL. */
HectoTip *hecto_event_ticks_explain (const HectoFrame *frame, HectoCap cap, double x);

void hecto_event_ticks_fill_legend (const HectoFrame *frame, GArray *legend);
