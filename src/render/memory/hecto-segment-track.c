/* The track that shows the censuses of the non-moving heap, by block size. */

#include "config.h"

#include "render/memory/hecto-segment-track.h"

#include <glib/gi18n.h>

#include "base/hecto-compare.h"
#include "render/timeline/hecto-chart.h"
#include "render/timeline/hecto-columns.h"
#include "report/hecto-units.h"

#define MAX_LISTED_SIZES 8

/* Over the means of the classes lies a faint layer that reaches to the largest census. */
#define PEAK_LAYER HECTO_N_BLOCK_CLASSES
#define N_LAYERS (PEAK_LAYER + 1)

static const struct
{
  const char *name;
  const char *meaning;
} block_classes[] = {
  [HECTO_BLOCKS_TO_32] = { N_ ("≤ 32 B"), N_ ("live non-moving blocks of up to 32 bytes") },
  [HECTO_BLOCKS_TO_256] = { N_ ("≤ 256 B"), N_ ("live non-moving blocks of 33 to 256 bytes") },
  [HECTO_BLOCKS_LARGER] = { N_ ("> 256 B"), N_ ("live non-moving blocks of over 256 bytes") },
};

static gboolean
has_census (HectoTrace *trace)
{
  return !hecto_gauge_is_empty (hecto_segments_get_total (hecto_trace_get_segments (trace)));
}

static float *
query_layers (const HectoSegments *segments, HectoRange range, gsize n_columns)
{
  g_auto (HectoColumns) columns = hecto_columns_make (range, n_columns);
  g_autofree HectoLevel *levels = g_new (HectoLevel, n_columns);
  float *layers = g_new (float, n_columns *N_LAYERS);

  for (guint i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    {
      hecto_columns_get_levels (&columns, hecto_segments_get_class (segments, i), levels);
      for (gsize x = 0; x < n_columns; x++)
        layers[x * N_LAYERS + i] = (float) levels[x].mean;
    }

  hecto_columns_get_levels (&columns, hecto_segments_get_total (segments), levels);
  for (gsize x = 0; x < n_columns; x++)
    layers[x * N_LAYERS + PEAK_LAYER] =
        levels[x].max > levels[x].min ? (float) ((double) levels[x].max - levels[x].mean) : 0;

  return layers;
}

static void
segment_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  const HectoPalette *palette = context->canvas.palette;
  g_autofree float *layers =
      query_layers (hecto_trace_get_segments (context->trace), context->axis.range,
                    hecto_draw_context_get_n_columns (context));
  /* Translators: of the non-moving heap; keep it short */
  HectoChart chart = { _ ("Census"), NULL, hecto_format_round_bytes, .binary = TRUE };
  HectoColor colors[N_LAYERS];

  memcpy (colors, palette->block_classes, sizeof palette->block_classes);
  colors[PEAK_LAYER] = hecto_color_fade (colors[0], HECTO_BAND_OPACITY);
  hecto_chart_draw_stack (&chart, context, hecto_chart_get_box (context, plot), layers, colors,
                          N_LAYERS);
}

static int
compare_fullest_first (gconstpointer a, gconstpointer b)
{
  guint64 first = hecto_segment_count_get_bytes (a);
  guint64 second = hecto_segment_count_get_bytes (b);

  return HECTO_COMPARE (second, first);
}

static void
explain_count (HectoTip *tip, const HectoSegmentCount *count)
{
  g_autofree char *size = hecto_format_count (count->block_size);
  g_autofree char *live = hecto_format_count (count->n_live_blocks);
  g_autofree char *bytes = hecto_format_bytes (hecto_segment_count_get_bytes (count));
  g_autofree char *active = hecto_format_count (count->n_active);
  g_autofree char *filled = hecto_format_count (count->n_filled);

  /* Translators: such as "16 B blocks: 512 live (8.0 KiB); segments: 1 active, 0 filled" */
  hecto_tip_add (tip, _ ("%s B blocks: %s live (%s); segments: %s active, %s filled"), size, live,
                 bytes, active, filled);
}

static void
explain_counts (HectoTip *tip, const HectoSegmentCount *counts, gsize n_counts)
{
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (HectoSegmentCount));
  guint n_listed;

  for (gsize i = 0; i < n_counts; i++)
    if (counts[i].n_live_blocks > 0 || counts[i].n_active > 0 || counts[i].n_filled > 0)
      g_array_append_val (used, counts[i]);
  g_array_sort (used, compare_fullest_first);

  n_listed = MIN (used->len, MAX_LISTED_SIZES);
  for (guint i = 0; i < n_listed; i++)
    explain_count (tip, &g_array_index (used, HectoSegmentCount, i));

  if (used->len > n_listed)
    hecto_tip_add (tip, ngettext ("and %u more size", "and %u more sizes", used->len - n_listed),
                   used->len - n_listed);
}

static void
explain_census (HectoTip *tip, const HectoSegments *segments, HectoRange range)
{
  const HectoGauge *total = hecto_segments_get_total (segments);
  guint64 last = hecto_gauge_get_before (total, range.to);
  guint64 peak = hecto_gauge_get_peak (total, range);
  g_autofree char *last_text = hecto_format_bytes (last);
  g_autofree char *peak_text = hecto_format_bytes (peak);
  g_autofree char *when = NULL;
  gsize n_counts;
  const HectoSegmentCount *counts = hecto_segments_find_census (segments, range.to, &n_counts);

  if (n_counts == 0)
    {
      hecto_tip_add (tip, "%s", _ ("No census yet"));
      return;
    }

  if (peak > last)
    hecto_tip_add (tip, _ ("Largest census in this time: %s live"), peak_text);

  when = hecto_format_time (counts->time, HECTO_MICROSECOND);
  /* Translators: such as "Last census, at 0.825000 s: 1.2 MiB live" */
  hecto_tip_add (tip, _ ("Last census, at %s: %s live"), when, last_text);
  explain_counts (tip, counts, n_counts);
}

static HectoTip *
segment_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                       double y)
{
  const HectoSegments *segments = hecto_trace_get_segments (context->trace);
  HectoRange range = hecto_draw_context_get_range_at (context, x);
  const HectoPruning *pruning = hecto_segments_find_pruning (segments, range.to);
  HectoTip *tip = hecto_track_begin_tip (self, context, range);

  explain_census (tip, segments, range);
  if (pruning != NULL)
    {
      g_autofree char *pruned = hecto_format_count (pruning->n_pruned);
      g_autofree char *kept = hecto_format_count (pruning->n_kept);

      /* Translators: two counts */
      hecto_tip_add (tip, _ ("Empty segments: %s released, %s kept for reuse"), pruned, kept);
    }

  return tip;
}

static const HectoTrackClass segment_track_class = {
  .id = "memory-census",
  .title = N_ ("Non-moving census"),
  .min_height = 2.4,
  .natural_height = 3.4,
  .max_height = 7,
  .draw = segment_track_draw,
  .explain = segment_track_explain,
  .free = g_free,
};

void
hecto_segment_track_add (HectoTrace *trace, GPtrArray *tracks)
{
  if (has_census (trace))
    g_ptr_array_add (tracks, hecto_track_new (&segment_track_class, HECTO_NO_CAP));
}

void
hecto_segment_track_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  if (!has_census (context->trace)
      || hecto_view_options_is_hidden (context->view_options, segment_track_class.id))
    return;

  for (guint i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    hecto_legend_add (
        legend, (HectoLegendEntry){ HECTO_SWATCH_FILL, context->canvas.palette->block_classes[i],
                                    _ (block_classes[i].name), _ (block_classes[i].meaning) });
}
