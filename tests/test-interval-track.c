#include "analysis/hecto-intervals.h"
#include "hecto-test-hover.h"
#include "hecto-test-log.h"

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
  g_test_add_func ("/interval-track/hover", test_hover);
  return g_test_run ();
}
