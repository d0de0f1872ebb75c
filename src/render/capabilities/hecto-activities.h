#pragma once

#include "render/timeline/hecto-track.h"

/* What capabilities do, as both the Activity track and the lanes show it. */

/* Draws @shares, which come from the context's activity cache, on a scale where @n_caps busy
 * capabilities fill the height. */
void hecto_activities_draw (const HectoDrawContext *context, const float *shares, guint n_caps,
                            HectoBox box);

void hecto_activities_fill_legend (const HectoDrawContext *context, GArray *legend);

/* Adds a line for each activity that took any of the time of @n_caps in @range. */
void hecto_activities_explain (HectoTip *tip, HectoTrace *trace, HectoCap first_cap, guint n_caps,
                               HectoRange range);

/* Adds lines on the longest of the collections that overlap @range, if any does. */
void hecto_activities_explain_collections (HectoTip *tip, HectoTrace *trace, HectoRange range);
