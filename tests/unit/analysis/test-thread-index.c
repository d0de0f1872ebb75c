#include <string.h>

#include "analysis/hecto-derived.h"
#include "analysis/threads/hecto-family-sums.h"
#include "analysis/threads/hecto-thread-index-private.h"
#include "model/events/hecto-event-cursor.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

#define N_CAPS 3
#define N_THREADS 24
#define N_COLUMNS 6
#define N_DENSE_COLUMNS 300
#define ABSENT HECTO_THREAD_ABSENT

#define assert_times_equal(a, b) g_assert_cmpmem (&(a), sizeof (a), &(b), sizeof (b))

static const struct
{
  guint status;
  HectoThreadState state;
} stops[] = {
  { 1, HECTO_THREAD_RUNNABLE },
  { 2, HECTO_THREAD_RUNNABLE },
  { 3, HECTO_THREAD_RUNNABLE },
  { 4, HECTO_THREAD_BLOCKED_OTHER },
  { 6, HECTO_THREAD_FOREIGN },
  { 7, HECTO_THREAD_BLOCKED_MVAR },
  { 8, HECTO_THREAD_BLOCKED_BLACK_HOLE },
  { 9, HECTO_THREAD_BLOCKED_IO },
  { 10, HECTO_THREAD_BLOCKED_IO },
  { 11, HECTO_THREAD_BLOCKED_DELAY },
  { 12, HECTO_THREAD_BLOCKED_STM },
  { 18, HECTO_THREAD_BLOCKED_THROW_TO },
  { 20, HECTO_THREAD_BLOCKED_MVAR },
  { HECTO_STOP_FINISHED, ABSENT },
};

/* Far apart, and not in the order of creation. */
static HectoThreadId
get_id (guint64 index)
{
  return (HectoThreadId) (index * 2654435761U + 1);
}

/* Events that no runtime would write, in any order and often at the same time. */
static void
write_chaos (HectoTestLog *log, guint n_events)
{
  static const char *const labels[] = { "worker 1", "worker 22", "main", "a 1 b" };
  HectoTime time = 1000;

  for (guint i = 0; i < n_events; i++)
    {
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);
      guint64 index = hecto_test_random (1 + hecto_test_random (1 + N_THREADS * i / n_events));
      HectoValue thread = { get_id (index) };
      guint64 dice = hecto_test_random (1000);
      const char *label = labels[hecto_test_random (G_N_ELEMENTS (labels))];

      time += hecto_test_random (1ULL << hecto_test_random (16));
      if (dice < 350)
        hecto_test_log_add (log, cap, time, RUN_THREAD, thread);
      else if (dice < 700)
        hecto_test_log_add (log, cap, time, STOP_THREAD, thread,
                            { stops[hecto_test_random (G_N_ELEMENTS (stops))].status });
      else if (dice < 850)
        hecto_test_log_add (log, cap, time, THREAD_WAKEUP, thread);
      else if (dice < 880)
        hecto_test_log_add (log, cap, time, THREAD_RUNNABLE, thread);
      else if (dice < 930)
        hecto_test_log_add (log, cap, time, CREATE_THREAD, thread);
      else if (dice < 990)
        hecto_test_log_add (log, cap, time, MIGRATE_THREAD, thread);
      else if (dice < 998)
        hecto_test_log_add (log, cap, time, THREAD_LABEL, thread, HECTO_TEST_TEXT (label));
      else
        hecto_test_log_add (log, cap, time, CREATE_SPARK_THREAD, thread);
    }
}

/* Threads that run in turn, and whose every run has its stop. */
static void
write_order (HectoTestLog *log, guint n_runs)
{
  HectoTime time = 1000;

  for (guint i = 0; i < N_THREADS; i++)
    hecto_test_log_add (log, 0, time++, CREATE_THREAD, { get_id (i) });

  for (guint i = 0; i < n_runs; i++)
    {
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);
      HectoValue thread = { get_id (hecto_test_random (N_THREADS)) };

      hecto_test_log_add (log, cap, time += hecto_test_random (50), THREAD_WAKEUP, thread);
      hecto_test_log_add (log, cap, time += 1 + hecto_test_random (50), RUN_THREAD, thread);
      hecto_test_log_add (log, cap, time += 1 + hecto_test_random (5000), STOP_THREAD, thread,
                          { stops[hecto_test_random (G_N_ELEMENTS (stops) - 1)].status });
      time++;
    }
}

/* The naive computation: a list of steps for each thread */

typedef struct
{
  HectoTime time;
  HectoThreadState state;
  gboolean is_migration;
} Step;

typedef struct
{
  HectoRange range;
  guint index; /* N_THREADS for no run */
} Run;

typedef struct
{
  GArray *steps[N_THREADS];
  guint running[N_CAPS]; /* an index, or N_THREADS */
  GArray *runs;          /* of Run, as each capability alone tells them */
  Run open_runs[N_CAPS];
  HectoTime end;
  HectoTime flushed_until;
} Naive;

static HectoThreadState
get_state (const GArray *steps)
{
  return steps->len > 0 ? g_array_index (steps, Step, steps->len - 1).state : ABSENT;
}

static void
add_step (Naive *naive, guint index, HectoTime time, HectoThreadState state)
{
  if (index == N_THREADS || (state == ABSENT && get_state (naive->steps[index]) == ABSENT))
    return;

  g_array_append_vals (naive->steps[index], &(Step){ time, state }, 1);
  for (guint cap = 0; cap < N_CAPS; cap++)
    if (naive->running[cap] == index)
      naive->running[cap] = N_THREADS;
}

/* Ends the run on @cap, and begins one of the thread at @index. */
static void
switch_run (Naive *naive, HectoCap cap, HectoTime time, guint index)
{
  naive->open_runs[cap].range.to = time;
  g_array_append_val (naive->runs, naive->open_runs[cap]);
  naive->open_runs[cap] = (Run){ { time, time }, index };
}

static HectoTime
sum_runs (const Naive *naive, guint index, HectoRange range)
{
  HectoTime sum = 0;

  for (guint i = 0; i < naive->runs->len; i++)
    {
      Run run = g_array_index (naive->runs, Run, i);

      if (run.index == index)
        sum += hecto_range_length (hecto_range_intersect (run.range, range));
    }

  return sum;
}

static void
follow (Naive *naive, const HectoEvent *event)
{
  guint index = 0;
  guint stop = 0;
  HectoThreadState state;

  while (index < N_THREADS - 1 && get_id (index) != hecto_event_get_thread (event))
    index++;
  state = get_state (naive->steps[index]);

  if (event->tag == HECTO_EVENT_RUN_THREAD)
    {
      add_step (naive, index, event->time, HECTO_THREAD_RUNNING);
      add_step (naive, naive->running[event->cap], event->time, ABSENT);
      naive->running[event->cap] = index;
      switch_run (naive, event->cap, event->time, index);
    }
  else if (event->tag == HECTO_EVENT_STOP_THREAD)
    {
      while (stops[stop].status != hecto_event_get_number (event, "status"))
        stop++;
      if (state != HECTO_THREAD_RUNNING || naive->running[event->cap] == index)
        add_step (naive, index, event->time, stops[stop].state);
      add_step (naive, naive->running[event->cap], event->time, ABSENT);
      switch_run (naive, event->cap, event->time, N_THREADS);
    }
  else if (event->tag == HECTO_EVENT_MIGRATE_THREAD && state != ABSENT)
    g_array_append_vals (naive->steps[index], &(Step){ event->time, state, TRUE }, 1);
  else if (event->tag == HECTO_EVENT_CREATE_THREAD
               ? state == ABSENT
               : (event->tag == HECTO_EVENT_THREAD_WAKEUP
                  || event->tag == HECTO_EVENT_THREAD_RUNNABLE)
                     && state >= HECTO_THREAD_BLOCKED_MVAR && state != ABSENT)
    add_step (naive, index, event->time, HECTO_THREAD_RUNNABLE);
}

/* Ends the runs on the capabilities whose events leave off at @time. */
static void
end_lost_runs (Naive *naive, HectoTrace *trace, HectoTime time)
{
  for (guint number = 0; number < hecto_trace_get_n_caps (trace); number++)
    {
      HectoCap cap = (HectoCap) number;
      gboolean is_lost = hecto_trace_get_cap_end (trace, cap) == time;
      gsize n_gaps;
      const HectoRange *gaps = hecto_trace_get_gaps (trace, cap, &n_gaps);

      for (gsize i = 0; i < n_gaps; i++)
        is_lost |= gaps[i].from == time;
      if (is_lost)
        {
          add_step (naive, naive->running[cap], time, ABSENT);
          switch_run (naive, cap, time, N_THREADS);
        }
    }
}

static Naive
compute_naively (HectoTrace *trace)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  Naive naive = { .running = { N_THREADS, N_THREADS, N_THREADS } };

  naive.runs = g_array_new (FALSE, FALSE, sizeof (Run));
  for (guint cap = 0; cap < N_CAPS; cap++)
    naive.open_runs[cap].index = N_THREADS;
  for (guint i = 0; i < N_THREADS; i++)
    naive.steps[i] = g_array_new (FALSE, FALSE, sizeof (Step));

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    {
      if (event->time > naive.end)
        end_lost_runs (&naive, trace, naive.end);
      follow (&naive, event);
      naive.end = event->time;
    }

  end_lost_runs (&naive, trace, naive.end);
  naive.flushed_until = naive.end;
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    naive.flushed_until =
        MIN (naive.flushed_until, hecto_trace_get_pending (trace, (HectoCap) cap).from);

  return naive;
}

/* Also adds the stretches in @range to @state_spans, unless that is NULL. */
static HectoThreadFigures
measure_naively (const Naive *naive, guint index, HectoRange range, GArray *state_spans)
{
  const Step *steps = (gconstpointer) naive->steps[index]->data;
  guint n_steps = naive->steps[index]->len;
  HectoThreadFigures figures = { get_id (index) };
  HectoTime state_span_start = 0;
  HectoTime wait_start = HECTO_TIME_MAX;

  for (guint i = 0; i < n_steps; i++)
    {
      HectoThreadState state = steps[i].state;
      HectoTime to = i + 1 < n_steps ? steps[i + 1].time : naive->end;
      gboolean waits =
          state != HECTO_THREAD_RUNNING && state != HECTO_THREAD_FOREIGN && state != ABSENT;

      if (hecto_range_contains (range, steps[i].time))
        {
          figures.n_migrations += steps[i].is_migration ? 1 : 0;
          figures.n_runs += state == HECTO_THREAD_RUNNING && !steps[i].is_migration;
        }

      wait_start = waits ? MIN (wait_start, steps[i].time) : HECTO_TIME_MAX;
      state_span_start = i > 0 && steps[i - 1].state == state ? state_span_start : steps[i].time;

      HectoRange wait = hecto_range_intersect ((HectoRange){ wait_start, to }, range);
      HectoStateSpan state_span = { { state_span_start, to }, state };
      HectoTime length = hecto_range_length (hecto_range_intersect (state_span.range, range));

      if (hecto_range_length (wait) > hecto_range_length (figures.longest_wait))
        figures.longest_wait = wait;
      if (state == ABSENT || length == 0 || (i + 1 < n_steps && steps[i + 1].state == state))
        continue;

      figures.states.times[state] += length;
      if (state_spans != NULL)
        g_array_append_val (state_spans, state_span);
    }

  return figures;
}

/* The table leaves out the time after a thread's last step that is not yet known. */
static HectoRange
find_listed_range (const Naive *naive, guint index, HectoRange range)
{
  const GArray *steps = naive->steps[index];
  HectoTime last = steps->len > 0 ? g_array_index (steps, Step, steps->len - 1).time : 0;

  return hecto_range_intersect (range, (HectoRange){ 0, MAX (last, naive->flushed_until) });
}

/* Comparing */

static void
check_state_spans (const HectoThreadIndex *thread_index, HectoThreadId thread, HectoRange range,
                   const GArray *want)
{
  gsize room = hecto_test_random (2 * want->len + 2);
  g_autofree HectoStateSpan *got = g_new (HectoStateSpan, room);
  gsize count = hecto_thread_index_get_state_spans (thread_index, thread, range, got, room);

  g_assert_cmpuint (count, ==, MIN (room, want->len));
  for (gsize i = 0; i < count; i++)
    {
      g_assert_true (
          hecto_range_equal (got[i].range, g_array_index (want, HectoStateSpan, i).range));
      g_assert_cmpint (got[i].state, ==, g_array_index (want, HectoStateSpan, i).state);
    }
}

static void
check_range (const HectoThreadIndex *thread_index, const Naive *naive, HectoRange range)
{
  g_autoptr (GArray) all = hecto_thread_index_measure (thread_index, range, NULL, NULL);

  for (guint i = 0; i < N_THREADS; i++)
    {
      g_autoptr (GArray) state_spans = g_array_new (FALSE, FALSE, sizeof (HectoStateSpan));
      HectoThreadFigures want = measure_naively (naive, i, range, state_spans);
      HectoThreadFigures listed =
          measure_naively (naive, i, find_listed_range (naive, i, range), NULL);
      HectoThreadFigures got = { 0 };
      HectoStateTimes sum = hecto_thread_index_sum (thread_index, want.thread, range);

      for (guint j = 0; j < all->len; j++)
        if (g_array_index (all, HectoThreadFigures, j).thread == want.thread)
          got = g_array_index (all, HectoThreadFigures, j);

      listed.states.times[HECTO_THREAD_RUNNING] = sum_runs (naive, i, range);
      assert_times_equal (sum, want.states);
      assert_times_equal (got.states, listed.states);
      g_assert_cmpuint (got.n_runs, ==, want.n_runs);
      g_assert_cmpuint (got.n_migrations, ==, want.n_migrations);
      g_assert_true (hecto_range_equal (got.longest_wait, listed.longest_wait));
      check_state_spans (thread_index, want.thread, range, state_spans);
    }
}

static void
check_columns (const HectoThreadIndex *thread_index, const HectoFamilySums *sums,
               const Naive *naive, const HectoFamily *family, const HectoTime *edges)
{
  HectoStateTimes want_all[N_COLUMNS] = { 0 };
  HectoStateTimes got[N_COLUMNS];

  for (guint i = 0; i < N_THREADS; i++)
    {
      if (hecto_thread_index_find_family (thread_index, get_id (i)) != family)
        continue;

      hecto_thread_index_summarize (thread_index, get_id (i), edges, N_COLUMNS, got);
      for (guint j = 0; j < N_COLUMNS; j++)
        {
          HectoStateTimes want =
              measure_naively (naive, i, (HectoRange){ edges[j], edges[j + 1] }, NULL).states;

          assert_times_equal (got[j], want);
          for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
            want_all[j].times[state] += want.times[state];
        }
    }

  hecto_family_sums_summarize (sums, family, edges, N_COLUMNS, got);
  assert_times_equal (got, want_all);

  for (guint j = 0; j < N_COLUMNS; j++)
    got[j] = hecto_thread_index_sum_family (thread_index, family,
                                            (HectoRange){ edges[j], edges[j + 1] });
  assert_times_equal (got, want_all);
}

static HectoTime
sum_returned_calls (const Naive *naive, guint index)
{
  const GArray *steps = naive->steps[index];
  HectoTime sum = 0;
  HectoTime open = 0;

  for (guint i = 1; i < steps->len; i++)
    {
      const Step *step = &g_array_index (steps, Step, i);

      open += step[-1].state == HECTO_THREAD_FOREIGN ? step->time - step[-1].time : 0;
      if (step->state != HECTO_THREAD_FOREIGN)
        {
          sum += open;
          open = 0;
        }
    }

  return sum;
}

static void
check_members (const HectoThreadIndex *thread_index, const Naive *naive, const HectoFamily *family)
{
  HectoFamily want = { .last_thread = HECTO_NO_THREAD };
  HectoThreadId member = family->first_thread;

  for (gsize i = 0; i < hecto_thread_index_count_threads (thread_index); i++)
    {
      HectoThreadId thread = hecto_thread_index_get_thread (thread_index, i);

      g_assert_true (i == 0 || hecto_thread_index_get_thread (thread_index, i - 1) < thread);
      if (hecto_thread_index_find_family (thread_index, thread) != family)
        continue;

      g_assert_cmpuint (member, ==, thread);
      want.last_thread = thread;
      member = hecto_thread_index_next_in_family (thread_index, thread);
    }

  for (guint i = 0; i < N_THREADS; i++)
    if (hecto_thread_index_find_family (thread_index, get_id (i)) == family)
      {
        want.n_threads++;
        want.running +=
            measure_naively (naive, i, HECTO_RANGE_ALL, NULL).states.times[HECTO_THREAD_RUNNING];
        want.foreign += sum_returned_calls (naive, i);
      }

  g_assert_cmpuint (member, ==, HECTO_NO_THREAD);
  g_assert_cmpuint (family->last_thread, ==, want.last_thread);
  g_assert_cmpuint (family->n_threads, ==, want.n_threads);
  g_assert_cmpuint (family->running, ==, want.running);
  g_assert_cmpuint (family->foreign, ==, want.foreign);
}

static void
check_families (const HectoThreadIndex *thread_index, const Naive *naive)
{
  gsize n_ranked;
  const HectoFamily *const *ranked = hecto_thread_index_rank_families (thread_index, &n_ranked);
  HectoStateTimes total = { 0 };
  gsize n_listed = 0;

  for (gsize i = 1; i < n_ranked; i++)
    g_assert_cmpuint (ranked[i - 1]->running, >=, ranked[i]->running);
  for (gsize position = 0; hecto_thread_index_next_family (thread_index, &position) != NULL;)
    check_members (thread_index, naive, ranked[n_listed++]);
  g_assert_cmpuint (n_listed, ==, n_ranked);

  for (guint i = 0; i < N_THREADS; i++)
    {
      HectoStateTimes own = hecto_thread_index_sum (thread_index, get_id (i), HECTO_RANGE_ALL);

      total.in_gc += own.in_gc;
      for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
        total.times[state] += own.times[state];
    }

  HectoStateTimes got = hecto_state_sums_sum_until (&thread_index->total, naive->end);

  g_assert_cmpmem (got.times, sizeof got.times, total.times, sizeof total.times);
  g_assert_cmpint (hecto_thread_index_has_time_in_gc (thread_index), ==, total.in_gc > 0);
  total.times[HECTO_THREAD_RUNNABLE] -= total.in_gc;
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    g_assert_cmpint (hecto_thread_index_has_state (thread_index, state), ==,
                     total.times[state] > 0);
}

static void
check_thread (const HectoThreadIndex *thread_index, HectoTrace *trace, const Naive *naive,
              guint index)
{
  const GArray *steps = naive->steps[index];
  HectoRange lifetime = hecto_thread_index_get_lifetime (thread_index, get_id (index));
  const HectoFamily *family = hecto_thread_index_find_family (thread_index, get_id (index));
  const char *label = hecto_trace_get_thread_label (trace, get_id (index));

  g_assert_cmpint (family != NULL, ==, steps->len > 0);
  if (family == NULL)
    return;

  g_assert_cmpuint (lifetime.from, ==, g_array_index (steps, Step, 0).time);
  g_assert_cmpuint (lifetime.to, ==,
                    get_state (steps) == ABSENT ? g_array_index (steps, Step, steps->len - 1).time
                                                : naive->end);
  if (hecto_trace_is_spark_thread (trace, get_id (index)))
    g_assert_cmpint (family->kind, ==, HECTO_FAMILY_SPARKS);
  else if (label == NULL)
    g_assert_cmpint (family->kind, ==, HECTO_FAMILY_UNLABELLED);
  else
    g_assert_cmpint (family->name[0], ==, label[0]);
}

/* Half of them are the time of a change. */
static HectoTime
pick_time (const Naive *naive)
{
  const GArray *steps = naive->steps[hecto_test_random (3)];

  if (steps->len > 0 && g_test_rand_bit ())
    return g_array_index (steps, Step, hecto_test_random (steps->len)).time;

  return hecto_test_random (naive->end + naive->end / 8 + 1);
}

static const HectoThreadIndex *
check (HectoTrace *trace, guint page_size, guint n_ranges)
{
  const HectoThreadIndex *thread_index =
      hecto_thread_index_get_paged (trace, page_size, NULL, NULL, NULL);
  const HectoFamilySums *sums = hecto_family_sums_get_paged (trace, page_size, NULL, NULL, NULL);
  Naive naive = compute_naively (trace);
  gsize n_families;
  const HectoFamily *const *families = hecto_thread_index_rank_families (thread_index, &n_families);

  for (guint i = 0; i < N_THREADS; i++)
    check_thread (thread_index, trace, &naive, i);
  check_range (thread_index, &naive, HECTO_RANGE_ALL);
  check_families (thread_index, &naive);

  for (guint i = 0; i < n_ranges; i++)
    {
      HectoSeries edges = HECTO_SERIES_OF (HectoTime);

      while (edges.length <= N_COLUMNS)
        hecto_series_append (&edges, HectoTime, pick_time (&naive));
      hecto_series_sort (&edges, NULL);

      const HectoTime *times = edges.data;

      check_range (thread_index, &naive, (HectoRange){ times[i % 4], times[i % 4 + 1 + i % 3] });
      for (gsize j = 0; j < n_families; j++)
        check_columns (thread_index, sums, &naive, families[j], times);
      hecto_series_clear (&edges);
    }

  for (guint i = 0; i < N_THREADS; i++)
    g_array_unref (naive.steps[i]);
  g_array_unref (naive.runs);

  return thread_index;
}

static void
test_against_naive (void)
{
  for (guint round = 0; round < 30; round++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);

      write_chaos (log, round * round * 5);

      g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

      check (trace, 1U << hecto_test_random (13), 8);
    }
}

static void
test_states_fill_lifetimes (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);

  write_order (log, 3000);

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoThreadIndex *thread_index = check (trace, 3000, 4);

  for (guint i = 0; i < N_THREADS; i++)
    {
      HectoStateTimes sum = hecto_thread_index_sum (thread_index, get_id (i), HECTO_RANGE_ALL);

      g_assert_cmpuint (sum.times[HECTO_THREAD_RUNNING] + sum.times[HECTO_THREAD_RUNNABLE]
                            + sum.times[HECTO_THREAD_FOREIGN]
                            + hecto_state_times_get_blocked (&sum),
                        ==, hecto_trace_get_event_span (trace).to - 1000 - i);
    }
}

/* Columns with a leaf each are found in another way than single ranges are. */
static void
test_dense_columns (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);

  write_chaos (log, 200000);

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  HectoRange span = hecto_trace_get_span (trace);

  for (guint page_size = 100; page_size <= 100000; page_size *= 10)
    {
      const HectoThreadIndex *thread_index =
          hecto_thread_index_get_paged (trace, page_size, NULL, NULL, NULL);
      HectoRange range = { hecto_test_random (span.to / 8), span.to + span.to / 8 };
      HectoTime edges[N_DENSE_COLUMNS + 1];
      HectoStateTimes columns[N_DENSE_COLUMNS];

      for (gsize i = 0; i <= N_DENSE_COLUMNS; i++)
        edges[i] = hecto_range_column_edge (range, i, N_DENSE_COLUMNS);

      for (guint thread = 0; thread < N_THREADS; thread++)
        {
          hecto_thread_index_summarize (thread_index, get_id (thread), edges, N_DENSE_COLUMNS,
                                        columns);
          for (gsize i = 0; i < N_DENSE_COLUMNS; i++)
            {
              HectoStateTimes want = hecto_thread_index_sum (
                  thread_index, get_id (thread), (HectoRange){ edges[i], edges[i + 1] });

              assert_times_equal (columns[i], want);
            }
        }
    }
}

/* Wipes out the rest of a block in a few places, each time from a stop on. */
static GBytes *
damage (GBytes *bytes)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_bytes (bytes, NULL);
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  guint64 wiped_until[N_CAPS] = { 0 };
  guint count = 0;

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    if ((event->tag == HECTO_EVENT_STOP_THREAD && ++count % 150 == 0)
        || event->offset == wiped_until[event->cap])
      {
        gsize size = HECTO_EVENT_HEAD_SIZE + event->size
                     + (event->tag == HECTO_EVENT_THREAD_LABEL ? sizeof (guint16) : 0);

        memset (data + event->offset, 0x7f, size);
        wiped_until[event->cap] = event->offset + size;
      }

  return g_bytes_new_take (data, g_bytes_get_size (bytes));
}

static GBytes *
make_log (void (*write) (HectoTestLog *, guint), guint size, gboolean is_damaged)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
  g_autoptr (GBytes) bytes = NULL;

  write (log, size);
  bytes = hecto_test_log_finish (log);
  return is_damaged ? damage (bytes) : g_steal_pointer (&bytes);
}

static void
test_gaps_are_not_running (void)
{
  g_autoptr (GBytes) bytes = make_log (write_order, 1000, TRUE);
  g_autoptr (HectoTrace) trace = hecto_test_load_bytes (bytes, NULL);
  gsize n_families;
  const HectoFamily *all = *hecto_thread_index_rank_families (check (trace, 100, 8), &n_families);
  HectoTime running = 0;

  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_DAMAGED);
  for (HectoCap cap = 0; cap < N_CAPS; cap++)
    running += hecto_lane_sum (hecto_trace_get_lane (trace, cap), HECTO_RANGE_ALL).running;
  g_assert_cmpuint (all->running, ==, running);
}

static void
test_growing_log (void)
{
  guint n_shared = 0;

  for (guint round = 0; round < 8; round++)
    {
      g_autoptr (GBytes) bytes = round < 6 ? make_log (write_chaos, 3000, round % 2 == 0)
                                           : make_log (write_order, 1000, round % 2 == 0);
      g_autoptr (GFile) file = hecto_test_save (bytes);
      g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
      g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
      g_autoptr (HectoTrace) trace = NULL;
      const HectoThreadIndex *thread_index = NULL;
      guint64 whole = g_bytes_get_size (bytes);

      for (guint64 size = whole / 4; size < whole;)
        {
          g_autoptr (HectoTrace) earlier = trace;
          gpointer first_page = thread_index != NULL ? thread_index->state_log->pdata[0] : NULL;

          size += hecto_test_random (5000);
          g_assert_true (
              hecto_pipeline_feed (pipeline, MIN (size, whole), size >= whole, NULL, NULL, NULL));
          trace = hecto_pipeline_snapshot (pipeline);
          if (earlier != NULL)
            hecto_derived_inherit (trace, earlier);
          thread_index = check (trace, 2U << round % 6, 1);
          n_shared += thread_index->state_log->pdata[0] == first_page;
        }

      g_file_delete (file, NULL, NULL);
    }

  g_assert_cmpuint (n_shared, >, 20);
}

/* Without a page break, each update would read the whole log again. */
static void
test_growing_log_of_few_changes (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);
  const HectoTime end = 300000;

  for (HectoTime time = 1; time < end; time++)
    if (time % 500 == 0)
      hecto_test_log_add (log, 0, time, RUN_THREAD, { get_id (time / 500 % 2) });
    else
      hecto_test_log_add_message (log, 0, time, "other");

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);

  g_assert_true (
      hecto_pipeline_feed (pipeline, g_bytes_get_size (bytes) - 2, FALSE, NULL, NULL, NULL));

  g_autoptr (HectoTrace) trace = hecto_pipeline_snapshot (pipeline);
  const GArray *breaks = check (trace, HECTO_STATE_PAGE_CHANGES, 1)->page_breaks;

  g_assert_cmpuint (breaks->len, >, 0);
  g_assert_cmpuint (g_array_index (breaks, HectoPageBreak, breaks->len - 1).time, >, end / 2);
  g_file_delete (file, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/thread-index/against-naive", test_against_naive);
  g_test_add_func ("/thread-index/dense-columns", test_dense_columns);
  g_test_add_func ("/thread-index/states-fill-lifetimes", test_states_fill_lifetimes);
  g_test_add_func ("/thread-index/gaps-are-not-running", test_gaps_are_not_running);
  g_test_add_func ("/thread-index/growing-log", test_growing_log);
  g_test_add_func ("/thread-index/growing-log-of-few-changes", test_growing_log_of_few_changes);
  return g_test_run ();
}
