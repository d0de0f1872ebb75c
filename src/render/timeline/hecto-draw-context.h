#pragma once

#include <math.h>

#include "render/canvas/hecto-axis.h"
#include "render/timeline/hecto-activity-cache.h"
#include "render/timeline/hecto-baseline.h"
#include "render/timeline/hecto-event-cache.h"
#include "render/timeline/hecto-view-options.h"

/* The focus time is the cursor, or else the last instant of the selection. It has this value if
 * there is neither. */
#define HECTO_NO_FOCUS_TIME G_MAXUINT64

typedef struct _HectoThreadHighlight HectoThreadHighlight;

/* What the parts of a timeline share while they draw or explain one view. */
typedef struct
{
  HectoTrace *trace;
  HectoBaseline baseline;
  const HectoViewOptions *view_options;
  HectoRange selection;  /* empty for none; see follows_selection in HectoTrackClass */
  HectoTime focus_time;  /* see follows_focus_time in HectoTrackClass */
  gboolean is_on_screen; /* in a window, where hints on what to click make sense */
  const GArray *markers; /* in place of the trace's own; or NULL */
  HectoCanvas canvas;
  HectoTimeAxis axis; /* its x is the width of the gutter */
  double width;       /* gutter and margin included */
  HectoActivityCache *shares;
  HectoEventCache *event_cache;
  HectoThreadHighlight *thread_highlight;
  gconstpointer answer;      /* for the track that is being drawn; see query in HectoTrackClass */
  HectoKindSet ticked_kinds; /* of the events that were drawn, for the legend */
} HectoDrawContext;

/* Returns the number of columns, which is one for each device pixel of the plot. */
static inline gsize
hecto_draw_context_get_n_columns (const HectoDrawContext *self)
{
  return (gsize) MAX (round (self->axis.width * self->canvas.scale), 1);
}

static inline HectoActivityCache *
hecto_draw_context_get_activity_cache (const HectoDrawContext *self)
{
  hecto_activity_cache_set_columns (self->shares, self->axis.range,
                                    hecto_draw_context_get_n_columns (self));
  return self->shares;
}

/* What is visible, less the time in which only the other run of a comparison goes on. */
static inline HectoRange
hecto_draw_context_get_own_range (const HectoDrawContext *self)
{
  HectoRange range = self->axis.range;

  if (self->baseline.trace != NULL)
    range.to = CLAMP (hecto_trace_get_span (self->trace).to, range.from, range.to);

  return range;
}

/* Makes a context for the same view of the compared run, for measuring only. Returns FALSE if
 * there is no such run, if it has ended, or if it lacks @cap, which may be HECTO_NO_CAP. */
static inline gboolean
hecto_draw_context_get_other (const HectoDrawContext *self, HectoCap cap, HectoDrawContext *other)
{
  const HectoBaseline *baseline = &self->baseline;

  *other = (HectoDrawContext){ .trace = baseline->trace,
                               .view_options = self->view_options,
                               .canvas = self->canvas,
                               .axis = self->axis };
  other->axis.range =
      hecto_alignment_map_range (&baseline->alignment, baseline->side, self->axis.range);
  return other->trace != NULL && hecto_range_length (other->axis.range) > 0
         && other->axis.range.from <= hecto_trace_get_span (other->trace).to
         && (cap == HECTO_NO_CAP || cap < hecto_trace_get_n_caps (other->trace));
}

/* Returns the time covered by the pixel at @x, or the whole visible range if @x is in the
 * gutter. */
static inline HectoRange
hecto_draw_context_get_range_at (const HectoDrawContext *self, double x)
{
  return x < self->axis.x ? self->axis.range
                          : hecto_time_axis_to_range (&self->axis, floor (x), floor (x) + 1);
}

/* The part of a row where x means time. */
static inline HectoBox
hecto_draw_context_get_plot (const HectoDrawContext *self, double y, double height)
{
  return (HectoBox){ self->axis.x, y, self->axis.width, height };
}

/* Where names go: left of @plot, and in line with the titles of groups. */
static inline HectoBox
hecto_draw_context_get_gutter (const HectoDrawContext *self, HectoBox plot)
{
  double indent = round (self->canvas.em * 1.6);

  return (HectoBox){ indent, plot.y, plot.x - indent - self->canvas.em * 0.45, plot.height };
}
