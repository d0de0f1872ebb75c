/* Predictions for task graphs whose answers are known. Each is written as its log on one core. */

#include "analysis/scaling/hecto-scaling.h"
#include "support/hecto-test-log.h"

#define MAIN 1
#define N_TASKS 40

typedef struct
{
  HectoTestLog *log;
  HectoTime time;
} Run;

static Run
begin (void)
{
  Run run = { hecto_test_log_new (1 << 12) };

  hecto_test_log_add (run.log, 0, 0, CREATE_THREAD, { MAIN });
  hecto_test_log_add (run.log, 0, 0, RUN_THREAD, { MAIN });
  return run;
}

static void
switch_thread (Run *run, HectoThreadId from, HectoStopStatus status, HectoThreadId to)
{
  hecto_test_log_add (run->log, 0, run->time, STOP_THREAD, { from }, { status });
  hecto_test_log_add (run->log, 0, run->time, RUN_THREAD, { to });
}

static GArray *
finish (Run *run, HectoRange range)
{
  hecto_test_log_add (run->log, 0, run->time, STOP_THREAD, { MAIN }, { HECTO_STOP_FINISHED });

  g_autoptr (HectoTestLog) log = run->log;
  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

  return hecto_scaling_measure (trace, range, NULL, NULL, NULL);
}

static const HectoScaling *
row_at (const GArray *rows, guint index)
{
  return &g_array_index (rows, HectoScaling, index);
}

/* Each task goes to the core that is free first. */
static HectoTime
schedule_naively (const HectoTime *lengths, guint cores)
{
  HectoTime ends[64] = { 0 };
  HectoTime last = 0;

  for (guint i = 0; i < N_TASKS; i++)
    {
      guint first = 0;

      for (guint core = 1; core < cores; core++)
        first = ends[core] < ends[first] ? core : first;
      ends[first] += lengths[i];
      last = MAX (last, ends[first]);
    }

  return last;
}

static void
check_tasks (const HectoScaling *row, const HectoTime *lengths, HectoTime serial)
{
  HectoTime best = G_MAXUINT64;

  g_assert_cmpuint (row->n_predictions, ==, 7);
  for (guint i = 0; i < row->n_predictions; i++)
    {
      HectoTime time = serial + schedule_naively (lengths, 1U << i);

      best = MIN (best, time);
      g_assert_cmpuint (row->predictions[i].cores, ==, 1U << i);
      g_assert_cmpuint (row->predictions[i].elapsed, ==, best);
      g_assert_cmpuint (row->predictions[i].upper, ==, best);
    }

  g_assert_cmpuint (row->span.elapsed, ==, best);
}

/* The main thread works, forks threads of random lengths, and ends when they have. With @data they
 * are sparks, which one spark thread takes in turn. */
static void
test_fork_and_join (gconstpointer data)
{
  gboolean uses_sparks = data != NULL;
  HectoTime serial = 1 + hecto_test_random (5000);
  HectoTime lengths[N_TASKS];
  Run run = begin ();

  hecto_test_log_add (run.log, 0, run.time = serial, USER_MARKER, HECTO_TEST_TEXT ("solve"));
  for (guint i = 0; i < N_TASKS; i++)
    if (uses_sparks)
      hecto_test_log_add (run.log, 0, run.time, SPARK_CREATE, { 0 });
    else
      hecto_test_log_add (run.log, 0, run.time, CREATE_THREAD, { 2 + i });

  switch_thread (&run, MAIN, HECTO_STOP_MVAR, 2);
  for (guint i = 0; i < N_TASKS; i++)
    {
      if (uses_sparks)
        hecto_test_log_add (run.log, 0, run.time, SPARK_RUN, { 0 });
      else if (i > 0)
        switch_thread (&run, 1 + i, HECTO_STOP_FINISHED, 2 + i);
      run.time += lengths[i] = 1 + hecto_test_random (1000);
    }
  hecto_test_log_add (run.log, 0, run.time, THREAD_WAKEUP, { MAIN });
  switch_thread (&run, uses_sparks ? 2 : 1 + N_TASKS, HECTO_STOP_FINISHED, MAIN);

  g_autoptr (GArray) rows = finish (&run, HECTO_RANGE_ALL);

  g_assert_cmpuint (rows->len, ==, 3);
  g_assert_cmpuint (row_at (rows, 0)->work, ==, run.time);
  check_tasks (row_at (rows, 0), lengths, serial);
  g_assert_cmpuint (row_at (rows, 1)->span.elapsed, ==, serial);
  g_assert_cmpuint (row_at (rows, 1)->limit.thread, ==, MAIN);
  check_tasks (row_at (rows, 2), lengths, 0);
}

/* A producer hands ten items of 30 ns to a consumer that needs 20 ns for each. */
static void
test_pipeline (void)
{
  Run run = begin ();

  hecto_test_log_add (run.log, 0, 0, CREATE_THREAD, { 2 });
  for (guint i = 0; i < 10; i++)
    {
      switch_thread (&run, MAIN, HECTO_STOP_MVAR, 2);
      hecto_test_log_add (run.log, 0, run.time += 30, THREAD_WAKEUP, { MAIN });
      switch_thread (&run, 2, HECTO_STOP_YIELDING, MAIN);
      run.time += 20;
    }

  g_autoptr (GArray) rows = finish (&run, HECTO_RANGE_ALL);

  g_assert_cmpuint (row_at (rows, 0)->predictions[0].elapsed, ==, 500);
  g_assert_cmpuint (row_at (rows, 0)->predictions[1].elapsed, ==, 320);
  g_assert_cmpuint (row_at (rows, 0)->span.elapsed, ==, 320);
  g_assert_cmpuint (row_at (rows, 0)->limit.thread, ==, 2);
  g_assert_cmpuint (row_at (rows, 0)->limit.time, ==, 300);
}

/* One thread alone takes just as long on any number of cores, in any range. */
static void
test_waits_and_pauses_keep_their_length (void)
{
  HectoTime from = hecto_test_random (3000);
  HectoRange range = { from, from + 1 + hecto_test_random (3000) };
  Run run = begin ();

  while (run.time < 6000)
    {
      gboolean collects = hecto_test_random (2);

      run.time += 1 + hecto_test_random (100);
      if (hecto_test_random (8) == 0)
        hecto_test_log_add (run.log, 0, run.time, USER_MARKER, HECTO_TEST_TEXT ("phase"));
      hecto_test_log_add (run.log, 0, run.time, STOP_THREAD, { MAIN },
                          { collects ? HECTO_STOP_HEAP_OVERFLOW : HECTO_STOP_FOREIGN_CALL });
      if (collects)
        hecto_test_log_add (run.log, 0, run.time, GC_START, { 0 });
      run.time += 1 + hecto_test_random (300);
      if (collects)
        {
          hecto_test_log_add (run.log, 0, run.time, GC_STATS, { 0 });
          hecto_test_log_add (run.log, 0, run.time, GC_END, { 0 });
        }
      hecto_test_log_add (run.log, 0, run.time, RUN_THREAD, { MAIN });
    }

  g_autoptr (GArray) rows = finish (&run, range);

  for (guint i = 0; i < rows->len; i++)
    {
      g_assert_cmpuint (row_at (rows, i)->predictions[0].elapsed, ==,
                        hecto_range_length (row_at (rows, i)->range));
      g_assert_cmpuint (row_at (rows, i)->span.elapsed, ==,
                        hecto_range_length (row_at (rows, i)->range));
    }
}

/* Two threads work for 1000 ns each, while a third sleeps until the runtime ends it. The log need
 * not have the events of collections. */
static void
test_nothing_waits_for_a_sleeper (gconstpointer has_gc_events)
{
  Run run = begin ();

  hecto_test_log_add (run.log, 0, 0, CREATE_THREAD, { 2 });
  hecto_test_log_add (run.log, 0, 0, CREATE_THREAD, { 3 });
  switch_thread (&run, MAIN, HECTO_STOP_YIELDING, 3);
  switch_thread (&run, 3, HECTO_STOP_MVAR, 2);
  run.time = 1000;
  switch_thread (&run, 2, HECTO_STOP_FINISHED, MAIN);
  hecto_test_log_add (run.log, 0, 2000, STOP_THREAD, { MAIN }, { HECTO_STOP_FINISHED });
  hecto_test_log_add (run.log, 0, 2000, CREATE_THREAD, { 4 });
  hecto_test_log_add (run.log, 0, 2000, RUN_THREAD, { 4 });
  hecto_test_log_add (run.log, 0, 2001, STOP_THREAD, { 4 }, { HECTO_STOP_FINISHED });
  if (has_gc_events != NULL)
    {
      hecto_test_log_add (run.log, 0, 2001, GC_START, { 0 });
      hecto_test_log_add (run.log, 0, 2010, GC_STATS, { 0 });
      hecto_test_log_add (run.log, 0, 2010, GC_END, { 0 });
    }
  hecto_test_log_add (run.log, 0, 2010, RUN_THREAD, { 3 });
  hecto_test_log_add (run.log, 0, 2010, STOP_THREAD, { 3 }, { HECTO_STOP_FINISHED });
  run.time = 2011;

  g_autoptr (GArray) rows = finish (&run, HECTO_RANGE_ALL);

  g_assert_cmpuint (row_at (rows, 0)->predictions[0].elapsed, ==, 2011);
  g_assert_cmpuint (row_at (rows, 0)->predictions[1].elapsed, ==, 1011);
  g_assert_cmpuint (row_at (rows, 0)->limit.kind, ==, HECTO_LIMIT_THREAD);
}

static void
test_many_short_waits_are_one_limit (void)
{
  Run run = begin ();

  for (guint i = 0; i < 10; i++)
    {
      hecto_test_log_add (run.log, 0, run.time += 5, STOP_THREAD, { MAIN }, { HECTO_STOP_DELAY });
      hecto_test_log_add (run.log, 0, run.time += 30, RUN_THREAD, { MAIN });
    }
  run.time += 100;

  g_autoptr (GArray) rows = finish (&run, HECTO_RANGE_ALL);

  g_assert_cmpuint (row_at (rows, 0)->limit.kind, ==, HECTO_LIMIT_WAIT);
  g_assert_cmpuint (row_at (rows, 0)->limit.time, ==, 300);
}

/* The counters show 7 sparks in the pool during the middle third, and no other core to take them.
 */
static void
test_hidden_sparks_give_bounds (void)
{
  Run run = begin ();

  for (guint third = 1; third <= 3; third++)
    {
      guint64 created = third > 1 ? 7 : 0;

      run.time += 800;
      switch_thread (&run, MAIN, HECTO_STOP_HEAP_OVERFLOW, MAIN);
      hecto_test_log_add (run.log, 0, run.time, SPARK_COUNTERS, { created }, [5] = { created });
    }

  g_autoptr (GArray) rows = finish (&run, HECTO_RANGE_ALL);

  g_assert_cmpuint (row_at (rows, 0)->predictions[1].elapsed, ==, 2000);
  g_assert_cmpuint (row_at (rows, 0)->span.elapsed, ==, 1700);
  g_assert_cmpuint (row_at (rows, 0)->span.upper, ==, 2400);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/scaling/threads", NULL, test_fork_and_join);
  g_test_add_data_func ("/scaling/sparks", "sparks", test_fork_and_join);
  g_test_add_func ("/scaling/pipeline", test_pipeline);
  g_test_add_func ("/scaling/waits", test_waits_and_pauses_keep_their_length);
  g_test_add_data_func ("/scaling/sleeper", "gc", test_nothing_waits_for_a_sleeper);
  g_test_add_data_func ("/scaling/sleeper-without-gc-events", NULL,
                        test_nothing_waits_for_a_sleeper);
  g_test_add_func ("/scaling/short-waits", test_many_short_waits_are_one_limit);
  g_test_add_func ("/scaling/bounds", test_hidden_sparks_give_bounds);
  return g_test_run ();
}
