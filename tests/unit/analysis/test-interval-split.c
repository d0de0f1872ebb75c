#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-thread-index.h"
#include "support/hecto-test-log.h"

#define LENGTH 20000
#define THREAD 7

/* What each nanosecond was spent on. */
typedef enum
{
  UNKNOWN,
  RUNNING,
  RUNNABLE,
  BLOCKED,
  FOREIGN,
  GC,
  N_USES,
} Use;

static HectoTime
spend (Use *uses, HectoTime time, Use use)
{
  for (HectoTime left = 1 + hecto_test_random (40); left > 0; left--)
    uses[time++] = use;

  return time;
}

/* It is born after the log begins, and finishes before that ends. */
static void
write_life (HectoTestLog *log, Use *uses)
{
  static const struct
  {
    guint status;
    Use use;
  } stops[] = { { 1, RUNNABLE }, { 3, RUNNABLE }, { 6, FOREIGN }, { 7, BLOCKED }, { 12, BLOCKED } };
  HectoTime time = LENGTH / 10;

  hecto_test_log_add (log, 0, time, CREATE_THREAD, { THREAD });
  time = spend (uses, time, RUNNABLE);
  while (TRUE)
    {
      guint64 stop = hecto_test_random (G_N_ELEMENTS (stops));

      hecto_test_log_add (log, 0, time, RUN_THREAD, { THREAD });
      time = spend (uses, time, RUNNING);
      if (time > LENGTH - LENGTH / 10)
        break;

      hecto_test_log_add (log, 0, time, STOP_THREAD, { THREAD }, { stops[stop].status });
      time = spend (uses, time, stops[stop].use);
      if (stops[stop].use == BLOCKED)
        {
          hecto_test_log_add (log, 0, time, THREAD_WAKEUP, { THREAD });
          time = spend (uses, time, RUNNABLE);
        }
    }
  hecto_test_log_add (log, 0, time, STOP_THREAD, { THREAD }, { 5 });
}

static void
write_pauses (HectoTestLog *log, Use *uses)
{
  for (HectoTime time = 10; time < LENGTH - 100; time += 1 + hecto_test_random (200))
    {
      hecto_test_log_add (log, 1, time, GC_START, { 0 });
      time = spend (uses, time, GC);
      hecto_test_log_add (log, 1, time, GC_STATS, { 0 });
      hecto_test_log_add (log, 1, time, GC_END, { 0 });
    }
}

static void
test_matches_counting_each_nanosecond (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autofree Use *uses = g_new0 (Use, LENGTH);
  g_autoptr (HectoTrace) trace = NULL;

  write_life (log, uses);
  write_pauses (log, uses);
  trace = hecto_test_log_load (log);
  g_assert_nonnull (hecto_thread_index_get (trace, NULL, NULL, NULL));

  for (guint i = 0; i < 2000; i++)
    {
      HectoTime length = hecto_test_random (i % 2 == 0 ? 60 : LENGTH);
      HectoTime from = hecto_test_random (LENGTH - length);
      HectoInterval interval = { { from, from + length }, 0, i % 5 > 0 ? THREAD : HECTO_NO_THREAD };
      HectoIntervalSplit split = hecto_interval_split (&interval, trace);
      HectoTime expected[N_USES] = { 0 };

      for (HectoTime time = from; time < from + length; time++)
        expected[interval.thread == THREAD || uses[time] == GC ? uses[time] : UNKNOWN]++;

      g_assert_cmpuint (split.running, ==, expected[RUNNING]);
      g_assert_cmpuint (split.runnable, ==, expected[RUNNABLE]);
      g_assert_cmpuint (split.blocked, ==, expected[BLOCKED]);
      g_assert_cmpuint (split.foreign, ==, expected[FOREIGN]);
      g_assert_cmpuint (split.gc, ==, expected[GC]);
      g_assert_cmpuint (split.unknown, ==, expected[UNKNOWN]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interval-split/naive", test_matches_counting_each_nanosecond);
  return g_test_run ();
}
