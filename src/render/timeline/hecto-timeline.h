#pragma once

#include <pango/pango.h>

#include "model/hecto-trace.h"
#include "render/canvas/hecto-canvas.h"
#include "render/canvas/hecto-palette.h"
#include "render/canvas/hecto-tip.h"
#include "render/export/hecto-export.h"
#include "render/timeline/hecto-baseline.h"
#include "render/timeline/hecto-track.h"

G_BEGIN_DECLS

/* The picture of a trace over time: a fixed head (overview strip, ruler, marker flags) above a
 * body that scrolls (groups of tracks). Lengths are in logical pixels. Head and body have the
 * same x, and each its own y, which is 0 at its top. One thread at a time may use a timeline. */
#define HECTO_TYPE_TIMELINE (hecto_timeline_get_type ())
G_DECLARE_FINAL_TYPE (HectoTimeline, hecto_timeline, HECTO, TIMELINE, GObject)

/* What to show of a timeline, and how. */
typedef struct
{
  HectoRange visible;
  int width;    /* of everything, the gutter of names included */
  double scale; /* device pixels in a logical one */
  const HectoPalette *palette;
} HectoViewport;

/* What is drawn over the tracks. All zeros draws nothing. */
typedef struct
{
  gboolean has_cursor;
  HectoTime cursor;
  HectoRange selection; /* empty for none */
  gboolean has_pointer;
  double pointer_x;      /* a faint line across the tracks, with its time on the ruler */
  const GArray *matches; /* the HectoTimes at which a search found events, or NULL */
} HectoOverlay;

typedef enum
{
  HECTO_TIMELINE_HEAD,
  HECTO_TIMELINE_BODY,
} HectoTimelinePart;

HectoTimeline *hecto_timeline_new (HectoTrace *trace);
HectoTrace *hecto_timeline_get_trace (HectoTimeline *self);

/* Replaces the trace with a later one of the same growing log. The groups are rebuilt, and
 * everything else is kept. */
void hecto_timeline_set_trace (HectoTimeline *self, HectoTrace *trace);

/* Takes a copy. Returns whether the groups were made anew, so that their numbers may differ. */
gboolean hecto_timeline_set_view_options (HectoTimeline *self,
                                          const HectoViewOptions *view_options);

/* Makes the groups anew, after one of them has been prepared. */
void hecto_timeline_refresh (HectoTimeline *self);

/* Returns whether the body must be drawn anew, as few tracks depend on the selection. */
gboolean hecto_timeline_set_selection (HectoTimeline *self, HectoRange selection);

/* Likewise for the instant that the user is on; see HECTO_NO_FOCUS_TIME. */
gboolean hecto_timeline_set_focus_time (HectoTimeline *self, HectoTime focus_time);

/* Adds what only a window shows: hints, and notes on passes that are under way. From now on,
 * drawing and explaining never read the file. They leave out what would need it, and the timeline
 * emits "events-read" once a worker has read that. */
void hecto_timeline_put_on_screen (HectoTimeline *self);

/* Takes a reference to a sorted array of HectoMarker, to show in place of the trace's own. */
void hecto_timeline_set_markers (HectoTimeline *self, GArray *markers);

/* All sizes follow the font. @font is the interface's body font; one in points is taken at
 * 96 dpi, so give an absolute size to follow text scaling. */
void hecto_timeline_set_font (HectoTimeline *self, const PangoFontDescription *font);

/* Takes a reference to a sorted array of HectoBookmark. Any at all add a row to the head. */
void hecto_timeline_set_bookmarks (HectoTimeline *self, GArray *bookmarks);

/* Takes a copy, and a reference to its trace. */
void hecto_timeline_set_baseline (HectoTimeline *self, const HectoBaseline *baseline);

/* The range that shows the whole run, or both in a comparison. It is never empty. */
HectoRange hecto_timeline_get_extent (HectoTimeline *self);

/* Groups: those that this trace has something to say in, from the top. */

guint hecto_timeline_get_n_groups (HectoTimeline *self);
const char *hecto_timeline_get_group_id (HectoTimeline *self, guint group); /* stable */
const char *hecto_timeline_get_group_title (HectoTimeline *self, guint group);
gboolean hecto_timeline_get_group_folded (HectoTimeline *self, guint group);
void hecto_timeline_set_group_folded (HectoTimeline *self, guint group, gboolean folded);

/* Returns the groups of which only a folded heading is shown, or will be shown. */
HectoGroupSet hecto_timeline_get_folded_groups (HectoTimeline *self);

/* Where the group's heading lies in the body. */
void hecto_timeline_get_group_heading (HectoTimeline *self, guint group, int *y, int *height);

/* Folds the groups that would push a heap profile out of view: for a log that has just opened. */
void hecto_timeline_make_room_for_heap (HectoTimeline *self);

/* Keeps only the groups with these ids. */
void hecto_timeline_keep_groups (HectoTimeline *self, const char *const *ids);

/* Copies the view options of @other, and which of its groups are folded, so that they survive a
 * reload. */
void hecto_timeline_copy_view_options (HectoTimeline *self, HectoTimeline *other);

/* Copies only which groups are folded. */
void hecto_timeline_copy_folds (HectoTimeline *self, HectoTimeline *other);

/* Geometry */

/* The y in the body that is as far through the same group as @y is in @other. */
int hecto_timeline_match_y (HectoTimeline *self, HectoTimeline *other, int y);

int hecto_timeline_get_head_height (HectoTimeline *self);
int hecto_timeline_get_body_height (HectoTimeline *self);

/* The height that the body has on screen. Tracks grow, within reason, to use it, and
 * shrink a little before the body has to scroll. 0 gives them their natural heights. */
void hecto_timeline_set_room (HectoTimeline *self, int height);

/* Where time is drawn: right of the gutter. The width is at least 1. */
void hecto_timeline_get_plot (HectoTimeline *self, int width, int *plot_x, int *plot_width);

/* These two conversions also work beyond the plot, where times are clamped to 0 and
 * HECTO_TIME_MAX. For the overview strip, pass a viewport whose visible range is the extent. */
double hecto_timeline_time_to_x (HectoTimeline *self, const HectoViewport *viewport,
                                 HectoTime time);
HectoTime hecto_timeline_x_to_time (HectoTimeline *self, const HectoViewport *viewport, double x);

/* Drawing. Each draws with its top left corner at the origin of @cr. Head and body are opaque;
 * they are fastest on an image surface whose device scale is the viewport's scale. */

void hecto_timeline_draw_head (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport);

/* Draws @height of the body, from @scroll_y down. Only the tracks in there cost anything. */
void hecto_timeline_draw_body (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport,
                               int scroll_y, int height);

/* Draws over @height of a part. It queries nothing, so a drag need not repaint the tracks. */
void hecto_timeline_draw_overlay (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport,
                                  const HectoOverlay *overlay, HectoTimelinePart part, int scroll_y,
                                  int height);

/* What is under a point. In the body, @y includes what is scrolled away. */

typedef enum
{
  HECTO_HIT_NOTHING,
  HECTO_HIT_OVERVIEW,
  HECTO_HIT_RULER,
  HECTO_HIT_MARKER,  /* or a bookmark */
  HECTO_HIT_HEADING, /* of a group: a click folds or unfolds it */
  HECTO_HIT_OPTIONS, /* the button in a heading */
  HECTO_HIT_GUTTER,
  HECTO_HIT_TRACK, /* or any other place where x means a time */
} HectoHitKind;

typedef struct
{
  HectoHitKind kind;
  HectoTime time; /* at x; in the whole run for the overview; the marker's own for a marker */
  guint group;    /* in the body */
  HectoCap cap;   /* of a lane, or HECTO_NO_CAP */
} HectoHit;

HectoHit hecto_timeline_hit_test (HectoTimeline *self, const HectoViewport *viewport,
                                  HectoTimelinePart part, double x, double y);

/* NULL if there is nothing to explain. */
HectoTip *hecto_timeline_explain (HectoTimeline *self, const HectoViewport *viewport,
                                  HectoTimelinePart part, double x, double y);

/* A click in the body, with Shift if it @adds. Returns whether a track took it, which may have
 * changed @view_options. */
gboolean hecto_timeline_activate (HectoTimeline *self, const HectoViewport *viewport, double x,
                                  double y, gboolean adds, HectoViewOptions *view_options);

/* Highlights in @view_options what the pointer is on in the body, until it moves or leaves. */
void hecto_timeline_point (HectoTimeline *self, const HectoViewport *viewport, double x, double y,
                           HectoViewOptions *view_options);
void hecto_timeline_leave (HectoTimeline *self, HectoViewOptions *view_options);

/* The timeline as it is now, under a title, with all its tracks. A @height of 0 is as high as
 * they need; any other squeezes or stretches them. @overlay may be NULL. The viewport's scale
 * is ignored. */
HectoPicture *hecto_timeline_to_picture (HectoTimeline *self, const HectoViewport *viewport,
                                         const HectoOverlay *overlay, int height);

G_END_DECLS
