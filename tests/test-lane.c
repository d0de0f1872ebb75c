/* The duration tree against a plain list of the spans that were written. */

#include "hecto-test-log.h"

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
  spend_in (story, HECTO_PHASE_GC_DONE);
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

      sums[hecto_phase_get_activity (span->phase)] +=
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
                    (HectoDurations){ 0, 30, 8850 });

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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lane/random", test_random_lanes);
  g_test_add_func ("/lane/parallel-collection", test_parallel_collection);
  g_test_add_func ("/lane/run-without-stop", test_run_without_stop);
  return g_test_run ();
}
