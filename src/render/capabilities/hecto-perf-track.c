/* The tracks for the perf counters and tracepoints that a log may contain. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/canvas/hecto-stacked-area.h"
#include "render/timeline/hecto-track.h"
#include "report/hecto-units.h"

#define REACH 3               /* pixels */
#define LEAST_TICK_SHARE 0.3F /* of the height, so that a lone hit shows next to a crowd */

typedef struct
{
  HectoTrack track;
  const HectoProbe *probe;
  char *name;
} PerfTrack;

/* The whole run ends at the log's last event, which may be a hit. */
static HectoRange
include_end (const HectoDrawContext *context, HectoRange range)
{
  if (range.from < range.to && range.to == hecto_trace_get_span (context->trace).to
      && range.to == context->axis.range.to)
    range.to++;

  return range;
}

static gsize
count_hits (const HectoProbe *probe, const HectoDrawContext *context, HectoRange range)
{
  gsize n_hits;

  hecto_probe_get_hits (probe, include_end (context, range), &n_hits);
  return n_hits;
}

static void
draw_ticks (const HectoProbe *probe, const HectoDrawContext *context, HectoBox strip)
{
  HectoRange range = context->axis.range;
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_autofree float *heights = g_new (float, n_columns);
  float most = 0;
  HectoStackedArea stack = {
    .n_columns = n_columns,
    .n_layers = 1,
    .colors = &context->canvas.palette->kinds[HECTO_KIND_PERF],
    .values = heights,
    .maximum = 1,
  };

  for (gsize i = 0; i < n_columns; i++)
    {
      HectoRange column = { hecto_range_column_edge (range, i, n_columns),
                            hecto_range_column_edge (range, i + 1, n_columns) };

      heights[i] = (float) count_hits (probe, context, column);
      most = MAX (most, heights[i]);
    }

  for (gsize i = 0; i < n_columns; i++)
    if (heights[i] > 0)
      heights[i] = MAX (heights[i] / most, LEAST_TICK_SHARE);

  hecto_stacked_area_draw (&stack, &context->canvas, strip);
}

/* Names are too long for the gutter, so each has a line of its own over its ticks. */
static void
perf_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const PerfTrack *self = (const PerfTrack *) track;
  const HectoCanvas *canvas = &context->canvas;
  double name_height = round (MIN (canvas->em * 1.5, plot.height * 0.6));
  HectoBox strip = { plot.x, plot.y + name_height, plot.width,
                     floor ((plot.height - name_height) * 0.85) };
  HectoBox gutter = hecto_draw_context_get_gutter (context, strip);
  HectoBox line = { gutter.x, plot.y, plot.x + plot.width - gutter.x, name_height };
  g_autofree char *count =
      hecto_format_count (count_hits (self->probe, context, context->axis.range));

  hecto_canvas_text (canvas, line, HECTO_ALIGN_START, HECTO_FONT_NAME, canvas->palette->text,
                     self->name);
  hecto_canvas_text (canvas, gutter, HECTO_ALIGN_END, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     count);
  hecto_canvas_fill (canvas, strip, canvas->palette->trough);
  draw_ticks (self->probe, context, strip);
}

static HectoTip *
perf_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  const PerfTrack *self = (const PerfTrack *) track;
  HectoRange range = x < plot.x ? context->axis.range
                                : hecto_time_axis_to_range (&context->axis, x - REACH, x + REACH);
  gsize n_hits;
  const HectoProbeHit *hits =
      hecto_probe_get_hits (self->probe, include_end (context, range), &n_hits);
  guint64 sum = hecto_probe_sum (self->probe, include_end (context, range));
  g_autofree char *when =
      n_hits == 1 ? hecto_format_time (hits->time, 1) : hecto_format_range (range);
  g_autofree char *count = hecto_format_count (n_hits);
  g_autofree char *increment = hecto_format_count (sum);
  HectoTip *tip = hecto_tip_new ("%s", self->name);

  hecto_tip_add (tip, "%s", when);
  if (sum > 0)
    /* Translators: how often perf sampled a counter, and how much that grew */
    hecto_tip_add (tip, ngettext ("%s sample, counting %s", "%s samples, counting %s", n_hits),
                   count, increment);
  else
    hecto_tip_add (tip, ngettext ("%s event", "%s events", n_hits), count);

  if (n_hits == 1)
    {
      g_autofree char *thread = g_strdup_printf ("%" G_GUINT64_FORMAT, hits->os_thread);

      hecto_tip_add (tip, _ ("In OS thread %s"), thread);
    }

  return tip;
}

static void
perf_track_free (gpointer data)
{
  PerfTrack *self = data;

  g_free (self->name);
  g_free (self);
}

static const HectoTrackClass perf_track_class = {
  .min_height = 2.7,
  .natural_height = 3,
  .max_height = 3.6,
  .draw = perf_track_draw,
  .explain = perf_track_explain,
  .free = perf_track_free,
};

static HectoTrack *
perf_track_new (const HectoProbe *probe)
{
  const char *name = hecto_probe_get_name (probe);
  PerfTrack *self = g_new (PerfTrack, 1);

  *self = (PerfTrack){
    { &perf_track_class, HECTO_NO_CAP },
    probe,
    name != NULL ? g_strdup (name)
                 : g_strdup_printf (_ ("Perf event %u"), hecto_probe_get_number (probe)),
  };
  return &self->track;
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  const HectoPerf *perf = hecto_trace_get_perf (trace);

  for (guint i = 0; i < hecto_perf_get_n_probes (perf); i++)
    g_ptr_array_add (tracks, perf_track_new (hecto_perf_get_probe (perf, i)));

  if (hecto_perf_has_more (perf))
    g_ptr_array_add (tracks,
                     hecto_note_track_new (_ ("This log has more counters and tracepoints"),
                                           _ ("The event list shows those that have no track")));
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  hecto_legend_add (legend, (HectoLegendEntry){ HECTO_SWATCH_TICK,
                                                context->canvas.palette->kinds[HECTO_KIND_PERF],
                                                _ ("Counter sample or tracepoint"),
                                                _ ("taller where more fall in one pixel") });
}

const HectoGroupType hecto_group_perf = {
  .id = "perf",
  .title = N_ ("Perf events"),
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};
