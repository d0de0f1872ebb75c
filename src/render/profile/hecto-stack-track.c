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

#define NO_STACK G_MAXUINT32

typedef struct
{
  HectoTrack track;
  guint lane;
} StackTrack;

static guint
get_lane (const HectoTrack *self)
{
  return ((const StackTrack *) self)->lane;
}

/* A flame chart: a stack for each column of what is visible, its outermost frame at the top. */
typedef struct
{
  HectoColumns columns;
  const HectoCallStack *stacks;
  HectoStackId *shown; /* by column; or NO_STACK */
  guint n_rows;
  HectoBox box;
  double row_height;
} Chart;

static void
chart_clear (Chart *chart)
{
  hecto_columns_clear (&chart->columns);
  g_free (chart->shown);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Chart, chart_clear)

/* The last sample before @time, if it lasts until then. */
static const HectoProfileSample *
find_lasting (const HectoProfile *profile, guint lane, HectoTime time)
{
  HectoTime reach = MIN (hecto_profile_get_spacing (profile), time) * MAX_TICKS_PER_SAMPLE;
  gsize n_samples;
  const HectoProfileSample *samples = hecto_profile_get_samples (
      profile, lane, (HectoRange){ time - MIN (reach, time), time }, &n_samples);

  return n_samples > 0 ? &samples[n_samples - 1] : NULL;
}

static HectoStackId
find_stack (const HectoStackIndex *index, const HectoProfile *profile, guint lane, HectoRange range,
            HectoProfileFlags flags)
{
  HectoStackId stack;

  if (hecto_stack_index_find_typical (index, lane, range, flags, &stack))
    return stack;

  const HectoProfileSample *sample = find_lasting (profile, lane, range.from);

  return sample != NULL ? sample->stack : NO_STACK;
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
get_row (const Chart *chart, HectoStackId stack)
{
  return MAX (chart->stacks[stack].depth, 1U) - 1;
}

static Chart
make_chart (const HectoTrack *self, const HectoDrawContext *context, HectoBox plot)
{
  const HectoStackIndex *index = hecto_stack_index_peek (context->trace);
  const HectoProfile *profile = hecto_profile_peek (context->trace);
  HectoProfileFlags flags = hecto_stack_track_get_flags (context->view_options);
  gsize n_columns = (gsize) MAX (plot.width / COLUMN_WIDTH, 1);
  Chart chart = {
    hecto_columns_make (context->axis.range, n_columns),
    hecto_profile_get_stacks (profile, &(gsize){ 0 }),
    g_new0 (HectoStackId, n_columns),
    .n_rows = 1,
    .box = { plot.x, plot.y + PADDING, plot.width,
             MAX (plot.height - 2 * PADDING, MIN_ROW_HEIGHT) },
  };

  for (gsize i = 0; i < n_columns; i++)
    {
      HectoRange range = { chart.columns.edges[i], chart.columns.edges[i + 1] };
      HectoStackId stack = find_stack (index, profile, get_lane (self), range, flags);

      if (stack != NO_STACK && (flags & HECTO_PROFILE_HIDE_RUNTIME)
          && chart.stacks[stack].is_runtime)
        stack = NO_STACK;
      if (stack != NO_STACK)
        chart.n_rows = MAX (chart.n_rows, get_row (&chart, stack) + 1);

      chart.shown[i] = stack;
    }

  chart.n_rows = MIN (chart.n_rows, (guint) (chart.box.height / MIN_ROW_HEIGHT));
  chart.row_height = MIN (floor (chart.box.height / chart.n_rows),
                          round (context->canvas.em * HECTO_FLAME_ROW_HEIGHT));
  return chart;
}

/* Takes the frames below @row off the stack of @column, and gives the one in @row, or NO_STACK. */
static HectoStackId
climb_to (Chart *chart, gsize column, guint row)
{
  HectoStackId *stack = &chart->shown[column];

  while (*stack != NO_STACK && get_row (chart, *stack) > row)
    *stack = chart->stacks[*stack].parent;

  return *stack != NO_STACK && get_row (chart, *stack) == row ? *stack : NO_STACK;
}

/* The first column after @column whose frame in @row is another. */
static gsize
find_frame_end (Chart *chart, gsize column, guint row)
{
  HectoStackId stack = climb_to (chart, column, row);

  while (column < chart->columns.n_columns && climb_to (chart, column, row) == stack)
    column++;

  return column;
}

static void
draw_row (Chart *chart, const HectoDrawContext *context, guint row, const guint32 *highlighted)
{
  double width = chart->box.width / (double) chart->columns.n_columns;

  for (gsize first = 0, end; first < chart->columns.n_columns; first = end)
    {
      HectoStackId stack = climb_to (chart, first, row);

      end = find_frame_end (chart, first, row);
      if (stack == NO_STACK)
        continue;

      guint32 centre = chart->stacks[stack].cost_centre;
      HectoBox box = { chart->box.x + (double) first * width,
                       chart->box.y + row * chart->row_height, (double) (end - first) * width,
                       chart->row_height };

      hecto_centre_draw (&context->canvas, box, context->trace, centre,
                         highlighted != NULL && *highlighted == centre ? HECTO_LOOK_OUTLINED
                                                                       : HECTO_LOOK_PLAIN);
    }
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
  g_auto (Chart) chart = make_chart (self, context, plot);
  g_autofree char *name = dup_lane_name (self, context->trace, _ ("Cap %u"));
  HectoBox top = { plot.x, chart.box.y, plot.width, canvas->em * HECTO_FLAME_ROW_HEIGHT };
  guint32 centre = context->view_options->highlighted_centre;

  hecto_canvas_text (canvas, hecto_draw_context_get_gutter (context, top), HECTO_ALIGN_START,
                     HECTO_FONT_NAME, canvas->palette->text, name);
  hecto_canvas_fill (canvas, chart.box, canvas->palette->trough);
  for (guint row = chart.n_rows; row-- > 0;)
    draw_row (&chart, context, row, centre != HECTO_NO_ID ? &centre : NULL);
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

  g_auto (Chart) chart = make_chart (self, context, plot);
  gsize first = (gsize) ((x - plot.x) / plot.width * (double) chart.columns.n_columns);

  if (chart.shown[first] == NO_STACK)
    return FALSE;

  guint row = MIN ((guint) MAX ((y - chart.box.y) / chart.row_height, 0),
                   get_row (&chart, chart.shown[first]));
  HectoStackId stack = climb_to (&chart, first, row);
  gsize end = find_frame_end (&chart, first, row);

  while (first > 0 && climb_to (&chart, first - 1, row) == stack)
    first--;

  *hit = (Hit){ stack,
                chart.stacks[stack].cost_centre,
                { chart.columns.edges[first], chart.columns.edges[end] } };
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
    .draw = stack_track_draw, .explain = stack_track_explain, .activate = stack_track_activate,    \
    .point = stack_track_point, .leave = stack_track_leave, .free = g_free                         \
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
      StackTrack track = { { class, has_threads ? HECTO_NO_CAP : (HectoCap) lane }, lane };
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
