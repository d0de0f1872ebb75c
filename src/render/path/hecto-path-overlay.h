/* Draws the critical path over the lanes of capabilities and threads, and dims the rest of them. */

#pragma once

#include "render/timeline/hecto-track.h"

/* @plots has the HectoBox of each of the HectoTracks in view. Without a path in the view options
 * this does nothing. */
void hecto_path_overlay_draw (const HectoDrawContext *context, const GPtrArray *tracks,
                              const GArray *plots);

/* Adds what the overlay draws to @legend. Returns FALSE if there is no path. */
gboolean hecto_path_overlay_fill_legend (const HectoDrawContext *context, GArray *legend);
