#pragma once

#include <math.h>

#include "render/hecto-axis.h"
#include "render/hecto-choices.h"
#include "render/hecto-shares.h"

/* The instant that the user is on is the cursor, or else the last of the selection, or this. */
#define HECTO_NO_MOMENT G_MAXUINT64

typedef struct _HectoWhereabouts HectoWhereabouts;

/* What the parts of a timeline share while they draw or explain one view. */
typedef struct
{
  HectoTrace *trace;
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
