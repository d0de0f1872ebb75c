#include "config.h"

#include <glib/gi18n.h>

#include "render/capabilities/hecto-activities.h"
#include "render/capabilities/hecto-event-ticks.h"
#include "render/capabilities/hecto-spans.h"
#include "render/threads/hecto-thread-highlight.h"
#include "render/timeline/hecto-gaps.h"
#include "report/hecto-units.h"

/* A lane is a bar of shares over a strip of ticks, which also parts it from the next. */
static HectoBox
get_bar (const HectoFrame *frame, HectoBox plot)
{
  double above = plot.height >= frame->canvas.em * 1.5 ? 2 : 0;
  double below = floor (MIN (plot.height * 0.2, frame->canvas.em * 0.5));

  return (HectoBox){ plot.x, plot.y + above, plot.width, plot.height - above - below };
}

static HectoRange
get_known_part (const HectoFrame *frame, HectoCap cap)
{
  HectoRange range = hecto_frame_get_own_range (frame);
  HectoRange pending = hecto_trace_get_pending (frame->trace, cap);

  if (hecto_range_length (pending) > 0)
    range.to = CLAMP (pending.from, range.from, range.to);

  return range;
}

static void
draw_gutter (const HectoTrack *self, const HectoFrame *frame, HectoBox box)
{
  const HectoCanvas *canvas = &frame->canvas;
  HectoRange range = get_known_part (frame, self->cap);
  HectoDurations sum = hecto_lane_sum (hecto_trace_get_lane (frame->trace, self->cap), range);
  /* Translators: short for "Capability 3" */
  g_autofree char *name = g_strdup_printf (_ ("Cap %u"), self->cap);
  g_autofree char *share =
      hecto_format_percent ((double) sum.running / (double) MAX (hecto_range_length (range), 1));

  /* A log without runs does not say that nothing ran. */
  if (hecto_trace_count_events (frame->trace, HECTO_EVENT_RUN_THREAD) > 0 && range.from < range.to)
    box.width -= hecto_canvas_text (canvas, box, HECTO_ALIGN_END, HECTO_FONT_SMALL,
                                    canvas->palette->dim_text, share);
  hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_NAME, canvas->palette->text, name);
}

static void
lane_track_draw (HectoTrack *self, HectoFrame *frame, HectoBox plot)
{
  HectoBox bar = get_bar (frame, plot);
  double bottom = bar.y + bar.height;
  HectoBox strip = { plot.x, bottom + 1, plot.width, plot.y + plot.height - bottom - 1 };

  draw_gutter (self, frame, hecto_frame_get_gutter (frame, bar));
  hecto_canvas_fill (&frame->canvas, bar, frame->canvas.palette->trough);
  hecto_activities_draw (frame, hecto_shares_get_lane (hecto_frame_get_shares (frame), self->cap),
                         1, bar);
  hecto_whereabouts_draw (frame, self->cap, bar);
  hecto_spans_draw (frame, self->cap, bar);
  hecto_gaps_draw (frame, self->cap, bar);
  if (strip.height >= 2)
    hecto_event_ticks_draw (frame, self->cap, strip);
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
lane_track_explain (HectoTrack *self, const HectoFrame *frame, HectoBox plot, double x, double y)
{
  HectoBox bar = get_bar (frame, plot);
  HectoRange pixel = hecto_time_axis_to_range (&frame->axis, floor (x), floor (x) + 1);
  const HectoRange *gap = hecto_gaps_find (frame->trace, self->cap, pixel);
  HectoTip *tip = NULL;

  if (x < plot.x)
    return explain_shares (self, frame->trace, frame->axis.range);

  if (y >= bar.y + bar.height - 2)
    tip = hecto_event_ticks_explain (frame, self->cap, x);

  if (tip == NULL && gap != NULL)
    tip = hecto_gaps_explain (frame->trace, *gap);

  if (tip == NULL)
    tip = hecto_spans_explain (frame->trace, self->cap, pixel);

  if (tip == NULL)
    {
      tip = explain_shares (self, frame->trace, pixel);
      hecto_activities_explain_collections (tip, frame->trace, pixel);
    }

  return tip;
}

/* A click on a run chooses its thread, and goes on to set the cursor. */
static gboolean
lane_track_activate (HectoTrack *self, const HectoFrame *frame, HectoBox plot, double x, double y,
                     gboolean adds, HectoChoices *choices)
{
  HectoSpan span;

  if (!adds && x >= plot.x
      && hecto_spans_find (frame->trace, self->cap, hecto_frame_get_range_at (frame, x), &span)
      && (span.phase == HECTO_PHASE_RUNNING || span.phase == HECTO_PHASE_FOREIGN_CALL))
    hecto_choices_set_thread (choices, span.thread);

  return FALSE;
}

static const HectoTrackClass lane_track_class = {
  .min_height = 1.25,
  .natural_height = 2.3,
  .max_height = 4,
  .draw = lane_track_draw,
  .explain = lane_track_explain,
  .activate = lane_track_activate,
  .free = g_free,
};

static void
add_tracks (HectoTrace *trace, const HectoChoices *choices, GPtrArray *tracks)
{
  if (hecto_track_only_heap_shows (trace))
    return;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      g_ptr_array_add (tracks, hecto_track_new (&lane_track_class, (HectoCap) cap));
      g_ptr_array_add (tracks, hecto_track_new (&hecto_label_track_class, (HectoCap) cap));
    }
}

static void
fill_legend (const HectoFrame *frame, GArray *legend)
{
  if (hecto_whereabouts_are_shown (frame))
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_FILL, frame->canvas.palette->chosen,
                                          _ ("Chosen thread"),
                                          _ ("a low mark if it ran for part of the pixel") });
  hecto_activities_fill_legend (frame, legend);
  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_FILL, frame->canvas.palette->foreign_call,
                                        _ ("Foreign call"),
                                        _ ("idle since its thread called foreign code") });
  hecto_event_ticks_fill_legend (frame, legend);
}

const HectoGroupType hecto_group_capabilities = {
  .id = "capabilities",
  .title = N_ ("Capabilities"),
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};
