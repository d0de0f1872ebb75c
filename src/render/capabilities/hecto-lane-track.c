/* The Capabilities group, which has one lane for each capability. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/capabilities/hecto-activities.h"
#include "render/capabilities/hecto-event-ticks.h"
#include "render/capabilities/hecto-spans.h"
#include "render/path/hecto-path-overlay.h"
#include "render/threads/hecto-thread-highlight.h"
#include "render/timeline/hecto-gaps.h"
#include "report/hecto-units.h"

/* Returns the coloured bar of a lane. Under it lies a strip of ticks, which also separates it
 * from the next lane. */
static HectoBox
get_bar (const HectoDrawContext *context, HectoBox plot)
{
  double above = plot.height >= context->canvas.em * 1.5 ? 2 : 0;
  double below = floor (MIN (plot.height * 0.2, context->canvas.em * 0.5));

  return (HectoBox){ plot.x, plot.y + above, plot.width, plot.height - above - below };
}

static HectoRange
get_known_part (const HectoDrawContext *context, HectoCap cap)
{
  HectoRange range = hecto_draw_context_get_own_range (context);
  HectoRange pending = hecto_trace_get_pending (context->trace, cap);

  if (hecto_range_length (pending) > 0)
    range.to = CLAMP (pending.from, range.from, range.to);

  return range;
}

static void
draw_gutter (const HectoTrack *self, const HectoDrawContext *context, HectoBox box)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoRange range = get_known_part (context, self->cap);
  HectoDurations sum = hecto_lane_sum (hecto_trace_get_lane (context->trace, self->cap), range);
  /* Translators: short for "Capability 3" */
  g_autofree char *name = g_strdup_printf (_ ("Cap %u"), self->cap);
  g_autofree char *share =
      hecto_format_percent ((double) sum.running / (double) MAX (hecto_range_length (range), 1));

  /* A log without runs does not say that nothing ran. */
  if (hecto_trace_count_events (context->trace, HECTO_EVENT_RUN_THREAD) > 0
      && range.from < range.to)
    box.width -= hecto_canvas_text (canvas, box, HECTO_ALIGN_END, HECTO_FONT_SMALL,
                                    canvas->palette->dim_text, share);
  hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_NAME, canvas->palette->text, name);
}

static void
lane_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  HectoBox bar = get_bar (context, plot);
  double bottom = bar.y + bar.height;
  HectoBox strip = { plot.x, bottom + 1, plot.width, plot.y + plot.height - bottom - 1 };

  draw_gutter (self, context, hecto_draw_context_get_gutter (context, bar));
  hecto_canvas_fill (&context->canvas, bar, context->canvas.palette->trough);
  hecto_activities_draw (
      context,
      hecto_activity_cache_get_lane (hecto_draw_context_get_activity_cache (context), self->cap), 1,
      bar);
  hecto_thread_highlight_draw (context, self->cap, bar);
  hecto_spans_draw (context, self->cap, bar);
  hecto_gaps_draw (context, self->cap, bar);
  if (strip.height >= 2)
    hecto_event_ticks_draw (context, self->cap, strip);
}

static HectoTip *
explain_shares (const HectoTrack *self, HectoTrace *trace, HectoRange range)
{
  g_autofree char *when = hecto_format_range (range);
  HectoTip *tip = hecto_tip_new (_ ("Capability %u"), self->cap);

  hecto_tip_add (tip, "%s", when);
  if (hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) > 0)
    hecto_activities_explain (tip, trace, self->cap, 1, range);
  else
    hecto_tip_add (tip, "%s", _ ("This log has no scheduler events"));

  return tip;
}

static HectoTip *
lane_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  HectoBox bar = get_bar (context, plot);
  HectoRange pixel = hecto_time_axis_to_range (&context->axis, floor (x), floor (x) + 1);
  const HectoRange *gap = hecto_gaps_find (context->trace, self->cap, pixel);
  HectoTip *tip = NULL;

  if (x < plot.x)
    return explain_shares (self, context->trace, context->axis.range);

  if (y >= bar.y + bar.height - 2)
    tip = hecto_event_ticks_explain (context, self->cap, x);

  if (tip == NULL && gap != NULL)
    tip = hecto_gaps_explain (context->trace, *gap);

  if (tip == NULL)
    tip = hecto_spans_explain (context->trace, self->cap, pixel);

  if (tip == NULL)
    {
      tip = explain_shares (self, context->trace, pixel);
      hecto_activities_explain_collections (tip, context->trace, pixel);
    }

  return tip;
}

/* A click on a run chooses its thread. It is not reported as handled, so that it also sets the
 * cursor. */
static gboolean
lane_track_activate (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                     double y, gboolean adds, HectoViewOptions *view_options)
{
  HectoSpan span;

  if (!adds && x >= plot.x
      && hecto_spans_find (context->trace, self->cap, hecto_draw_context_get_range_at (context, x),
                           &span)
      && (span.phase == HECTO_PHASE_RUNNING || span.phase == HECTO_PHASE_FOREIGN_CALL))
    hecto_view_options_set_thread (view_options, span.thread);

  return FALSE;
}

static HectoBox
lane_track_get_lane (const HectoTrack *self, const HectoDrawContext *context, HectoBox plot,
                     HectoThreadId *thread)
{
  return get_bar (context, plot);
}

/* The fewer the lanes, the more ems each of them keeps in a crowded timeline. */
#define LONE_LANE_HEIGHT 3.0
#define LOSS_PER_DOUBLING 0.5

static const HectoTrackClass lane_track_class = {
  .min_height = 1.25,
  .natural_height = 2.3,
  .max_height = 4,
  .draw = lane_track_draw,
  .explain = lane_track_explain,
  .activate = lane_track_activate,
  .get_lane = lane_track_get_lane,
  .free = g_free,
};

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  if (hecto_track_only_heap_shows (trace))
    return;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      HectoTrack *lane = hecto_track_new (&lane_track_class, (HectoCap) cap);

      lane->min_height =
          LONE_LANE_HEIGHT - LOSS_PER_DOUBLING * log2 (hecto_trace_get_n_caps (trace));
      g_ptr_array_add (tracks, lane);
      g_ptr_array_add (tracks, hecto_track_new (&hecto_label_track_class, (HectoCap) cap));
    }
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  if (hecto_path_overlay_fill_legend (context, legend))
    return;

  if (hecto_thread_highlight_is_shown (context))
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_FILL, context->canvas.palette->chosen,
                                          _ ("Chosen thread"),
                                          _ ("a low mark if it ran for part of the pixel") });
  hecto_activities_fill_legend (context, legend);
  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_FILL, context->canvas.palette->foreign_call,
                                        _ ("Foreign call"),
                                        _ ("idle since its thread called foreign code") });
  hecto_event_ticks_fill_legend (context, legend);
}

const HectoGroupType hecto_group_capabilities = {
  .id = "capabilities",
  .title = N_ ("Capabilities"),
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};
