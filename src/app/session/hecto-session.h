#pragma once

#include "render/timeline/hecto-baseline.h"
#include "render/timeline/hecto-view-options.h"

G_BEGIN_DECLS

/* What one window is looking at. Every view watches its session, and views never call each
 * other. Each of these properties notifies only when it changes:
 *
 *   trace, baseline, aligned-at, visible-range, keeps-to-end, cursor, selection, bookmarks
 *
 * It emits "prepared" when a pass that some tracks waited for is done, and "group-wanted"
 * with the id of a group of tracks that should come into view.
 */
#define HECTO_TYPE_SESSION (hecto_session_get_type ())
G_DECLARE_FINAL_TYPE (HectoSession, hecto_session, HECTO, SESSION, GObject)

/* The closest zoom: this many nanoseconds fill the timeline. */
#define HECTO_MIN_VISIBLE_LENGTH ((HectoTime) 10)

HectoSession *hecto_session_new (void);

/* One for HECTO_BEFORE has the run after as its baseline: see hecto-before-session.h. */
HectoSession *hecto_session_new_for_side (HectoSide side);

/* The same object for as long as the session lives. */
HectoViewOptions *hecto_session_get_view_options (HectoSession *self);

/* NULL until a log has loaded. */
HectoTrace *hecto_session_get_trace (HectoSession *self);

/* Shows all of another log, with no cursor and no selection. */
void hecto_session_open_trace (HectoSession *self, HectoTrace *trace);

/* Takes a newer reading of the same log, and keeps as much of the view as it can. */
void hecto_session_update_trace (HectoSession *self, HectoTrace *trace);

/* Takes a later snapshot of the growing log that it has. Cursor and selection stay. */
void hecto_session_grow_trace (HectoSession *self, HectoTrace *trace);

/* Whether the trace came that way. A view then keeps its place, and updates at its own pace. */
gboolean hecto_session_has_grown (HectoSession *self);

/* Whether growth moves the view along, or widens one of the whole run. Moving to the end starts
 * that. Moving away stops it, and so does a cursor or a selection made while zoomed in. */
gboolean hecto_session_keeps_to_end (HectoSession *self);

/* The run before, which the trace is compared with; or NULL. */
HectoTrace *hecto_session_get_baseline (HectoSession *self);
void hecto_session_set_baseline (HectoSession *self, HectoTrace *baseline);

/* The text of the marker at which the two are aligned, or NULL for their starts. One that either
 * run lacks counts as NULL. */
const char *hecto_session_get_aligned_at (HectoSession *self);

/* Sets both at once. */
void hecto_session_compare (HectoSession *self, HectoTrace *baseline, const char *marker);

/* It borrows its trace, which is NULL unless there are both a trace and a baseline. */
HectoBaseline hecto_session_describe_baseline (HectoSession *self);

/* Needs a trace and a baseline. The pair borrows them, and the prefixes of the choices.
 * It has @range of the trace and what lies above that in the baseline; HECTO_RANGE_ALL stays so. */
HectoPair hecto_session_get_pair (HectoSession *self, HectoRange range);

/* What "fit all" shows: the trace's span, or the scale that it shares with a baseline; but at least
 * HECTO_MIN_VISIBLE_LENGTH long. */
HectoRange hecto_session_get_bounds (HectoSession *self);

HectoRange hecto_session_get_visible_range (HectoSession *self);

/* Moves and, if need be, resizes @range to lie within the bounds. */
void hecto_session_set_visible_range (HectoSession *self, HectoRange range);

/* A @factor above 1 zooms in. @anchor stays where it is on the screen. */
void hecto_session_zoom (HectoSession *self, double factor, HectoTime anchor);

/* About the selection or the cursor if that is in view, and otherwise about the middle; or about
 * the end, if it keeps to that of a growing log. */
void hecto_session_zoom_about_cursor (HectoSession *self, double factor);

/* By a share of the visible range; negative goes back in time. */
void hecto_session_pan (HectoSession *self, double pages);

/* Centres @time, unless it is in view already. */
void hecto_session_reveal (HectoSession *self, HectoTime time);

/* Pans the selection, or else the cursor, to the middle of the view. */
void hecto_session_center (HectoSession *self);

/* The getters return whether there is one. */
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

/* Zooms to @place with a margin, and puts the cursor at its start. The selection stays, and so
 * does a list of what is in it. */
void hecto_session_look_at (HectoSession *self, HectoRange place);

/* Shows, unfolds and scrolls to a group of tracks. */
void hecto_session_reveal_group (HectoSession *self, const char *id);

/* The selection, or else the cursor as an empty range. */
gboolean hecto_session_get_place (HectoSession *self, HectoRange *place);

/* The cursor, or else the last instant of the selection, or else HECTO_NO_FOCUS_TIME. */
HectoTime hecto_session_get_focus_time (HectoSession *self);

/* The user's bookmarks as they are on disk: a sorted array of HectoBookmark. Only the
 * HectoBookmarkSync sets them. */
GArray *hecto_session_get_bookmarks (HectoSession *self);
void hecto_session_set_bookmarks (HectoSession *self, GArray *bookmarks);

G_END_DECLS
