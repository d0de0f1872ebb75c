#include "analysis/intervals/hecto-intervals.h"
#include "support/hecto-test-hover.h"
#include "support/hecto-test-log.h"

/* Thread 7 has "job" open for 30 of every 100 ns, 10,000 times, and then leaves one open. */
static HectoTrace *
load_jobs (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);

  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 7 });
  for (HectoTime time = 0; time < 1000000; time += 100)
    {
      hecto_test_log_add (log, 0, time, USER_MSG, HECTO_TEST_TEXT ("START job"));
      hecto_test_log_add (log, 0, time + 30, USER_MSG, HECTO_TEST_TEXT ("STOP job"));
    }
  hecto_test_log_add (log, 0, 1000000, USER_MSG, HECTO_TEST_TEXT ("START job"));

  return hecto_test_log_load (log);
}

static void
test_appears_when_prepared (void)
{
  g_autoptr (HectoTrace) trace = load_jobs ();
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);

  hecto_timeline_keep_groups (timeline, (const char *const[]){ "intervals", NULL });
  g_assert_cmpuint (hecto_timeline_get_n_groups (timeline), ==, 0);

  hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  hecto_timeline_refresh (timeline);
  g_assert_cmpuint (hecto_timeline_get_n_groups (timeline), ==, 1);
}

static void
test_early_picture_is_completed (void)
{
  g_autoptr (HectoTrace) trace = load_jobs ();
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  HectoViewport viewport = { hecto_trace_get_span (trace), 800, 1,
                             hecto_palette_get (HECTO_PALETTE_LIGHT) };

  hecto_timeline_put_on_screen (timeline);

  g_autoptr (HectoPicture) early = hecto_timeline_to_picture (timeline, &viewport, NULL, 0);
  int early_height = early->height;

  hecto_picture_complete (early, NULL);
  hecto_timeline_refresh (timeline);

  g_autoptr (HectoPicture) late = hecto_timeline_to_picture (timeline, &viewport, NULL, 0);
  g_autoptr (GBytes) early_png = hecto_picture_encode (early, HECTO_FORMAT_PNG, 1, NULL);
  g_autoptr (GBytes) late_png = hecto_picture_encode (late, HECTO_FORMAT_PNG, 1, NULL);

  g_assert_cmpint (early_height, <, late->height);
  g_assert_true (g_bytes_equal (early_png, late_png));
}

static void
test_hover (void)
{
  g_autoptr (HectoTrace) trace = load_jobs ();
  HectoRange end = { 999800, 1000100 };

  hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  hecto_test_assert_hover (trace, "intervals", (HectoRange){ 0, 1000000 }, 500000,
                           "job\n*\n1? intervals start\nOpen at once, on average: 0.*");
  hecto_test_assert_hover (trace, "intervals", end, 999915,
                           "job\n*\nTook 30*ns\nStarted by thread 7*");
  hecto_test_assert_hover (trace, "intervals", end, 999960,
                           "job\n*\n0 intervals start\nOpen at once, on average: 0");
  hecto_test_assert_hover (trace, "intervals", end, 1000000, "*0.001000000*never stopped");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interval-track/appears-when-prepared", test_appears_when_prepared);
  g_test_add_func ("/interval-track/early-picture-is-completed", test_early_picture_is_completed);
  g_test_add_func ("/interval-track/hover", test_hover);
  return g_test_run ();
}
