/* The track that shows the phases of the non-moving collector. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/canvas/hecto-stacked-area.h"
#include "render/timeline/hecto-track.h"
#include "report/hecto-units.h"

/* In pixels. No span that is narrower has room for a label. */
#define PROBE_STEP 16

static const struct
{
  const char *name;
  const char *meaning;
} phases[HECTO_N_NONMOVING_PHASES] = {
  /* Translators: Mark, Sync and Sweep are the phases of the non-moving garbage collector */
  [HECTO_NONMOVING_MARK] = { N_ ("Mark"), N_ ("Finding live data while the program runs") },
  [HECTO_NONMOVING_SYNC] = { N_ ("Sync"), N_ ("The program is paused so that marking can finish") },
  [HECTO_NONMOVING_SWEEP] = { N_ ("Sweep"), N_ ("Freeing dead data while the program runs") },
};

static void
get_colors (const HectoPalette *palette, HectoColor colors[HECTO_N_NONMOVING_PHASES])
{
  colors[HECTO_NONMOVING_MARK] = palette->gc_mark;
  colors[HECTO_NONMOVING_SYNC] = palette->gc_work;
  colors[HECTO_NONMOVING_SWEEP] = palette->gc_sweep;
}

static HectoColor
get_label_color (const HectoPalette *palette, HectoNonmovingPhase phase)
{
  if (phase == HECTO_NONMOVING_SYNC)
    return palette->on_gc_work;

  return phase == HECTO_NONMOVING_MARK ? palette->on_gc_mark : palette->on_gc_sweep;
}

static void
draw_shares (const HectoDrawContext *context, HectoBox bar)
{
  const HectoNonmoving *nonmoving = hecto_trace_get_nonmoving (context->trace);
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_autofree float *shares = g_malloc_n (n_columns, sizeof (float[HECTO_N_NONMOVING_PHASES]));
  HectoColor colors[HECTO_N_NONMOVING_PHASES];
  HectoStackedArea stack = {
    .n_columns = n_columns,
    .n_layers = HECTO_N_NONMOVING_PHASES,
    .colors = colors,
    .values = shares,
    .maximum = 1,
    .show_slivers = TRUE,
  };

  for (gsize i = 0; i < n_columns; i++)
    {
      HectoTime from = hecto_range_column_edge (context->axis.range, i, n_columns);
      HectoTime to =
          MAX (hecto_range_column_edge (context->axis.range, i + 1, n_columns), from + 1);
      HectoNonmovingSums sums = hecto_nonmoving_sum (nonmoving, (HectoRange){ from, to });

      for (guint phase = 0; phase < HECTO_N_NONMOVING_PHASES; phase++)
        shares[i * HECTO_N_NONMOVING_PHASES + phase] =
            (float) sums.times[phase] / (float) (to - from);
    }

  get_colors (context->canvas.palette, colors);
  hecto_stacked_area_draw (&stack, &context->canvas, bar);
}

static void
draw_labels (const HectoDrawContext *context, HectoBox bar)
{
  const HectoCanvas *canvas = &context->canvas;
  const HectoNonmoving *nonmoving = hecto_trace_get_nonmoving (context->trace);
  const HectoNonmovingSpan *previous = NULL;

  for (int x = 0; x < bar.width; x += PROBE_STEP)
    {
      const HectoNonmovingSpan *span = hecto_nonmoving_find_span (
          nonmoving, hecto_time_axis_to_time (&context->axis, bar.x + x));

      if (span != NULL && span != previous)
        hecto_canvas_try_label (
            canvas,
            hecto_box_inset (hecto_time_axis_to_box (&context->axis, span->range, bar),
                             canvas->em * 0.25),
            get_label_color (canvas->palette, span->phase), _ (phases[span->phase].name));
      previous = span;
    }
}

static void
nonmoving_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  const HectoCanvas *canvas = &context->canvas;
  double padding = round (MIN (canvas->em * 0.3, plot.height / 8));
  HectoBox bar = { plot.x, plot.y + padding, plot.width, plot.height - 2 * padding };

  hecto_canvas_text (canvas, hecto_draw_context_get_gutter (context, bar), HECTO_ALIGN_START,
                     HECTO_FONT_NAME, canvas->palette->text, _ ("Phase"));
  hecto_canvas_fill (canvas, bar, canvas->palette->trough);
  draw_shares (context, bar);
  draw_labels (context, bar);
}

static HectoTip *
explain_span (const HectoNonmovingSpan *span)
{
  g_autofree char *length = hecto_format_duration (hecto_range_length (span->range));
  g_autofree char *when = hecto_format_range (span->range);
  g_autofree char *count = hecto_format_count (span->n_marked);
  HectoTip *tip = hecto_tip_new (_ ("%s, %s"), _ (phases[span->phase].name), length);

  tip->range = span->range;
  hecto_tip_add (tip, "%s", when);
  hecto_tip_add (tip, "%s", _ (phases[span->phase].meaning));
  if (span->n_marked > 0)
    hecto_tip_add (tip, ngettext ("Marked %s object", "Marked %s objects", span->n_marked), count);

  return tip;
}

static HectoTip *
explain_shares (const HectoNonmoving *nonmoving, HectoRange range)
{
  HectoNonmovingSums sums = hecto_nonmoving_sum (nonmoving, range);
  g_autofree char *when = hecto_format_range (range);
  HectoTip *tip = hecto_tip_new ("%s", _ ("Non-moving collector"));
  gboolean is_idle = TRUE;

  hecto_tip_add (tip, "%s", when);
  for (guint phase = 0; phase < HECTO_N_NONMOVING_PHASES; phase++)
    {
      g_autofree char *length = hecto_format_duration (sums.times[phase]);
      g_autofree char *share =
          hecto_format_percent ((double) sums.times[phase] / (double) hecto_range_length (range));

      if (sums.times[phase] == 0)
        continue;

      /* Translators: a phase, its time and its share, such as "Mark: 1.20 ms (40%)" */
      hecto_tip_add (tip, _ ("%s: %s (%s)"), _ (phases[phase].name), length, share);
      is_idle = FALSE;
    }

  if (is_idle)
    hecto_tip_add (tip, "%s", _ ("Idle"));

  return tip;
}

static HectoTip *
nonmoving_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                         double y)
{
  const HectoNonmoving *nonmoving = hecto_trace_get_nonmoving (context->trace);
  HectoRange pixel = hecto_time_axis_to_range (&context->axis, floor (x), floor (x) + 1);
  HectoTime length = hecto_range_length (pixel);
  const HectoNonmovingSpan *span = hecto_nonmoving_find_span (nonmoving, pixel.from + length / 2);

  if (x < plot.x)
    return explain_shares (nonmoving, context->axis.range);

  if (span != NULL && hecto_range_length (span->range) >= length)
    return explain_span (span);

  return explain_shares (nonmoving, pixel);
}

static const HectoTrackClass nonmoving_track_class = {
  .min_height = 1.6,
  .natural_height = 2.3,
  .max_height = 3,
  .draw = nonmoving_track_draw,
  .explain = nonmoving_track_explain,
  .free = g_free,
};

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  if (!hecto_nonmoving_is_empty (hecto_trace_get_nonmoving (trace)))
    g_ptr_array_add (tracks, hecto_track_new (&nonmoving_track_class, HECTO_NO_CAP));
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  HectoColor colors[HECTO_N_NONMOVING_PHASES];

  get_colors (context->canvas.palette, colors);
  for (guint phase = 0; phase < HECTO_N_NONMOVING_PHASES; phase++)
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_FILL, colors[phase], _ (phases[phase].name),
                                          _ (phases[phase].meaning) });
}

const HectoGroupType hecto_group_nonmoving = {
  .id = "nonmoving",
  .title = N_ ("Non-moving collector"),
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};
