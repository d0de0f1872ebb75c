/* The duration tree against a plain list of the spans that were written, and its corrections. */

#include "analysis/summary/hecto-summary.h"
#include "support/hecto-test-hover.h"
#include "support/hecto-test-log.h"

#define N_CAPS 3
#define N_STEPS 3000

typedef struct
{
  HectoTestLog *log;
  HectoCap cap;
  HectoTime now;
  GArray *spans;
} Story;

/* From nothing to many seconds, which no four-byte change can hold. */
static HectoTime
random_length (void)
{
  return hecto_test_random ((guint64) 1 << hecto_test_random (hecto_test_random (20) ? 16 : 36));
}

static void
spend (Story *story, HectoSpan span)
{
  span.range = (HectoRange){ story->now, story->now + random_length () };
  story->now = span.range.to;
  g_array_append_val (story->spans, span);
}

static void
spend_in (Story *story, HectoPhase phase)
{
  spend (story, (HectoSpan){ .phase = phase, .thread = HECTO_NO_THREAD, .owner = HECTO_NO_THREAD });
}

static void
tell_run (Story *story)
{
  HectoThreadId thread = (HectoThreadId) hecto_test_random ((guint64) 1 << hecto_test_random (32));
  HectoStopStatus stop = (HectoStopStatus) hecto_test_random (HECTO_STOP_UNKNOWN + 1);
  HectoThreadId owner = stop == HECTO_STOP_BLACK_HOLE ? thread + 1 : HECTO_NO_THREAD;

  hecto_test_log_add (story->log, story->cap, story->now, RUN_THREAD, { thread });
  spend (story, (HectoSpan){ { 0 }, HECTO_PHASE_RUNNING, thread, stop, owner });
  hecto_test_log_add (story->log, story->cap, story->now, STOP_THREAD, { thread }, { stop },
                      { thread + 1 });

  if (stop == HECTO_STOP_FOREIGN_CALL)
    spend (story, (HectoSpan){ { 0 }, HECTO_PHASE_FOREIGN_CALL, thread, 0, HECTO_NO_THREAD });
  else
    spend_in (story, HECTO_PHASE_IDLE);
}

static void
tell_collection (Story *story)
{
  HectoSpan *last;

  hecto_test_log_add (story->log, story->cap, story->now, GC_START, { 0 });
  spend_in (story, HECTO_PHASE_GC_START);

  for (guint64 rounds = hecto_test_random (4); rounds > 0; rounds--)
    {
      hecto_test_log_add (story->log, story->cap, story->now, GC_WORK, { 0 });
      spend_in (story, HECTO_PHASE_GC_WORK);
      hecto_test_log_add (story->log, story->cap, story->now, GC_IDLE, { 0 });
      spend_in (story, HECTO_PHASE_GC_IDLE);
    }

  hecto_test_log_add (story->log, story->cap, story->now, GC_DONE, { 0 });
  /* No leader says that the collection went on after this. */
  spend_in (story, HECTO_PHASE_IDLE);
  last = &g_array_index (story->spans, HectoSpan, story->spans->len - 1);
  if (hecto_range_length (last->range) == 0)
    last->phase = HECTO_PHASE_GC_DONE;
  hecto_test_log_add (story->log, story->cap, story->now, GC_END, { 0 });
  spend_in (story, HECTO_PHASE_IDLE);
}

static HectoDurations
sum_naively (const GArray *spans, HectoRange range)
{
  HectoTime sums[HECTO_ACTIVITY_IDLE + 1] = { 0 };

  for (guint i = 0; i < spans->len; i++)
    {
      const HectoSpan *span = &g_array_index (spans, HectoSpan, i);

      sums[hecto_span_get_activity (span)] +=
          hecto_range_length (hecto_range_intersect (span->range, range));
    }

  return (HectoDurations){ sums[HECTO_ACTIVITY_RUNNING], sums[HECTO_ACTIVITY_GC_WORK],
                           sums[HECTO_ACTIVITY_GC_WAIT] };
}

static void
assert_durations (HectoDurations got, HectoDurations expected)
{
  g_assert_cmpuint (got.running, ==, expected.running);
  g_assert_cmpuint (got.gc_work, ==, expected.gc_work);
  g_assert_cmpuint (got.gc_wait, ==, expected.gc_wait);
  g_assert_cmpuint (got.census, ==, expected.census);
  g_assert_cmpuint (got.disabled, ==, expected.disabled);
}

static HectoTime
random_time (const Story *story)
{
  const HectoSpan *near =
      &g_array_index (story->spans, HectoSpan, hecto_test_random (story->spans->len));

  return near->range.from + (g_test_rand_bit () ? 0 : random_length ());
}

static void
check_columns (const Story *story, const HectoLane *lane)
{
  enum
  {
    N_COLUMNS = 70
  };
  HectoTime from = random_time (story);
  HectoRange range = { from, from + hecto_test_random ((guint64) 1 << hecto_test_random (42)) };
  HectoTime edges[N_COLUMNS + 1];
  HectoDurations columns[N_COLUMNS];

  for (gsize i = 0; i <= N_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (range, i, N_COLUMNS);

  hecto_lane_summarize (lane, edges, N_COLUMNS, columns);
  for (gsize i = 0; i < N_COLUMNS; i++)
    assert_durations (columns[i],
                      sum_naively (story->spans, (HectoRange){ edges[i], edges[i + 1] }));
}

static void
check_spans (const Story *story, const HectoLane *lane, HectoTime from)
{
  HectoSpanIter iter;
  HectoSpan got;

  hecto_span_iter_init (&iter, lane, from);

  for (guint i = 0; i < story->spans->len; i++)
    {
      const HectoSpan *expected = &g_array_index (story->spans, HectoSpan, i);

      if (expected->range.to < from)
        continue;

      g_assert_true (hecto_span_iter_next (&iter, &got));
      g_assert_true (hecto_range_equal (got.range, expected->range));
      g_assert_cmpint (got.phase, ==, expected->phase);
      g_assert_cmpuint (got.thread, ==, expected->thread);
      g_assert_cmpint (got.stop, ==, expected->stop);
      g_assert_cmpuint (got.owner, ==, expected->owner);
    }

  g_assert_false (hecto_span_iter_next (&iter, &got));
}

static void
test_random_lanes (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (100 + hecto_test_random (20000));
  g_autoptr (HectoTrace) trace = NULL;
  Story stories[N_CAPS];

  for (HectoCap cap = 0; cap < N_CAPS; cap++)
    stories[cap] = (Story){ log, cap, random_length (), g_array_new (0, 0, sizeof (HectoSpan)) };

  for (guint step = 0; step < N_STEPS; step++)
    (hecto_test_random (4) ? tell_run : tell_collection) (&stories[hecto_test_random (N_CAPS)]);
  for (HectoCap cap = 0; cap < N_CAPS; cap++)
    hecto_test_log_add (log, cap, stories[cap].now, USER_MSG, HECTO_TEST_TEXT ("last"));

  trace = hecto_test_log_load (log);

  for (HectoCap cap = 0; cap < N_CAPS; cap++)
    {
      const HectoLane *lane = hecto_trace_get_lane (trace, cap);

      assert_durations (hecto_lane_sum (lane, HECTO_RANGE_ALL),
                        sum_naively (stories[cap].spans, HECTO_RANGE_ALL));
      check_spans (&stories[cap], lane, 0);

      for (guint i = 0; i < 40; i++)
        {
          check_columns (&stories[cap], lane);
          check_spans (&stories[cap], lane, random_time (&stories[cap]));
        }

      g_array_unref (stories[cap].spans);
    }
}

/* The leader's end is written last but stamped earlier, and an idle follower's comes very late. */
static void
test_parallel_collection (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (HectoTrace) trace = NULL;
  const HectoCollection *collection;
  gsize n_collections;

  hecto_test_log_add (log, 0, 100, REQUEST_PAR_GC, { 0 });
  hecto_test_log_add (log, 0, 130, GC_START, { 0 });
  hecto_test_log_add (log, 0, 135, GC_WORK, { 0 });
  hecto_test_log_add (log, 0, 160, GC_IDLE, { 0 });
  hecto_test_log_add (log, 0, 170, GC_DONE, { 0 });
  hecto_test_log_add (log, 0, 205, GC_STATS, { 0 }, { 1 }, { 4096 }, { 0 }, { 0 }, { 2 });
  hecto_test_log_add (log, 0, 200, GC_END, { 0 });
  hecto_test_log_add (log, 1, 120, GC_START, { 0 });
  hecto_test_log_add (log, 1, 140, GC_WORK, { 0 });
  hecto_test_log_add (log, 1, 170, GC_DONE, { 0 });
  hecto_test_log_add (log, 1, 9000, GC_END, { 0 });
  trace = hecto_test_log_load (log);

  assert_durations (hecto_lane_sum (hecto_trace_get_lane (trace, 0), HECTO_RANGE_ALL),
                    (HectoDurations){ 0, 60, 40 });
  assert_durations (hecto_lane_sum (hecto_trace_get_lane (trace, 1), HECTO_RANGE_ALL),
                    (HectoDurations){ 0, 30, 50 });

  collection = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_collections);
  g_assert_cmpuint (n_collections, ==, 1);
  g_assert_true (hecto_range_equal (collection->pause, (HectoRange){ 130, 200 }));
  g_assert_cmpuint (collection->sync, ==, 30);
  g_assert_cmpuint (collection->copied_bytes, ==, 4096);
}

static void
test_run_without_stop (void)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("run-without-stop.eventlog");

  assert_durations (hecto_lane_sum (hecto_trace_get_lane (trace, 0), HECTO_RANGE_ALL),
                    (HectoDurations){ 7 * HECTO_MILLISECOND });
}

static HectoDurations
sum_lane (HectoTrace *trace, HectoCap cap)
{
  return hecto_lane_sum (hecto_trace_get_lane (trace, cap), HECTO_RANGE_ALL);
}

static void
test_stray_time_is_idle (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (HectoTrace) trace = NULL;

  /* The follower starts before each request, and ends only after the next. */
  for (HectoTime at = 1000; at <= 3000; at += 1000)
    {
      hecto_test_log_add (log, 0, at, REQUEST_PAR_GC, { 0 });
      hecto_test_log_add (log, 0, at + 20, GC_START, { 0 });
      hecto_test_log_add (log, 0, at + 100, GC_END, { 0 });
      hecto_test_log_add (log, 1, at == 1000 ? at - 5 : at + 10, GC_START, { 0 });
      hecto_test_log_add (log, 1, at + 30, GC_WORK, { 0 });
      hecto_test_log_add (log, 1, at + 70, GC_DONE, { 0 });
      hecto_test_log_add (log, 1, at + 1005, GC_END, { 0 });
    }

  /* The collection of another process, as in a merged log, ends nothing here. */
  hecto_test_log_add (log, 2, 1040, REQUEST_SEQ_GC, { 0 });
  hecto_test_log_add (log, 2, 1040, GC_START, { 0 });
  hecto_test_log_add (log, 2, 1045, HEAP_ALLOCATED, { 2 }, { 1 });
  hecto_test_log_add (log, 2, 1050, GC_END, { 0 });
  trace = hecto_test_log_load (log);

  assert_durations (sum_lane (trace, 1), (HectoDurations){ 0, 40 + 40 + 40, 60 + 50 + 50 });
}

/* Capability 1 is created at 100, and is off from 300 to 700 and from 900 on. */
static void
test_disabled (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoSummary) summary = NULL;

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_CREATE, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 100, CAP_CREATE, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 300, CAP_DISABLE, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 700, CAP_ENABLE, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 900, CAP_DISABLE, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 1000, CAP_DELETE, { 1 });
  hecto_test_log_add (log, 1, 250, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 1, 320, STOP_THREAD, { 1 }, { HECTO_STOP_FOREIGN_CALL });
  hecto_test_log_add (log, 1, 800, USER_MSG, HECTO_TEST_TEXT ("last"));
  trace = hecto_test_log_load (log);
  summary = hecto_summary_new (trace, HECTO_RANGE_ALL);

  assert_durations (sum_lane (trace, 0), (HectoDurations){ 0 });
  assert_durations (sum_lane (trace, 1), (HectoDurations){ 70, .disabled = 100 + 380 + 100 });
  g_assert_cmpuint (summary->disabled, ==, 580);
  g_assert_cmpuint (summary->idle.value, ==, 2000 - 580 - 70);
  hecto_test_assert_hover (trace, "activity", (HectoRange){ 0, 1000 }, 500,
                           "*Disabled: 50%\nIdle: 50%");
}

static void
test_io_manager (void)
{
  static const char *const labels[] = { "IOManager on cap 0", "TimerManager", "IOManagerial" };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
      g_autoptr (HectoTrace) trace = NULL;

      hecto_test_log_add (log, 0, 0, RUN_THREAD, { 2 });
      hecto_test_log_add (log, 0, 100, STOP_THREAD, { 2 }, { HECTO_STOP_FOREIGN_CALL });
      hecto_test_log_add (log, 0, 1000, THREAD_LABEL, { 2 }, HECTO_TEST_TEXT (labels[i]));
      trace = hecto_test_log_load (log);
      hecto_test_assert_hover (trace, "capabilities", (HectoRange){ 0, 1000 }, 500,
                               i < 2 ? "Idle, 900 ns*" : "Foreign call, 900 ns*");
    }
}

/* Of two like collections the second takes a census. */
static void
test_census (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoSummary) summary = NULL;

  hecto_test_log_add (log, HECTO_NO_CAP, 0, RTS_IDENTIFIER, { 0 }, HECTO_TEST_TEXT ("GHC-9.10.3"));
  for (HectoTime at = 0; at <= 500; at += 500)
    {
      hecto_test_log_add (log, 0, at, REQUEST_PAR_GC, { 0 });
      hecto_test_log_add (log, 0, at + 10, GC_START, { 0 });
      hecto_test_log_add (log, 0, at + 205, GC_STATS, { 0 }, { 1 }, [5] = { 2 });
      hecto_test_log_add (log, 0, at + 200, GC_END, { 0 });
      hecto_test_log_add (log, 1, at + 5, GC_START, { 0 });
      hecto_test_log_add (log, 1, at + 20, GC_WORK, { 0 });
      hecto_test_log_add (log, 1, at + 50, GC_DONE, { 0 });
      hecto_test_log_add (log, 1, at + 400, GC_END, { 0 });
    }
  hecto_test_log_add (log, HECTO_NO_CAP, 600, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 600, HEAP_PROF_SAMPLE_STRING, { 0 }, { 8 },
                      HECTO_TEST_TEXT ("A"));
  trace = hecto_test_log_load (log);
  summary = hecto_summary_new (trace, HECTO_RANGE_ALL);

  assert_durations (sum_lane (trace, 0), (HectoDurations){ 0, 190, 10, 200 });
  assert_durations (sum_lane (trace, 1), (HectoDurations){ 0, 30, 165, 195 });
  g_assert_cmpuint (summary->census_pause, ==, 190);
  g_assert_cmpuint (summary->all_generations.pause, ==, 380);
  g_assert_cmpuint (summary->all_generations.n_parallel, ==, 2);
  hecto_test_assert_hover (trace, "capabilities", (HectoRange){ 0, 900 }, 600,
                           "Heap census, *The heap profiler forced it*");
}

/* The spans of each lane must give its sums, and none that collects may leave its collection. */
static void
check_account (HectoTrace *trace)
{
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, HECTO_RANGE_ALL);
  gsize n_collections;
  const HectoCollection *all = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_collections);

  g_assert_cmpuint (summary->running.value + summary->gc_work.value + summary->gc_wait.value
                        + summary->census.value + summary->idle.value + summary->disabled
                        + summary->missing,
                    ==, summary->elapsed * hecto_trace_get_n_caps (trace));

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      HectoTime sums[HECTO_ACTIVITY_IDLE + 1] = { 0 };
      HectoSpanIter iter;
      gsize next = 0;

      hecto_span_iter_init (&iter, hecto_trace_get_lane (trace, (HectoCap) cap), 0);
      for (HectoSpan span; hecto_span_iter_next (&iter, &span);)
        {
          sums[hecto_span_get_activity (&span)] += hecto_range_length (span.range);

          /* Where events are lost, a collection may have lost its leader. */
          if (!hecto_span_is_collecting (&span) || hecto_range_length (span.range) == 0
              || hecto_trace_get_state (trace) != HECTO_TRACE_COMPLETE)
            continue;

          while (next < n_collections && all[next].pause.to < span.range.to)
            next++;
          g_assert_cmpuint (next, <, n_collections);
          g_assert_cmpuint (all[next].pause.from - all[next].sync, <=, span.range.from);
        }

      assert_durations (sum_lane (trace, (HectoCap) cap),
                        (HectoDurations){ sums[HECTO_ACTIVITY_RUNNING],
                                          sums[HECTO_ACTIVITY_GC_WORK],
                                          sums[HECTO_ACTIVITY_GC_WAIT], sums[HECTO_ACTIVITY_CENSUS],
                                          sums[HECTO_ACTIVITY_DISABLED] });
    }
}

static guint
check_accounts_in (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_logs = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (GFile) file = g_file_new_for_path (path);
      g_autoptr (HectoTrace) trace =
          strstr (name, ".eventlog") != NULL ? hecto_test_load_file (file, NULL) : NULL;

      n_logs += check_accounts_in (path) + (trace != NULL);
      if (trace != NULL)
        {
          g_test_message ("%s", path);
          check_account (trace);
        }
    }

  return n_logs;
}

static void
test_accounts_of_fixtures (void)
{
  g_assert_cmpuint (check_accounts_in (g_test_get_filename (G_TEST_DIST, "fixtures", NULL)), >, 40);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lane/random", test_random_lanes);
  g_test_add_func ("/lane/parallel-collection", test_parallel_collection);
  g_test_add_func ("/lane/run-without-stop", test_run_without_stop);
  g_test_add_func ("/lane/stray-time-is-idle", test_stray_time_is_idle);
  g_test_add_func ("/lane/disabled", test_disabled);
  g_test_add_func ("/lane/io-manager", test_io_manager);
  g_test_add_func ("/lane/census", test_census);
  g_test_add_func ("/lane/accounts-of-fixtures", test_accounts_of_fixtures);
  return g_test_run ();
}
