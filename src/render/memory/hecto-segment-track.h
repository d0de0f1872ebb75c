#pragma once

#include "render/timeline/hecto-track.h"

/* The census of the non-moving heap. Both do nothing for a log without one. */
void hecto_segment_track_add (HectoTrace *trace, GPtrArray *tracks);
void hecto_segment_track_fill_legend (const HectoDrawContext *context, GArray *legend);
