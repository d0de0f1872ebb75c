/* Thread lives in small logs whose answers are plain to see. */

#include <string.h>

#include "analysis/threads/hecto-family-sums.h"
#include "analysis/threads/hecto-thread-index.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

static void
test_causes (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
  HectoStateSpan state_spans[8];

  hecto_test_log_add (log, 0, 10, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 1, 10, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 0, 20, STOP_THREAD, { 1 }, { HECTO_STOP_BLACK_HOLE }, { 7 });
  hecto_test_log_add (log, 1, 30, THREAD_WAKEUP, { 1 });
  hecto_test_log_add (log, 0, 35, THREAD_WAKEUP, { 1 });
  hecto_test_log_add (log, 0, 40, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 50, STOP_THREAD, { 1 }, { HECTO_STOP_DELAY });
  hecto_test_log_add (log, 0, 60, THREAD_WAKEUP, { 1 });

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoThreadIndex *thread_index = hecto_thread_index_get (trace, NULL, NULL, NULL);

  g_assert_true (hecto_thread_index_peek (trace) == thread_index);
  g_assert_cmpuint (
      hecto_thread_index_get_state_spans (thread_index, 1, HECTO_RANGE_ALL, state_spans, 8), ==, 5);
  for (guint i = 0; i < 5; i++)
    {
      g_assert_cmpuint (state_spans[i].waker, ==, i == 1 ? 2 : HECTO_NO_THREAD);
      g_assert_cmpuint (hecto_thread_index_find_owner (thread_index, 1, &state_spans[i]), ==,
                        i == 1 ? 7 : HECTO_NO_THREAD);
    }
}

/* With more changes to a column than a leaf holds, the columns are shared out among the cores. */
static void
test_dense_columns (void)
{
  enum
  {
    N_COLUMNS = 600,
    RUNS_PER_COLUMN = 40,
    PERIOD = 1000,
  };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);
  HectoTime edges[N_COLUMNS + 1] = { 0 };
  HectoTime running[N_COLUMNS] = { 0 };
  HectoStateTimes columns[N_COLUMNS];

  for (guint i = 0; i < N_COLUMNS * RUNS_PER_COLUMN; i++)
    {
      HectoTime from = (HectoTime) i * PERIOD;
      HectoTime length = 1 + hecto_test_random (PERIOD - 1);

      hecto_test_log_add (log, 0, from, RUN_THREAD, { 1 });
      hecto_test_log_add (log, 0, from + length, STOP_THREAD, { 1 }, { HECTO_STOP_MVAR });
      running[i / RUNS_PER_COLUMN] += length;
      edges[i / RUNS_PER_COLUMN + 1] = from + PERIOD;
    }

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

  hecto_thread_index_summarize (hecto_thread_index_get (trace, NULL, NULL, NULL), 1, edges,
                                N_COLUMNS, columns);
  for (guint i = 0; i < N_COLUMNS; i++)
    g_assert_cmpuint (columns[i].times[HECTO_THREAD_RUNNING], ==, running[i]);
}

static void
test_families (void)
{
  static const struct
  {
    const char *label;
    const char *name;
    gsize n_threads;
  } cases[] = {
    { "worker 1", "worker", 3 }, { "worker-64", "worker", 3 },   { "worker", "worker", 3 },
    { "a 1 b", "a # b", 2 },     { "a 20 b", "a # b", 2 },       { "17", "#", 1 },
    { "wait...", "wait...", 1 }, { "spark evaluator", NULL, 1 },
  };
  const guint n_cases = G_N_ELEMENTS (cases);
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
  gsize n_families;

  for (guint i = 0; i < n_cases; i++)
    {
      hecto_test_log_add (log, 0, i, CREATE_THREAD, { i });
      hecto_test_log_add (log, 0, i, THREAD_LABEL, { i }, HECTO_TEST_TEXT (cases[i].label));
    }
  hecto_test_log_add (log, 0, 10, CREATE_SPARK_THREAD, { n_cases - 1 });
  hecto_test_log_add (log, 0, 20, RUN_THREAD, { n_cases - 1 });
  hecto_test_log_add (log, 0, 30, STOP_THREAD, { n_cases - 1 }, { HECTO_STOP_FINISHED });

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoThreadIndex *thread_index = hecto_thread_index_get (trace, NULL, NULL, NULL);

  g_assert_cmpint (hecto_thread_index_rank_families (thread_index, &n_families)[0]->kind, ==,
                   HECTO_FAMILY_SPARKS);
  g_assert_cmpuint (n_families, ==, 5);
  for (guint i = 0; i < n_cases; i++)
    {
      g_assert_cmpstr (hecto_thread_index_find_family (thread_index, i)->name, ==, cases[i].name);
      g_assert_cmpuint (hecto_thread_index_find_family (thread_index, i)->n_threads, ==,
                        cases[i].n_threads);
    }
}

static void
test_sums_are_capped (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
  const HectoTime edges[] = { 0, HECTO_TIME_MAX - 11, HECTO_TIME_MAX };
  HectoStateTimes columns[2];

  for (guint i = 0; i < 9; i++)
    hecto_test_log_add (log, 0, 0, CREATE_THREAD, { i });
  hecto_test_log_add (log, 0, HECTO_TIME_MAX - 1, RUN_THREAD, { 0 });

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoThreadIndex *thread_index = hecto_thread_index_get (trace, NULL, NULL, NULL);

  hecto_family_sums_summarize (hecto_family_sums_get (trace, NULL, NULL, NULL),
                               hecto_thread_index_find_family (thread_index, 0), edges, 2, columns);
  g_assert_cmpuint (columns[0].times[HECTO_THREAD_RUNNABLE], ==, G_MAXUINT64);
  g_assert_cmpuint (columns[1].times[HECTO_THREAD_RUNNABLE], ==, 90);
}

static HectoThreadFigures
measure_first_thread (HectoSource *source, guint64 size, gboolean is_final)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);

  g_assert_true (hecto_pipeline_feed (pipeline, size, is_final, NULL, NULL, NULL));

  g_autoptr (HectoTrace) trace = hecto_pipeline_snapshot (pipeline);
  g_autoptr (GArray) figures = hecto_thread_index_measure (
      hecto_thread_index_get (trace, NULL, NULL, NULL), HECTO_RANGE_ALL, NULL, NULL);

  return g_array_index (figures, HectoThreadFigures, 0);
}

static void
test_unflushed_time_is_no_wait (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);

  hecto_test_log_add (log, 0, 10, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 20, STOP_THREAD, { 1 }, { HECTO_STOP_YIELDING });
  hecto_test_log_add (log, 0, 25, RUN_THREAD, { 3 });
  hecto_test_log_add (log, 0, 30, STOP_THREAD, { 3 }, { HECTO_STOP_FINISHED });
  hecto_test_log_add (log, 1, 10, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 1, 1000, STOP_THREAD, { 2 }, { HECTO_STOP_FINISHED });

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  gsize size = g_bytes_get_size (bytes);
  HectoThreadFigures growing = measure_first_thread (source, size - sizeof (guint16), FALSE);
  HectoThreadFigures ended = measure_first_thread (source, size, TRUE);

  g_assert_cmpuint (growing.states.times[HECTO_THREAD_RUNNABLE], ==, 10);
  g_assert_cmpuint (hecto_range_length (growing.longest_wait), ==, 10);
  g_assert_cmpuint (ended.states.times[HECTO_THREAD_RUNNABLE], ==, 980);
  g_file_delete (file, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/threads/causes", test_causes);
  g_test_add_func ("/threads/dense-columns", test_dense_columns);
  g_test_add_func ("/threads/families", test_families);
  g_test_add_func ("/threads/sums-are-capped", test_sums_are_capped);
  g_test_add_func ("/threads/unflushed-time-is-no-wait", test_unflushed_time_is_no_wait);
  return g_test_run ();
}
