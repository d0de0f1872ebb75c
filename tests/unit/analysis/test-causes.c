/* Causes, tails and critical paths of seeded random schedules. The test notes what every thread
 * does in every nanosecond while it writes the log, and counts those. */

#include "analysis/path/hecto-path.h"
#include "analysis/slowest/hecto-tail.h"
#include "analysis/threads/hecto-thread-index-private.h"
#include "support/hecto-test-log.h"

#define LENGTH 30000
#define N_CAPS 3
#define N_THREADS 9 /* Thread 0 does not exist. */
#define TIMER 2
#define COLLECTOR N_CAPS /* a capability that only collects */

typedef struct
{
  HectoCause causes[LENGTH];
  HectoThreadId wakers[LENGTH]; /* of the wait at that time, or 0 */
  HectoCause now;
  HectoTime birth; /* 0 until it is created */
  HectoThreadId parent;
  HectoTime blocked_since;
  HectoThreadId early_waker;
  HectoInterval open[2]; /* a request, and a query inside it */
  guint depth;
} Thread;

typedef struct
{
  HectoTestLog *log;
  Thread threads[N_THREADS];
  HectoThreadId running[N_CAPS];
  HectoTime gc_end;
  GArray *instances[2]; /* of HectoInterval, for each depth */
  HectoTrace *trace;
} Schedule;

static const char *const labels[] = { "request", "query" };

static gboolean
is_blocked (HectoCause cause)
{
  return cause == HECTO_CAUSE_MVAR || cause == HECTO_CAUSE_STM;
}

static void
wake (Schedule *self, HectoThreadId id, HectoThreadId waker, HectoTime time)
{
  Thread *thread = &self->threads[id];

  for (HectoTime at = thread->blocked_since; at < time; at++)
    if (waker != TIMER)
      thread->wakers[at] = waker;
    else if (thread->now == HECTO_CAUSE_MVAR)
      thread->causes[at] = HECTO_CAUSE_SLEEP;
  thread->now = HECTO_CAUSE_RUNNABLE;
}

static void
send_message (Schedule *self, HectoCap cap, HectoTime time)
{
  Thread *thread = &self->threads[self->running[cap]];
  gboolean starts = thread->depth == 0 || (thread->depth == 1 && hecto_test_random (2));
  guint depth = starts ? thread->depth++ : --thread->depth;
  g_autofree char *text = g_strconcat (starts ? "START " : "STOP ", labels[depth], NULL);

  hecto_test_log_add (self->log, cap, time, USER_MSG, HECTO_TEST_TEXT (text));
  if (starts)
    thread->open[depth] = (HectoInterval){ { time }, .thread = self->running[cap] };
  else
    {
      thread->open[depth].range.to = time;
      g_array_append_val (self->instances[depth], thread->open[depth]);
    }
}

static void
act_while_running (Schedule *self, HectoCap cap, HectoThreadId other, HectoTime time)
{
  static const struct
  {
    guint status;
    HectoCause cause;
  } stops[] = { { 1, HECTO_CAUSE_RUNNABLE },
                { 6, HECTO_CAUSE_FOREIGN },
                { 7, HECTO_CAUSE_MVAR },
                { 12, HECTO_CAUSE_STM } };
  HectoThreadId id = self->running[cap];
  Thread *target = &self->threads[other];
  guint64 choice = hecto_test_random (G_N_ELEMENTS (stops) + 8);

  if (choice < G_N_ELEMENTS (stops))
    {
      hecto_test_log_add (self->log, cap, time, STOP_THREAD, { id }, { stops[choice].status });
      self->threads[id].now = stops[choice].cause;
      self->threads[id].blocked_since = time;
      self->threads[id].early_waker *= is_blocked (stops[choice].cause);
      self->running[cap] = 0;
    }
  else if (choice < G_N_ELEMENTS (stops) + 3)
    send_message (self, cap, time);
  else if (target->birth == 0)
    {
      hecto_test_log_add (self->log, cap, time, CREATE_THREAD, { other });
      target->birth = time;
      target->parent = id;
      target->now = HECTO_CAUSE_RUNNABLE;
    }
  else if (other != id)
    {
      hecto_test_log_add (self->log, cap, time, THREAD_WAKEUP, { other });
      if (is_blocked (target->now))
        wake (self, other, id, time);
      else if (target->now == HECTO_CAUSE_RUNNING)
        target->early_waker = id;
    }
}

static void
act_while_idle (Schedule *self, HectoCap cap, HectoThreadId id, HectoTime time)
{
  Thread *thread = &self->threads[id];

  if (thread->now == HECTO_CAUSE_RUNNABLE || thread->now == HECTO_CAUSE_FOREIGN)
    {
      hecto_test_log_add (self->log, cap, time, RUN_THREAD, { id });
      thread->now = HECTO_CAUSE_RUNNING;
      thread->early_waker = 0;
      self->running[cap] = id;
    }
  else if (is_blocked (thread->now) && hecto_test_random (8) == 0)
    {
      hecto_test_log_add (self->log, cap, time, THREAD_WAKEUP, { id });
      wake (self, id, thread->early_waker, time);
    }
}

/* The threads go on meanwhile, as they do until a real collection has stopped them all. */
static void
collect (Schedule *self, HectoTime time)
{
  HectoTime start = time + hecto_test_random (30);

  self->gc_end = start + 1 + hecto_test_random (60);
  hecto_test_log_add (self->log, COLLECTOR, time, REQUEST_SEQ_GC, { 0 });
  hecto_test_log_add (self->log, COLLECTOR, start, GC_START, { 0 });
  hecto_test_log_add (self->log, COLLECTOR, self->gc_end, GC_STATS, { 0 });
  hecto_test_log_add (self->log, COLLECTOR, self->gc_end, GC_END, { 0 });
}

static void
set_up (Schedule *self, gconstpointer unused)
{
  self->log = hecto_test_log_new (4096);
  for (guint depth = 0; depth < 2; depth++)
    self->instances[depth] = g_array_new (FALSE, FALSE, sizeof (HectoInterval));
  for (guint id = 0; id < N_THREADS; id++)
    self->threads[id].now = HECTO_CAUSE_UNKNOWN;

  hecto_test_log_add (self->log, 0, 0, THREAD_LABEL, { TIMER }, HECTO_TEST_TEXT ("TimerManager"));
  hecto_test_log_add (self->log, 0, 0, CREATE_THREAD, { 1 });
  self->threads[1].now = HECTO_CAUSE_RUNNABLE;
  self->threads[1].birth = 1;

  for (HectoTime time = 0; time < LENGTH; time++)
    {
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);
      HectoThreadId id = 1 + (HectoThreadId) hecto_test_random (N_THREADS - 1);

      if (time > self->gc_end && time < LENGTH - 100 && hecto_test_random (200) == 0)
        collect (self, time);
      if (time > 0 && hecto_test_random (3) == 0)
        (self->running[cap] != 0 ? act_while_running : act_while_idle) (self, cap, id, time);

      for (Thread *thread = self->threads; thread < self->threads + N_THREADS; thread++)
        thread->causes[time] = thread->now == HECTO_CAUSE_RUNNABLE && time < self->gc_end
                                   ? HECTO_CAUSE_GC
                                   : thread->now;
    }

  for (HectoCap cap = 0; cap <= (HectoCap) COLLECTOR; cap++)
    hecto_test_log_add (self->log, cap, LENGTH, USER_MSG, HECTO_TEST_TEXT ("end"));
  self->trace = hecto_test_log_load (self->log);
}

static void
tear_down (Schedule *self, gconstpointer unused)
{
  hecto_test_log_free (self->log);
  g_array_unref (self->instances[0]);
  g_array_unref (self->instances[1]);
  g_object_unref (self->trace);
}

static HectoRange
pick_range (void)
{
  HectoTime length = 1 + hecto_test_random (hecto_test_random (2) ? 200 : LENGTH - 1);
  HectoTime from = hecto_test_random (LENGTH - length);

  return (HectoRange){ from, from + length };
}

/* The index has small pages here, so that the sums cross many of them. */
static void
test_each_nanosecond (Schedule *self, gconstpointer unused)
{
  const HectoThreadIndex *index = hecto_thread_index_get_paged (self->trace, 300, NULL, NULL, NULL);

  for (guint round = 0; round < 400; round++)
    {
      HectoThreadId id = 1 + round % (N_THREADS - 1);
      const Thread *thread = &self->threads[id];
      HectoRange range = pick_range ();
      HectoTime time = range.from;
      HectoTime in_gc = 0;
      HectoCauseIter iter;
      HectoCauseSpan span;

      hecto_cause_iter_init (&iter, self->trace, index, id, range);
      while (hecto_cause_iter_next (&iter, &span))
        {
          g_assert_cmpuint (span.range.from, ==, time);
          for (; time < span.range.to; time++)
            {
              g_assert_cmpint (span.cause, ==, thread->causes[time]);
              g_assert_cmpuint (span.waker != HECTO_NO_THREAD ? span.waker : 0, ==,
                                thread->wakers[time]);
              in_gc += span.cause == HECTO_CAUSE_GC;
            }
        }

      g_assert_cmpuint (time, ==, range.to);
      g_assert_cmpuint (hecto_thread_index_sum (index, id, range).in_gc, ==, in_gc);
      if (id > 1)
        g_assert_cmpuint (hecto_thread_index_find_parent (index, id), ==, thread->parent);
    }
}

static void
test_path (Schedule *self, gconstpointer unused)
{
  for (guint round = 0; round < 100; round++)
    {
      HectoThreadId id = 1 + round % (N_THREADS - 1);
      HectoRange range = pick_range ();

      if (range.to <= self->threads[id].birth)
        continue;

      g_autoptr (HectoPath) path = hecto_path_new (self->trace, range, id, NULL, NULL, NULL);

      g_assert_true (hecto_range_equal (path->range, range));
      g_assert_cmpuint (hecto_path_get_step (path, 0)->from, ==, range.from);
      for (HectoTime time = range.to; time > range.from; time--)
        {
          const Thread *thread = &self->threads[id];
          const HectoPathStep *step =
              hecto_path_get_step (path, hecto_path_find_step (path, time - 1));

          if (time == thread->birth && id > 1)
            id = thread->parent;
          else if (thread->wakers[time - 1] != 0 && !is_blocked (thread->causes[time]))
            id = thread->wakers[time - 1];

          g_assert_cmpuint (step->thread, ==, id);
          g_assert_cmpint (step->cause, ==, self->threads[id].causes[time - 1]);
        }
    }
}

static int
compare_lengths (gconstpointer first, gconstpointer second)
{
  const HectoRange a = ((const HectoInterval *) first)->range;
  const HectoRange b = ((const HectoInterval *) second)->range;

  return hecto_range_length (a) != hecto_range_length (b)
             ? (int) hecto_range_length (b) - (int) hecto_range_length (a)
             : (int) a.from - (int) b.from;
}

static HectoTime
sum_queries (const Schedule *self, const HectoInterval *request)
{
  HectoTime sum = 0;

  for (guint i = 0; i < self->instances[1]->len; i++)
    {
      const HectoInterval *query = &g_array_index (self->instances[1], HectoInterval, i);

      if (query->thread == request->thread)
        sum += hecto_range_length (hecto_range_intersect (query->range, request->range));
    }

  return sum;
}

static HectoTime
sum_parts (const GArray *parts, HectoLabelId except)
{
  HectoTime sum = 0;

  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, HectoTailPart, i).family != NULL
        || g_array_index (parts, HectoTailPart, i).label != except)
      sum += g_array_index (parts, HectoTailPart, i).time;

  return sum;
}

static void
check_tail (const Schedule *self, const HectoTail *tail, const GArray *requests)
{
  HectoCauseTimes causes = { 0 };
  HectoTime in_queries = 0;
  HectoTime waited = 0;

  for (guint i = 0; i < tail->instances->len; i++)
    {
      const HectoInterval *want = &g_array_index (requests, HectoInterval, i);
      const Thread *thread = &self->threads[want->thread];

      g_assert_true (hecto_range_equal (
          g_array_index (tail->instances, HectoSlowInstance, i).interval.range, want->range));
      in_queries += sum_queries (self, want);
      for (HectoTime time = want->range.from; time < want->range.to; time++)
        {
          causes.times[thread->causes[time]]++;
          waited += thread->wakers[time] != 0;
        }
    }

  g_assert_cmpmem (&tail->causes, sizeof causes, &causes, sizeof causes);
  g_assert_cmpuint (sum_parts (tail->wakers, HECTO_NO_LABEL), ==, waited);
  g_assert_cmpuint (sum_parts (tail->nested, HECTO_NO_LABEL), ==, in_queries);
  g_assert_cmpuint (sum_parts (tail->nested, tail->label), ==, tail->total);
}

static void
test_tail (Schedule *self, gconstpointer unused)
{
  const HectoIntervals *intervals =
      hecto_intervals_get (self->trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);

  g_array_sort (self->instances[0], compare_lengths);
  for (guint round = 0; round < 100; round++)
    {
      guint percent = 1 + (guint) hecto_test_random (100);
      HectoTailQuery query = { HECTO_DEFAULT_PREFIXES,
                               hecto_intervals_find_label (intervals, "request"), pick_range (),
                               percent * (HECTO_WHOLE_SHARE / 100) };
      g_autoptr (HectoTail) tail = hecto_tail_new (self->trace, &query, NULL, NULL, NULL);
      g_autoptr (GArray) requests = g_array_new (FALSE, FALSE, sizeof (HectoInterval));

      for (guint i = 0; i < self->instances[0]->len; i++)
        {
          HectoInterval request = g_array_index (self->instances[0], HectoInterval, i);

          if (hecto_range_length (hecto_range_intersect (request.range, query.range)) > 0)
            g_array_append_val (requests, request);
        }

      g_assert_cmpuint (tail->n_all, ==, requests->len);
      g_assert_cmpuint (tail->instances->len, ==, (requests->len * percent + 99) / 100);
      check_tail (self, tail, requests);
    }
}

/* Each level waits 7 ns for thread 2 on the way in, and runs 3 ns on the way in and 5 ns on the way
 * out. */
static void
test_tail_of_recursion (void)
{
  const guint64 depth = 40;
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);
  HectoTime now = 0;

  hecto_test_log_add (log, 1, now, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 0, now, RUN_THREAD, { 1 });
  for (guint64 i = 0; i < depth; i++)
    {
      hecto_test_log_add (log, 0, now, USER_MSG, HECTO_TEST_TEXT ("START go"));
      hecto_test_log_add (log, 0, now += 2, STOP_THREAD, { 1 }, { HECTO_STOP_MVAR });
      hecto_test_log_add (log, 1, now += 7, THREAD_WAKEUP, { 1 }, { 0 });
      hecto_test_log_add (log, 0, ++now, RUN_THREAD, { 1 });
      now++;
    }
  for (guint64 i = 0; i < depth; i++)
    hecto_test_log_add (log, 0, now += 5, USER_MSG, HECTO_TEST_TEXT ("STOP go"));

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  g_autoptr (HectoTail) tail = hecto_tail_new (
      trace, &(HectoTailQuery){ HECTO_DEFAULT_PREFIXES, 0, HECTO_RANGE_ALL, HECTO_WHOLE_SHARE },
      NULL, NULL, NULL);

  g_assert_cmpuint (tail->instances->len, ==, depth);
  for (guint i = 0; i < depth; i++)
    {
      const HectoSlowInstance *instance = &g_array_index (tail->instances, HectoSlowInstance, i);

      g_assert_cmpuint (instance->causes.times[HECTO_CAUSE_RUNNING], ==, (3 + 5) * (depth - i));
      g_assert_cmpuint (instance->causes.times[HECTO_CAUSE_MVAR], ==, 7 * (depth - i));
      g_assert_cmpuint (instance->longest_wait.range.from, ==, instance->interval.range.from + 2);
    }
  g_assert_cmpuint (g_array_index (tail->wakers, HectoTailPart, 0).time, ==,
                    7 * depth * (depth + 1) / 2);
}

/* Thread 1 starts both instances and then blocks, but thread 2 ends the longer one. */
static void
test_tail_ended_elsewhere (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);

  hecto_test_log_add (log, 1, 0, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 10, USER_MSG, HECTO_TEST_TEXT ("START 1 job"));
  hecto_test_log_add (log, 0, 20, USER_MSG, HECTO_TEST_TEXT ("START 2 job"));
  hecto_test_log_add (log, 0, 20, USER_MSG, HECTO_TEST_TEXT ("START step"));
  hecto_test_log_add (log, 0, 25, USER_MSG, HECTO_TEST_TEXT ("STOP step"));
  hecto_test_log_add (log, 0, 30, USER_MSG, HECTO_TEST_TEXT ("STOP 2 job"));
  hecto_test_log_add (log, 0, 30, USER_MSG, HECTO_TEST_TEXT ("START step"));
  hecto_test_log_add (log, 0, 38, USER_MSG, HECTO_TEST_TEXT ("STOP step"));
  hecto_test_log_add (log, 0, 40, STOP_THREAD, { 1 }, { HECTO_STOP_MVAR });
  hecto_test_log_add (log, 1, 110, USER_MSG, HECTO_TEST_TEXT ("STOP 1 job"));

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  g_autoptr (HectoTail) tail = hecto_tail_new (
      trace, &(HectoTailQuery){ HECTO_DEFAULT_PREFIXES, 0, HECTO_RANGE_ALL, HECTO_WHOLE_SHARE },
      NULL, NULL, NULL);

  g_assert_cmpuint (tail->total, ==, 110);
  g_assert_cmpuint (tail->n_ended_elsewhere, ==, 1);
  g_assert_cmpuint (tail->causes.times[HECTO_CAUSE_UNKNOWN], ==, 100);
  g_assert_cmpuint (tail->causes.times[HECTO_CAUSE_RUNNING], ==, 10);
  g_assert_cmpuint (sum_parts (tail->nested, HECTO_NO_LABEL), ==, 5);
}

/* After exitWith, no thread flushes the handles, and the runtime ends the blocked thread 2 straight
 * after the last run of thread 1. */
static void
test_path_at_abrupt_exit (void)
{
  const HectoTime end = 5 * HECTO_MILLISECOND;
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);
  HectoTime running = 0;

  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 1, 0, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 1, 10, STOP_THREAD, { 2 }, { HECTO_STOP_MVAR });
  hecto_test_log_add (log, 0, end, STOP_THREAD, { 1 }, { HECTO_STOP_FINISHED });
  hecto_test_log_add (log, 1, end + 100, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 1, end + 600, STOP_THREAD, { 2 }, { HECTO_STOP_FINISHED });

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  g_autoptr (HectoPath) path =
      hecto_path_new (trace, HECTO_RANGE_ALL, HECTO_NO_THREAD, NULL, NULL, NULL);

  for (gsize i = 0; i < path->steps.length; i++)
    if (hecto_path_get_step (path, i)->cause == HECTO_CAUSE_RUNNING)
      running += hecto_range_length (hecto_path_get_step_range (path, i));
  g_assert_cmpuint (running, ==, end);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/causes/each-nanosecond", Schedule, NULL, set_up, test_each_nanosecond, tear_down);
  g_test_add ("/causes/path", Schedule, NULL, set_up, test_path, tear_down);
  g_test_add ("/causes/tail", Schedule, NULL, set_up, test_tail, tear_down);
  g_test_add_func ("/causes/tail-of-recursion", test_tail_of_recursion);
  g_test_add_func ("/causes/path-at-abrupt-exit", test_path_at_abrupt_exit);
  g_test_add_func ("/causes/tail-ended-elsewhere", test_tail_ended_elsewhere);
  return g_test_run ();
}
