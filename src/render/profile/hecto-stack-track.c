/* The tracks that show the sampled call stacks of each capability or thread over time, as a flame
 * chart. */

#include "config.h"

#include "render/profile/hecto-stack-track.h"

#include <glib/gi18n.h>

#include "analysis/profile/hecto-stack-index.h"
#include "render/profile/hecto-centre-frame.h"
#include "render/timeline/hecto-columns.h"
#include "render/timeline/hecto-track.h"
#include "report/hecto-units.h"
#include "report/profile/hecto-profile-text.h"

/* These lengths are in pixels. */
#define COLUMN_WIDTH 2
#define MIN_ROW_HEIGHT 2
#define PADDING 2

/* The timer is often late, so a sample lasts until the next, but for no more ticks than this. */
#define MAX_TICKS_PER_SAMPLE 2

#define MAX_THREAD_TRACKS 32

/* The tallest track has no room for more. */
#define MAX_ROWS 512

typedef struct
{
  HectoTrack track;
  guint lane;
  const HectoProfile *profile;
  const HectoStackIndex *index;
} StackTrack;

static guint
get_lane (const HectoTrack *self)
{
  return ((const StackTrack *) self)->lane;
}

typedef struct
{
  HectoStackId stack; /* HECTO_NO_STACK below the end of a stack */
  guint32 centre;
} Frame;

/* A flame chart: the frames of a stack for each column of what is visible, the outermost at the
 * top. It is one block of memory. */
typedef struct
{
  gsize n_columns;
  guint n_rows;
  Frame frames[]; /* row by row */
} Chart;

/* Where the rows of a chart that find room are drawn. */
typedef struct
{
  HectoBox box;
  guint n_rows;
  double row_height;
} Rows;

/* Returns the stack of the last sample before @time, if that lasts until then. */
static HectoStackId
find_lasting (const HectoProfile *profile, guint lane, HectoTime time)
{
  HectoTime reach = MIN (hecto_profile_get_spacing (profile), time) * MAX_TICKS_PER_SAMPLE;
  gsize n_samples;
  const HectoProfileSample *samples = hecto_profile_get_samples (
      profile, lane, (HectoRange){ time - MIN (reach, time), time }, &n_samples);

  return n_samples > 0 ? samples[n_samples - 1].stack : HECTO_NO_STACK;
}

HectoProfileFlags
hecto_stack_track_get_flags (const HectoViewOptions *view_options)
{
  return hecto_view_options_is_hidden (view_options, HECTO_RUNTIME_STACKS_ID)
             ? HECTO_PROFILE_HIDE_RUNTIME
             : HECTO_PROFILE_DEFAULT;
}

/* MAIN is on every stack, and has a frame only where it is alone. */
static guint
get_row (const HectoCallStack *stack)
{
  return MAX (stack->depth, 1U) - 1;
}

/* All columns climb to their callers together, so that their cache misses overlap. */
static void
fill_rows (Chart *chart, const HectoCallStack *stacks, HectoStackId *shown, const guint *rows,
           guint deepest)
{
  for (guint row = deepest + 1; row-- > 0;)
    for (gsize i = 0; i < chart->n_columns; i++)
      {
        gboolean reaches = shown[i] != HECTO_NO_STACK && rows[i] >= row;

        if (row < chart->n_rows)
          chart->frames[row * chart->n_columns + i] =
              reaches ? (Frame){ shown[i], stacks[shown[i]].cost_centre }
                      : (Frame){ HECTO_NO_STACK };
        if (reaches)
          {
            shown[i] = stacks[shown[i]].parent;
            __builtin_prefetch (&stacks[shown[i]]);
          }
      }
}

static gpointer
stack_track_query (const HectoTrack *track, const HectoDrawContext *context)
{
  const StackTrack *self = (const StackTrack *) track;
  const HectoCallStack *stacks = hecto_profile_get_stacks (self->profile, &(gsize){ 0 });
  HectoProfileFlags flags = hecto_stack_track_get_flags (context->view_options);
  gsize n_columns = (gsize) MAX (context->axis.width / COLUMN_WIDTH, 1);
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, n_columns);
  g_autofree HectoStackId *shown = g_new (HectoStackId, n_columns);
  g_autofree guint *rows = g_new0 (guint, n_columns);
  guint deepest = 0;

  hecto_stack_index_find_typical (self->index, self->lane, columns.edges, n_columns, flags, shown);
  for (gsize i = 0; i < n_columns; i++)
    {
      if (shown[i] == HECTO_NO_STACK)
        shown[i] = find_lasting (self->profile, self->lane, columns.edges[i]);
      if (shown[i] != HECTO_NO_STACK && (flags & HECTO_PROFILE_HIDE_RUNTIME)
          && stacks[shown[i]].is_runtime)
        shown[i] = HECTO_NO_STACK;
      if (shown[i] != HECTO_NO_STACK)
        rows[i] = get_row (&stacks[shown[i]]);
      deepest = MAX (deepest, rows[i]);
    }

  guint n_rows = MIN (deepest + 1, MAX_ROWS);
  Chart *chart = g_malloc (sizeof *chart + n_rows * n_columns * sizeof *chart->frames);

  *chart = (Chart){ n_columns, n_rows };
  fill_rows (chart, stacks, shown, rows, deepest);
  return chart;
}

static Rows
place_rows (const Chart *chart, const HectoDrawContext *context, HectoBox plot)
{
  Rows rows = { { plot.x, plot.y + PADDING, plot.width,
                  MAX (plot.height - 2 * PADDING, MIN_ROW_HEIGHT) } };

  rows.n_rows = MIN (chart->n_rows, (guint) (rows.box.height / MIN_ROW_HEIGHT));
  rows.row_height = MIN (floor (rows.box.height / rows.n_rows),
                         round (context->canvas.em * HECTO_FLAME_ROW_HEIGHT));
  return rows;
}

static const Frame *
get_frames (const Chart *chart, guint row)
{
  return &chart->frames[row * chart->n_columns];
}

/* The first column after @column whose frame in @row is another. */
static gsize
find_frame_end (const Chart *chart, gsize column, guint row)
{
  const Frame *frames = get_frames (chart, row);
  gsize end = column;

  while (end < chart->n_columns && frames[end].stack == frames[column].stack)
    end++;

  return end;
}

static void
draw_row (const Chart *chart, Rows rows, const HectoDrawContext *context,
          HectoCentrePainter *painter, guint row)
{
  double width = rows.box.width / (double) chart->n_columns;

  hecto_centre_painter_begin_row (painter,
                                  (HectoBox){ rows.box.x, rows.box.y + row * rows.row_height,
                                              rows.box.width, rows.row_height });
  for (gsize first = 0, end; first < chart->n_columns; first = end)
    {
      Frame frame = get_frames (chart, row)[first];
      gboolean is_highlighted =
          frame.centre != HECTO_NO_ID && frame.centre == context->view_options->highlighted_centre;

      end = find_frame_end (chart, first, row);
      if (frame.stack != HECTO_NO_STACK)
        hecto_centre_painter_add (painter, rows.box.x + (double) first * width,
                                  (double) (end - first) * width, frame.centre,
                                  is_highlighted ? HECTO_LOOK_OUTLINED : HECTO_LOOK_PLAIN);
    }
  hecto_centre_painter_end_row (painter);
}

static gboolean
is_enlarged (guint lane, const HectoViewOptions *view_options)
{
  return view_options->enlarged_stacks == lane;
}

static char *
dup_lane_name (const HectoTrack *self, HectoTrace *trace, const char *cap_format)
{
  HectoThreadId thread =
      hecto_profile_get_lane_thread (hecto_profile_peek (trace), get_lane (self));
  const char *label = hecto_trace_get_thread_label (trace, thread);

  if (thread == HECTO_NO_THREAD)
    return g_strdup_printf (cap_format, self->cap);

  return label != NULL ? g_strdup_printf ("%u %s", thread, label)
                       : g_strdup_printf (_ ("Thread %u"), thread);
}

static void
stack_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  const HectoCanvas *canvas = &context->canvas;
  Rows rows = place_rows (context->answer, context, plot);
  g_autofree HectoCentrePainter *painter = hecto_centre_painter_new (canvas, context->trace);
  g_autofree char *name = dup_lane_name (self, context->trace, _ ("Cap %u"));
  HectoBox top = { plot.x, rows.box.y, plot.width, canvas->em * HECTO_FLAME_ROW_HEIGHT };

  hecto_canvas_text (canvas, hecto_draw_context_get_gutter (context, top), HECTO_ALIGN_START,
                     HECTO_FONT_NAME, canvas->palette->text, name);
  hecto_canvas_fill (canvas, rows.box, canvas->palette->trough);
  for (guint row = rows.n_rows; row-- > 0;)
    draw_row (context->answer, rows, context, painter, row);
}

/* Pointing */

typedef struct
{
  HectoStackId stack;
  guint32 centre;
  HectoRange range;
} Hit;

/* A point below a stack finds its innermost frame. */
static gboolean
hit_test (const HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
          double y, Hit *hit)
{
  if (x < plot.x || x >= plot.x + plot.width)
    return FALSE;

  g_autofree Chart *chart = stack_track_query (self, context);
  Rows rows = place_rows (chart, context, plot);
  gsize first = (gsize) ((x - plot.x) / plot.width * (double) chart->n_columns);
  guint row = MIN ((guint) MAX ((y - rows.box.y) / rows.row_height, 0), chart->n_rows - 1);

  while (row > 0 && get_frames (chart, row)[first].stack == HECTO_NO_STACK)
    row--;

  Frame frame = get_frames (chart, row)[first];
  gsize end = find_frame_end (chart, first, row);

  if (frame.stack == HECTO_NO_STACK)
    return FALSE;

  while (first > 0 && get_frames (chart, row)[first - 1].stack == frame.stack)
    first--;

  *hit = (Hit){ frame.stack,
                frame.centre,
                { hecto_range_column_edge (context->axis.range, first, chart->n_columns),
                  hecto_range_column_edge (context->axis.range, end, chart->n_columns) } };
  return TRUE;
}

static HectoTip *
explain_frame (const HectoTrack *self, HectoTrace *trace, const Hit *hit)
{
  const HectoStackIndex *index = hecto_stack_index_peek (trace);
  HectoTip *tip = hecto_centre_begin_tip (trace, hit->centre);
  gsize n_samples = hecto_stack_index_count (index, get_lane (self), hit->range, HECTO_ROOT_STACK);
  g_autofree char *when = hecto_format_range (hit->range);
  g_autofree char *all = hecto_format_count (n_samples);
  g_autofree char *own =
      hecto_format_count (hecto_stack_index_count (index, get_lane (self), hit->range, hit->stack));

  tip->range = hit->range;
  hecto_tip_add (tip, "%s", when);
  if (n_samples > 0)
    hecto_tip_add (tip, ngettext ("In %s of %s sample", "In %s of %s samples", n_samples), own,
                   all);
  else
    hecto_tip_add (tip, "%s", _ ("In the sample just before"));

  return tip;
}

static HectoTip *
stack_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                     double y)
{
  Hit hit;

  if (hit_test (self, context, plot, x, y, &hit))
    return explain_frame (self, context->trace, &hit);

  HectoRange range = hecto_draw_context_get_range_at (context, x);
  g_autofree char *name = dup_lane_name (self, context->trace, _ ("Capability %u"));
  HectoTip *tip = hecto_tip_new ("%s", name);
  g_autofree char *when = hecto_format_range (range);
  g_autofree char *samples = hecto_profile_describe_samples (
      hecto_profile_peek (context->trace), HECTO_PROFILE_DEFAULT,
      hecto_stack_index_count (hecto_stack_index_peek (context->trace), get_lane (self), range,
                               HECTO_ROOT_STACK));

  hecto_tip_add (tip, "%s", when);
  hecto_tip_add (tip, "%s", samples);
  if (x < plot.x && !is_enlarged (get_lane (self), context->view_options))
    hecto_tip_add_hint (tip, _ ("A click gives its stacks more room"),
                        _ ("Space gives its stacks more room"));

  return tip;
}

static gboolean
stack_track_activate (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                      double y, gboolean adds, HectoViewOptions *view_options)
{
  if (x < plot.x)
    hecto_view_options_set_ids (view_options, "enlarged-stacks", &(guint32){ get_lane (self) },
                                !is_enlarged (get_lane (self), view_options));

  return x < plot.x;
}

static void
stack_track_point (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                   double y, HectoViewOptions *view_options)
{
  Hit hit;
  gboolean is_on_frame = hit_test (self, context, plot, x, y, &hit);

  hecto_view_options_set_ids (view_options, "highlighted-centre", &hit.centre, is_on_frame ? 1 : 0);
}

static void
stack_track_leave (HectoViewOptions *view_options)
{
  hecto_view_options_set_ids (view_options, "highlighted-centre", NULL, 0);
}

#define STACK_TRACK_CLASS(min, natural, max)                                                       \
  {                                                                                                \
    .min_height = (min), .natural_height = (natural), .max_height = (max),                         \
    .query = stack_track_query, .draw = stack_track_draw, .explain = stack_track_explain,          \
    .activate = stack_track_activate, .point = stack_track_point, .leave = stack_track_leave,      \
    .free = g_free                                                                                 \
  }

static const HectoTrackClass stack_track_class = STACK_TRACK_CLASS (4, 9, 18);
static const HectoTrackClass enlarged_track_class = STACK_TRACK_CLASS (22, 26, 40);

/* The group */

static gboolean
prepare (HectoTrace *trace, const HectoViewOptions *view_options, HectoProgress *progress,
         GCancellable *cancellable, GError **error)
{
  return hecto_stack_index_get (trace, progress, cancellable, error) != NULL;
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  if (hecto_stack_index_peek (trace) == NULL)
    return;

  const HectoProfile *profile = hecto_profile_peek (trace);

  gboolean has_threads = hecto_profile_samples_threads (trace);

  for (guint lane = 0; lane < hecto_profile_get_n_lanes (profile); lane++)
    {
      const HectoTrackClass *class =
          is_enlarged (lane, view_options) ? &enlarged_track_class : &stack_track_class;
      StackTrack track = { { class, has_threads ? HECTO_NO_CAP : (HectoCap) lane },
                           lane,
                           profile,
                           hecto_stack_index_peek (trace) };
      gsize n_samples;

      hecto_profile_get_samples (profile, lane, HECTO_RANGE_ALL, &n_samples);
      if (n_samples > 0 && (!has_threads || lane < MAX_THREAD_TRACKS))
        g_ptr_array_add (tracks, g_memdup2 (&track, sizeof track));
    }

  if (has_threads && hecto_profile_get_n_lanes (profile) > MAX_THREAD_TRACKS)
    g_ptr_array_add (
        tracks, hecto_note_track_new (_ ("More threads were sampled"),
                                      _ ("Choose one to see its flame graph in the Profile tab")));
}

static void
fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoPalette *palette = context->canvas.palette;
  gboolean has_threads = hecto_profile_samples_threads (context->trace);

  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->bands[0],
                                        has_threads ? _ ("Frames, coloured by module")
                                                    : _ ("Cost centres, coloured by module"),
                                        _ ("each is drawn below the one that called it") });
  if (has_threads
      || (hecto_stack_track_get_flags (context->view_options) & HECTO_PROFILE_HIDE_RUNTIME))
    return;

  hecto_legend_add (legend, (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->gc_work, _ ("GC") });
  hecto_legend_add (
      legend, (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->other_bands, _ ("Idle or runtime") });
}

const HectoGroupType hecto_group_stacks = {
  .id = "stacks",
  .title = N_ ("Sampled stacks"),
  .folds_for_heap = TRUE,
  .track_ids = (const char *const[]){ HECTO_RUNTIME_STACKS_ID, NULL },
  .prepare = prepare,
  .add_tracks = add_tracks,
  .fill_legend = fill_legend,
};
