#pragma once

#include <math.h>

#include "render/canvas/hecto-axis.h"
#include "render/timeline/hecto-activity-cache.h"
#include "render/timeline/hecto-baseline.h"
#include "render/timeline/hecto-view-options.h"

/* The instant that the user is on is the cursor, or else the last of the selection, or this. */
#define HECTO_NO_MOMENT G_MAXUINT64

typedef struct _HectoWhereabouts HectoWhereabouts;

/* What the parts of a timeline share while they draw or explain one view. */
typedef struct
{
  HectoTrace *trace;
  HectoCounterpart counterpart;
  const HectoChoices *choices;
  HectoRange selection;  /* empty for none; see follows_selection in HectoTrackClass */
  HectoTime moment;      /* see follows_moment there */
  gboolean is_on_screen; /* so hints on what to click make sense */
  const GArray *markers; /* in place of the trace's own; or NULL */
  HectoCanvas canvas;
  HectoTimeAxis axis; /* its x is the width of the gutter */
  double width;       /* gutter and margin included */
  HectoShares *shares;
  HectoWhereabouts *whereabouts;
  gconstpointer answer;      /* for the track that is being drawn; see query in HectoTrackClass */
  HectoKindSet ticked_kinds; /* of the events that were drawn, for the legend */
} HectoFrame;

/* One for each device pixel of the plot. */
static inline gsize
hecto_frame_get_n_columns (const HectoFrame *self)
{
  return (gsize) MAX (round (self->axis.width * self->canvas.scale), 1);
}

static inline HectoShares *
hecto_frame_get_shares (const HectoFrame *self)
{
  hecto_shares_set_columns (self->shares, self->axis.range, hecto_frame_get_n_columns (self));
  return self->shares;
}

/* What is visible, less the time in which only the other run of a comparison goes on. */
static inline HectoRange
hecto_frame_get_own_range (const HectoFrame *self)
{
  HectoRange range = self->axis.range;

  if (self->counterpart.trace != NULL)
    range.to = CLAMP (hecto_trace_get_span (self->trace).to, range.from, range.to);

  return range;
}

/* The same view of the run that it is compared with, to measure and not to draw. FALSE if there is
 * none, if it has ended, or if it lacks @cap, which may be HECTO_NO_CAP. */
static inline gboolean
hecto_frame_get_other (const HectoFrame *self, HectoCap cap, HectoFrame *other)
{
  const HectoCounterpart *counterpart = &self->counterpart;

  *other = (HectoFrame){ .trace = counterpart->trace,
                         .choices = self->choices,
                         .canvas = self->canvas,
                         .axis = self->axis };
  other->axis.range =
      hecto_alignment_map_range (&counterpart->alignment, counterpart->side, self->axis.range);
  return other->trace != NULL && hecto_range_length (other->axis.range) > 0
         && other->axis.range.from <= hecto_trace_get_span (other->trace).to
         && (cap == HECTO_NO_CAP || cap < hecto_trace_get_n_caps (other->trace));
}

/* The pixel at @x; in the gutter, all that is visible. */
static inline HectoRange
hecto_frame_get_range_at (const HectoFrame *self, double x)
{
  return x < self->axis.x ? self->axis.range
                          : hecto_time_axis_to_range (&self->axis, floor (x), floor (x) + 1);
}

/* The part of a row where x means time. */
static inline HectoBox
hecto_frame_get_plot (const HectoFrame *self, double y, double height)
{
  return (HectoBox){ self->axis.x, y, self->axis.width, height };
}

/* Where names go: left of @plot, and in line with the titles of groups. */
static inline HectoBox
hecto_frame_get_gutter (const HectoFrame *self, HectoBox plot)
{
  double indent = round (self->canvas.em * 1.6);

  return (HectoBox){ indent, plot.y, plot.x - indent - self->canvas.em * 0.45, plot.height };
}
