/* The rules about threads that wait or never end, in logs made to measure. */

#include "analysis/threads/hecto-idle-waits.h"
#include "support/hecto-test-findings.h"
#include "support/hecto-test-model.h"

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

  g_assert_cmpfloat_with_epsilon (get_first (findings)->cost, 0.5, 0.01);

  expect (make_ring (2, MS / 2, MS / 2), "contention");

  /* Two threads that answer one another; a producer whose workers have next to nothing to do. */
  expect (make_ring (2, MS / 2, MS / 10), "");
  expect (make_ring (3, MS / 2, MS / 100), "");
}

/* Thread 2 waits behind thread 1 for @length, and only then moves to the idle capability. */
static HectoTestLog *
make_runnable_wait (HectoTime length)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 0, CREATE_THREAD, { 2 });
  hecto_test_log_add (log, 0, length - 1, MIGRATE_THREAD, { 2 }, { 1 });
  hecto_test_log_add (log, 0, END, STOP_THREAD, { 1 }, { HECTO_STOP_FINISHED });
  add_run (log, 1, 2, length, END, HECTO_STOP_FINISHED);
  return log;
}

/* Thread 2 has a capability to itself, yet waits for @length in all to be started there. */
static HectoTestLog *
make_slow_starts (HectoTime length)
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
  g_assert_cmpfloat_with_epsilon (finding->cost, 0.125, 1e-6);
  assert_contains (finding->advice, "forkIO");
  expect (make_runnable_wait (150 * MS), "");
}

/* One thread yields every millisecond, and nothing runs for @gap before it goes on. */
static HectoTestLog *
make_handovers (HectoTime gap, gboolean records_gc)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_DISABLE, { 1 });
  if (records_gc)
    add_major (log, (Major){ .pause = MS });
  for (HectoTime time = 10 * MS; time < END; time += MS)
    add_run (log, 0, 1, time, time + MS - gap, HECTO_STOP_YIELDING);
  return log;
}

static void
test_handover (void)
{
  expect (make_handovers (MS * 6 / 10, TRUE), "runnable-wait");
  expect (make_handovers (MS * 4 / 10, TRUE), "");
  expect (make_handovers (MS * 6 / 10, FALSE), "");
}

/* Thread 1 commits every millisecond for half the log, and thread 2 then runs for the other half.
 * Each commit wakes thread 2, which runs for @turn and blocks in STM again. */
static HectoTestLog *
make_commits (HectoTime turn)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  for (HectoTime time = 1; time < END / 2; time += MS)
    {
      hecto_test_log_add (log, 0, time, THREAD_WAKEUP, { 2 });
      add_run (log, 1, 2, time + 1, time + turn, HECTO_STOP_STM);
    }
  hecto_test_log_add (log, 0, END / 2, STOP_THREAD, { 1 }, { HECTO_STOP_FINISHED });
  add_run (log, 1, 2, END / 2, END, HECTO_STOP_FINISHED);
  add_run (log, 0, 3, END / 2, END, HECTO_STOP_FINISHED);
  return log;
}

static void
test_stm_lock (void)
{
  expect_advice (make_commits (5 * HECTO_MICROSECOND), "contention", "TMVar");

  /* Here each commit gives the waiting thread some work. */
  expect (make_commits (200 * HECTO_MICROSECOND), "");
}

static void
test_busy_machine (void)
{
  expect_next_step (make_slow_starts (500 * MS), "busy machine");
}

/* The schedule changes only at the start of a step, so the waits can be added up step by step. */
static void
test_idle_waits_against_naive_sums (void)
{
  enum
  {
    N_CAPS = 3,
    N_THREADS = 5,
    N_STEPS = 2000,
    STEP = 1000
  };
  enum
  {
    RUNNING,
    RUNNABLE,
    ON_BLACK_HOLE,
    ASLEEP,
    N_STATES
  };
  static const HectoStopStatus statuses[] = { [RUNNABLE] = HECTO_STOP_YIELDING,
                                              [ON_BLACK_HOLE] = HECTO_STOP_BLACK_HOLE,
                                              [ASLEEP] = HECTO_STOP_DELAY };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
  g_autoptr (HectoTrace) trace = NULL;
  g_autofree HectoIdleWaits *waits = NULL;
  const HectoRange range = { (HectoTime) 300 * STEP, (HectoTime) 1700 * STEP };
  guint states[N_THREADS + 1];
  HectoThreadId running[N_CAPS] = { 0 };
  HectoTime expected[N_STATES] = { 0 };
  HectoTime handover = 0;

  for (HectoCap cap = 0; cap < (HectoCap) N_CAPS; cap++)
    hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_CREATE, { cap });
  for (HectoThreadId thread = 1; thread <= N_THREADS; thread++)
    {
      hecto_test_log_add (log, 0, 0, CREATE_THREAD, { thread });
      states[thread] = RUNNABLE;
    }

  for (HectoTime time = STEP; time < (HectoTime) N_STEPS * STEP; time += STEP)
    {
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);
      HectoThreadId thread = (HectoThreadId) hecto_test_random (N_THREADS) + 1;
      guint counts[N_STATES] = { 0 };

      if (states[thread] == RUNNABLE && running[cap] == 0)
        {
          hecto_test_log_add (log, cap, time, RUN_THREAD, { thread });
          states[thread] = RUNNING;
          running[cap] = thread;
        }
      else if (states[thread] > RUNNABLE)
        {
          hecto_test_log_add (log, cap, time, THREAD_WAKEUP, { thread });
          states[thread] = RUNNABLE;
        }
      else if (running[cap] != 0)
        {
          states[running[cap]] = (guint) hecto_test_random (N_STATES - 1) + 1;
          hecto_test_log_add (log, cap, time, STOP_THREAD, { running[cap] },
                              { statuses[states[running[cap]]] });
          running[cap] = 0;
        }

      for (thread = 1; thread <= N_THREADS; thread++)
        counts[states[thread]]++;
      if (!hecto_range_contains (range, time) || counts[RUNNING] == N_CAPS)
        continue;
      for (guint state = 0; state < N_STATES; state++)
        expected[state] += counts[state] > 0 ? STEP : 0;
      handover += counts[RUNNING] == 0 && counts[RUNNABLE] > 0 ? STEP : 0;
    }

  trace = hecto_test_log_load (log);
  waits = hecto_idle_waits_measure (trace, range, NULL, NULL, NULL);
  g_assert_cmpuint (waits->mutator_time, ==, hecto_range_length (range));
  g_assert_cmpuint (waits->waits[HECTO_IDLE_WAIT_RUNNABLE].time, ==, expected[RUNNABLE]);
  g_assert_cmpuint (waits->waits[HECTO_IDLE_WAIT_BLACK_HOLE].time, ==, expected[ON_BLACK_HOLE]);
  g_assert_cmpuint (waits->handover, ==, handover);
}

/* Thread 1 forks 90 handlers, one every @spacing, each of which stops with @status. */
static HectoTestLog *
make_handlers (HectoTime spacing, HectoStopStatus status)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  for (HectoThreadId thread = 2; thread < 92; thread++)
    {
      g_autofree char *label = g_strdup_printf ("handler %u", thread);

      hecto_test_log_add (log, 0, thread * spacing, CREATE_THREAD, { thread });
      hecto_test_log_add (log, 0, thread * spacing, THREAD_LABEL, { thread },
                          HECTO_TEST_TEXT (label));
      add_run (log, 1, thread, thread * spacing + 1, (thread + 1) * spacing, status);
    }
  hecto_test_log_add (log, 0, 92 * spacing, STOP_THREAD, { 1 }, { HECTO_STOP_DELAY });
  add_run (log, 0, 1, END - 100 * MS, END, HECTO_STOP_FINISHED);
  return log;
}

static void
test_thread_leak (void)
{
  g_autoptr (HectoFindings) findings =
      examine (make_handlers (9 * MS, HECTO_STOP_MVAR), "thread-leak");

  assert_contains (get_first (findings)->text, "90 threads called “handler”");
  assert_contains (get_first (findings)->text, "forked by thread 1.");
  expect (make_handlers (9 * MS, HECTO_STOP_FINISHED), "");

  /* A pool is forked at once. */
  expect (make_handlers (MS / 10, HECTO_STOP_DELAY), "");
}

/* Thread 1 forks thread 2 and waits for it. That works for @work, and may then wake thread 1. */
static HectoTestLog *
make_lost_signal (HectoTime work, gboolean signals)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_DISABLE, { 1 });
  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 1, CREATE_THREAD, { 2 });
  hecto_test_log_add (log, 0, 2 * MS, STOP_THREAD, { 1 }, { HECTO_STOP_MVAR });
  add_run (log, 0, 2, 2 * MS, 2 * MS + work, signals ? HECTO_STOP_DELAY : HECTO_STOP_FINISHED);
  if (signals)
    {
      hecto_test_log_add (log, 0, END - 4, RUN_THREAD, { 2 });
      hecto_test_log_add (log, 0, END - 3, THREAD_WAKEUP, { 1 });
      hecto_test_log_add (log, 0, END - 2, STOP_THREAD, { 2 }, { HECTO_STOP_FINISHED });
    }
  add_run (log, 0, 1, END - 1, END, HECTO_STOP_FINISHED);
  return log;
}

static void
test_stuck_threads (void)
{
  g_autoptr (HectoFindings) findings =
      examine (make_lost_signal (400 * MS, FALSE), "stuck-threads");

  assert_contains (get_first (findings)->text, "thread 1 on an MVar since");
  g_assert_cmpfloat_with_epsilon (get_first (findings)->cost, 0.6, 0.01);
  expect (make_lost_signal (400 * MS, TRUE), "");
  expect (make_lost_signal (850 * MS, FALSE), "");
}

static guint n_growing_checked;

static void
check_advice_on_cores (HectoTrace *trace)
{
  if (hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) < 10)
    return;

  g_autoptr (HectoFindings) findings =
      hecto_findings_new (trace, HECTO_RANGE_ALL, NULL, NULL, NULL);
  g_autofree char *notes = hecto_findings_dup_notes (findings);
  gboolean is_growing = hecto_trace_is_growing (trace);

  g_assert_cmpint (strstr (notes, "+RTS -N") != NULL, ==, !is_growing);
  g_assert_cmpint (strstr (notes, "has not yet written") != NULL, ==, is_growing);
  n_growing_checked += (guint) is_growing;
}

/* While it grows, the log could be that of a program whose other capabilities have not written. */
static void
test_unseen_capabilities (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);

  for (guint i = 0; i < 10000; i++)
    add_run (log, 0, 1 + i % 4, i * MS, (i + 1) * MS, HECTO_STOP_YIELDING);

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);

  g_object_unref (hecto_test_load_growing (bytes, check_advice_on_cores));
  g_assert_cmpuint (n_growing_checked, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/findings/contention", test_contention);
  g_test_add_func ("/findings/stm-lock", test_stm_lock);
  g_test_add_func ("/findings/runnable-wait", test_runnable_wait);
  g_test_add_func ("/findings/busy-machine", test_busy_machine);
  g_test_add_func ("/findings/handover", test_handover);
  g_test_add_func ("/findings/idle-waits-against-naive-sums", test_idle_waits_against_naive_sums);
  g_test_add_func ("/findings/thread-leak", test_thread_leak);
  g_test_add_func ("/findings/stuck-threads", test_stuck_threads);
  g_test_add_func ("/findings/unseen-capabilities", test_unseen_capabilities);
  return g_test_run ();
}
