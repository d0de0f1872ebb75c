#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-family-sums.h"
#include "analysis/threads/hecto-waits.h"
#include "render/threads/hecto-thread-tracks.h"
#include "render/timeline/hecto-flags.h"
#include "render/timeline/hecto-timeline-private.h"
#include "support/hecto-test-log.h"

#define WIDTH 800

typedef struct
{
  HectoTimeline *timeline;
  HectoViewOptions *view_options;
  HectoViewport viewport;
} View;

static void
view_clear (View *view)
{
  g_object_unref (view->timeline);
  g_object_unref (view->view_options);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (View, view_clear)

static void
view_options_changed_cb (HectoViewOptions *view_options, GParamSpec *pspec, HectoTimeline *timeline)
{
  hecto_timeline_set_view_options (timeline, view_options);
}

static View
view_open (HectoTrace *trace, const char *group, HectoRange visible)
{
  View view = { hecto_timeline_new (trace),
                hecto_view_options_new (),
                { visible, WIDTH, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) } };

  g_assert_nonnull (hecto_family_sums_get (trace, NULL, NULL, NULL));
  hecto_timeline_keep_groups (view.timeline, (const char *const[]){ group, NULL });
  hecto_timeline_set_group_folded (view.timeline, 0, FALSE);
  g_signal_connect (view.view_options, "notify", G_CALLBACK (view_options_changed_cb),
                    view.timeline);
  return view;
}

static HectoRow
get_row (const View *view, guint row)
{
  g_assert_cmpuint (row, <, view->timeline->rows->len);
  return g_array_index (view->timeline->rows, HectoRow, row);
}

/* @depth is a share of the row's height. */
static double
get_y (const View *view, guint row, double depth)
{
  return get_row (view, row).y + get_row (view, row).height * depth;
}

static double
get_x (const View *view, HectoTime time)
{
  return hecto_timeline_time_to_x (view->timeline, &view->viewport, time);
}

static void
assert_hover (const View *view, double x, double y, const char *pattern)
{
  g_autoptr (HectoTip) tip =
      hecto_timeline_explain (view->timeline, &view->viewport, HECTO_TIMELINE_BODY, x, y);
  g_autofree char *body = hecto_tip_dup_body (tip);
  g_autofree char *text = g_strjoin ("\n", tip->title, body, NULL);

  if (!g_pattern_match_simple (pattern, text))
    g_assert_cmpstr (text, ==, pattern);
}

static void
click (const View *view, double x, double y)
{
  hecto_timeline_activate (view->timeline, &view->viewport, x, y, FALSE, view->view_options);
}

static gboolean
has_color (const View *view, double x, double y, HectoColor color)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, 1);
  cairo_t *cr = cairo_create (image);
  guint32 pixel;

  hecto_timeline_draw_body (view->timeline, cr, &view->viewport, (int) y, 1);
  cairo_destroy (cr);
  cairo_surface_flush (image);
  pixel = ((const guint32 *) cairo_image_surface_get_data (image))[(int) x];
  cairo_surface_destroy (image);

  return (pixel >> 16 & 0xff) == lroundf (color.red * 255)
         && (pixel >> 8 & 0xff) == lroundf (color.green * 255)
         && (pixel & 0xff) == lroundf (color.blue * 255);
}

/* Whether the first row has only @color for some pixels from @time on. */
static gboolean
is_plain (const View *view, HectoTime time, HectoColor color)
{
  for (int i = 0; i < 16; i++)
    if (!has_color (view, get_x (view, time) + i, get_y (view, 0, 0.5), color))
      return FALSE;

  return TRUE;
}

#define CHAIN_SPAN ((HectoRange){ 0, 10000 })

/* "main" (1) waits on an MVar for "worker 1" (2), which waits on a black hole of "worker 2" (3). */
static HectoTrace *
load_chain (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);

  hecto_test_log_add (log, 0, 0, THREAD_LABEL, { 1 }, HECTO_TEST_TEXT ("main"));
  hecto_test_log_add (log, 0, 0, THREAD_LABEL, { 2 }, HECTO_TEST_TEXT ("worker 1"));
  hecto_test_log_add (log, 0, 0, THREAD_LABEL, { 3 }, HECTO_TEST_TEXT ("worker 2"));
  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 1, 0, RUN_THREAD, { 3 });
  hecto_test_log_add (log, 0, 1000, STOP_THREAD, { 1 }, { HECTO_STOP_MVAR });
  hecto_test_log_add (log, 0, 1000, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 0, 2000, STOP_THREAD, { 2 }, { HECTO_STOP_BLACK_HOLE }, { 3 });
  hecto_test_log_add (log, 1, 5000, THREAD_WAKEUP, { 2 }, { 1 });
  hecto_test_log_add (log, 1, 5500, STOP_THREAD, { 3 }, { HECTO_STOP_FINISHED });
  hecto_test_log_add (log, 1, 6000, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 1, 8000, THREAD_WAKEUP, { 1 }, { 0 });
  hecto_test_log_add (log, 1, 8500, STOP_THREAD, { 2 }, { HECTO_STOP_FINISHED });
  hecto_test_log_add (log, 0, 9000, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 10000, STOP_THREAD, { 1 }, { HECTO_STOP_FINISHED });

  return hecto_test_log_load (log);
}

static void
test_only_a_window_waits (void)
{
  g_autoptr (GBytes) bytes = hecto_test_read_fixture ("run-without-stop.eventlog");
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoTrace) trace = hecto_test_load_file (file, NULL);
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  View view = { timeline, NULL, { CHAIN_SPAN, WIDTH, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) } };

  hecto_timeline_keep_groups (timeline, (const char *const[]){ "threads", NULL });
  g_assert_cmpuint (hecto_timeline_get_n_groups (timeline), ==, 0);

  hecto_timeline_put_on_screen (timeline);
  assert_hover (&view, 400, 5, "Threads\nClick to unfold");
  g_assert_null (hecto_thread_index_peek (trace));

  hecto_family_sums_get (trace, NULL, NULL, NULL);
  hecto_timeline_refresh (timeline);
  assert_hover (&view, 400, 5, "Threads\n?\nClick to unfold");
  g_file_delete (file, NULL, NULL);
}

static void
test_family_opens_into_lanes (void)
{
  g_autoptr (HectoTrace) trace = load_chain ();
  g_auto (View) view = view_open (trace, "threads", CHAIN_SPAN);
  const HectoColor *colors = view.viewport.palette->thread_states;

  g_assert_cmpuint (view.timeline->rows->len, ==, 2);
  assert_hover (&view, 50, get_y (&view, 0, 0.5),
                "worker, 2 threads\n*average: 1.3\nRunning: 9.00*(69%)\nRunnable: 1.00*(8%)\n"
                "Black hole: 3.00*(23%)\n*");
  g_assert_true (
      has_color (&view, get_x (&view, 3000), get_y (&view, 0, 0.6), colors[HECTO_THREAD_RUNNING]));
  g_assert_true (has_color (&view, get_x (&view, 3000), get_y (&view, 0, 0.4),
                            colors[HECTO_THREAD_BLOCKED_BLACK_HOLE]));

  click (&view, 50, get_y (&view, 0, 0.5));
  g_assert_cmpuint (view.timeline->rows->len, ==, 4);
  assert_hover (&view, get_x (&view, 3000), get_y (&view, 1, 0.5),
                "worker 1 (2)\n*3.00*Waiting for: worker 2 (3)\n*");
  assert_hover (&view, get_x (&view, 7000), get_y (&view, 2, 0.5), "worker 2 (3)\n*did not exist*");
  assert_hover (&view, get_x (&view, 3000), get_y (&view, 3, 0.5),
                "main (1)\nBlocked on an MVar, 7.00*Woken by: worker 1 (2)\n*");

  click (&view, 5, get_y (&view, 2, 0.5));
  hecto_test_assert_property (view.view_options, "pinned-threads", "3");
  assert_hover (&view, 5, get_y (&view, 0, 0.5), "worker 2 (3)\nClick to unpin");
  click (&view, 5, get_y (&view, 0, 0.5));
  hecto_test_assert_property (view.view_options, "pinned-threads", "");
}

static void
test_arrow_points_at_the_waker (void)
{
  g_autoptr (HectoTrace) trace = load_chain ();
  g_auto (View) view = view_open (trace, "threads", CHAIN_SPAN);
  HectoColor ink = view.viewport.palette->text;

  click (&view, get_x (&view, 3000), get_y (&view, 1, 0.5));
  hecto_test_assert_property (view.view_options, "chosen-thread", "1");
  g_assert_false (has_color (&view, get_x (&view, 8000), get_y (&view, 0, 0.45), ink));

  g_assert_false (has_color (&view, get_x (&view, 8000) + 12, get_y (&view, 2, 0.1), ink));

  g_assert_true (hecto_timeline_set_focus_time (view.timeline, 3000));
  g_assert_true (has_color (&view, get_x (&view, 8000) + 12, get_y (&view, 2, 0.1), ink));
  g_assert_true (has_color (&view, get_x (&view, 8000), get_y (&view, 0, 0.45), ink));
  assert_hover (&view, get_x (&view, 7000), get_y (&view, 0, 0.7), "worker 1 (2)\nRunning*");
}

static void
test_chain (void)
{
  g_autoptr (HectoTrace) trace = load_chain ();
  HectoWait wait;

  hecto_thread_index_get (trace, NULL, NULL, NULL);
  g_assert_false (hecto_wait_find (trace, 1, 999, &wait));
  g_assert_true (hecto_wait_find (trace, 1, 1000, &wait));
  g_assert_cmpuint (hecto_wait_get_awaited (&wait), ==, 2);
  g_assert_true (hecto_wait_find (trace, 2, wait.state_span.range.to - 1, &wait));
  g_assert_true (hecto_range_equal (wait.state_span.range, (HectoRange){ 2000, 5000 }));
  g_assert_cmpuint (hecto_wait_get_awaited (&wait), ==, 3);
  g_assert_false (hecto_wait_find (trace, 3, wait.state_span.range.to - 1, &wait));
}

static void
test_highlight_follows_a_migration (void)
{
  g_autoptr (HectoTrace) trace = load_chain ();
  g_auto (View) view = view_open (trace, "capabilities", CHAIN_SPAN);
  const HectoPalette *palette = view.viewport.palette;

  click (&view, get_x (&view, 1500), get_y (&view, 0, 0.5));
  hecto_test_assert_property (view.view_options, "chosen-thread", "2");
  g_assert_true (has_color (&view, get_x (&view, 1500), get_y (&view, 0, 0.12), palette->chosen));
  g_assert_true (has_color (&view, get_x (&view, 1500), get_y (&view, 1, 0.12), palette->running));
  g_assert_true (has_color (&view, get_x (&view, 7000), get_y (&view, 1, 0.12), palette->chosen));
  g_assert_true (has_color (&view, get_x (&view, 9500), get_y (&view, 0, 0.12), palette->running));
}

/* The log is cut short, so what capability 1 did after its last event is not known. */
static void
test_a_gap_is_not_drawn_as_known (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);

  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 0, USER_MSG, HECTO_TEST_TEXT ("START job"));
  hecto_test_log_add (log, 1, 5000, USER_MSG, HECTO_TEST_TEXT ("last"));
  hecto_test_log_add (log, 0, 10000, USER_MSG, HECTO_TEST_TEXT ("STOP job"));

  g_autoptr (GBytes) whole = hecto_test_log_finish (log);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) - 2);

  for (int is_cut = FALSE; is_cut <= TRUE; is_cut++)
    {
      g_autoptr (HectoTrace) trace = hecto_test_load_bytes (is_cut ? cut : whole, NULL);

      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);

      g_auto (View) threads = view_open (trace, "threads", CHAIN_SPAN);
      g_auto (View) intervals = view_open (trace, "intervals", CHAIN_SPAN);
      const HectoPalette *palette = threads.viewport.palette;

      g_assert_cmpint (is_plain (&threads, 8000, palette->thread_states[HECTO_THREAD_RUNNING]), ==,
                       !is_cut);
      g_assert_cmpint (is_plain (&intervals, 8000, palette->intervals[0]), ==, !is_cut);
    }
}

#define N_CROWD 20000

static HectoTrace *
load_crowd (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);

  for (guint64 thread = 1; thread <= N_CROWD; thread++)
    {
      hecto_test_log_add (log, 0, thread * 10, RUN_THREAD, { thread });
      hecto_test_log_add (log, 0, thread * 10 + 5, STOP_THREAD, { thread },
                          { HECTO_STOP_FINISHED });
    }

  return hecto_test_log_load (log);
}

static void
test_lanes_are_bounded (void)
{
  g_autoptr (HectoTrace) trace = load_crowd ();
  g_auto (View) view = view_open (trace, "threads", hecto_trace_get_span (trace));

  g_object_set (view.view_options, "open-families", "1", "pinned-threads", "19999", NULL);
  g_assert_cmpuint (view.timeline->rows->len, ==, HECTO_MAX_FAMILY_LANES + 3);
  assert_hover (&view, 50, get_y (&view, 0, 0.5), "Thread 19999\n*Running: 5*ns (100%)");
  assert_hover (&view, 50, get_y (&view, HECTO_MAX_FAMILY_LANES + 2, 0.5),
                "19*872 more threads have no lane\n*");
}

static void
test_lanes_are_those_of_the_threads_in_view (void)
{
  g_autoptr (HectoTrace) trace = load_crowd ();
  g_auto (View) view = view_open (trace, "threads", (HectoRange){ 150000, 150022 });
  const HectoThreadIndex *thread_index = hecto_thread_index_peek (trace);

  g_object_set (view.view_options, "open-families", "1", NULL);
  hecto_view_options_set_lanes_range (view.view_options, view.viewport.visible);
  g_assert_cmpuint (view.timeline->rows->len, ==, 1 + 3);
  assert_hover (&view, 50, get_y (&view, 1, 0.5), "Thread 15000\n*");
  assert_hover (&view, 50, get_y (&view, 3, 0.5), "Thread 15002\n*");
  g_assert_cmpuint (hecto_thread_tracks_step (thread_index, view.viewport.visible, 7, TRUE), ==,
                    15000);
}

static HectoTrace *
load_lone_thread (const char *label)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);

  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 10, THREAD_LABEL, { 1 }, HECTO_TEST_TEXT (label));
  hecto_test_log_add (log, 0, 999, USER_MARKER, HECTO_TEST_TEXT ("the last marker"));
  hecto_test_log_add (log, 0, 1000, STOP_THREAD, { 1 }, { HECTO_STOP_FINISHED });
  return hecto_test_log_load (log);
}

static void
test_names_and_flags_have_room (void)
{
  const char *label = "connection-pool-reaper";
  g_autoptr (HectoTrace) trace = load_lone_thread (label);
  g_auto (View) view = view_open (trace, "threads", hecto_trace_get_span (trace));
  HectoDrawContext context = hecto_timeline_make_draw_context (view.timeline, NULL, &view.viewport);
  HectoBox gutter =
      hecto_draw_context_get_gutter (&context, hecto_draw_context_get_plot (&context, 0, 20));
  g_autoptr (GArray) flags = hecto_flags_lay_out (&context);
  HectoFlag flag = g_array_index (flags, HectoFlag, 0);

  g_assert_cmpfloat (gutter.width, >=,
                     hecto_canvas_measure (&context.canvas, HECTO_FONT_SMALL, label));
  g_assert_cmpfloat (flag.width, >,
                     hecto_canvas_measure (&context.canvas, HECTO_FONT_SMALL, "the last marker"));
  g_assert_cmpfloat (flag.x + flag.width, <=, WIDTH);
  g_assert_cmpfloat (flag.pole, ==, get_x (&view, 999));
}

static void
test_one_capability_is_drawn_once (void)
{
  g_autoptr (HectoTrace) trace = load_lone_thread ("main");
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  g_autoptr (HectoViewOptions) view_options = hecto_view_options_new ();

  g_assert_cmpstr (hecto_timeline_get_group_id (timeline, 0), ==, "capabilities");
  hecto_view_options_set_hidden (view_options, "capabilities", TRUE);
  hecto_timeline_set_view_options (timeline, view_options);
  g_assert_cmpstr (hecto_timeline_get_group_id (timeline, 0), ==, "activity");
}

static void
test_a_tiny_run_is_highlighted (void)
{
  g_autoptr (HectoTrace) trace = load_crowd ();
  g_auto (View) view = view_open (trace, "capabilities", hecto_trace_get_span (trace));
  HectoColor chosen = view.viewport.palette->chosen;

  hecto_view_options_set_thread (view.view_options, 12345);
  g_assert_true (has_color (&view, get_x (&view, 123452), get_y (&view, 0, 0.7), chosen));
  g_assert_false (has_color (&view, get_x (&view, 123452) + 2, get_y (&view, 0, 0.7), chosen));
}

static void
test_steps_go_round (void)
{
  g_autoptr (HectoTrace) trace = load_chain ();
  const HectoThreadIndex *thread_index = hecto_thread_index_get (trace, NULL, NULL, NULL);
  const HectoThreadId order[] = { 2, 3, 1, 2 };

  g_assert_cmpuint (hecto_thread_tracks_step (thread_index, HECTO_RANGE_ALL, HECTO_NO_THREAD, TRUE),
                    ==, 2);
  g_assert_cmpuint (
      hecto_thread_tracks_step (thread_index, HECTO_RANGE_ALL, HECTO_NO_THREAD, FALSE), ==, 1);
  for (gsize i = 1; i < G_N_ELEMENTS (order); i++)
    {
      g_assert_cmpuint (
          hecto_thread_tracks_step (thread_index, HECTO_RANGE_ALL, order[i - 1], TRUE), ==,
          order[i]);
      g_assert_cmpuint (hecto_thread_tracks_step (thread_index, HECTO_RANGE_ALL, order[i], FALSE),
                        ==, order[i - 1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/thread-tracks/only-a-window-waits", test_only_a_window_waits);
  g_test_add_func ("/thread-tracks/family", test_family_opens_into_lanes);
  g_test_add_func ("/thread-tracks/arrow", test_arrow_points_at_the_waker);
  g_test_add_func ("/thread-tracks/chain", test_chain);
  g_test_add_func ("/thread-tracks/highlight", test_highlight_follows_a_migration);
  g_test_add_func ("/thread-tracks/gap", test_a_gap_is_not_drawn_as_known);
  g_test_add_func ("/thread-tracks/bounded", test_lanes_are_bounded);
  g_test_add_func ("/thread-tracks/in-view", test_lanes_are_those_of_the_threads_in_view);
  g_test_add_func ("/thread-tracks/room", test_names_and_flags_have_room);
  g_test_add_func ("/thread-tracks/one-capability", test_one_capability_is_drawn_once);
  g_test_add_func ("/thread-tracks/tiny-run", test_a_tiny_run_is_highlighted);
  g_test_add_func ("/thread-tracks/steps", test_steps_go_round);
  return g_test_run ();
}
