#pragma once

#include "render/timeline/hecto-timeline.h"
#include "render/timeline/hecto-track.h"

typedef struct
{
  const HectoGroupType *type;
  HectoGroupSet bit;
  GPtrArray *tracks;        /* empty while it is folded */
  HectoDerivedScope *scope; /* holds the derived data that the tracks point into */
  gboolean folded;
  int y; /* of its heading */
} HectoGroup;

/* A track where it lies in the body. */
typedef struct
{
  HectoTrack *track;
  guint group;
  int y;
  int height;
} HectoRow;

struct _HectoTimeline
{
  GObject parent_instance;

  HectoTrace *trace;
  HectoBaseline baseline;
  GArray *bookmarks;
  GArray *markers; /* or NULL for those of the trace */
  HectoRange selection;
  HectoTime focus_time;
  gboolean is_on_screen;
  const HectoTrackClass *pointed; /* the class of the track under the pointer, or NULL */
  HectoTypesetter *typesetter;
  HectoActivityCache *shares;
  HectoActivityCache *overview_shares;
  HectoEventCache *event_cache;
  HectoThreadHighlight *thread_highlight;
  HectoViewOptions *view_options;
  GStrv kept_groups;    /* or NULL for all */
  GArray *groups;       /* of HectoGroup */
  HectoGroupSet folded; /* includes groups that are left out for now */

  int room;
  gboolean must_fit; /* for a picture, whose tracks must fill the room exactly */
  GArray *rows;      /* of HectoRow, for the groups that are not folded */
  int body_height;
  double name_width; /* of the longest name that a row takes from the log */
};

/* The rows of the head, from the top. */
typedef struct
{
  HectoBox overview;
  HectoBox ruler;
  HectoBox flags;     /* of no height without markers */
  HectoBox bookmarks; /* of no height without bookmarks */
} HectoHead;

/* Pass NULL for @cr to measure or explain without drawing. */
HectoDrawContext hecto_timeline_make_draw_context (HectoTimeline *self, cairo_t *cr,
                                                   const HectoViewport *viewport);

/* A length in ems as whole pixels. */
int hecto_timeline_ems (HectoTimeline *self, double ems);

int hecto_timeline_get_heading_height (HectoTimeline *self);

/* Places the groups and makes the rows anew. */
void hecto_timeline_lay_out (HectoTimeline *self);

/* Follows that if the rows or the font are new. */
void hecto_timeline_measure_names (HectoTimeline *self);

HectoHead hecto_timeline_lay_out_head (HectoTimeline *self, const HectoDrawContext *context);

HectoHit hecto_timeline_hit_head (HectoTimeline *self, const HectoDrawContext *context, double x,
                                  double y);
HectoHit hecto_timeline_hit_body (HectoTimeline *self, const HectoDrawContext *context, double x,
                                  double y);
HectoTip *hecto_timeline_explain_head (HectoTimeline *self, const HectoDrawContext *context,
                                       double x, double y);
HectoTip *hecto_timeline_explain_body (HectoTimeline *self, const HectoDrawContext *context,
                                       double x, double y);
