/* Lays out and draws the fixed part of a timeline: the overview strip, the ruler and the flags. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/bookmarks/hecto-bookmark-row.h"
#include "render/canvas/hecto-stacked-area.h"
#include "render/heap/hecto-heap-chart.h"
#include "render/timeline/hecto-flags.h"
#include "render/timeline/hecto-gaps.h"
#include "render/timeline/hecto-ruler.h"
#include "render/timeline/hecto-timeline-private.h"
#include "report/hecto-units.h"

/* These lengths are in ems. */
#define OVERVIEW_HEIGHT 2.5
#define COMPARED_OVERVIEW_HEIGHT 1.6
#define RULER_HEIGHT 1.7
#define FLAGS_HEIGHT 1.65

/* The visible part is marked at least this many pixels wide, however deep the zoom. */
#define MIN_VISIBLE_WIDTH 4

static int
get_overview_height (HectoTimeline *self)
{
  return hecto_timeline_ems (self, self->baseline.trace != NULL ? COMPARED_OVERVIEW_HEIGHT
                                                                : OVERVIEW_HEIGHT);
}

static int
get_flags_height (HectoTimeline *self)
{
  gsize n_markers;

  if (self->markers != NULL)
    n_markers = self->markers->len;
  else
    hecto_trace_get_markers (self->trace, HECTO_RANGE_ALL, &n_markers);

  return n_markers > 0 ? hecto_timeline_ems (self, FLAGS_HEIGHT) : 0;
}

static int
get_bookmarks_height (HectoTimeline *self)
{
  return self->bookmarks->len > 0 ? hecto_timeline_ems (self, FLAGS_HEIGHT) : 0;
}

int
hecto_timeline_get_head_height (HectoTimeline *self)
{
  return get_overview_height (self) + hecto_timeline_ems (self, RULER_HEIGHT)
         + get_flags_height (self) + get_bookmarks_height (self);
}

HectoHead
hecto_timeline_lay_out_head (HectoTimeline *self, const HectoDrawContext *context)
{
  int overview = get_overview_height (self);
  int ruler = hecto_timeline_ems (self, RULER_HEIGHT);
  int flags = get_flags_height (self);

  return (HectoHead){
    .overview = hecto_draw_context_get_plot (context, 0, overview),
    .ruler = hecto_draw_context_get_plot (context, overview, ruler),
    .flags = hecto_draw_context_get_plot (context, overview + ruler, flags),
    .bookmarks = hecto_draw_context_get_plot (context, overview + ruler + flags,
                                              get_bookmarks_height (self)),
  };
}

static HectoDrawContext
make_overview_context (HectoTimeline *self, const HectoDrawContext *context)
{
  HectoDrawContext overview = *context;

  overview.axis.range = hecto_timeline_get_extent (self);
  overview.shares = self->overview_shares;
  return overview;
}

static void
draw_overview_chart (const HectoDrawContext *whole, HectoBox box)
{
  const HectoPalette *palette = whole->canvas.palette;
  HectoColor colors[HECTO_N_SHARES] = {
    [HECTO_ACTIVITY_RUNNING] = palette->overview,
    [HECTO_ACTIVITY_GC_WORK] = hecto_color_fade (palette->overview, 0.55),
    [HECTO_ACTIVITY_GC_WAIT] = hecto_color_fade (palette->overview, 0.25),
    [HECTO_ACTIVITY_CENSUS] = hecto_color_fade (palette->overview, 0.25),
  };
  HectoStackedArea stack = {
    .n_columns = hecto_draw_context_get_n_columns (whole),
    .n_layers = HECTO_N_SHARES,
    .colors = colors,
    .values = hecto_activity_cache_get_total (hecto_draw_context_get_activity_cache (whole)),
    .maximum = hecto_trace_get_n_caps (whole->trace),
    .show_slivers = TRUE,
  };

  hecto_gaps_draw (whole, HECTO_NO_CAP, box);
  if (hecto_track_only_heap_shows (whole->trace))
    hecto_heap_chart_draw_silhouette (whole, box, palette->overview);
  else
    hecto_stacked_area_draw (&stack, &whole->canvas, box);
}

static void
draw_overview (HectoTimeline *self, const HectoDrawContext *context, HectoBox plot)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoDrawContext whole = make_overview_context (self, context);
  int margin = hecto_timeline_ems (self, 0.3);
  HectoBox strip = { plot.x, plot.y + margin, plot.width, plot.height - 2 * margin };
  HectoBox visible = hecto_time_axis_to_box (&whole.axis, context->axis.range, strip);

  visible = hecto_box_inset (visible, MIN (-1, (visible.width - MIN_VISIBLE_WIDTH) / 2));

  hecto_canvas_text (canvas, hecto_draw_context_get_gutter (context, plot), HECTO_ALIGN_START,
                     HECTO_FONT_SMALL, canvas->palette->dim_text, _ ("Whole run"));
  hecto_canvas_fill (canvas, strip, canvas->palette->trough);
  draw_overview_chart (&whole, (HectoBox){ strip.x, strip.y + 2, strip.width, strip.height - 2 });
  hecto_canvas_fill (canvas, visible, hecto_color_fade (canvas->palette->accent, 0.14));
  hecto_canvas_outline (canvas, visible, 2, canvas->palette->accent);
}

void
hecto_timeline_draw_head (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, cr, viewport);
  HectoHead head = hecto_timeline_lay_out_head (self, &context);
  HectoBox all = { 0, 0, context.width, hecto_timeline_get_head_height (self) };

  hecto_canvas_push_clip (&context.canvas, all);
  hecto_canvas_fill (&context.canvas, all, viewport->palette->background);
  draw_overview (self, &context, head.overview);
  hecto_ruler_draw (&context, head.ruler, NULL, 0);
  if (head.flags.height > 0)
    hecto_flags_draw (&context, head.flags);
  if (head.bookmarks.height > 0)
    hecto_bookmark_row_draw (&context, self->bookmarks, head.bookmarks);
  cairo_restore (cr);
}

HectoHit
hecto_timeline_hit_head (HectoTimeline *self, const HectoDrawContext *context, double x, double y)
{
  HectoHead head = hecto_timeline_lay_out_head (self, context);
  HectoHit hit = { HECTO_HIT_RULER, hecto_time_axis_to_time (&context->axis, x), 0, HECTO_NO_CAP };

  if (x < context->axis.x)
    hit.kind = HECTO_HIT_GUTTER;
  else if (y < head.ruler.y)
    {
      HectoDrawContext whole = make_overview_context (self, context);

      hit.kind = HECTO_HIT_OVERVIEW;
      hit.time = hecto_time_axis_to_time (&whole.axis, x);
    }
  else if (y >= head.bookmarks.y)
    {
      g_autoptr (HectoTip) tip = hecto_bookmark_row_explain (context, self->bookmarks, x);

      if (tip != NULL)
        hit = (HectoHit){ HECTO_HIT_MARKER, tip->range.from, 0, HECTO_NO_CAP };
    }
  else if (y >= head.flags.y)
    {
      g_autoptr (GArray) flags = hecto_flags_lay_out (context);
      const HectoFlag *flag = hecto_flags_find (flags, x);

      if (flag != NULL)
        hit = (HectoHit){ HECTO_HIT_MARKER, flag->markers->time, 0, HECTO_NO_CAP };
    }

  return hit;
}

static HectoTip *
explain_overview (HectoTimeline *self, const HectoDrawContext *context)
{
  HectoRange span = hecto_trace_get_span (self->trace);
  g_autofree char *length = hecto_format_duration (hecto_range_length (span));
  g_autofree char *visible = hecto_format_range (context->axis.range);
  HectoTip *tip = hecto_tip_new (_ ("%s, %s"), _ ("Whole run"), length);

  hecto_tip_add (tip, "%s",
                 hecto_track_only_heap_shows (self->trace)
                     ? _ ("The height shows the size of the heap")
                     : _ ("The height shows how many capabilities were busy"));
  /* Translators: %s is a range of time */
  hecto_tip_add (tip, _ ("The frame marks what is in view: %s"), visible);
  return tip;
}

HectoTip *
hecto_timeline_explain_head (HectoTimeline *self, const HectoDrawContext *context, double x,
                             double y)
{
  HectoHitKind kind = hecto_timeline_hit_head (self, context, x, y).kind;
  g_autoptr (GArray) flags = NULL;

  if (kind == HECTO_HIT_OVERVIEW)
    return explain_overview (self, context);

  if (kind != HECTO_HIT_MARKER)
    return NULL;

  if (y >= hecto_timeline_lay_out_head (self, context).bookmarks.y)
    return hecto_bookmark_row_explain (context, self->bookmarks, x);

  flags = hecto_flags_lay_out (context);
  return hecto_flag_explain (hecto_flags_find (flags, x));
}
