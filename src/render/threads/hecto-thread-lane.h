#pragma once

#include "render/threads/hecto-thread-states.h"

/* The lane of one thread, with its pin and its name. These functions need the thread index to be
 * ready, and take a @plot as the functions of a HectoTrackClass do. */

/* These lengths are in ems. */
#define HECTO_THREAD_LANE_MIN_HEIGHT 1.3
#define HECTO_THREAD_LANE_HEIGHT 1.5
#define HECTO_THREAD_LANE_MAX_HEIGHT 2.2

/* The part of @plot that is coloured. */
HectoBox hecto_thread_lane_get_bar (HectoBox plot);

HectoStateShares *hecto_thread_lane_query (HectoThreadId thread, const HectoDrawContext *context);

/* The name of a thread that stands under its family @is_indented. */
void hecto_thread_lane_draw (HectoThreadId thread, const HectoStateShares *shares,
                             const HectoDrawContext *context, HectoBox plot, gboolean is_indented);
HectoTip *hecto_thread_lane_explain (HectoThreadId thread, const HectoDrawContext *context,
                                     double x);
gboolean hecto_thread_lane_activate (HectoThreadId thread, const HectoDrawContext *context,
                                     double x, HectoViewOptions *view_options);

/* The lanes of the chosen thread and of the one that it waited for, with an arrow between. */
HectoTrack *hecto_wait_track_new (const HectoViewOptions *view_options);

/* That track may be scrolled away, so the chosen thread's other lanes tell of its wait too. */
void hecto_wait_track_mark_lane (const HectoDrawContext *context, HectoBox plot);
