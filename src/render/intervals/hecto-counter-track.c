/* The group that charts each metric of OpenTelemetry. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-span-details.h"
#include "render/timeline/hecto-chart.h"
#include "render/timeline/hecto-columns.h"
#include "render/timeline/hecto-track.h"
#include "report/hecto-units.h"

#define MAX_TRACKS 64

typedef struct
{
  HectoTrack track;
  const HectoCounter *counter;
} CounterTrack;

static char *
format_value (guint64 value)
{
  return hecto_format_short_amount ((double) value);
}

/* The names of one program's metrics begin alike, so only their last part is shown. */
static char *
counter_track_dup_name (const HectoTrack *track, HectoTrace *trace)
{
  const char *name = hecto_counter_get_name (((const CounterTrack *) track)->counter);
  const char *dot = strrchr (name, '.');

  return g_strdup (dot != NULL ? dot + 1 : name);
}

static void
counter_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const HectoCounter *counter = ((const CounterTrack *) track)->counter;
  g_autofree char *name = counter_track_dup_name (track, context->trace);
  HectoChart chart = { .name = name, .format = format_value };
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, n_columns);
  g_autofree HectoLevel *levels = g_new (HectoLevel, n_columns);

  hecto_gauge_summarize (hecto_counter_get_gauge (counter), columns.edges, n_columns, levels);
  hecto_chart_draw_levels (&chart, context, hecto_chart_get_box (context, plot), levels,
                           context->canvas.palette->intervals[0]);
}

static HectoTip *
counter_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                       double y)
{
  const HectoCounter *counter = ((const CounterTrack *) track)->counter;
  HectoTip *tip = hecto_tip_new ("%s", hecto_counter_get_name (counter));
  gsize count;
  const HectoCounterSample *samples = hecto_counter_get_samples (
      counter, (HectoRange){ 0, hecto_draw_context_get_range_at (context, x).to }, &count);

  if (count == 0)
    {
      hecto_tip_add (tip, "%s", _ ("It has no value yet"));
      return tip;
    }

  g_autofree char *value = hecto_format_integer (samples[count - 1].value);
  g_autofree char *when = hecto_format_time (samples[count - 1].time, HECTO_MICROSECOND);

  /* Translators: a number, and a time */
  hecto_tip_add (tip, _ ("%s since %s"), value, when);
  return tip;
}

static const HectoTrackClass counter_track_class = {
  .min_height = 2.5,
  .natural_height = 3,
  .max_height = 6,
  .draw = counter_track_draw,
  .explain = counter_track_explain,
  .dup_name = counter_track_dup_name,
  .free = g_free,
};

/* Metrics are read together with the intervals. This group asks for that pass only in a log with
 * binary spans, so that hiding the intervals of any other log still frees them. */
static gboolean
prepare (HectoTrace *trace, const HectoViewOptions *view_options, HectoProgress *progress,
         GCancellable *cancellable, GError **error)
{
  return hecto_trace_count_messages (trace).binary_spans == 0
         || hecto_intervals_get (trace, hecto_view_options_get_prefixes (view_options), progress,
                                 cancellable, error)
                != NULL;
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  const HectoIntervals *intervals =
      hecto_intervals_peek (trace, hecto_view_options_get_prefixes (view_options));
  const HectoSpanDetails *details =
      intervals != NULL ? hecto_intervals_get_details (intervals) : NULL;

  for (guint i = 0; i < MIN (hecto_span_details_get_n_counters (details), MAX_TRACKS); i++)
    g_ptr_array_add (tracks,
                     g_memdup2 (&(CounterTrack){ { &counter_track_class, HECTO_NO_CAP },
                                                 hecto_span_details_get_counter (details, i) },
                                sizeof (CounterTrack)));
}

const HectoGroupType hecto_group_counters = {
  .id = "counters",
  .title = N_ ("Counters"),
  .folds_for_heap = TRUE,
  .prepare = prepare,
  .add_tracks = add_tracks,
};
