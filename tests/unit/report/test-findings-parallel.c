/* The rules about idle capabilities, sparks and foreign calls, in logs made to measure. */

#include "analysis/threads/hecto-foreign-time.h"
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
  g_autoptr (HectoFindings) findings = examine (make_serial_stretch (210 * MS), "serial-stretch");
  const HectoFinding *finding = findings->findings->pdata[0];

  g_assert_cmpuint (finding->range.from, ==, 300 * MS);
  g_assert_cmpuint (finding->range.to, ==, 510 * MS);
  g_assert_cmpuint (finding->thread, ==, 1);
  g_assert_cmpfloat_with_epsilon (finding->cost, 0.105, 1e-6);
  expect (make_serial_stretch (190 * MS), "");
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
test_sparks_on_one_capability (void)
{
  HectoTestLog *log = hecto_test_log_new (1024);

  add_run (log, 0, 1, 0, END, HECTO_STOP_FINISHED);
  hecto_test_log_add (log, 0, END, SPARK_COUNTERS, { 8 }, { 0 }, { 0 }, { 0 }, { 0 }, { 8 });
  expect_next_step (log, "+RTS -N -lf");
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

static void
test_duds (void)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, 0, END, SPARK_COUNTERS, { 10 }, { 990 }, { 0 }, { 10 });
  expect_advice (log, "sparks-wasted", "before anything forces it");
}

static void
test_one_capability (void)
{
  HectoTestLog *log = hecto_test_log_new (1 << 16);

  for (HectoThreadId thread = 1; thread <= 4; thread++)
    hecto_test_log_add (log, 0, 0, CREATE_THREAD, { thread });
  for (HectoThreadId thread = 1; thread <= 4; thread++)
    add_run (log, 0, thread, END / 4 * (thread - 1), END / 4 * thread, HECTO_STOP_FINISHED);
  expect_next_step (log, "+RTS -N");
}

static void
test_running_on_disabled_capability (void)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_DISABLE, { 1 });
  add_run (log, 1, 1, 0, END, HECTO_STOP_FINISHED);
  expect (log, "");
}

/* Thread 1 works for 150 ms @count times, and then sleeps for 50 ms. */
static HectoTestLog *
make_requests (guint count)
{
  HectoTestLog *log = begin_log ();

  for (HectoTime from = 0; from < count * 200 * MS; from += 200 * MS)
    add_run (log, 0, 1, from, from + 150 * MS, HECTO_STOP_DELAY);
  return log;
}

static void
test_one_request_at_a_time (void)
{
  expect (make_requests (2), "serial-stretch");
  expect (make_requests (3), "");
}

static void
test_uneven_sparks (void)
{
  HectoTestLog *log = make_serial_stretch (400 * MS);
  g_autoptr (HectoFindings) findings = NULL;
  const HectoFinding *finding;

  hecto_test_log_add (log, HECTO_NO_CAP, 0, THREAD_LABEL, { 1 },
                      HECTO_TEST_TEXT ("spark evaluator"));
  findings = examine (log, "uneven-sparks");
  finding = findings->findings->pdata[0];
  g_assert_cmpstr (finding->figure, ==, "40%");
  g_assert_cmpuint (finding->thread, ==, 1);
}

static void
test_range_of_logged_sparks (void)
{
  HectoTestLog *log = begin_log ();
  g_autoptr (HectoFindings) findings = NULL;
  const HectoFinding *finding;

  hecto_test_log_add (log, 0, 0, SPARK_COUNTERS, { 0 });
  for (HectoTime i = 0; i < 200; i++)
    hecto_test_log_add (log, 0, 100 * MS + i * MS / 4, SPARK_FIZZLE, { 0 });
  hecto_test_log_add (log, 0, END, SPARK_COUNTERS, { 200 }, [5] = { 200 });

  findings = examine (log, "sparks-wasted");
  finding = findings->findings->pdata[0];
  g_assert_cmpuint (finding->range.from, >=, 100 * MS);
  g_assert_cmpuint (finding->range.to, <=, 150 * MS);
}

/* Thread 1 is in a foreign call from 10 ms on for @length, and thread 2 runs for @work. */
static HectoTestLog *
make_call (HectoTime length, HectoTime work, const char *manager_label)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, HECTO_NO_CAP, 0, THREAD_LABEL, { 9 }, HECTO_TEST_TEXT (manager_label));
  add_run (log, 0, 9, 0, 1, HECTO_STOP_FOREIGN_CALL);
  add_run (log, 0, 1, 1, 10 * MS, HECTO_STOP_FOREIGN_CALL);
  if (length < END)
    add_run (log, 0, 1, 10 * MS + length, 11 * MS + length, HECTO_STOP_FINISHED);
  add_run (log, 0, 9, END - 2, END - 1, HECTO_STOP_FINISHED);
  add_run (log, 1, 2, 0, work, HECTO_STOP_FINISHED);
  return log;
}

static void
test_foreign_calls (void)
{
  g_autoptr (HectoFindings) findings =
      examine (make_call (900 * MS, MS, "TimerManager"), "foreign-calls");

  g_assert_cmpstr (((HectoFinding *) findings->findings->pdata[0])->figure, ==, "900 ms");
  g_assert_cmpuint (((HectoFinding *) findings->findings->pdata[0])->thread, ==, 1);
  expect (make_call (400 * MS, MS, "TimerManager"), "");

  /* One core is busy in C and one in Haskell. */
  expect (make_call (900 * MS, 900 * MS, "TimerManager"), "");

  /* A call that never returns only waits. */
  expect (make_call (END, MS, "TimerManager"), "");
  expect (make_call (END, 900 * MS, "TimerManager"), "serial-stretch");

  /* The manager cannot be told from the program's threads. */
  expect (make_call (900 * MS, MS, "unknown"), "");
}

/* Each thread alternates between short runs and foreign calls, and may end in a call. */
static void
test_foreign_time_against_naive_sums (void)
{
  enum
  {
    N_THREADS = 5,
    N_COLUMNS = 37
  };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);
  g_autoptr (HectoTrace) trace = NULL;
  HectoTime edges[N_COLUMNS + 1];
  HectoTime expected[N_COLUMNS] = { 0 };
  HectoTime columns[N_COLUMNS];

  for (gsize i = 0; i <= N_COLUMNS; i++)
    edges[i] = hecto_range_column_edge ((HectoRange){ 100 * MS, END }, i, N_COLUMNS);

  for (HectoCap cap = 0; cap < (HectoCap) N_THREADS; cap++)
    for (HectoTime now = 0, next;; now = next)
      {
        next = now + MS + 1 + hecto_test_random (100 * MS);
        add_run (log, cap, cap + 1U, now, now + MS, HECTO_STOP_FOREIGN_CALL);
        if (next > 900 * MS)
          break;

        for (gsize i = 0; i < N_COLUMNS; i++)
          expected[i] += hecto_range_length (hecto_range_intersect (
              (HectoRange){ now + MS, next }, (HectoRange){ edges[i], edges[i + 1] }));
      }
  hecto_test_log_add (log, HECTO_NO_CAP, END, CAP_DELETE, { 0 });
  trace = hecto_test_log_load (log);

  hecto_foreign_time_summarize (hecto_thread_index_get (trace, NULL, NULL, NULL), edges, N_COLUMNS,
                                columns);
  g_assert_cmpmem (columns, sizeof columns, expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/findings/serial-stretch", test_serial_stretch);
  g_test_add_func ("/findings/disabled-capability", test_disabled_capability);
  g_test_add_func ("/findings/running-on-disabled-capability", test_running_on_disabled_capability);
  g_test_add_func ("/findings/one-request-at-a-time", test_one_request_at_a_time);
  g_test_add_func ("/findings/uneven-sparks", test_uneven_sparks);
  g_test_add_func ("/findings/duds", test_duds);
  g_test_add_func ("/findings/one-capability", test_one_capability);
  g_test_add_func ("/findings/sparks", test_sparks);
  g_test_add_func ("/findings/range-of-logged-sparks", test_range_of_logged_sparks);
  g_test_add_func ("/findings/foreign-calls", test_foreign_calls);
  g_test_add_func ("/findings/foreign-time-against-naive-sums",
                   test_foreign_time_against_naive_sums);
  g_test_add_func ("/findings/sparks-on-one-capability", test_sparks_on_one_capability);
  return g_test_run ();
}
