/* The Activity track, which stacks what all capabilities did. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/capabilities/hecto-activities.h"
#include "render/heap/hecto-heap-text.h"
#include "render/timeline/hecto-gaps.h"
#include "report/heap/hecto-no-census.h"
#include "report/hecto-units.h"

static void
activity_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  const HectoCanvas *canvas = &context->canvas;
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  double padding = round (MIN (canvas->em * 0.4, plot.height / 8));
  double label_width = canvas->em * 2.6;
  HectoBox chart = { plot.x, plot.y + padding, plot.width, plot.height - 2 * padding };
  HectoBox gutter = hecto_draw_context_get_gutter (context, plot);

  if (context->baseline.trace != NULL)
    n_caps = MAX (n_caps, hecto_trace_get_n_caps (context->baseline.trace));

  gutter.width -= label_width;
  /* Translators: how many capabilities are at work; keep it short */
  hecto_canvas_text (canvas, gutter, HECTO_ALIGN_START, HECTO_FONT_NAME, canvas->palette->text,
                     /* Translators: how many capabilities had work; keep it short */
                     _ ("Busy"));
  hecto_value_axis_draw (canvas, chart, label_width, n_caps, TRUE, hecto_format_count);
  hecto_gaps_draw (context, HECTO_NO_CAP, chart);
  hecto_activities_draw (
      context, hecto_activity_cache_get_total (hecto_draw_context_get_activity_cache (context)),
      n_caps, chart);
}

static double
count_running (HectoTrace *trace, HectoRange range)
{
  double running = 0;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    running +=
        (double) hecto_lane_sum (hecto_trace_get_lane (trace, (HectoCap) cap), range).running;

  return running / (double) hecto_range_length (range);
}

static HectoTip *
activity_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                        double y)
{
  gboolean in_gutter = x < plot.x;
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  HectoRange range = in_gutter
                         ? context->axis.range
                         : hecto_time_axis_to_range (&context->axis, floor (x), floor (x) + 1);
  g_autofree char *when = hecto_format_range (range);
  HectoTip *tip = hecto_tip_new (
      /* Translators: a mean, such as "2.5 of 4 capabilities running" */
      ngettext ("%.1f of %u capability running", "%.1f of %u capabilities running", n_caps),
      count_running (context->trace, range), n_caps);

  hecto_tip_add (tip, "%s", when);
  hecto_activities_explain (tip, context->trace, 0, n_caps, range);
  if (!in_gutter)
    hecto_activities_explain_collections (tip, context->trace, range);

  return tip;
}

static const HectoTrackClass activity_track_class = {
  .min_height = 3,
  .natural_height = 5,
  .max_height = 13,
  .draw = activity_track_draw,
  .explain = activity_track_explain,
  .draws_total_shares = TRUE,
  .free = g_free,
};

static HectoTrack *
create_note (HectoTrace *trace)
{
  const char *title = hecto_trace_get_n_events (trace) == 0
                          ? _ ("This log has no events")
                          : _ ("This log has no scheduler events");

  if (!hecto_trace_has_event_stream (trace))
    return hecto_note_track_new (hecto_heap_describe_absence (trace),
                                 hecto_heap_get_advice (trace));

  if (hecto_trace_is_growing (trace))
    return hecto_note_track_new (_ ("No scheduler events have come yet"),
                                 _ ("A capability writes its events when it has 2 MiB of them"));

  if (hecto_trace_get_state (trace) == HECTO_TRACE_TRUNCATED)
    return hecto_note_track_new (
        title, _ ("Run the program with +RTS -l, and let it exit so that it writes them"));

  return hecto_note_track_new (title,
                               _ ("Run the program with +RTS -l or +RTS -ls to record them"));
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  gboolean has_runs = hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) > 0;
  gboolean has_gc = hecto_trace_count_events (trace, HECTO_EVENT_GC_START) > 0;

  if (!has_runs && !hecto_track_only_heap_shows (trace))
    g_ptr_array_add (tracks, create_note (trace));

  /* The sum of one capability would repeat its lane. */
  guint min_caps = hecto_view_options_is_hidden (view_options, hecto_group_capabilities.id) ? 1 : 2;

  if ((has_runs || has_gc) && hecto_trace_get_n_caps (trace) >= min_caps)
    g_ptr_array_add (tracks, hecto_track_new (&activity_track_class, HECTO_NO_CAP));
}

const HectoGroupType hecto_group_activity = {
  .id = "activity",
  .title = N_ ("Activity"),
  .add_tracks = add_tracks,
  .fill_legend = hecto_activities_fill_legend,
};
