/* The rules on either side of their thresholds, in logs made to measure. */

#include "support/hecto-test-findings.h"

static HectoTestLog *
make_serial_stretch (HectoTime length)
{
  HectoTestLog *log = begin_log ();

  add_run (log, 0, 1, 0, END, HECTO_STOP_FINISHED);
  add_run (log, 1, 2, 0, 300 * MS, HECTO_STOP_FINISHED);
  add_run (log, 1, 3, 300 * MS + length, END, HECTO_STOP_FINISHED);
  return log;
}

static void
test_serial_stretch (void)
{
  g_autoptr (HectoFindings) findings = examine (make_serial_stretch (110 * MS), "serial-stretch");
  const HectoFinding *finding = findings->findings->pdata[0];

  g_assert_cmpuint (finding->range.from, ==, 300 * MS);
  g_assert_cmpuint (finding->range.to, ==, 410 * MS);
  g_assert_cmpuint (finding->thread, ==, 1);
  g_assert_cmpfloat_with_epsilon (finding->cost, 0.055, 1e-6);
  expect (make_serial_stretch (90 * MS), "");
}

static void
test_disabled_capability (void)
{
  HectoTestLog *log = make_serial_stretch (400 * MS);

  hecto_test_log_add (log, HECTO_NO_CAP, 300 * MS, CAP_DISABLE, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 700 * MS, CAP_ENABLE, { 1 });
  expect (log, "");

  /* Nor could a runnable thread have run there. */
  log = begin_log ();
  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_DISABLE, { 1 });
  hecto_test_log_add (log, 0, 0, CREATE_THREAD, { 2 });
  add_run (log, 0, 1, 0, END, HECTO_STOP_FINISHED);
  expect (log, "");
}

static HectoTestLog *
make_majors (guint count, Major major, guint64 growth)
{
  HectoTestLog *log = begin_log ();

  for (guint i = 0; i < count; i++)
    {
      major.from = END / count * i;
      add_major (log, major);
      major.live += growth;
    }

  return log;
}

static void
test_collections (void)
{
  expect (make_majors (10, (Major){ .pause = 24 * MS }, 0), "");
  expect (make_majors (10, (Major){ .pause = 26 * MS }, 0), "gc-heavy");
  expect (make_majors (1, (Major){ .pause = 49 * MS }, 0), "");
  expect (make_majors (1, (Major){ .pause = 50 * MS }, 0), "long-pause");
  expect (make_majors (10, (Major){ .sync = 9 * MS, .pause = MS }, 0), "");
  expect (make_majors (10, (Major){ .sync = 11 * MS, .pause = MS }, 0), "gc-sync");
  expect (make_majors (1, (Major){ .sync = 50 * MS, .pause = MS }, 0), "gc-sync");
}

static void
test_censuses (void)
{
  Major major = { .sync = 20 * MS, .pause = 60 * MS };

  expect (make_majors (10, major, 0), "gc-heavy long-pause gc-sync");
  major.is_census = TRUE;
  expect (make_majors (10, major, 0), "");
}

static void
test_nonmoving_pause (void)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, HECTO_NO_CAP, 100 * MS, CONC_SYNC_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 160 * MS, CONC_SYNC_END, { 0 });
  expect (log, "long-pause");
}

static void
test_live_data (void)
{
  Major major = { .pause = MS, .live = MIB };
  HectoTestLog *loaded_once = begin_log ();

  expect (make_majors (10, major, 2 * MIB), "heap-growth");
  expect (make_majors (10, major, MIB), "");
  expect (make_majors (3, major, 100 * MIB), "");

  for (guint i = 0; i < 10; i++)
    add_major (loaded_once, (Major){ i * 100 * MS, .pause = MS, .live = MIN (i, 5) * 20 * MIB });
  expect (loaded_once, "");
}

static HectoTestLog *
make_release (HectoTime peak_time)
{
  HectoTestLog *log = begin_log ();

  for (guint i = 1; i <= 8; i++)
    add_major (log, (Major){ peak_time / 8 * i, .pause = MS, .live = i * 20 * MIB });
  add_major (log, (Major){ peak_time + 100 * MS, .pause = MS, .live = 50 * MIB });
  add_major (log, (Major){ END - 2 * MS, .pause = MS, .live = MIB });
  return log;
}

static void
test_chain_of_thunks (void)
{
  expect (make_release (750 * MS), "heap-growth");
  expect (make_release (600 * MS), "");
}

static void
test_few_censuses (void)
{
  g_autoptr (HectoFindings) findings = examine (
      make_majors (4, (Major){ .pause = 10 * MS, .is_census = TRUE }, 20 * MIB), "heap-growth");

  g_assert_nonnull (
      strstr (((const HectoFinding *) findings->findings->pdata[0])->advice, "too few"));
  g_assert_nonnull (strstr (findings->censuses, "40.0 ms"));
}

static void
test_fragmentation (void)
{
  expect (make_majors (3, (Major){ .pause = MS, .live = 19 * MIB, .unused = 81 * MIB }, 0),
          "fragmentation");
  expect (make_majors (2, (Major){ .pause = MS, .live = 19 * MIB, .unused = 81 * MIB }, 0), "");
  expect (make_majors (3, (Major){ .pause = MS, .live = 25 * MIB, .unused = 75 * MIB }, 0), "");
  expect (make_majors (3, (Major){ .pause = MS, .live = MIB, .unused = 31 * MIB }, 0), "");
}

static HectoTestLog *
make_sparks (guint64 overflowed, guint64 converted, guint64 fizzled, gboolean is_busy)
{
  HectoTestLog *log = begin_log ();

  for (HectoCap cap = 0; is_busy && cap < 2; cap++)
    add_run (log, cap, cap + 1U, 0, END, HECTO_STOP_FINISHED);
  hecto_test_log_add (log, 0, END, SPARK_COUNTERS, { converted + fizzled }, { 0 }, { overflowed },
                      { converted }, { 0 }, { fizzled });
  return log;
}

static void
test_sparks (void)
{
  expect (make_sparks (100, 900, 0, TRUE), "spark-overflow");
  expect (make_sparks (100, 901, 0, TRUE), "");
  expect (make_sparks (0, 500, 501, FALSE), "sparks-wasted");
  expect (make_sparks (0, 500, 500, FALSE), "");
  expect (make_sparks (0, 0, 99, FALSE), "");
  expect (make_sparks (0, 100, 900, TRUE), "");
  expect (make_sparks (0, 100, 90000, TRUE), "sparks-wasted");
}

/* Threads 1 to @n_threads run in a ring on alternate capabilities, and each wakes the next. Thread
 * 1 takes @first_turn, and the others @turn. */
static HectoTestLog *
make_ring (guint n_threads, HectoTime first_turn, HectoTime turn)
{
  HectoTestLog *log = begin_log ();

  for (HectoTime time = 0, i = 0; time + first_turn <= END; i++)
    {
      HectoThreadId thread = (HectoThreadId) (i % n_threads) + 1;
      HectoCap cap = (HectoCap) (i % 2);

      hecto_test_log_add (log, cap, time, RUN_THREAD, { thread });
      time += thread == 1 ? first_turn : turn;
      hecto_test_log_add (log, cap, time - 2, THREAD_WAKEUP, { thread % n_threads + 1 });
      hecto_test_log_add (log, cap, time - 1, STOP_THREAD, { thread }, { HECTO_STOP_MVAR });
    }

  return log;
}

static void
test_contention (void)
{
  g_autoptr (HectoFindings) findings = examine (make_ring (3, MS / 2, MS / 2), "contention");

  g_assert_cmpfloat_with_epsilon (((const HectoFinding *) findings->findings->pdata[0])->cost, 0.5,
                                  0.01);

  /* Two threads that answer one another; a producer whose workers have next to nothing to do. */
  expect (make_ring (2, MS / 2, MS / 2), "");
  expect (make_ring (3, MS / 2, MS / 100), "");
}

static HectoTestLog *
make_runnable_wait (HectoTime length)
{
  HectoTestLog *log = begin_log ();

  add_run (log, 0, 1, 0, END, HECTO_STOP_FINISHED);
  for (HectoTime time = 0; time < END; time += 10 * MS)
    add_run (log, 1, 2, time, time + 10 * MS - length / 100, HECTO_STOP_YIELDING);
  return log;
}

static void
test_runnable_wait (void)
{
  g_autoptr (HectoFindings) findings = examine (make_runnable_wait (250 * MS), "runnable-wait");
  const HectoFinding *finding = findings->findings->pdata[0];

  g_assert_cmpuint (finding->thread, ==, 2);
  g_assert_cmpfloat_with_epsilon (finding->cost, 0.125, 0.015);
  expect (make_runnable_wait (150 * MS), "");
}

/* One thread yields every 10 ms, and nothing runs for @gap before it goes on. */
static HectoTestLog *
make_handovers (HectoTime gap, gboolean records_gc)
{
  HectoTestLog *log = begin_log ();

  if (records_gc)
    add_major (log, (Major){ .pause = MS });
  for (HectoTime time = 10 * MS; time < END; time += 10 * MS)
    add_run (log, 0, 1, time, time + 10 * MS - gap, HECTO_STOP_YIELDING);
  return log;
}

static void
test_handover (void)
{
  expect (make_handovers (6 * MS, TRUE), "runnable-wait");
  expect (make_handovers (4 * MS, TRUE), "");
  expect (make_handovers (6 * MS, FALSE), "");
}

static void
test_labels_stay_text (void)
{
  HectoTestLog *log = make_serial_stretch (500 * MS);
  g_autoptr (HectoFindings) findings = NULL;

  hecto_test_log_add (log, 0, END, THREAD_LABEL, { 1 }, HECTO_TEST_TEXT ("%s\033[2J\n"));
  findings = examine (log, "serial-stretch");
  g_assert_nonnull (
      strstr (((const HectoFinding *) findings->findings->pdata[0])->advice, "thread 1 “%s␛[2J␊”"));
}

static void
test_cancelled (void)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("ghc9.0-server.eventlog");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (hecto_findings_new (trace, HECTO_RANGE_ALL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/findings/serial-stretch", test_serial_stretch);
  g_test_add_func ("/findings/disabled-capability", test_disabled_capability);
  g_test_add_func ("/findings/collections", test_collections);
  g_test_add_func ("/findings/censuses", test_censuses);
  g_test_add_func ("/findings/nonmoving-pause", test_nonmoving_pause);
  g_test_add_func ("/findings/live-data", test_live_data);
  g_test_add_func ("/findings/chain-of-thunks", test_chain_of_thunks);
  g_test_add_func ("/findings/few-censuses", test_few_censuses);
  g_test_add_func ("/findings/fragmentation", test_fragmentation);
  g_test_add_func ("/findings/sparks", test_sparks);
  g_test_add_func ("/findings/contention", test_contention);
  g_test_add_func ("/findings/runnable-wait", test_runnable_wait);
  g_test_add_func ("/findings/handover", test_handover);
  g_test_add_func ("/findings/labels-stay-text", test_labels_stay_text);
  g_test_add_func ("/findings/cancelled", test_cancelled);

  return g_test_run ();
}
