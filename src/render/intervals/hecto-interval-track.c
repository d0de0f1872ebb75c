/* The Intervals group: a track for each label, with single instances when zoomed in and their
 * density otherwise. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/canvas/hecto-stacked-area.h"
#include "render/heap/hecto-band-colors.h"
#include "render/intervals/hecto-interval-look.h"
#include "render/timeline/hecto-columns.h"
#include "render/timeline/hecto-gaps.h"
#include "render/timeline/hecto-track.h"
#include "report/hecto-units.h"

#define MAX_TRACKS 64
#define MAX_TICKED_ENDS 20000

/* These lengths are in pixels. */
#define ROOM_PER_SPAN 3
#define MIN_ROW_HEIGHT 2
#define REACH 2

typedef struct
{
  HectoTrack track;
  const HectoIntervals *intervals;
  HectoLabelId label;
} IntervalTrack;

/* The visible instances, each in the highest row that is free as it starts. */
typedef struct
{
  HectoInterval *instances;
  guint *rows;
  gsize count;
  guint n_rows;
  HectoBox strip;
} Spans;

static void
spans_clear (Spans *spans)
{
  g_free (spans->instances);
  g_free (spans->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Spans, spans_clear)

static HectoBox
get_strip (HectoBox plot)
{
  return (HectoBox){ plot.x, plot.y + 1, plot.width, MAX (plot.height - 2, 1) };
}

/* Returns FALSE if there are too many instances to be told apart. */
static gboolean
lay_out_spans (const IntervalTrack *self, const HectoDrawContext *context, HectoBox plot,
               Spans *spans)
{
  gsize limit = (gsize) (plot.width / ROOM_PER_SPAN) + 1;
  guint max_rows = (guint) MAX (get_strip (plot).height / MIN_ROW_HEIGHT, 1);
  g_autofree HectoTime *busy_until = g_new0 (HectoTime, max_rows);

  *spans = (Spans){ g_new (HectoInterval, limit), g_new (guint, limit), .strip = get_strip (plot) };
  spans->count = hecto_intervals_get_overlapping (self->intervals, self->label, context->axis.range,
                                                  spans->instances, limit);
  if (spans->count == limit)
    return FALSE;

  for (gsize i = 0; i < spans->count; i++)
    {
      guint row = 0;

      while (row < max_rows && busy_until[row] > spans->instances[i].range.from)
        row++;
      if (row == max_rows)
        return FALSE;

      busy_until[row] = spans->instances[i].range.to;
      spans->rows[i] = row;
      spans->n_rows = MAX (spans->n_rows, row + 1);
    }

  return TRUE;
}

static HectoBox
get_span_box (const Spans *spans, gsize index, const HectoDrawContext *context)
{
  double height = spans->strip.height / spans->n_rows;
  HectoBox row = { spans->strip.x, spans->strip.y + spans->rows[index] * height, spans->strip.width,
                   height };

  return hecto_time_axis_to_box (&context->axis, spans->instances[index].range, row);
}

static const char *
get_name (const IntervalTrack *self)
{
  return hecto_intervals_get_label (self->intervals, self->label);
}

static gboolean
is_chosen (const IntervalTrack *self, const HectoViewOptions *view_options)
{
  return get_name (self)[0] != '\0' && g_str_equal (view_options->chosen_label, get_name (self));
}

/* The end of @range is included, because the whole run ends at its last event. */
static const HectoLooseEnd *
get_loose_ends (const IntervalTrack *self, HectoRange range, gsize *n_ends)
{
  return hecto_intervals_get_loose_ends (self->intervals, (HectoRange){ range.from, range.to + 1 },
                                         n_ends);
}

/* Drawing */

static void
draw_spans (const IntervalTrack *self, const HectoDrawContext *context, const Spans *spans)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoThreadId chosen = context->view_options->chosen_thread;

  for (gsize i = 0; i < spans->count; i++)
    {
      HectoBox box = get_span_box (spans, i, context);
      gboolean is_faded = chosen != HECTO_NO_THREAD && chosen != spans->instances[i].thread;
      HectoColor color =
          hecto_color_mix (hecto_interval_get_color (self->intervals, self->label, context),
                           canvas->palette->background, is_faded ? 0.6 : 0);

      box.width -= box.width >= 2 * ROOM_PER_SPAN;
      box.height -= spans->n_rows > 1 && box.height >= 2 * MIN_ROW_HEIGHT;
      hecto_canvas_fill (canvas, box, color);

      if (box.width >= 2 * canvas->em && box.height >= canvas->em * 0.8)
        {
          g_autofree char *length =
              hecto_format_duration (hecto_range_length (spans->instances[i].range));

          hecto_canvas_try_label (canvas, box, hecto_band_text_color (canvas->palette, color),
                                  length);
        }
    }
}

/* Returns a float for each column: how many instances are open in it, on average. */
static gpointer
interval_track_query (const HectoTrack *track, const HectoDrawContext *context)
{
  const IntervalTrack *self = (const IntervalTrack *) track;
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, n_columns);
  g_autofree double *sums = g_new (double, n_columns);
  float *means = g_new (float, n_columns);

  hecto_intervals_summarize (self->intervals, self->label, columns.edges, n_columns, sums);
  for (gsize i = n_columns; i-- > 0;)
    {
      HectoTime length = columns.edges[i + 1] - columns.edges[i];

      /* A column within one nanosecond shows that nanosecond, which the next one holds. */
      if (length > 0)
        means[i] = (float) (sums[i] / (double) length);
      else
        means[i] = i + 1 < n_columns ? means[i + 1] : 0;
    }

  return means;
}

/* Returns how many open at once fill the strip. */
static double
draw_density (const IntervalTrack *self, const HectoDrawContext *context, HectoBox strip)
{
  HectoColor color = hecto_interval_get_color (self->intervals, self->label, context);
  HectoStackedArea stack = {
    .n_columns = hecto_draw_context_get_n_columns (context),
    .n_layers = 1,
    .colors = &color,
    .values = context->answer,
    .maximum = 1,
    .show_slivers = TRUE,
  };

  for (gsize i = 0; i < stack.n_columns; i++)
    stack.maximum = MAX (stack.maximum, stack.values[i]);
  stack.maximum = ceil (stack.maximum);

  hecto_stacked_area_draw (&stack, &context->canvas, strip);
  return stack.maximum;
}

static void
draw_loose_ends (const IntervalTrack *self, const HectoDrawContext *context, HectoBox strip)
{
  gsize n_ends;
  const HectoLooseEnd *ends = get_loose_ends (self, context->axis.range, &n_ends);
  double drawn_x = -1;

  for (gsize i = 0; n_ends <= MAX_TICKED_ENDS && i < n_ends; i++)
    {
      if (ends[i].label != self->label)
        continue;

      double x = floor (hecto_time_axis_to_x (&context->axis, ends[i].time));

      if (x > drawn_x)
        hecto_canvas_fill (&context->canvas, (HectoBox){ x, strip.y, 1, strip.height },
                           context->canvas.palette->text);
      drawn_x = x;
    }
}

static void
draw_name (const IntervalTrack *self, const HectoDrawContext *context, HectoBox plot,
           double most_open)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox gutter = hecto_draw_context_get_gutter (context, plot);

  if (most_open > 0)
    {
      g_autofree char *top = hecto_format_count ((guint64) most_open);
      HectoBox corner = { gutter.x, gutter.y, gutter.width, MIN (gutter.height, canvas->em * 1.2) };

      gutter.width -= hecto_canvas_text (canvas, corner, HECTO_ALIGN_END, HECTO_FONT_SMALL,
                                         canvas->palette->dim_text, top)
                      + canvas->em * 0.3;
    }

  hecto_canvas_text (canvas, gutter, HECTO_ALIGN_START,
                     is_chosen (self, context->view_options) ? HECTO_FONT_HEADING : HECTO_FONT_NAME,
                     canvas->palette->text, get_name (self));
}

static void
interval_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const IntervalTrack *self = (const IntervalTrack *) track;
  g_auto (Spans) spans = { 0 };
  double most_open = 0;

  hecto_canvas_fill (&context->canvas, get_strip (plot), context->canvas.palette->trough);
  if (lay_out_spans (self, context, plot, &spans))
    draw_spans (self, context, &spans);
  else
    most_open = draw_density (self, context, spans.strip);

  hecto_gaps_draw (context, HECTO_NO_CAP, get_strip (plot));
  draw_loose_ends (self, context, spans.strip);
  draw_name (self, context, plot, most_open);
}

/* Pointing */

static gboolean
find_instance (const IntervalTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
               double y, HectoInterval *instance)
{
  g_auto (Spans) spans = { 0 };

  if (x < plot.x || !lay_out_spans (self, context, plot, &spans))
    return FALSE;

  for (int reach = 0; reach <= REACH; reach += REACH)
    for (gsize i = 0; i < spans.count; i++)
      if (hecto_box_contains (hecto_box_inset (get_span_box (&spans, i, context), -reach), x, y))
        {
          *instance = spans.instances[i];
          return TRUE;
        }

  return FALSE;
}

static void
explain_range (HectoTip *tip, const IntervalTrack *self, HectoRange range)
{
  guint64 n_started = hecto_intervals_rank (self->intervals, self->label, range.to)
                      - hecto_intervals_rank (self->intervals, self->label, range.from);
  g_autofree char *when = hecto_format_range (range);
  g_autofree char *count = hecto_format_count (n_started);
  g_autofree char *mean = NULL;
  double sum;

  hecto_intervals_summarize (self->intervals, self->label, (HectoTime[]){ range.from, range.to }, 1,
                             &sum);
  mean = hecto_format_amount (sum / (double) hecto_range_length (range));

  hecto_tip_add (tip, "%s", when);
  hecto_tip_add (tip, ngettext ("%s interval starts", "%s intervals start", n_started), count);
  /* Translators: %s is a number of intervals, such as 2.5 */
  hecto_tip_add (tip, _ ("Open at once, on average: %s"), mean);
}

static void
explain_loose_end (HectoTip *tip, const IntervalTrack *self, HectoRange range)
{
  gsize n_ends;
  const HectoLooseEnd *ends = get_loose_ends (self, range, &n_ends);

  for (gsize i = 0; i < MIN (n_ends, MAX_TICKED_ENDS); i++)
    if (ends[i].label == self->label)
      {
        g_autofree char *when = hecto_format_time (ends[i].time, 1);

        hecto_tip_add (tip,
                       ends[i].is_start ? _ ("One that started at %s never stopped")
                                        : _ ("One that stopped at %s never started"),
                       when);
        return;
      }
}

static HectoTip *
interval_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                        double y)
{
  const IntervalTrack *self = (const IntervalTrack *) track;
  HectoTip *tip = hecto_tip_new ("%s", get_name (self));
  HectoInterval instance;

  if (find_instance (self, context, plot, x, y, &instance))
    hecto_interval_explain (self->intervals, &instance, tip);
  else
    explain_range (tip, self, hecto_draw_context_get_range_at (context, x));

  if (x >= plot.x)
    explain_loose_end (tip, self, hecto_time_axis_to_range (&context->axis, x - REACH, x + REACH));
  else if (!is_chosen (self, context->view_options))
    hecto_tip_add_hint (tip, _ ("A click chooses this label, and gives it more room"),
                        _ ("Space chooses this label, and gives it more room"));

  return tip;
}

static gboolean
interval_track_activate (HectoTrack *track, const HectoDrawContext *context, HectoBox plot,
                         double x, double y, gboolean adds, HectoViewOptions *view_options)
{
  const IntervalTrack *self = (const IntervalTrack *) track;
  HectoInterval instance;
  gboolean is_on_span = find_instance (self, context, plot, x, y, &instance);

  if (!is_on_span && x >= plot.x)
    return FALSE;

  if (is_on_span)
    hecto_view_options_set_thread (view_options, instance.thread);
  else
    g_object_set (view_options, "chosen-label",
                  is_chosen (self, view_options) ? "" : get_name (self), NULL);

  return TRUE;
}

static char *
interval_track_dup_name (const HectoTrack *track, HectoTrace *trace)
{
  return g_strdup (get_name ((const IntervalTrack *) track));
}

static const HectoTrackClass interval_track_class = {
  .min_height = 2,
  .natural_height = 2.8,
  .max_height = 9,
  .query = interval_track_query,
  .draw = interval_track_draw,
  .explain = interval_track_explain,
  .activate = interval_track_activate,
  .dup_name = interval_track_dup_name,
  .free = g_free,
};

/* The track of the chosen label is taller, with rows for many instances that overlap. */
static const HectoTrackClass chosen_track_class = {
  .min_height = 9,
  .natural_height = 11,
  .max_height = 30,
  .query = interval_track_query,
  .draw = interval_track_draw,
  .explain = interval_track_explain,
  .activate = interval_track_activate,
  .dup_name = interval_track_dup_name,
  .free = g_free,
};

/* The group */

static gboolean
prepare (HectoTrace *trace, const HectoViewOptions *view_options, HectoProgress *progress,
         GCancellable *cancellable, GError **error)
{
  return hecto_intervals_get (trace, hecto_view_options_get_prefixes (view_options), progress,
                              cancellable, error)
         != NULL;
}

static void
add_track (GPtrArray *tracks, const HectoIntervals *intervals, HectoLabelId label,
           HectoLabelId chosen)
{
  const HectoTrackClass *class = label == chosen ? &chosen_track_class : &interval_track_class;
  IntervalTrack track = { { class, HECTO_NO_CAP }, intervals, label };

  g_ptr_array_add (tracks, g_memdup2 (&track, sizeof track));
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  const HectoIntervals *intervals =
      hecto_intervals_peek (trace, hecto_view_options_get_prefixes (view_options));
  guint32 n_labels = intervals != NULL ? hecto_intervals_get_n_labels (intervals) : 0;
  HectoLabelId chosen = HECTO_NO_LABEL;

  if (n_labels > 0 && view_options->chosen_label[0] != '\0')
    chosen = hecto_intervals_find_label (intervals, view_options->chosen_label);

  for (HectoLabelId label = 0; label < MIN (n_labels, MAX_TRACKS); label++)
    add_track (tracks, intervals, label, chosen);
  if (n_labels <= MAX_TRACKS)
    return;

  if (chosen != HECTO_NO_LABEL && chosen >= MAX_TRACKS)
    add_track (tracks, intervals, chosen, chosen);

  g_ptr_array_add (tracks,
                   hecto_note_track_new (_ ("This log has more labels"),
                                         _ ("Choose one in the Intervals tab to give it a track")));
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoPalette *palette = context->canvas.palette;

  hecto_legend_add (
      legend, (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->intervals[0], _ ("Interval"),
                                  _ ("where they are many, the height is how many are open") });
  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_TICK, palette->text, _ ("Unmatched end"),
                                        _ ("a START with no STOP, or a STOP with no START") });
  hecto_gaps_fill_legend (context, legend);
}

/* The window steps through the instances of the chosen label. */
static gboolean
is_needed_elsewhere (const HectoViewOptions *view_options)
{
  return view_options->chosen_label[0] != '\0';
}

const HectoGroupType hecto_group_intervals = {
  .id = "intervals",
  .title = N_ ("Intervals"),
  .folds_for_heap = TRUE,
  .prepare = prepare,
  .is_needed_elsewhere = is_needed_elsewhere,
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};
