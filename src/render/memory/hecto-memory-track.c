/* The Memory group: heap size and live data, memory returned to the system, and the allocation
 * rate. */

#include "config.h"

#include "render/memory/hecto-memory-track.h"

#include <glib/gi18n.h>

#include "render/canvas/hecto-stacked-area.h"
#include "render/memory/hecto-segment-track.h"
#include "render/timeline/hecto-chart.h"
#include "render/timeline/hecto-columns.h"
#include "render/timeline/hecto-gaps.h"
#include "report/hecto-units.h"

/* In logical pixels, to each side of the moment of a return. */
#define BAR_REACH 1
#define HOVER_REACH 3

/* The sizes, from the back to the front. They differ in form as well as in colour, so that they
 * can be told apart in print. */
static const struct
{
  HectoMemoryGauge gauge;
  int thickness; /* of its line; 0 for an area */
  const char *name;
  const char *meaning;
} sizes[] = {
  { HECTO_MEMORY_HEAP_SIZE, 0, N_ ("Heap size"), N_ ("what the runtime holds from the system") },
  { HECTO_MEMORY_BLOCKS, 1, N_ ("Blocks"), N_ ("the part of the heap that is in use") },
  /* Translators: of data: still reachable */
  { HECTO_MEMORY_LIVE, 2, N_ ("Live"), N_ ("the data that survived the last major collection") },
};

static gboolean
has_gauge (HectoTrace *trace, HectoMemoryGauge gauge)
{
  return !hecto_gauge_is_empty (hecto_trace_get_memory (trace, gauge));
}

static gboolean
has_sizes (HectoTrace *trace)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (has_gauge (trace, sizes[i].gauge))
      return TRUE;

  return FALSE;
}

/* Returns the first column that is known. */
static gsize
query_size (HectoTrace *trace, HectoMemoryGauge gauge, const HectoColumns *columns,
            HectoLevel *levels)
{
  gsize first = hecto_columns_get_levels (columns, hecto_trace_get_memory (trace, gauge), levels);

  /* The heap's size is logged after a return, so only the return tells how large it had been. */
  if (gauge == HECTO_MEMORY_HEAP_SIZE)
    hecto_columns_raise_to_peaks (
        columns, hecto_trace_get_memory (trace, HECTO_MEMORY_BEFORE_RETURN), levels);

  return first;
}

static void
draw_area (const HectoDrawContext *context, HectoBox box, double maximum, const HectoLevel *levels,
           HectoColor color)
{
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_autofree float *peaks = g_new (float, n_columns);

  for (gsize x = 0; x < n_columns; x++)
    peaks[x] = (float) levels[x].max;

  hecto_stacked_area_draw (
      &(HectoStackedArea){ n_columns, 1, &color, peaks, maximum, .show_slivers = TRUE },
      &context->canvas, box);
}

static double
find_size_peak (const HectoDrawContext *context)
{
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, 1);
  HectoLevel levels[G_N_ELEMENTS (sizes)];

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    query_size (context->trace, sizes[i].gauge, &columns, &levels[i]);

  return hecto_chart_find_levels_peak (levels, G_N_ELEMENTS (sizes));
}

typedef struct
{
  gsize firsts[G_N_ELEMENTS (sizes)]; /* of the columns that are known */
  HectoLevel levels[];                /* [size * n_columns + column] */
} SizeLevels;

static gpointer
size_track_query (const HectoTrack *self, const HectoDrawContext *context)
{
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, n_columns);
  SizeLevels *answer =
      g_malloc (sizeof *answer + G_N_ELEMENTS (sizes) * n_columns * sizeof (HectoLevel));

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    answer->firsts[i] =
        query_size (context->trace, sizes[i].gauge, &columns, answer->levels + i * n_columns);

  return answer;
}

static void
size_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  const SizeLevels *answer = context->answer;
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  HectoChart chart = { _ ("Heap"), NULL, hecto_format_round_bytes, .binary = TRUE };
  HectoBox box = hecto_chart_get_box (context, plot);
  HectoDrawContext other;
  double maximum;

  if (hecto_draw_context_get_other (context, HECTO_NO_CAP, &other))
    chart.least_peak = find_size_peak (&other);

  maximum = hecto_chart_draw_axis (&chart, context, box, find_size_peak (context));
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      const HectoLevel *levels = answer->levels + i * n_columns;
      HectoLineStyle line = { context->canvas.palette->memory[sizes[i].gauge], sizes[i].thickness,
                              answer->firsts[i] };

      if (line.thickness == 0)
        draw_area (context, box, maximum, levels, line.color);
      else
        hecto_chart_draw_line_as (context, box, maximum, levels, line);
    }
  hecto_gaps_draw (context, HECTO_NO_CAP, box);
}

static char *
describe_size (HectoTrace *trace, HectoMemoryGauge gauge, HectoRange range)
{
  g_auto (HectoColumns) columns = hecto_columns_make (range, 1);
  HectoLevel level;
  gboolean is_known = query_size (trace, gauge, &columns, &level) == 0;
  g_autofree char *min = hecto_format_bytes (level.min);
  g_autofree char *max = hecto_format_bytes (level.max);

  if (!is_known)
    return g_strdup (_ ("not measured yet"));

  /* Translators: sizes, such as "2.0 MiB to 3.5 MiB" */
  return g_str_equal (min, max) ? g_strdup (max)
                                /* Translators: the least and the most, such as "2 MiB to 8 MiB" */
                                : g_strdup_printf (C_ ("sizes", "%s to %s"), min, max);
}

static HectoTip *
size_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  HectoRange range = hecto_draw_context_get_range_at (context, x);
  HectoTip *tip = hecto_track_begin_tip (self, context, range);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (has_gauge (context->trace, sizes[i].gauge))
      {
        g_autofree char *size = describe_size (context->trace, sizes[i].gauge, range);

        /* Translators: such as "Blocks: 9.4 MiB (the part of the heap that is in use)" */
        hecto_tip_add (tip, _ ("%s: %s (%s)"), _ (sizes[i].name), size, _ (sizes[i].meaning));
      }

  if (has_gauge (context->trace, HECTO_MEMORY_BLOCKS))
    hecto_tip_add (tip, "%s",
                   _ ("Blocks far above live data after a major collection, by more than the "
                      "allocation areas, mean fragmentation"));
  return tip;
}

static const HectoTrackClass size_track_class = {
  .id = "memory-size",
  .title = N_ ("Memory in use"),
  .min_height = 3.2,
  .natural_height = 4.4,
  .max_height = 9,
  .query = size_track_query,
  .draw = size_track_draw,
  .explain = size_track_explain,
  .free = g_free,
};

static gboolean
has_returns (HectoTrace *trace)
{
  return hecto_gauge_get_peak (hecto_trace_get_memory (trace, HECTO_MEMORY_RETURNED),
                               HECTO_RANGE_ALL)
         > 0;
}

static void
return_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  gsize reach = (gsize) ceil (BAR_REACH * context->canvas.scale);
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, n_columns);
  g_autofree HectoLevel *levels = g_new0 (HectoLevel, n_columns);
  g_autofree float *bars = g_new0 (float, n_columns);
  /* Translators: memory, to the operating system; keep it short */
  HectoChart chart = { _ ("Returned"), NULL, hecto_format_round_bytes, .binary = TRUE };
  HectoBox box = hecto_chart_get_box (context, plot);
  HectoDrawContext other;

  if (hecto_draw_context_get_other (context, HECTO_NO_CAP, &other))
    chart.least_peak = (double) hecto_gauge_get_peak (
        hecto_trace_get_memory (other.trace, HECTO_MEMORY_RETURNED), other.axis.range);

  hecto_columns_raise_to_peaks (
      &columns, hecto_trace_get_memory (context->trace, HECTO_MEMORY_RETURNED), levels);
  for (gsize x = 0; x < n_columns; x++)
    for (gsize near = x - MIN (x, reach); near <= x + reach && near < n_columns; near++)
      bars[x] = MAX (bars[x], (float) levels[near].max);

  hecto_chart_draw_stack (&chart, context, box, bars,
                          &context->canvas.palette->memory[HECTO_MEMORY_RETURNED], 1);
  hecto_gaps_draw (context, HECTO_NO_CAP, box);
}

static HectoTip *
return_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                      double y)
{
  const HectoGauge *returned = hecto_trace_get_memory (context->trace, HECTO_MEMORY_RETURNED);
  HectoRange range =
      x < plot.x ? context->axis.range
                 : hecto_time_axis_to_range (&context->axis, MAX (floor (x) - HOVER_REACH, plot.x),
                                             floor (x) + 1 + HOVER_REACH);
  HectoTip *tip = hecto_track_begin_tip (self, context, range);
  guint64 peak = hecto_gauge_get_peak (returned, range);
  guint64 total = 0;
  gsize n_samples;
  const HectoSample *samples = hecto_gauge_get_samples (returned, range, &n_samples);
  g_autofree char *peak_text = hecto_format_bytes (peak);
  g_autofree char *total_text = NULL;

  for (gsize i = 0; i < n_samples; i++)
    total += samples[i].value;

  total_text = hecto_format_bytes (total);
  hecto_tip_add (tip, _ ("Given back to the system: %s"), total_text);
  if (total > peak)
    hecto_tip_add (tip, _ ("The most at once: %s"), peak_text);

  return tip;
}

static const HectoTrackClass return_track_class = {
  .id = "memory-returned",
  .title = N_ ("Memory returned"),
  .min_height = 1.4,
  .natural_height = 3,
  .max_height = 4,
  .draw = return_track_draw,
  .explain = return_track_explain,
  .free = g_free,
};

static float *
query_allocation (HectoTrace *trace, HectoRange range, gsize n_columns)
{
  g_auto (HectoColumns) columns = hecto_columns_make (range, n_columns);
  float *rates = g_new0 (float, n_columns);
  g_autoptr (GPtrArray) totals = g_ptr_array_new ();

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    g_ptr_array_add (totals, (gpointer) hecto_trace_get_allocation (trace, (HectoCap) cap));

  hecto_columns_add_rates (&columns, totals, rates, 1);
  return rates;
}

static gboolean
has_allocation_before (HectoTrace *trace, HectoTime time)
{
  g_autofree float *rate = query_allocation (trace, (HectoRange){ 0, time }, 1);

  return *rate > 0;
}

static gboolean
has_allocation (HectoTrace *trace)
{
  return has_allocation_before (trace, HECTO_TIME_MAX);
}

static char *
format_byte_rate (guint64 per_second)
{
  g_autofree char *bytes = hecto_format_round_bytes (per_second);

  return per_second > 0 ? g_strdup_printf (_ ("%s/s"), bytes) : g_steal_pointer (&bytes);
}

static gpointer
allocation_track_query (const HectoTrack *self, const HectoDrawContext *context)
{
  return query_allocation (context->trace, context->axis.range,
                           hecto_draw_context_get_n_columns (context));
}

static void
allocation_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  const float *rates = context->answer;
  /* Translators: of memory; keep it short */
  HectoChart chart = { _ ("Allocation"), NULL, format_byte_rate, .binary = TRUE };
  HectoBox box = hecto_chart_get_box (context, plot);
  HectoDrawContext other;

  if (hecto_draw_context_get_other (context, HECTO_NO_CAP, &other))
    {
      g_autofree float *theirs = allocation_track_query (self, &other);

      chart.least_peak = hecto_chart_find_stack_peak (&other, theirs, 1);
    }

  hecto_chart_draw_stack (&chart, context, box, rates, &context->canvas.palette->allocation, 1);
  hecto_gaps_draw (context, HECTO_NO_CAP, box);
}

static char *
format_estimate (double bytes)
{
  return hecto_format_bytes ((guint64) MIN (round (bytes), 0x1p63));
}

static HectoTip *
allocation_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot,
                          double x, double y)
{
  HectoRange range = hecto_draw_context_get_range_at (context, x);
  HectoTip *tip = hecto_track_begin_tip (self, context, range);
  g_autofree float *rate = query_allocation (context->trace, range, 1);
  g_autofree char *per_second = format_estimate (*rate);
  g_autofree char *amount =
      format_estimate (*rate * (double) hecto_range_length (range) / HECTO_SECOND);

  if (has_allocation_before (context->trace, range.to))
    /* Translators: such as "1.2 GiB/s, about 3.5 MiB in this time" */
    hecto_tip_add (tip, _ ("%s/s, about %s in this time"), per_second, amount);
  else
    hecto_tip_add (tip, "%s", _ ("Not measured yet"));

  hecto_tip_add (tip, "%s", _ ("All capabilities, averaged from one collection to the next"));
  return tip;
}

static const HectoTrackClass allocation_track_class = {
  .id = "memory-allocation",
  .title = N_ ("Allocation rate"),
  .min_height = 2.4,
  .natural_height = 3,
  .max_height = 6,
  .query = allocation_track_query,
  .draw = allocation_track_draw,
  .explain = allocation_track_explain,
  .free = g_free,
};

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  if (has_sizes (trace))
    g_ptr_array_add (tracks, hecto_track_new (&size_track_class, HECTO_NO_CAP));
  if (has_returns (trace))
    g_ptr_array_add (tracks, hecto_track_new (&return_track_class, HECTO_NO_CAP));
  if (has_allocation (trace))
    g_ptr_array_add (tracks, hecto_track_new (&allocation_track_class, HECTO_NO_CAP));
  hecto_segment_track_add (trace, tracks);
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoPalette *palette = context->canvas.palette;

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (has_gauge (context->trace, sizes[i].gauge)
        && !hecto_view_options_is_hidden (context->view_options, size_track_class.id))
      hecto_legend_add (legend, (HectoLegendEntry){ sizes[i].thickness > 0 ? HECTO_SWATCH_BAND
                                                                           : HECTO_SWATCH_FILL,
                                                    palette->memory[sizes[i].gauge],
                                                    _ (sizes[i].name), _ (sizes[i].meaning) });

  if (has_returns (context->trace)
      && !hecto_view_options_is_hidden (context->view_options, return_track_class.id))
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_TICK, palette->memory[HECTO_MEMORY_RETURNED],
                                          _ ("Returned"), _ ("memory given back to the system") });

  if (has_allocation (context->trace)
      && !hecto_view_options_is_hidden (context->view_options, allocation_track_class.id))
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->allocation, _ ("Allocation"),
                                          _ ("bytes a second, on all capabilities") });

  hecto_segment_track_fill_legend (context, legend);
  hecto_gaps_fill_legend (context, legend);
}

const HectoGroupType hecto_group_memory = {
  .id = "memory",
  .title = N_ ("Memory"),
  .folds_for_heap = TRUE,
  .track_ids = (const char *const[]){ "memory-size", "memory-returned", "memory-allocation",
                                      "memory-census", NULL },
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};

gboolean
hecto_memory_is_recorded (HectoTrace *trace)
{
  g_autoptr (GPtrArray) tracks = hecto_group_create_tracks (&hecto_group_memory, trace, NULL);

  return tracks->len > 0;
}

const char *
hecto_memory_describe_absence (void)
{
  return _ ("This log has no memory events");
}

const char *
hecto_memory_get_advice (void)
{
  return _ ("+RTS -l or -lg records them at each collection, from GHC 7.6 on");
}
