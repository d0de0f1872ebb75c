#pragma once

#include "analysis/source/hecto-place.h"
#include "render/timeline/hecto-baseline.h"
#include "render/timeline/hecto-track.h"

G_BEGIN_DECLS

/* The state that the views of one window share. Every view watches its session, and views never
 * call each other. Each of these properties notifies only when it changes:
 *
 *   trace, baseline, aligned-at, visible-range, keeps-to-end, cursor, selection, bookmarks
 *
 * It emits "prepared" when a pass that some tracks waited for is done, "folds-changed" when a
 * group of tracks is folded or unfolded, and "group-wanted" with the id of a group that should
 * come into view.
 */
#define HECTO_TYPE_SESSION (hecto_session_get_type ())
G_DECLARE_FINAL_TYPE (HectoSession, hecto_session, HECTO, SESSION, GObject)

/* The closest zoom: this many nanoseconds fill the timeline. */
#define HECTO_MIN_VISIBLE_LENGTH ((HectoTime) 10)

HectoSession *hecto_session_new (void);

/* A session for HECTO_BEFORE shows the baseline, and has the main trace in its own "baseline"
 * property: see hecto-baseline-session.h. */
HectoSession *hecto_session_new_for_side (HectoSide side);

/* Returns the same object for as long as the session lives. */
HectoViewOptions *hecto_session_get_view_options (HectoSession *self);

/* The timeline reports which groups it shows folded. That and the view options decide which
 * groups need their passes. */
void hecto_session_set_folded_groups (HectoSession *self, HectoGroupSet folded);
HectoGroupSet hecto_session_get_needed_groups (HectoSession *self);

/* Returns NULL until a log has loaded. */
HectoTrace *hecto_session_get_trace (HectoSession *self);

/* Shows the whole of a different log, with no cursor and no selection. */
void hecto_session_open_trace (HectoSession *self, HectoTrace *trace);

/* Replaces the trace by a newer reading of the same log, and keeps as much of the view as it
 * can. */
void hecto_session_update_trace (HectoSession *self, HectoTrace *trace);

/* Replaces the trace by a later snapshot of the same growing log. The cursor and the selection
 * stay. */
void hecto_session_grow_trace (HectoSession *self, HectoTrace *trace);

/* Returns whether the trace was set by hecto_session_grow_trace(). A view then keeps its scroll
 * position, and updates through a HectoUpdateThrottle. */
gboolean hecto_session_has_grown (HectoSession *self);

/* Returns whether the visible range follows the end of a growing log: it scrolls, or widens if
 * it shows the whole run. Moving to the end turns this on. Moving away turns it off, and so does
 * a cursor or a selection made while zoomed in. */
gboolean hecto_session_keeps_to_end (HectoSession *self);

/* The baseline is the run that the trace is compared with, or NULL. */
HectoTrace *hecto_session_get_baseline (HectoSession *self);
void hecto_session_set_baseline (HectoSession *self, HectoTrace *baseline);

/* Returns the text of the marker at which the trace and the baseline are aligned, or NULL if
 * they are aligned at their starts. */
const char *hecto_session_get_aligned_at (HectoSession *self);

/* Sets the baseline and the marker to align at. A @marker that either run lacks counts as NULL. */
void hecto_session_compare (HectoSession *self, HectoTrace *baseline, const char *marker);

/* Returns the baseline with its alignment. The trace in the result is borrowed, and is NULL
 * unless the session has both a trace and a baseline. */
HectoBaseline hecto_session_describe_baseline (HectoSession *self);

/* Returns @range of the trace together with the aligned range of the baseline; HECTO_RANGE_ALL
 * means all of both. The session must have both runs. The result borrows them, and the interval
 * prefixes of the view options. */
HectoPair hecto_session_get_pair (HectoSession *self, HectoRange range);

/* Returns the range that "Fit" shows: the trace's span, or the range that covers both runs of a
 * comparison. It is at least HECTO_MIN_VISIBLE_LENGTH long. */
HectoRange hecto_session_get_bounds (HectoSession *self);

HectoRange hecto_session_get_visible_range (HectoSession *self);

/* Moves and, if need be, resizes @range to lie within the bounds. */
void hecto_session_set_visible_range (HectoSession *self, HectoRange range);

/* A @factor above 1 zooms in. @anchor stays where it is on the screen. */
void hecto_session_zoom (HectoSession *self, double factor, HectoTime anchor);

/* Zooms about the selection or the cursor if that is in view. Otherwise it zooms about the end
 * of a growing log that the view follows, or else about the middle. */
void hecto_session_zoom_about_cursor (HectoSession *self, double factor);

/* Pans by @pages times the length of the visible range. A negative number goes back in time. */
void hecto_session_pan (HectoSession *self, double pages);

/* Centres @time, unless it is in view already. */
void hecto_session_reveal (HectoSession *self, HectoTime time);

/* Pans the selection, or else the cursor, to the middle of the view. */
void hecto_session_center (HectoSession *self);

/* The getters of the cursor and the selection return whether there is one. */
gboolean hecto_session_get_cursor (HectoSession *self, HectoTime *time);
void hecto_session_set_cursor (HectoSession *self, HectoTime time);
void hecto_session_clear_cursor (HectoSession *self);
gboolean hecto_session_get_selection (HectoSession *self, HectoRange *range);

/* An empty range selects nothing. */
void hecto_session_set_selection (HectoSession *self, HectoRange range);

/* Removes the cursor and the selection. */
void hecto_session_clear (HectoSession *self);

/* Selects @place, or sets the cursor if it is empty, and brings all of it into view. */
void hecto_session_go_to (HectoSession *self, HectoRange place);

/* Zooms to @place with a margin, and puts the cursor at its start. The selection stays, so a
 * table of what is selected does not change. */
void hecto_session_look_at (HectoSession *self, HectoRange place);

/* Shows, unfolds and scrolls to a group of tracks. */
void hecto_session_reveal_group (HectoSession *self, const char *id);

/* Emits "source-wanted" with a pointer to @place, if that names a line. */
void hecto_session_show_source (HectoSession *self, HectoPlace place);

/* Sets @place to the selection, or else to the cursor as an empty range. Returns FALSE if there
 * is neither. */
gboolean hecto_session_get_place (HectoSession *self, HectoRange *place);

/* Returns the cursor, or else the last instant of the selection, or else HECTO_NO_FOCUS_TIME. */
HectoTime hecto_session_get_focus_time (HectoSession *self);

/* The user's bookmarks as they are on disk: a sorted array of HectoBookmark. Only the
 * HectoBookmarkSync sets them. */
GArray *hecto_session_get_bookmarks (HectoSession *self);
void hecto_session_set_bookmarks (HectoSession *self, GArray *bookmarks);

/* The times at which the timeline marks matches of the search, or NULL if there is no search.
 * Setting them emits "matches-changed". */
const GArray *hecto_session_get_matches (HectoSession *self);
void hecto_session_set_matches (HectoSession *self, GArray *times);

G_END_DECLS
