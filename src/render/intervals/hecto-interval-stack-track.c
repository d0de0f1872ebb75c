/* The group that shows each thread's intervals as a flame chart, with each below the one around it.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-interval-stacks.h"
#include "render/canvas/hecto-strip.h"
#include "render/heap/hecto-band-colors.h"
#include "render/intervals/hecto-interval-look.h"
#include "render/timeline/hecto-track.h"
#include "report/threads/hecto-thread-names.h"

#define MAX_TRACKS 64

/* In pixels. Narrower frames that touch are drawn as one. */
#define MIN_FRAME_WIDTH 2

/* In ems. */
#define ROW_HEIGHT 1.25
#define MIN_LABELLED_WIDTH 2.4

typedef struct
{
  HectoTrack track;
  const HectoIntervals *intervals;
  const HectoIntervalStacks *stacks;
  const HectoThreadIntervals *thread;
} StackTrack;

static HectoBox
get_row_box (const StackTrack *self, const HectoDrawContext *context, HectoBox plot, guint row)
{
  double height =
      MIN ((plot.height - 2) / self->thread->n_rows, round (context->canvas.em * ROW_HEIGHT));

  return (HectoBox){ plot.x, plot.y + 1 + row * height, plot.width, height };
}

/* One frame, or several narrow ones that touch. */
typedef struct
{
  HectoRange range;
  HectoLabelId label; /* HECTO_NO_LABEL if they differ */
  guint16 row;
  guint16 is_single;
} Bar;

/* It looks at one frame for each pixel at most, so its cost does not follow the number of frames.
 */
static void
add_bars (const StackTrack *self, const HectoDrawContext *context, guint row, GArray *bars)
{
  HectoRange visible = context->axis.range;
  HectoTime narrow =
      (HectoTime) ((double) hecto_range_length (visible) / context->axis.width * MIN_FRAME_WIDTH);
  HectoIntervalFrameIter iter;
  const HectoIntervalFrame *frame =
      hecto_interval_frame_iter_begin (&iter, self->stacks, self->thread->thread, row, visible);

  while (frame != NULL)
    {
      Bar bar = { frame->range, frame->label, (guint16) row,
                  hecto_range_length (frame->range) >= narrow };

      for (;;)
        {
          frame = hecto_interval_frame_iter_seek (&iter,
                                                  bar.range.to + (bar.is_single ? 0 : narrow / 2));
          if (bar.is_single || frame == NULL || frame->range.from > bar.range.to + narrow
              || hecto_range_length (frame->range) >= narrow)
            break;
          bar.range.to = frame->range.to;
          bar.label = frame->label == bar.label ? bar.label : HECTO_NO_LABEL;
        }

      g_array_append_val (bars, bar);
    }
}

/* Returns the Bars by row, and then one in a row past the last. */
static gpointer
stack_track_query (const HectoTrack *track, const HectoDrawContext *context)
{
  const StackTrack *self = (const StackTrack *) track;
  GArray *bars = g_array_new (FALSE, FALSE, sizeof (Bar));

  for (guint row = 0; row < self->thread->n_rows; row++)
    add_bars (self, context, row, bars);
  g_array_append_vals (bars, &(Bar){ .row = G_MAXUINT16 }, 1);
  return g_array_free (bars, FALSE);
}

/* Draws the bars of one row from @bar on, and returns the first of the next row. */
static const Bar *
draw_row (const StackTrack *self, const HectoDrawContext *context, HectoBox plot, const Bar *bar)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox row = get_row_box (self, context, plot, bar->row);

  row.height -= row.height >= 3 * MIN_FRAME_WIDTH;

  HectoStrip strip = hecto_strip_begin (canvas, row);

  for (guint16 number = bar->row; bar->row == number; bar++)
    {
      HectoBox box = hecto_time_axis_to_box (&context->axis, bar->range, row);
      HectoColor color = bar->label != HECTO_NO_LABEL
                             ? hecto_interval_get_color (self->intervals, bar->label, context)
                             : canvas->palette->other_bands;

      box.width -= bar->is_single && box.width >= 3 * MIN_FRAME_WIDTH;
      if (!bar->is_single || box.width < canvas->em * MIN_LABELLED_WIDTH)
        {
          hecto_strip_fill (&strip, box.x, box.width, color);
          continue;
        }

      hecto_canvas_fill (canvas, box, color);
      hecto_canvas_text (canvas, hecto_box_inset (box, canvas->em / 4), HECTO_ALIGN_START,
                         HECTO_FONT_SMALL, hecto_band_text_color (canvas->palette, color),
                         hecto_intervals_get_label (self->intervals, bar->label));
    }

  hecto_strip_end (&strip);
  return bar;
}

static char *
dup_thread_name (const StackTrack *self, HectoTrace *trace)
{
  HectoThreadId thread = self->thread->thread;

  return thread != HECTO_NO_THREAD ? hecto_dup_thread_name (trace, thread)
                                   : g_strdup (_ ("Unknown"));
}

static void
stack_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const StackTrack *self = (const StackTrack *) track;
  const HectoCanvas *canvas = &context->canvas;
  g_autofree char *name = dup_thread_name (self, context->trace);
  HectoBox top = { plot.x, plot.y + 1, plot.width, MIN (plot.height, canvas->em * ROW_HEIGHT) };
  gboolean is_chosen = self->thread->thread != HECTO_NO_THREAD
                       && self->thread->thread == context->view_options->chosen_thread;

  hecto_canvas_text (canvas, hecto_draw_context_get_gutter (context, top), HECTO_ALIGN_START,
                     is_chosen ? HECTO_FONT_HEADING : HECTO_FONT_NAME, canvas->palette->text, name);
  hecto_canvas_fill (canvas, (HectoBox){ plot.x, plot.y + 1, plot.width, plot.height - 2 },
                     canvas->palette->trough);
  for (const Bar *bar = context->answer; bar->row < self->thread->n_rows;)
    bar = draw_row (self, context, plot, bar);
}

/* A point below a stack finds its innermost frame. */
static const HectoIntervalFrame *
hit_test (const StackTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
          double y)
{
  HectoRange near = hecto_time_axis_to_range (&context->axis, x - 1, x + 1);

  for (guint row = self->thread->n_rows; x >= plot.x && row-- > 0;)
    {
      HectoIntervalFrameIter iter;
      const HectoIntervalFrame *frame =
          hecto_interval_frame_iter_begin (&iter, self->stacks, self->thread->thread, row, near);

      if ((row == 0 || get_row_box (self, context, plot, row).y <= y) && frame != NULL)
        return frame;
    }

  return NULL;
}

static HectoTip *
stack_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                     double y)
{
  const StackTrack *self = (const StackTrack *) track;
  const HectoIntervalFrame *frame = hit_test (self, context, plot, x, y);
  g_autofree char *name = dup_thread_name (self, context->trace);
  HectoTip *tip = hecto_tip_new (
      "%s", frame != NULL ? hecto_intervals_get_label (self->intervals, frame->label) : name);

  if (frame != NULL)
    {
      HectoInterval instance =
          hecto_intervals_get_instance (self->intervals, frame->label, frame->index);

      hecto_interval_explain (self->intervals, &instance, tip);
    }

  return tip;
}

static gboolean
stack_track_activate (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                      double y, gboolean adds, HectoViewOptions *view_options)
{
  const StackTrack *self = (const StackTrack *) track;
  gboolean is_hit = x < plot.x || hit_test (self, context, plot, x, y) != NULL;

  if (is_hit)
    hecto_view_options_set_thread (view_options, self->thread->thread);
  return is_hit;
}

static char *
stack_track_dup_name (const HectoTrack *track, HectoTrace *trace)
{
  return dup_thread_name ((const StackTrack *) track, trace);
}

#define CLASS_FOR_ROWS(n_rows)                                                                     \
  {                                                                                                \
    .min_height = (n_rows) *ROW_HEIGHT + 0.2, .natural_height = (n_rows) *ROW_HEIGHT + 0.2,        \
    .max_height = (n_rows) *ROW_HEIGHT + 0.2, .query = stack_track_query,                          \
    .draw = stack_track_draw, .explain = stack_track_explain, .activate = stack_track_activate,    \
    .dup_name = stack_track_dup_name, .free = g_free                                               \
  }

/* A thread with more rows than the last of these has thinner ones. */
static const HectoTrackClass classes[] = { CLASS_FOR_ROWS (1), CLASS_FOR_ROWS (2),
                                           CLASS_FOR_ROWS (3), CLASS_FOR_ROWS (4),
                                           CLASS_FOR_ROWS (5), CLASS_FOR_ROWS (6) };

/* The group */

static gboolean
prepare (HectoTrace *trace, const HectoViewOptions *view_options, HectoProgress *progress,
         GCancellable *cancellable, GError **error)
{
  return hecto_interval_stacks_get (trace, hecto_view_options_get_prefixes (view_options), progress,
                                    cancellable, error)
         != NULL;
}

static StackTrack *
create_track (const HectoIntervals *intervals, const HectoIntervalStacks *stacks,
              const HectoThreadIntervals *thread)
{
  StackTrack track = { { &classes[MIN (thread->n_rows, G_N_ELEMENTS (classes)) - 1], HECTO_NO_CAP },
                       intervals,
                       stacks,
                       thread };

  return g_memdup2 (&track, sizeof track);
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  HectoPrefixes prefixes = hecto_view_options_get_prefixes (view_options);
  const HectoIntervals *intervals = hecto_intervals_peek (trace, prefixes);
  const HectoIntervalStacks *stacks = hecto_interval_stacks_peek (trace, prefixes);
  const HectoThreadIntervals *threads[MAX_TRACKS + 1];

  if (intervals == NULL || hecto_intervals_get_n_labels (intervals) == 0)
    return;

  /* The heading must be there while the group is folded, which is before its pass has run. */
  if (stacks == NULL)
    {
      g_ptr_array_add (tracks, hecto_note_track_new (_ ("Sorting the intervals by thread…"), ""));
      return;
    }

  const HectoThreadIntervals *chosen =
      hecto_interval_stacks_find_thread (stacks, view_options->chosen_thread);
  gsize count =
      hecto_interval_stacks_rank_threads (stacks, HECTO_RANGE_ALL, threads, MAX_TRACKS + 1);
  gboolean has_too_many = count > MAX_TRACKS;

  /* With a thread for each request, only those in view have something to show. */
  if (has_too_many)
    count = hecto_interval_stacks_rank_threads (stacks, view_options->lanes_range, threads,
                                                MAX_TRACKS + 1);

  for (gsize i = 0; i < MIN (count, MAX_TRACKS); i++)
    {
      g_ptr_array_add (tracks, create_track (intervals, stacks, threads[i]));
      chosen = threads[i] != chosen ? chosen : NULL;
    }
  if (chosen != NULL)
    g_ptr_array_add (tracks, create_track (intervals, stacks, chosen));

  if (has_too_many && (count > MAX_TRACKS || count == 0))
    g_ptr_array_add (tracks,
                     hecto_note_track_new (_ ("More threads have intervals"),
                                           _ ("Choose one in the Threads tab to give it a track")));
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoPalette *palette = context->canvas.palette;

  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->intervals[0], _ ("Interval"),
                                        _ ("each is drawn below the one around it") });
  hecto_legend_add (legend, (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->other_bands,
                                                _ ("Several short ones") });
}

const HectoGroupType hecto_group_intervals_by_thread = {
  .id = "intervals-by-thread",
  .title = N_ ("Intervals by Thread"),
  .starts_folded = TRUE,
  .prepare = prepare,
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};
