#pragma once

#include "analysis/threads/hecto-thread-index.h"
#include "render/timeline/hecto-view-options.h"

/* The row of a family opens into at most this many lanes. */
#define HECTO_MAX_FAMILY_LANES 128

/* The thread of the lane after or before that of @thread, as if all families were open
 * with @range in view. It goes round at the ends, where it also starts for a thread that the log
 * lacks. */
HectoThreadId hecto_thread_tracks_step (const HectoThreadIndex *thread_index, HectoRange range,
                                        HectoThreadId thread, gboolean forward);

/* Opens or closes @family. */
void hecto_thread_tracks_toggle_family (const HectoFamily *family, HectoViewOptions *view_options);
