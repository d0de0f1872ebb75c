/* The rules about collections and memory, on either side of their thresholds, in logs made to
 * measure. */

#include "support/hecto-test-findings.h"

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
note_count (HectoFindings *so_far, gpointer counts)
{
  g_string_append_printf (counts, "%u ", so_far->findings->len);
  hecto_findings_free (so_far);
}

static void
test_each_as_it_is_ready (void)
{
  g_autoptr (HectoTestLog) log = make_majors (10, (Major){ .sync = 20 * MS, .pause = 60 * MS }, 0);
  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  g_autoptr (GString) counts = g_string_new (NULL);
  g_autoptr (HectoFindings) findings =
      hecto_findings_new_reporting (trace, HECTO_RANGE_ALL, note_count, counts, NULL, NULL, NULL);

  g_assert_cmpstr (counts->str, ==, "1 2 3 ");
  g_assert_cmpuint (findings->findings->len, ==, 3);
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

  expect (make_majors (10, major, MIB), "heap-growth");
  expect (make_majors (10, major, MIB / 2), "");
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
test_few_collections (void)
{
  expect_next_step (make_majors (3, (Major){ .pause = MS, .live = MIB }, 100 * MIB),
                    "too few major collections");
  expect_next_step (make_majors (4, (Major){ .pause = 10 * MS, .is_census = TRUE }, 0),
                    "censuses took 40.0 ms");
}

/* Takes 20 censuses of a steady band of 100 MiB, and of one that grows by 1 MiB for each of the
 * first @n_growing. */
static HectoTestLog *
make_bands (guint n_growing)
{
  HectoTestLog *log = begin_log ();

  for (guint i = 0; i < 20; i++)
    {
      HectoTime time = END / 20 * i;

      hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_BEGIN, { 0 });
      hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_STRING, { 0 }, { 100 * MIB },
                          HECTO_TEST_TEXT ("Steady"));
      hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_STRING, { 0 },
                          { (1 + MIN (i, n_growing)) * MIB }, HECTO_TEST_TEXT ("Growing"));
      hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_END, { 0 });
    }

  return log;
}

static void
test_leak_and_cache (void)
{
  g_autoptr (HectoFindings) findings = examine (make_bands (20), "heap-growth");

  assert_contains (get_first (findings)->text, "held by “Growing” grew");
  expect (make_bands (12), "");
}

static void
test_thunks_become_a_stack (void)
{
  HectoTestLog *log = make_bands (20);
  g_autoptr (HectoFindings) findings = NULL;

  hecto_test_log_add (log, HECTO_NO_CAP, END - 1, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, END - 1, HEAP_PROF_SAMPLE_STRING, { 0 }, { 100 * MIB },
                      HECTO_TEST_TEXT ("Steady"));
  hecto_test_log_add (log, HECTO_NO_CAP, END - 1, HEAP_PROF_SAMPLE_STRING, { 0 }, { 25 * MIB },
                      HECTO_TEST_TEXT ("SYSTEM"));
  hecto_test_log_add (log, HECTO_NO_CAP, END - 1, HEAP_PROF_SAMPLE_END, { 0 });

  findings = examine (log, "heap-growth");
  assert_contains (get_first (findings)->text, "held by “Growing” grew");
}

/* Thread 1 runs for @work and stops with @status, and a collection of @pause follows after @delay.
 * That happens five times. */
static HectoTestLog *
make_cycles (HectoTime work, HectoStopStatus status, HectoTime delay, HectoTime pause)
{
  HectoTestLog *log = begin_log ();
  HectoTime time = 0;

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_DISABLE, { 1 });
  for (guint i = 0; i < 5; i++, time += work + delay + pause + 1)
    {
      add_run (log, 0, 1, time, time + work, status);
      add_major (log, (Major){ time + work + delay, .pause = pause, .live = 100 * MIB });
    }
  add_run (log, 0, 1, time, time + 1, HECTO_STOP_FINISHED);
  return log;
}

static void
test_triggers (void)
{
  g_autoptr (HectoFindings) findings =
      examine (make_cycles (100 * MS, HECTO_STOP_FOREIGN_CALL, 1, 60 * MS), "forced-gc");
  const HectoFinding *symptom = get_first (findings)->symptoms->pdata[0];

  g_assert_cmpstr (get_first (findings)->figure, ==, "30%");
  g_assert_cmpuint (get_first (findings)->thread, ==, 1);
  g_assert_cmpstr (symptom->id, ==, "long-pause");
  expect (make_cycles (100 * MS, HECTO_STOP_FOREIGN_CALL, 1, 19 * MS), "");

  /* The call of performGC lasts as long as its collection, but is no time spent in C. */
  expect (with_runtime (make_cycles (20 * MS, HECTO_STOP_FOREIGN_CALL, 1, 150 * MS),
                        "GHC-9.0.2 rts_l", NULL),
          "forced-gc");

  expect (make_cycles (100 * MS, HECTO_STOP_HEAP_OVERFLOW, 1, 60 * MS), "gc-heavy long-pause");
  expect (make_cycles (MS, HECTO_STOP_DELAY, 100 * MS, 60 * MS), "idle-gc");
  expect (make_cycles (MS, HECTO_STOP_DELAY, 100 * MS, MS), "");
}

static void
test_advice_on_idle_collections (void)
{
  const struct
  {
    const char *runtime, *flag, *advised;
  } cases[] = {
    { "GHC-9.0.2 rts_thr_l", NULL, "-Iw60" },
    { "GHC-9.0.2 rts_thr_l", "-Iw1", "-I0" },
    { "GHC-8.8.4 rts_thr_l", NULL, "-I0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      HectoTestLog *log = make_cycles (MS, HECTO_STOP_DELAY, 100 * MS, 20 * MS);
      g_autoptr (HectoFindings) findings =
          examine (with_runtime (log, cases[i].runtime, cases[i].flag), "idle-gc");

      g_assert_cmpstr (get_first (findings)->rts_flags, ==, cases[i].advised);
    }
}

static void
test_advice_on_pauses (void)
{
  const struct
  {
    const char *runtime, *flag;
    guint64 live;
    const char *advised, *advice_ends;
  } cases[] = {
    { "GHC-9.0.2 rts_thr_l", NULL, 100 * MIB, "--nonmoving-gc", "--nonmoving-gc." },
    { "GHC-9.0.2 rts_thr_l", "--nonmoving-gc", 100 * MIB, NULL, "compact region." },
    { "GHC-8.8.4 rts_thr_l", NULL, 100 * MIB, NULL, "compact region." },
    { "GHC-9.0.2 rts_l", NULL, 100 * MIB, NULL,
      "with -threaded and with no profiling of any kind." },
    { "GHC-9.0.2 rts_thr_l", NULL, 50000, NULL, "record again while it is quiet." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      HectoTestLog *log = make_majors (1, (Major){ .pause = 60 * MS, .live = cases[i].live }, 0);
      g_autoptr (HectoFindings) findings =
          examine (with_runtime (log, cases[i].runtime, cases[i].flag), "long-pause");

      g_assert_cmpstr (get_first (findings)->rts_flags, ==, cases[i].advised);
      g_assert_true (g_str_has_suffix (get_first (findings)->advice, cases[i].advice_ends));
    }
}

static HectoTestLog *
make_stack (guint64 bytes, guint64 live)
{
  HectoTestLog *log = begin_log ();

  hecto_test_log_add (log, 0, MS, RUN_THREAD, { 7 });
  hecto_test_log_add (log, 0, 2 * MS, STOP_THREAD, { 7 }, { HECTO_STOP_STACK_OVERFLOW },
                      { bytes / 8 });
  add_run (log, 0, 7, 2 * MS, 3 * MS, HECTO_STOP_FINISHED);
  add_major (log, (Major){ 3 * MS, .pause = MS, .live = live });
  return log;
}

static void
test_stack_growth (void)
{
  g_autoptr (HectoFindings) findings = examine (make_stack (32 * MIB, 40 * MIB), "stack-growth");

  g_assert_cmpstr (get_first (findings)->text, ==, "The stack of thread 7 grew to 32.0\u00a0MiB.");
  expect (make_stack (7 * MIB, 20 * MIB), "");
  expect (make_stack (32 * MIB, 200 * MIB), "");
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

static void
test_labels_stay_text (void)
{
  HectoTestLog *log = begin_log ();
  g_autoptr (HectoFindings) findings = NULL;

  add_run (log, 0, 1, 0, END, HECTO_STOP_FINISHED);
  hecto_test_log_add (log, 0, END, THREAD_LABEL, { 1 }, HECTO_TEST_TEXT ("%s\033[2J\n"));
  findings = examine (log, "serial-stretch");
  assert_contains (get_first (findings)->advice, "thread 1 “%s␛[2J␊”");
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

  g_test_add_func ("/findings/collections", test_collections);
  g_test_add_func ("/findings/each-as-it-is-ready", test_each_as_it_is_ready);
  g_test_add_func ("/findings/censuses", test_censuses);
  g_test_add_func ("/findings/nonmoving-pause", test_nonmoving_pause);
  g_test_add_func ("/findings/live-data", test_live_data);
  g_test_add_func ("/findings/thunks-become-a-stack", test_thunks_become_a_stack);
  g_test_add_func ("/findings/chain-of-thunks", test_chain_of_thunks);
  g_test_add_func ("/findings/few-collections", test_few_collections);
  g_test_add_func ("/findings/leak-and-cache", test_leak_and_cache);
  g_test_add_func ("/findings/triggers", test_triggers);
  g_test_add_func ("/findings/advice-on-idle-collections", test_advice_on_idle_collections);
  g_test_add_func ("/findings/advice-on-pauses", test_advice_on_pauses);
  g_test_add_func ("/findings/stack-growth", test_stack_growth);
  g_test_add_func ("/findings/fragmentation", test_fragmentation);
  g_test_add_func ("/findings/labels-stay-text", test_labels_stay_text);
  g_test_add_func ("/findings/cancelled", test_cancelled);

  return g_test_run ();
}
