/* The passes over spans, samples and waits build on their results for a shorter log. After each
 * step of growth, they must give what they give for the same bytes read at once. */

#include "analysis/hecto-derived.h"
#include "analysis/intervals/hecto-interval-stacks.h"
#include "analysis/intervals/hecto-span-details.h"
#include "analysis/profile/hecto-stack-index.h"
#include "analysis/threads/hecto-family-sums.h"
#include "analysis/threads/hecto-idle-waits.h"
#include "base/containers/hecto-series.h"
#include "eventlog/format/hecto-wire.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

#define N_CAPS 3
#define N_STEPS 8

typedef void (*DescribeFunc) (HectoTrace *trace, GString *out);

static HectoTrace *
feed (HectoPipeline *pipeline, guint64 size, gboolean is_final)
{
  g_assert_true (hecto_pipeline_feed (pipeline, size, is_final, NULL, NULL, NULL));
  return hecto_pipeline_snapshot (pipeline);
}

static void
assert_growth_changes_nothing (HectoTestLog *log, DescribeFunc describe)
{
  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoTrace) trace = NULL;

  for (guint step = 2; step <= N_STEPS; step++)
    {
      guint64 size = g_bytes_get_size (bytes) * step / N_STEPS;
      g_autoptr (HectoPipeline) fresh_pipeline = hecto_pipeline_new (source);
      g_autoptr (HectoTrace) fresh = feed (fresh_pipeline, size, step == N_STEPS);
      g_autoptr (HectoTrace) earlier = trace;
      g_autoptr (GString) got = g_string_new (NULL);
      g_autoptr (GString) expected = g_string_new (NULL);

      trace = feed (pipeline, size, step == N_STEPS);
      if (earlier != NULL)
        hecto_derived_inherit (trace, earlier);
      describe (trace, got);
      describe (fresh, expected);
      g_assert_cmpuint (got->len, >, 100);
      g_assert_cmpmem (got->str, got->len, expected->str, expected->len);
    }

  g_file_delete (file, NULL, NULL);
}

static HectoTestLog *
begin_log (gsize block_size)
{
  HectoTestLog *log = hecto_test_log_new (block_size);

  for (HectoCap cap = 0; cap < N_CAPS; cap++)
    hecto_test_log_add (log, cap, 0, RUN_THREAD, { cap + 1U });
  return log;
}

static guint
pick (guint limit)
{
  return (guint) hecto_test_random (limit);
}

/* Spans, phases and metrics */

static void
describe_instance (const HectoSpanDetails *details, HectoInterval instance, GString *out)
{
  const HectoPhaseAllocation *allocation = hecto_span_details_get_allocation (details, &instance);

  g_string_append_printf (out, "\n%u %u %d", (guint) instance.range.from, (guint) instance.range.to,
                          allocation != NULL ? (int) allocation->self_bytes : -1);
  for (const HectoTag *tag = NULL;
       (tag = hecto_span_details_get_next_tag (details, &instance, tag)) != NULL;)
    g_string_append_printf (out, " %s=%s", tag->key, tag->value);
}

static void
describe_spans (HectoTrace *trace, GString *out)
{
  const HectoIntervals *intervals =
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  const HectoSpanDetails *details = hecto_intervals_get_details (intervals);

  for (HectoLabelId label = 0; label < hecto_intervals_get_n_labels (intervals); label++)
    for (guint64 i = 0; i < hecto_intervals_count (intervals, label); i++)
      describe_instance (details, hecto_intervals_get_instance (intervals, label, i), out);

  for (guint i = 0; i < hecto_span_details_get_n_counters (details); i++)
    {
      const HectoCounter *counter = hecto_span_details_get_counter (details, i);
      gsize count;
      const HectoCounterSample *samples =
          hecto_counter_get_samples (counter, HECTO_RANGE_ALL, &count);
      HectoLevel column;

      hecto_gauge_summarize (hecto_counter_get_gauge (counter), (HectoTime[]){ 0, 1 << 20 }, 1,
                             &column);
      g_string_append_printf (out, "\n%s %f", hecto_counter_get_name (counter), column.mean);
      g_string_append_len (out, (const char *) samples, (gssize) (count * sizeof *samples));
    }
}

static void
add_phase_edge (HectoTestLog *log, HectoCap cap, HectoTime time)
{
  g_autofree char *allocs = g_strdup_printf ("GHC:allocs:-%u", (guint) time);

  hecto_test_log_add_message (log, cap, time, "GHC:%s: phase%u [M%u]",
                              pick (2) ? "started" : "finished", pick (2), pick (9));
  hecto_test_log_add (log, cap, time, USER_MARKER, HECTO_TEST_TEXT (allocs));
}

static void
test_spans (void)
{
  g_autoptr (HectoTestLog) log = begin_log (1 << 8);
  guint n_begun = 1;

  for (HectoTime time = 1; time < 12000; time++)
    {
      HectoCap cap = (HectoCap) pick (N_CAPS);
      guint recent = n_begun - 1 - pick (pick (50) > 0 ? MIN (n_begun, 5) : n_begun);

      switch (pick (8))
        {
        case 0:
          hecto_test_log_add_message (log, cap, time, "ot2 begin span %u work%u", n_begun++,
                                      pick (3));
          break;
        case 1:
        case 2:
          hecto_test_log_add_message (log, cap, time, "ot2 end span %u", recent);
          break;
        case 3:
        case 4:
          hecto_test_log_add_message (log, cap, time, "ot2 set tag %u key%u %u", recent, pick (3),
                                      pick (100));
          break;
        case 5:
          hecto_test_log_add_message (log, cap, time, "ot2 metric capture %u %u",
                                      pick (1 + (guint) time / 3000), pick (100));
          break;
        case 6:
          hecto_test_log_add_message (log, cap, time, "ot2 metric create %s %u m%u",
                                      pick (2) ? "Counter" : "ValueObserver", pick (3), pick (100));
          break;
        default:
          add_phase_edge (log, cap, time);
        }
    }

  assert_growth_changes_nothing (log, describe_spans);
}

/* Intervals by thread */

typedef struct
{
  HectoTime from; /* the key for sorting */
  HectoTime to;
} Instance;

/* Checks the frames of @thread against a stack that takes its instances one by one. */
static void
check_rows (const HectoIntervals *intervals, const HectoIntervalStacks *stacks,
            const HectoThreadIntervals *thread)
{
  HectoSeries all = HECTO_SERIES_OF (Instance);
  HectoIntervalFrameIter iters[HECTO_MAX_INTERVAL_ROWS];
  HectoTime ends[HECTO_MAX_INTERVAL_ROWS] = { 0 };
  HectoTime outermost = 0;
  HectoInterval batch[256];
  guint depth = 0;

  for (HectoLabelId label = 0; label < hecto_intervals_get_n_labels (intervals); label++)
    for (gsize first = 0, count; (count = hecto_intervals_get_instances (
                                      intervals, label, first, batch, G_N_ELEMENTS (batch)))
                                 > 0;
         first += count)
      for (gsize i = 0; i < count; i++)
        if (batch[i].thread == thread->thread)
          hecto_series_append (&all, Instance,
                               (Instance){ batch[i].range.from, batch[i].range.to });
  hecto_series_sort (&all, NULL);

  for (guint row = 0; row < HECTO_MAX_INTERVAL_ROWS; row++)
    hecto_interval_frame_iter_begin (&iters[row], stacks, thread->thread, row, HECTO_RANGE_ALL);
  for (gsize i = 0; i < all.length; i++)
    {
      Instance instance = hecto_series_index (&all, Instance, i);
      HectoIntervalFrameIter own;

      while (depth > 0 && ends[depth - 1] <= instance.from)
        depth--;
      if (depth == HECTO_MAX_INTERVAL_ROWS)
        continue;

      g_assert_cmpuint (hecto_interval_frame_iter_seek (&iters[depth], ends[depth])->range.from, ==,
                        instance.from);
      g_assert_cmpuint (
          hecto_interval_frame_iter_begin (&own, stacks, thread->thread, depth,
                                           (HectoRange){ instance.to - 1, instance.to })
              ->range.from,
          ==, instance.from);
      outermost += depth == 0 ? instance.to - instance.from : 0;
      ends[depth++] = instance.to;
    }

  for (guint row = 0; row < HECTO_MAX_INTERVAL_ROWS; row++)
    g_assert_null (hecto_interval_frame_iter_seek (&iters[row], ends[row]));
  g_assert_cmpuint (thread->time, ==, outermost);
  g_assert_cmpuint (thread->extent.from, ==, hecto_series_index (&all, Instance, 0).from);
  g_assert_cmpuint (thread->extent.to, >=, ends[0]);
  hecto_series_clear (&all);
}

static void
describe_rows (HectoTrace *trace, GString *out)
{
  const HectoIntervalStacks *stacks =
      hecto_interval_stacks_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  const HectoThreadIntervals *threads[N_CAPS + 1];

  g_assert_cmpuint (
      hecto_interval_stacks_rank_threads (stacks, HECTO_RANGE_ALL, threads, N_CAPS + 1), ==,
      N_CAPS);
  for (gsize i = 0; i < N_CAPS; i++)
    {
      const HectoThreadIntervals *thread = threads[i];

      check_rows (hecto_intervals_peek (trace, HECTO_DEFAULT_PREFIXES), stacks, thread);
      g_string_append_printf (out, "thread %u has %u rows and spends %u ns in them\n",
                              thread->thread, thread->n_rows, (guint) thread->time);
    }
}

/* There are enough instances for several pages. Those of the last label are long, and overlap the
 * others without nesting. */
static void
test_intervals_by_thread (void)
{
  g_autoptr (HectoTestLog) log = begin_log (1 << 12);
  gboolean is_open[N_CAPS][4] = { { FALSE } };

  for (HectoTime time = 1; time < 220000; time++)
    {
      HectoCap cap = (HectoCap) pick (N_CAPS);
      guint label = pick (10000) > 0 ? pick (3) : 3;

      hecto_test_log_add_message (log, cap, time, "%s %u", is_open[cap][label] ? "STOP" : "START",
                                  label);
      is_open[cap][label] = !is_open[cap][label];
    }

  assert_growth_changes_nothing (log, describe_rows);
}

static void
describe_requests (HectoTrace *trace, GString *out)
{
  static const HectoThreadIntervals *threads[4000];
  gsize count = hecto_interval_stacks_rank_threads (
      hecto_interval_stacks_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL), HECTO_RANGE_ALL,
      threads, G_N_ELEMENTS (threads));
  const HectoIntervals *intervals = hecto_intervals_peek (trace, HECTO_DEFAULT_PREFIXES);

  for (gsize i = 0; i < count; i++)
    g_string_append_printf (out, "thread %u: %u rows, %u ns, from %u until %u\n",
                            threads[i]->thread, threads[i]->n_rows, (guint) threads[i]->time,
                            (guint) threads[i]->extent.from, (guint) threads[i]->extent.to);

  const HectoLooseEnd *ends = hecto_intervals_get_loose_ends (intervals, HECTO_RANGE_ALL, &count);

  for (gsize i = 0; i < count; i++)
    g_string_append_printf (out, "loose %u %u\n", (guint) ends[i].time, ends[i].label);

  for (HectoLabelId label = 0; label < hecto_intervals_get_n_labels (intervals); label++)
    {
      g_autofree HectoInterval *all =
          g_new (HectoInterval, hecto_intervals_count (intervals, label));

      count = hecto_intervals_get_overlapping (intervals, label, HECTO_RANGE_ALL, all, G_MAXSIZE);
      for (gsize i = 0; i < count; i++)
        g_string_append_printf (out, "%u %u %u\n", (guint) all[i].range.from,
                                (guint) all[i].range.to, (guint) all[i].self_time);
    }
}

/* Some requests never stop. A few of those STARTs are closed much later, by another thread, and one
 * interval spans nearly the whole run. */
static void
test_starts_left_open (void)
{
  static const HectoTime end = 400000;
  g_autoptr (HectoTestLog) log = begin_log (1 << 12);

  hecto_test_log_add_message (log, 0, 0, "START main");
  for (HectoTime time = 1; time < end; time += 5)
    {
      HectoCap cap = (HectoCap) pick (N_CAPS);
      guint label = pick (2);

      if (cap > 0 && pick (100) == 0)
        hecto_test_log_add (log, cap, time, RUN_THREAD,
                            { 10 + (guint) time / 1000 * N_CAPS + cap });
      if (time == end / 2 + 1 || time == end / 4 * 3 + 1)
        hecto_test_log_add_message (log, cap, time, "STOP request 1");

      hecto_test_log_add_message (log, cap, time, "START request %u", label);
      if (pick (100) > 0)
        hecto_test_log_add_message (log, cap, time + 1 + pick (4), "STOP request %u", label);
    }
  hecto_test_log_add_message (log, 0, end, "STOP main");

  assert_growth_changes_nothing (log, describe_requests);
}

static void
describe_labels (HectoTrace *trace, GString *out)
{
  describe_requests (trace, out);

  const HectoIntervals *intervals = hecto_intervals_peek (trace, HECTO_DEFAULT_PREFIXES);

  for (guint i = 0; i < 3000; i++)
    {
      g_autofree char *text = g_strdup_printf ("item %u", i);

      g_string_append_printf (out, "%u ", hecto_intervals_find_label (intervals, text));
    }
}

/* Each request has a label of its own, but some come back to an old one, lose their START or their
 * STOP, or are stopped by another thread. */
static void
test_many_labels (void)
{
  g_autoptr (HectoTestLog) log = begin_log (1 << 12);

  for (guint i = 0; i < 3000; i++)
    {
      HectoCap cap = (HectoCap) pick (N_CAPS);
      guint item = pick (10) > 0 ? i : pick (i + 1);
      HectoTime time = 1 + 5 * (HectoTime) i;

      hecto_test_log_add (log, cap, time, RUN_THREAD, { 10 + pick (2 * i + 1) });
      if (pick (20) > 0)
        hecto_test_log_add_message (log, cap, time + 1, "START item %u", item);
      if (pick (10) > 0)
        hecto_test_log_add_message (log, pick (10) > 0 ? cap : 0, time + 3, "STOP item %u", item);
    }

  assert_growth_changes_nothing (log, describe_labels);
}

/* A thread runs on each capability in turn, so those that lag hold some of its messages. */
static void
describe_longest (HectoTrace *trace, GString *out)
{
  g_autoptr (GArray) labels = hecto_intervals_measure (
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL), HECTO_RANGE_ALL, NULL,
      NULL);

  g_assert_cmpuint (g_array_index (labels, HectoLabelFigures, 0).max, ==, 1);
  describe_requests (trace, out);
}

static void
test_unwritten_messages (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);

  for (HectoTime time = 0; time < 20000; time++)
    {
      HectoCap cap = (HectoCap) pick (N_CAPS);

      hecto_test_log_add (log, cap, time, RUN_THREAD, { 1 });
      hecto_test_log_add_message (log, cap, time, "%s batch", time % 2 == 0 ? "START" : "STOP");
      hecto_test_log_add (log, cap, time, STOP_THREAD, { 1 }, { HECTO_STOP_YIELDING });
    }

  assert_growth_changes_nothing (log, describe_longest);
}

/* Idle waits */

static void
describe_idle_waits (HectoTrace *trace, GString *out)
{
  g_autofree HectoIdleWaits *all =
      hecto_idle_waits_measure (trace, HECTO_RANGE_ALL, NULL, NULL, NULL);

  g_string_append_printf (out, "%u %u %u %u\n", (guint) all->mutator_time, (guint) all->handover,
                          (guint) all->runnable_of_unmoved, (guint) all->starved);
  for (const HectoIdleWait *wait = all->waits; wait < all->waits + HECTO_N_IDLE_WAIT_KINDS; wait++)
    {
      g_assert_cmpuint (wait->time, >, 0);
      g_string_append_printf (out, "%u from %u to %u in %u threads, and %u in thread %u\n",
                              (guint) wait->time, (guint) wait->span.from, (guint) wait->span.to,
                              wait->n_threads, (guint) wait->thread_times[0], wait->threads[0]);
    }
}

/* The threads run for similar times, so they count as peers however little of the log is known. */
static HectoTestLog *
make_contended_log (void)
{
  static const guint statuses[] = { HECTO_STOP_YIELDING, HECTO_STOP_MVAR, HECTO_STOP_MVAR,
                                    HECTO_STOP_STM, HECTO_STOP_BLACK_HOLE };
  HectoTestLog *log = hecto_test_log_new (1 << 12);
  HectoTime time = 0;

  for (guint i = 0; i < 20000; i++)
    {
      HectoCap cap = (HectoCap) pick (N_CAPS);
      guint64 thread = 1 + cap + N_CAPS * pick (2);

      hecto_test_log_add (log, cap, time += 1 + pick (3), RUN_THREAD, { thread });
      hecto_test_log_add (log, cap, time += 5, THREAD_WAKEUP, { 1 + pick (2 * N_CAPS) }, { cap });
      hecto_test_log_add (log, cap, time += 1 + pick (3), STOP_THREAD, { thread },
                          { statuses[pick (G_N_ELEMENTS (statuses))] });
      if (pick (10) > 0)
        continue;

      hecto_test_log_add (log, cap, time += 1, REQUEST_SEQ_GC);
      hecto_test_log_add (log, cap, time += 20, GC_START);
      hecto_test_log_add (log, cap, time += 50, GC_STATS, { 0 });
      hecto_test_log_add (log, cap, time += 1, GC_END);
    }

  return log;
}

static void
test_idle_waits (void)
{
  g_autoptr (HectoTestLog) log = make_contended_log ();

  assert_growth_changes_nothing (log, describe_idle_waits);
}

/* Once the start of the file is gone, only a measurement that builds on an earlier one succeeds. */
static void
test_idle_waits_read_only_what_is_new (void)
{
  g_autoptr (HectoTestLog) log = make_contended_log ();
  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  gsize quarter = g_bytes_get_size (bytes) / 4;
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoTrace) earlier = feed (pipeline, 2 * quarter, FALSE);
  g_autoptr (HectoTrace) later = feed (pipeline, 3 * quarter, FALSE);
  g_autofree HectoIdleWaits *before =
      hecto_idle_waits_measure (earlier, HECTO_RANGE_ALL, NULL, NULL, NULL);
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (file, NULL, NULL);
  g_autofree guint8 *zeros = g_malloc0 (quarter);

  g_assert_true (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)),
                                            zeros, quarter, NULL, NULL, NULL));
  g_assert_null (hecto_idle_waits_measure (later, HECTO_RANGE_ALL, NULL, NULL, NULL));
  hecto_derived_inherit (later, earlier);

  g_autofree HectoIdleWaits *after =
      hecto_idle_waits_measure (later, HECTO_RANGE_ALL, NULL, NULL, NULL);

  g_assert_nonnull (after);
  g_assert_cmpuint (after->mutator_time, >, before->mutator_time);
  g_file_delete (file, NULL, NULL);
}

/* Samples of threads */

static void
describe_stack (HectoTrace *trace, const HectoCallStack *stacks, HectoStackId id, GString *out)
{
  for (; id != HECTO_ROOT_STACK; id = stacks[id].parent)
    g_string_append_printf (out, "%s<",
                            hecto_profile_find_centre (trace, stacks[id].cost_centre).label);
  g_string_append_c (out, '\n');
}

/* Checks that the index counts a stack as the samples do, and that the typical stack has it if most
 * samples have. */
static void
check_index (HectoTrace *trace, guint lane, HectoRange range)
{
  const HectoStackIndex *index = hecto_stack_index_get (trace, NULL, NULL, NULL);
  const HectoProfile *profile = hecto_profile_peek (trace);
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &n_stacks);
  gsize n_samples;
  const HectoProfileSample *samples = hecto_profile_get_samples (profile, lane, range, &n_samples);
  g_autofree gsize *counts = g_new0 (gsize, n_stacks);
  HectoStackId typical;

  for (gsize i = 0; i < n_samples; i++)
    for (HectoStackId id = samples[i].stack; id != HECTO_ROOT_STACK; id = stacks[id].parent)
      counts[id]++;

  hecto_stack_index_find_typical (index, lane, (HectoTime[]){ range.from, range.to }, 1, 0,
                                  &typical);
  g_assert_true ((typical == HECTO_NO_STACK) == (n_samples == 0));
  for (HectoStackId id = 1; id < n_stacks; id++)
    {
      HectoStackId outer = typical;

      g_assert_cmpuint (hecto_stack_index_count (index, lane, range, id), ==, counts[id]);
      while (2 * counts[id] > n_samples && outer != id)
        {
          g_assert_cmpuint (outer, !=, HECTO_ROOT_STACK);
          outer = stacks[outer].parent;
        }
    }
}

static void
describe_samples (HectoTrace *trace, GString *out)
{
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);
  gsize count;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &count);

  for (HectoThreadId thread = 1; thread <= N_CAPS; thread++)
    for (guint lane = 0; lane < hecto_profile_get_n_lanes (profile); lane++)
      if (hecto_profile_get_lane_thread (profile, lane) == thread)
        {
          const HectoProfileSample *samples =
              hecto_profile_get_samples (profile, lane, HECTO_RANGE_ALL, &count);

          for (gsize i = 0; i < count; i++)
            describe_stack (trace, stacks, samples[i].stack, out);
          for (guint i = 0; i < 10; i++)
            {
              HectoTime from = pick (6000);

              check_index (trace, lane, (HectoRange){ from, from + pick (3000) });
            }
        }
}

static void
add_binary (HectoTestLog *log, HectoTime time, GByteArray *bytes)
{
  hecto_test_log_add (log, (HectoCap) pick (N_CAPS), time, USER_BINARY_MSG,
                      { .bytes = { (const char *) bytes->data, bytes->len } });
  g_byte_array_unref (bytes);
}

/* Frames are annotations. New ones keep coming, and one is defined long after its first use. */
static void
test_samples (void)
{
  g_autoptr (HectoTestLog) log = begin_log (1 << 10);

  for (HectoTime time = 0; time < 6000; time++)
    {
      GByteArray *bytes = g_byte_array_new ();
      guint n_defined = 1 + (guint) time / 500;
      guint depth = 2 + pick (3);

      if (time % 500 == 0)
        {
          hecto_append_number (bytes, 0xffcc, 2);
          hecto_append_number (bytes, time == 3000 ? 99 : n_defined, 8);
          hecto_append_number (bytes, 1, 2);
          hecto_append_number (bytes, 'a' + n_defined, 1);
          add_binary (log, time, bytes);
          continue;
        }

      hecto_append_number (bytes, 0xffca, 2);
      hecto_append_number (bytes, 1 + pick (N_CAPS), 8);
      hecto_append_number (bytes, depth, 2);
      for (guint i = 0; i < depth; i++)
        {
          hecto_append_number (bytes, 2, 1);
          hecto_append_number (bytes,
                               time == 2100             ? 99
                               : i == 0 || pick (3) > 0 ? 1 + i % 2
                                                        : 1 + pick (MIN (n_defined, 6)),
                               8);
        }
      add_binary (log, time, bytes);
    }

  assert_growth_changes_nothing (log, describe_samples);
}

/* Threads and families */

static void
describe_families (HectoTrace *trace, GString *out)
{
  const HectoFamilySums *sums = hecto_family_sums_get (trace, NULL, NULL, NULL);
  const HectoThreadIndex *index = hecto_thread_index_peek (trace);
  gsize count;
  const HectoFamily *const *ranked = hecto_thread_index_rank_families (index, &count);

  g_assert_cmpuint (hecto_thread_index_count_families (index), >, HECTO_MAX_RANKED_FAMILIES);
  for (gsize i = 0; i < count; i++)
    g_string_append_printf (out, "ranked %u\n", ranked[i]->first_thread);

  for (gsize i = 0; i < hecto_thread_index_count_threads (index); i++)
    {
      HectoThreadId thread = hecto_thread_index_get_thread (index, i);
      const HectoFamily *family = hecto_thread_index_find_family (index, thread);
      HectoStateTimes sum;

      hecto_family_sums_summarize (sums, family, (HectoTime[]){ 0, HECTO_TIME_MAX }, 1, &sum);
      g_assert_cmpuint (sum.times[HECTO_THREAD_RUNNING], ==, family->running);
      g_string_append_printf (out, "%u, then %u, of %u in %s: %u ns blocked\n", thread,
                              hecto_thread_index_next_in_family (index, thread), family->n_threads,
                              family->name != NULL ? family->name : "none",
                              (guint) hecto_state_times_get_blocked (&sum));
    }
}

/* Capabilities write at different times, so threads arrive out of the order of their ids. Some get
 * another label long after they have last run. */
static void
test_many_families (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 13);

  for (guint i = 1; i < 12000; i++)
    {
      HectoCap cap = (HectoCap) pick (1 + pick (N_CAPS));
      guint thread = pick (20) > 0 ? i : 1 + pick (i);
      g_autofree char *label =
          g_strdup_printf ("%c%c %u", 'a' + pick (26), 'a' + pick (1 + pick (26)), i);
      HectoTime time = 100 * (HectoTime) i;

      hecto_test_log_add (log, cap, time, RUN_THREAD, { thread });
      if (pick (4) > 0)
        hecto_test_log_add (log, cap, time, THREAD_LABEL, { pick (2000) > 0 ? i : 1 + pick (i) },
                            HECTO_TEST_TEXT (label));
      hecto_test_log_add (log, cap, time + 1 + pick (90), STOP_THREAD, { thread },
                          { pick (4) > 0 ? HECTO_STOP_FINISHED : HECTO_STOP_MVAR });
    }

  assert_growth_changes_nothing (log, describe_families);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/growth/spans", test_spans);
  g_test_add_func ("/growth/intervals-by-thread", test_intervals_by_thread);
  g_test_add_func ("/growth/starts-left-open", test_starts_left_open);
  g_test_add_func ("/growth/unwritten-messages", test_unwritten_messages);
  g_test_add_func ("/growth/idle-waits", test_idle_waits);
  g_test_add_func ("/growth/idle-waits-read-only-what-is-new",
                   test_idle_waits_read_only_what_is_new);
  g_test_add_func ("/growth/samples", test_samples);
  g_test_add_func ("/growth/many-labels", test_many_labels);
  g_test_add_func ("/growth/many-families", test_many_families);
  return g_test_run ();
}
