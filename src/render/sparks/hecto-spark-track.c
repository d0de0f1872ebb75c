/* The spark tracks: the rates at which sparks enter and leave the pool, and the pool's size. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/sparks/hecto-spark-ticks.h"
#include "render/timeline/hecto-chart.h"
#include "render/timeline/hecto-columns.h"
#include "render/timeline/hecto-gaps.h"
#include "report/hecto-units.h"

/* These lengths are in ems. */
#define MIN_HEIGHT 2.8
#define NATURAL_HEIGHT 3.4
#define MAX_HEIGHT 9
#define STRIP_HEIGHT 0.55

typedef struct
{
  HectoTrack track;
  HectoSparkStage stage;
  gboolean has_ticks;
} RateTrack;

static const char *const stage_names[] = {
  /* Translators: of sparks; keep it short */
  [HECTO_SPARK_CREATION] = N_ ("Creation"),
  /* Translators: what becomes of sparks; keep it short */
  [HECTO_SPARK_CONVERSION] = N_ ("Conversion"),
};

/* NULL for a track of all capabilities. */
static char *
dup_cap_name (const HectoTrack *self)
{
  return self->cap != HECTO_NO_CAP ? g_strdup_printf (_ ("Cap %u"), self->cap) : NULL;
}

static HectoChart
make_chart (const char *cap_name, const char *name, HectoFormatFunc format)
{
  return cap_name != NULL ? (HectoChart){ cap_name, name, format }
                          : (HectoChart){ name, NULL, format };
}

static float *
query_rates (const RateTrack *self, HectoTrace *trace, HectoRange range, gsize n_columns)
{
  g_auto (HectoColumns) columns = hecto_columns_make (range, n_columns);
  HectoCapRange caps = hecto_sparks_get_caps (trace, self->track.cap);
  float *rates = g_new0 (float, HECTO_N_SPARK_OUTCOMES *n_columns);

  for (guint i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
    {
      HectoSparkCounter counter = hecto_spark_outcomes[self->stage][i].counter;
      g_autoptr (GPtrArray) totals = g_ptr_array_new ();

      for (guint cap = caps.first; cap < caps.end; cap++)
        g_ptr_array_add (totals, (gpointer) hecto_spark_tree_get_timed_counter (
                                     hecto_trace_get_sparks (trace, (HectoCap) cap), counter));

      hecto_columns_add_rates (&columns, totals, rates + i, HECTO_N_SPARK_OUTCOMES);
    }

  return rates;
}

/* Ticks get a strip under the chart. */
static HectoBox
get_rate_box (const RateTrack *self, const HectoDrawContext *context, HectoBox plot)
{
  HectoBox box = hecto_chart_get_box (context, plot);

  if (self->has_ticks)
    box.height -= round (MIN (context->canvas.em * STRIP_HEIGHT, box.height / 6));

  return box;
}

static char *
format_axis_rate (guint64 per_second)
{
  return hecto_format_rate ((double) per_second);
}

static void
rate_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const RateTrack *self = (const RateTrack *) track;
  g_autofree char *cap_name = dup_cap_name (track);
  g_autofree float *rates = query_rates (self, context->trace, context->axis.range,
                                         hecto_draw_context_get_n_columns (context));
  HectoChart chart = make_chart (cap_name, _ (stage_names[self->stage]), format_axis_rate);
  HectoBox box = get_rate_box (self, context, plot);
  double below = box.y + box.height + 2;
  HectoBox strip = { plot.x, below, plot.width, plot.y + plot.height - below - 2 };
  HectoColor colors[HECTO_N_SPARK_OUTCOMES];
  HectoDrawContext other;

  if (hecto_draw_context_get_other (context, track->cap, &other))
    {
      g_autofree float *theirs = query_rates (self, other.trace, other.axis.range,
                                              hecto_draw_context_get_n_columns (&other));

      chart.least_peak = hecto_chart_find_stack_peak (&other, theirs, HECTO_N_SPARK_OUTCOMES);
    }

  for (guint i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
    colors[i] = context->canvas.palette->sparks[hecto_spark_outcomes[self->stage][i].counter];

  hecto_chart_draw_stack (&chart, context, box, rates, colors, HECTO_N_SPARK_OUTCOMES);
  hecto_gaps_draw (context, track->cap, box);
  if (self->has_ticks && strip.height >= 2)
    hecto_spark_ticks_draw (context, self->stage, track->cap, strip);
}

static void
explain_rate (HectoTip *tip, const char *name, double per_second, HectoRange range)
{
  double count = round (per_second * (double) hecto_range_length (range) / HECTO_SECOND);
  g_autofree char *rate = hecto_format_rate (per_second);
  g_autofree char *amount = hecto_format_amount (count);

  if (count >= 1)
    /* Translators: of sparks, such as "Created: 40k/s, about 120 in this time" */
    hecto_tip_add (tip, _ ("%s: %s, about %s in this time"), name, rate, amount);
  else
    hecto_tip_add (tip, _ ("%s: %s"), name, rate);
}

static HectoTip *
rate_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  const RateTrack *self = (const RateTrack *) track;
  HectoBox box = get_rate_box (self, context, plot);
  HectoRange range = hecto_draw_context_get_range_at (context, x);
  gboolean on_ticks = self->has_ticks && x >= plot.x && y >= box.y + box.height;
  HectoTip *tip = on_ticks ? hecto_spark_ticks_explain (context, self->stage, track->cap, x) : NULL;
  g_autofree float *rates = NULL;

  if (tip != NULL)
    return tip;

  tip = hecto_track_begin_tip (track, context, range);
  rates = query_rates (self, context->trace, range, 1);
  for (guint i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
    explain_rate (tip, _ (hecto_spark_outcomes[self->stage][i].name), rates[i], range);

  hecto_tip_add (tip, "%s", _ ("Averaged from one of the runtime’s counts to the next"));
  if (self->has_ticks && hecto_spark_ticks_need_zoom (context, track->cap))
    hecto_tip_add (tip, "%s", _ ("Zoom in to see single sparks"));

  return tip;
}

static const HectoTrackClass rate_track_classes[] = {
  [HECTO_SPARK_CREATION] = {
    .id = "spark-creation",
    .title = N_ ("Spark creation"),
    .min_height = MIN_HEIGHT,
    .natural_height = NATURAL_HEIGHT,
    .max_height = MAX_HEIGHT,
    .draw = rate_track_draw,
    .explain = rate_track_explain,
    .free = g_free,
  },
  [HECTO_SPARK_CONVERSION] = {
    .id = "spark-conversion",
    .title = N_ ("Spark conversion"),
    .min_height = MIN_HEIGHT,
    .natural_height = NATURAL_HEIGHT,
    .max_height = MAX_HEIGHT,
    .draw = rate_track_draw,
    .explain = rate_track_explain,
    .free = g_free,
  },
};

static HectoLevel *
query_pool (const HectoTrack *self, HectoTrace *trace, HectoRange range, gsize n_columns)
{
  g_auto (HectoColumns) columns = hecto_columns_make (range, n_columns);
  HectoCapRange caps = hecto_sparks_get_caps (trace, self->cap);
  HectoLevel *levels = g_new0 (HectoLevel, n_columns);

  for (guint cap = caps.first; cap < caps.end; cap++)
    hecto_columns_add_levels (
        &columns, hecto_spark_tree_get_pool (hecto_trace_get_sparks (trace, (HectoCap) cap)),
        levels);

  return levels;
}

static void
pool_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  g_autofree char *cap_name = dup_cap_name (self);
  g_autofree HectoLevel *levels = query_pool (self, context->trace, context->axis.range,
                                              hecto_draw_context_get_n_columns (context));
  /* Translators: the sparks that wait to be run; keep it short */
  HectoChart chart = make_chart (cap_name, _ ("Pool"), hecto_format_count);
  HectoBox box = hecto_chart_get_box (context, plot);
  HectoDrawContext other;

  if (hecto_draw_context_get_other (context, self->cap, &other))
    {
      gsize n_columns = hecto_draw_context_get_n_columns (&other);
      g_autofree HectoLevel *theirs = query_pool (self, other.trace, other.axis.range, n_columns);

      chart.least_peak = hecto_chart_find_levels_peak (theirs, n_columns);
    }

  hecto_chart_draw_levels (&chart, context, box, levels, context->canvas.palette->spark_pool);
  hecto_gaps_draw (context, self->cap, box);
}

static HectoTip *
pool_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  HectoRange range = hecto_draw_context_get_range_at (context, x);
  g_autofree HectoLevel *level = query_pool (self, context->trace, range, 1);
  g_autofree char *mean = hecto_format_amount (level->mean);
  g_autofree char *min = hecto_format_count (level->min);
  g_autofree char *max = hecto_format_count (level->max);
  HectoTip *tip = hecto_track_begin_tip (self, context, range);

  if (level->min == level->max)
    {
      hecto_tip_add (tip, _ ("Sparks waiting: %s"), max);
      return tip;
    }

  hecto_tip_add (tip, _ ("Sparks waiting, on average: %s"), mean);
  /* Translators: two numbers of sparks */
  hecto_tip_add (tip, _ ("No count was below %s or above %s"), min, max);
  return tip;
}

static const HectoTrackClass pool_track_class = {
  .id = "spark-pool",
  .title = N_ ("Spark pool"),
  .min_height = MIN_HEIGHT,
  .natural_height = NATURAL_HEIGHT,
  .max_height = MAX_HEIGHT,
  .draw = pool_track_draw,
  .explain = pool_track_explain,
  .free = g_free,
};

static gboolean
has_counters (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_SPARK_COUNTERS) > 0;
}

static gboolean
has_stage (HectoTrace *trace, HectoSparkStage stage)
{
  for (guint i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
    if (hecto_sparks_has_outcome (trace, &hecto_spark_outcomes[stage][i]))
      return TRUE;

  return FALSE;
}

static gboolean
has_pool (HectoTrace *trace)
{
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      const HectoSparkTree *sparks = hecto_trace_get_sparks (trace, (HectoCap) cap);
      HectoLevel level;

      hecto_gauge_summarize (hecto_spark_tree_get_pool (sparks),
                             (const HectoTime[]){ 0, hecto_trace_get_span (trace).to + 1 }, 1,
                             &level);
      if (level.max > 0)
        return TRUE;
    }

  return FALSE;
}

/* A chart that would be empty throughout the run is left out. */
static void
add_tracks (HectoTrace *trace, HectoCap cap, GPtrArray *tracks)
{
  for (HectoSparkStage stage = 0; stage < HECTO_N_SPARK_STAGES; stage++)
    {
      if (!has_stage (trace, stage))
        continue;

      RateTrack *track = g_new (RateTrack, 1);

      *track = (RateTrack){ { &rate_track_classes[stage], cap },
                            stage,
                            hecto_spark_ticks_are_recorded (trace) };
      g_ptr_array_add (tracks, track);
    }

  if (has_pool (trace))
    g_ptr_array_add (tracks, hecto_track_new (&pool_track_class, cap));
}

static void
add_total_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  if (!hecto_sparks_has_any (trace))
    return;

  if (!has_counters (trace))
    g_ptr_array_add (tracks, hecto_note_track_new (hecto_sparks_describe_absence (trace),
                                                   hecto_sparks_get_advice ()));
  add_tracks (trace, HECTO_NO_CAP, tracks);
}

static void
add_cap_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  /* A lone capability would repeat the total. */
  if (hecto_trace_get_n_caps (trace) < 2 || !hecto_sparks_has_any (trace))
    return;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    add_tracks (trace, (HectoCap) cap, tracks);
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoPalette *palette = context->canvas.palette;

  for (guint stage = 0; stage < HECTO_N_SPARK_STAGES; stage++)
    for (guint i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
      {
        const HectoSparkOutcome *outcome = &hecto_spark_outcomes[stage][i];

        if (hecto_sparks_has_outcome (context->trace, outcome)
            && !hecto_view_options_is_hidden (context->view_options, rate_track_classes[stage].id))
          hecto_legend_add (legend, (HectoLegendEntry){ HECTO_SWATCH_FILL,
                                                        palette->sparks[outcome->counter],
                                                        _ (outcome->name), _ (outcome->meaning) });
      }

  hecto_spark_ticks_fill_legend (context, legend);
  if (has_pool (context->trace)
      && !hecto_view_options_is_hidden (context->view_options, pool_track_class.id))
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_BAND, palette->spark_pool, _ ("Pool"),
                                          _ ("the mean of the sparks that wait, in a band from the "
                                             "fewest to the most") });
  hecto_gaps_fill_legend (context, legend);
}

const HectoGroupType hecto_group_sparks = {
  .id = "sparks",
  .track_ids = (const char *const[]){ "spark-creation", "spark-conversion", "spark-pool", NULL },
  .title = N_ ("Sparks"),
  .add_tracks = add_total_tracks,
  .fill_legend = fill_legend,
};

const HectoGroupType hecto_group_sparks_by_capability = {
  .id = "sparks-by-capability",
  .title = N_ ("Sparks by Capability"),
  .add_tracks = add_cap_tracks,
  .fill_legend = fill_legend,
  .starts_folded = TRUE,
};
