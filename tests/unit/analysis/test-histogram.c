/* Histograms against sorted lists of what a made-up scheduler did. */

#include "analysis/durations/hecto-histogram.h"
#include "support/hecto-test-log.h"
#include "support/hecto-test-model.h"

#define N_CAPS 3
#define N_SLOTS 8
#define NO_SPARK (-1)

typedef struct
{
  HectoThreadId id; /* 0 until it is created */
  gboolean takes_sparks;
  gboolean is_running;
  int spark;
} Thread;

typedef struct
{
  HectoTestLog *log;
  HectoTime now;
  guint max_bits;
  HectoThreadId last_id;
  Thread threads[N_SLOTS];
  Thread *running[N_CAPS];
  guint run[N_CAPS];
  GArray *members[HECTO_N_DURATION_KINDS];
} Story;

static guint
begin_member (Story *story, HectoDurationKind kind, HectoThreadId thread, HectoCap cap)
{
  HectoDurationItem member = { { story->now, story->now }, 0, thread, cap };

  return g_array_append_val (story->members[kind], member)->len - 1;
}

static void
extend (Story *story, HectoDurationKind kind, guint index, HectoTime length)
{
  HectoDurationItem *member = &g_array_index (story->members[kind], HectoDurationItem, index);

  member->duration += length;
  member->range.to = story->now;
}

static HectoTime
pass_time (Story *story)
{
  HectoTime length = 1 + hecto_test_random ((guint64) 1 << hecto_test_random (story->max_bits));

  story->now += length;
  for (guint cap = 0; cap < N_CAPS; cap++)
    {
      const Thread *thread = story->running[cap];

      if (thread != NULL)
        extend (story, HECTO_DURATIONS_RUNS, story->run[cap], length);
      if (thread != NULL && thread->spark != NO_SPARK)
        extend (story, HECTO_DURATIONS_SPARKS, (guint) thread->spark, length);
    }

  return length;
}

static void
run_thread (Story *story, HectoCap cap, Thread *thread)
{
  if (thread->id == 0)
    {
      *thread = (Thread){ ++story->last_id, hecto_test_random (4) > 0, FALSE, NO_SPARK };
      if (thread->takes_sparks)
        hecto_test_log_add (story->log, cap, story->now, CREATE_SPARK_THREAD, { thread->id });
    }

  hecto_test_log_add (story->log, cap, story->now, RUN_THREAD, { thread->id });
  thread->is_running = TRUE;
  story->running[cap] = thread;
  story->run[cap] = begin_member (story, HECTO_DURATIONS_RUNS, thread->id, cap);
}

static void
stop_thread (Story *story, HectoCap cap, Thread *thread)
{
  HectoStopStatus status = hecto_test_random (8) ? HECTO_STOP_YIELDING : HECTO_STOP_FINISHED;

  hecto_test_log_add (story->log, cap, story->now, STOP_THREAD, { thread->id }, { status });
  thread->is_running = FALSE;
  story->running[cap] = NULL;
  if (status == HECTO_STOP_FINISHED)
    thread->id = 0;
}

static void
take_spark (Story *story, HectoCap cap, Thread *thread)
{
  if (hecto_test_random (2))
    hecto_test_log_add (story->log, cap, story->now, SPARK_RUN, { 0 });
  else
    hecto_test_log_add (story->log, cap, story->now, SPARK_STEAL, { 1 });

  if (thread->takes_sparks)
    thread->spark = (int) begin_member (story, HECTO_DURATIONS_SPARKS, thread->id, cap);
}

static void
collect (Story *story, HectoCap cap)
{
  guint pause = begin_member (story, HECTO_DURATIONS_GC, HECTO_NO_THREAD, cap);

  hecto_test_log_add (story->log, cap, story->now, GC_START, { 0 });
  if (hecto_test_random (10) > 0)
    extend (story, HECTO_DURATIONS_GC, pause, pass_time (story));
  hecto_test_log_add (story->log, cap, story->now, GC_STATS, { 0 });
  hecto_test_log_add (story->log, cap, story->now, GC_END, { 0 });
}

static GBytes *
tell (Story *story, guint n_steps)
{
  for (guint i = 0; i < n_steps; i++, pass_time (story))
    {
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);
      Thread *running = story->running[cap];
      Thread *next = &story->threads[hecto_test_random (N_SLOTS)];

      if (running != NULL)
        (hecto_test_random (2) ? take_spark : stop_thread) (story, cap, running);
      else if (next->is_running)
        collect (story, cap);
      else
        run_thread (story, cap, next);
    }

  /* What still runs counts up to here. */
  for (guint cap = 0; cap < N_CAPS; cap++)
    hecto_test_log_add (story->log, (HectoCap) cap, story->now, SPARK_CREATE, { 0 });

  return hecto_test_log_finish (story->log);
}

static int
compare_longest_first (gconstpointer left, gconstpointer right)
{
  const HectoDurationItem *a = left;
  const HectoDurationItem *b = right;

  if (a->duration != b->duration)
    return a->duration > b->duration ? -1 : 1;

  return (a->range.from > b->range.from) - (a->range.from < b->range.from);
}

static HectoTime
pick_percentile (const GArray *longest_first, guint percent)
{
  guint64 count = longest_first->len;
  guint64 rank = 1;

  while (rank * 100 < count * percent)
    rank++;

  return count > 0 ? g_array_index (longest_first, HectoDurationItem, count - rank).duration : 0;
}

static void
assert_bucket (const HectoBucket *bucket, const GArray *longest_first, HectoTime from)
{
  guint64 count = 0;
  HectoTime total = 0;

  for (guint i = 0; i < longest_first->len; i++)
    {
      const HectoDurationItem *want = &g_array_index (longest_first, HectoDurationItem, i);

      if (want->duration < from || want->duration >= MAX (1, 2 * from))
        continue;

      if (count < HECTO_MAX_LONGEST)
        {
          const HectoDurationItem *got = &bucket->longest[count];

          g_assert_true (hecto_range_equal (got->range, want->range));
          g_assert_cmpuint (got->duration, ==, want->duration);
          g_assert_cmpuint (got->thread, ==, want->thread);
          g_assert_cmpuint (got->cap, ==, want->cap);
        }

      count++;
      total += want->duration;
    }

  g_assert_cmpuint (bucket->from, ==, from);
  g_assert_cmpuint (bucket->count, ==, count);
  g_assert_cmpuint (bucket->total, ==, total);
  g_assert_cmpuint (bucket->n_longest, ==, MIN (count, HECTO_MAX_LONGEST));
}

static HectoHistogram *
measure_and_compare (HectoTrace *trace, HectoDurationKind kind, HectoRange range,
                     const GArray *longest_first)
{
  HectoHistogram *got = hecto_histogram_new (
      trace, (HectoDurationSource){ kind, HECTO_DEFAULT_PREFIXES }, range, NULL, NULL, NULL);
  g_autoptr (GArray) want = g_array_new (FALSE, FALSE, sizeof (HectoDurationItem));
  HectoTime total = 0;

  for (guint i = 0; i < longest_first->len; i++)
    {
      HectoDurationItem member = g_array_index (longest_first, HectoDurationItem, i);

      if (hecto_range_contains (range, member.range.from))
        {
          g_array_append_val (want, member);
          total += member.duration;
        }
    }

  g_assert_cmpuint (got->count, ==, want->len);
  g_assert_cmpuint (got->total, ==, total);
  g_assert_cmpuint (got->median, ==, pick_percentile (want, 50));
  g_assert_cmpuint (got->p90, ==, pick_percentile (want, 90));
  g_assert_cmpuint (got->p99, ==, pick_percentile (want, 99));
  g_assert_cmpuint (got->max, ==, pick_percentile (want, 100));
  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    assert_bucket (&got->buckets[i], want, ((HectoTime) 1 << i) / 2);

  return got;
}

/* It is cut exactly where a member starts. */
static void
check_kind (HectoTrace *trace, HectoDurationKind kind, const GArray *members)
{
  HectoTime cut =
      members->len > 0
          ? g_array_index (members, HectoDurationItem, hecto_test_random (members->len)).range.from
          : 0;
  g_autofree HectoHistogram *whole = measure_and_compare (trace, kind, HECTO_RANGE_ALL, members);
  g_autofree HectoHistogram *before =
      measure_and_compare (trace, kind, (HectoRange){ 0, cut }, members);
  g_autofree HectoHistogram *after =
      measure_and_compare (trace, kind, (HectoRange){ cut, HECTO_TIME_MAX }, members);

  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    {
      const HectoBucket *sum = &whole->buckets[i];

      g_assert_cmpuint (before->buckets[i].count + after->buckets[i].count, ==, sum->count);
      g_assert_cmpuint (before->buckets[i].total + after->buckets[i].total, ==, sum->total);
    }
}

static void
measure_sparks (HectoTrace *trace)
{
  g_autofree HectoHistogram *histogram = hecto_histogram_new (
      trace, (HectoDurationSource){ HECTO_DURATIONS_SPARKS }, HECTO_RANGE_ALL, NULL, NULL, NULL);

  g_assert_nonnull (histogram);
}

/* Every other log is read as it grows, so that the pass over the sparks resumes many times. */
static void
check_story (guint n_steps, guint max_bits)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (n_steps < 10000 ? 256 : 4096);
  g_autoptr (HectoTrace) trace = NULL;
  Story story = { log, .max_bits = max_bits };

  for (guint kind = 0; kind < HECTO_N_DURATION_KINDS; kind++)
    story.members[kind] = g_array_new (FALSE, FALSE, sizeof (HectoDurationItem));

  g_autoptr (GBytes) bytes = tell (&story, n_steps);

  trace = max_bits % 4 == 1 ? hecto_test_load_growing (bytes, measure_sparks)
                            : hecto_test_load_bytes (bytes, NULL);

  for (guint kind = 0; kind < HECTO_N_DURATION_KINDS; kind++)
    {
      g_array_sort (story.members[kind], compare_longest_first);
      check_kind (trace, kind, story.members[kind]);
      g_array_unref (story.members[kind]);
    }
}

/* From many equal durations to some that need four passes. */
static void
test_random_logs (void)
{
  for (guint max_bits = 1; max_bits < 50; max_bits += 2)
    check_story (1 + (guint) hecto_test_random (2000), max_bits);
}

static void
test_shared_among_cores (void)
{
  check_story (400000, 24);
}

/* As in logs that count in microseconds: the file has the run before the stop. */
static void
test_migration_in_no_time (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;
  g_autofree HectoHistogram *got = NULL;

  hecto_test_log_add (log, 0, 30, RUN_THREAD, { 9 });
  hecto_test_log_add (log, 0, 70, STOP_THREAD, { 9 }, { HECTO_STOP_FINISHED });
  hecto_writer_flush (log->writer);
  hecto_test_log_add (log, 1, 5, CREATE_SPARK_THREAD, { 9 });
  hecto_test_log_add (log, 1, 5, RUN_THREAD, { 9 });
  hecto_test_log_add (log, 1, 10, SPARK_RUN, { 0 });
  hecto_test_log_add (log, 1, 30, STOP_THREAD, { 9 }, { HECTO_STOP_YIELDING });
  trace = hecto_test_log_load (log);

  got = hecto_histogram_new (
      trace, (HectoDurationSource){ HECTO_DURATIONS_SPARKS, HECTO_DEFAULT_PREFIXES },
      HECTO_RANGE_ALL, NULL, NULL, NULL);
  g_assert_cmpuint (got->count, ==, 1);
  g_assert_cmpuint (got->total, ==, 60);
}

static void
test_spark_does_not_run_through_damage (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;
  g_autofree HectoHistogram *got = NULL;

  hecto_test_log_add (log, 0, 5, CREATE_SPARK_THREAD, { 9 });
  hecto_test_log_add (log, 0, 5, RUN_THREAD, { 9 });
  hecto_test_log_add (log, 0, 10, SPARK_RUN, { 0 });
  hecto_test_log_add (log, 0, 25, SPARK_CREATE, { 0 });
  hecto_test_log_add (log, 0, G_MAXUINT64, SPARK_CREATE, { 0 });
  hecto_test_log_add (log, 0, 30, STOP_THREAD, { 9 }, { HECTO_STOP_FINISHED });
  hecto_writer_flush (log->writer);
  hecto_test_log_add (log, 0, 1000, RUN_THREAD, { 10 });
  trace = hecto_test_log_load (log);
  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_DAMAGED);

  got = hecto_histogram_new (
      trace, (HectoDurationSource){ HECTO_DURATIONS_SPARKS, HECTO_DEFAULT_PREFIXES },
      HECTO_RANGE_ALL, NULL, NULL, NULL);
  g_assert_cmpuint (got->total, ==, 15);
}

static void
test_cancelled (void)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("ghc9.0-sparks-full.eventlog");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  for (guint kind = 0; kind < HECTO_N_DURATION_KINDS; kind++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (hecto_histogram_new (trace,
                                          (HectoDurationSource){ kind, HECTO_DEFAULT_PREFIXES },
                                          HECTO_RANGE_ALL, NULL, cancellable, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/histogram/random", test_random_logs);
  g_test_add_func ("/histogram/shared-among-cores", test_shared_among_cores);
  g_test_add_func ("/histogram/migration-in-no-time", test_migration_in_no_time);
  g_test_add_func ("/histogram/damage", test_spark_does_not_run_through_damage);
  g_test_add_func ("/histogram/cancelled", test_cancelled);
  return g_test_run ();
}
