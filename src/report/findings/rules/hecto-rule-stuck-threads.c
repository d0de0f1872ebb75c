/* The rule stuck-threads: the program deadlocks or hangs.
 *
 * A log does not say what a thread waits for, and in the threaded runtime a sleep or a wait for I/O
 * is a wait on an MVar too. So the rule needs one of these kinds of evidence:
 *  - The runtime ended the main thread's wait after a collection, as it does for a deadlock.
 *  - Nothing ran for a long time at the end, and nobody ever woke the main thread.
 *  - Nothing ran for a long time at the end, and two threads that no producer feeds were blocked.
 */

#include "analysis/threads/hecto-thread-index.h"
#include "analysis/threads/hecto-waits.h"
#include "report/findings/hecto-rule-words.h"

#define MIN_SILENCE (200 * HECTO_MILLISECOND)
#define MIN_SILENCE_SHARE 0.3

/* A watchdog or a heartbeat runs for less than this share of a silence. */
#define MAX_RUNNING_SHARE 0.002

/* The wakers of at most this many threads are read from the file. */
#define MAX_EXAMINED 64
#define N_LAST_COLLECTIONS 4

typedef struct
{
  HectoThreadId thread;
  HectoStateSpan wait;
  HectoThreadId last_waker;
} Stuck;

static gboolean
is_manager (HectoTrace *trace, HectoThreadId thread)
{
  return hecto_label_is_manager (hecto_trace_get_thread_label (trace, thread));
}

/* Finds the wait of @thread at @time, if it is on another thread and no wake-up ever ends it. It
 * may still be ended by an exception. */
static gboolean
find_endless_wait (const HectoThreadIndex *index, HectoThreadId thread, HectoTime time,
                   HectoStateSpan *wait)
{
  HectoStateSpan next;

  return hecto_thread_index_find_state_span (index, thread, time, wait)
         && wait->state >= HECTO_THREAD_BLOCKED_MVAR
         && wait->state <= HECTO_THREAD_BLOCKED_BLACK_HOLE
         && (!hecto_thread_index_find_state_span (index, thread, wait->range.to, &next)
             || next.state != HECTO_THREAD_RUNNABLE);
}

/* The main thread is the program's oldest one that lives through the middle of the run. */
static HectoThreadId
find_main_thread (const HectoRuleContext *context, const HectoThreadIndex *index)
{
  for (gsize i = 0; i < hecto_thread_index_count_threads (index); i++)
    {
      HectoThreadId thread = hecto_thread_index_get_thread (index, i);

      if (hecto_range_contains (hecto_thread_index_get_lifetime (index, thread),
                                hecto_range_middle (context->range))
          && !is_manager (context->trace, thread))
        return thread;
    }

  return HECTO_NO_THREAD;
}

/* Finds the start of the collection after which the runtime threw an exception to @main_thread. */
static gboolean
find_deadlock (const HectoRuleContext *context, const HectoThreadIndex *index,
               HectoThreadId main_thread, HectoTime *time)
{
  gsize count;
  const HectoCollection *collections =
      hecto_trace_get_collections (context->trace, context->range, &count);

  for (gsize i = count; i > 0 && i + N_LAST_COLLECTIONS > count; i--)
    {
      const HectoCollection *collection = &collections[i - 1];
      HectoStateSpan wait;

      *time = collection->pause.from;
      if (hecto_trace_is_major (context->trace, collection)
          && find_endless_wait (index, main_thread, *time, &wait)
          && wait.range.to < hecto_trace_get_event_span (context->trace).to
          && wait.range.to < collection->pause.to + 5 * HECTO_MILLISECOND)
        return TRUE;
    }

  return FALSE;
}

/* Lists the threads in endless waits at @time, and returns how many there are in all. */
static guint64
list_stuck (const HectoRuleContext *context, const HectoThreadIndex *index, HectoTime time,
            GArray *stuck)
{
  guint64 count = 0;

  for (gsize i = 0; i < hecto_thread_index_count_threads (index); i++)
    {
      HectoThreadId thread = hecto_thread_index_get_thread (index, i);
      Stuck item = { thread, .last_waker = HECTO_NO_THREAD };
      HectoWait before;

      if (!hecto_range_contains (hecto_thread_index_get_lifetime (index, thread), time)
          || !find_endless_wait (index, thread, time, &item.wait)
          || is_manager (context->trace, thread) || count++ >= MAX_EXAMINED)
        continue;

      if (hecto_wait_find (context->trace, thread, item.wait.range.from - 1, &before))
        item.last_waker = before.state_span.waker;
      g_array_append_val (stuck, item);
    }

  return count;
}

static gboolean
contains (const GArray *stuck, HectoThreadId thread)
{
  for (guint i = 0; i < stuck->len; i++)
    if (g_array_index (stuck, Stuck, i).thread == thread)
      return TRUE;

  return FALSE;
}

/* Whether the waits look like those of a program that has run out of work: one was last ended by
 * I/O, or, with @counts_workers, by a thread that is not stuck itself. */
static gboolean
waits_for_work (HectoTrace *trace, const GArray *stuck, gboolean counts_workers)
{
  for (guint i = 0; i < stuck->len; i++)
    {
      HectoThreadId waker = g_array_index (stuck, Stuck, i).last_waker;
      const char *label = hecto_trace_get_thread_label (trace, waker);

      if (hecto_label_is_manager (label)
              ? !g_str_equal (label, "TimerManager")
              : counts_workers && waker != HECTO_NO_THREAD && !contains (stuck, waker))
        return TRUE;
    }

  return FALSE;
}

static HectoTime
sum_running (HectoTrace *trace, HectoRange range)
{
  HectoTime running = 0;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    running += hecto_lane_sum (hecto_trace_get_lane (trace, (HectoCap) cap), range).running;

  return running;
}

/* Other threads may work for a while after the stuck ones have blocked. This finds, by bisection,
 * the end of @range in which next to nothing runs. */
static HectoRange
find_silent_end (HectoTrace *trace, HectoRange range)
{
  double allowed = MAX_RUNNING_SHARE * (double) hecto_range_length (range);
  HectoRange starts = range;

  while (starts.from < starts.to)
    {
      HectoTime middle = hecto_range_middle (starts);

      if ((double) sum_running (trace, (HectoRange){ middle, range.to }) <= allowed)
        starts.to = middle;
      else
        starts.from = middle + 1;
    }

  return (HectoRange){ starts.from, range.to };
}

static gboolean
is_hang (const HectoRuleContext *context, const GArray *stuck, gboolean has_main,
         HectoRange silence)
{
  g_autoptr (HectoSummary) summary = hecto_summary_new (context->trace, silence);
  double length = (double) hecto_range_length (silence);

  return (has_main || stuck->len >= 2) && length >= (double) MIN_SILENCE
         && length >= MIN_SILENCE_SHARE * (double) context->own_time && summary->missing == 0
         && !waits_for_work (context->trace, stuck, !has_main);
}

static const char *
describe_thread (HectoRuleContext *context, const HectoThreadIndex *index, const Stuck *item)
{
  HectoThreadId parent = hecto_thread_index_find_parent (index, item->thread);
  const char *name = hecto_rule_name_thread (context, item->thread);
  const char *since =
      hecto_rule_keep (context, hecto_format_time (item->wait.range.from, HECTO_MILLISECOND));
  const char *text;

  /* Translators: a thread and a time. This and the next two begin a clause. */
  text = item->wait.state == HECTO_THREAD_BLOCKED_MVAR
             ? FORMAT (_ ("%s on an MVar since %s"), name, since)
         : item->wait.state == HECTO_THREAD_BLOCKED_STM
             ? FORMAT (_ ("%s in STM since %s"), name, since)
             : FORMAT (_ ("%s on a black hole since %s"), name, since);

  if (parent != HECTO_NO_THREAD)
    text = FORMAT (_ ("%s, forked by %s"), text, hecto_rule_name_thread (context, parent));
  if (item->last_waker != HECTO_NO_THREAD)
    text = FORMAT (_ ("%s, last woken by %s"), text,
                   hecto_rule_name_thread (context, item->last_waker));

  return text;
}

static void
report (HectoRuleContext *context, const HectoThreadIndex *index, const GArray *stuck,
        guint64 count, HectoRange silence, gboolean is_deadlock)
{
  HectoFinding *finding = hecto_rule_report (
      context, silence,
      is_deadlock ? 1 : hecto_rule_context_get_share (context, hecto_range_length (silence)));
  const char *list = describe_thread (context, index, &g_array_index (stuck, Stuck, 0));

  for (guint i = 1; i < MIN (stuck->len, HECTO_MAX_NAMED); i++)
    list =
        FORMAT ("%s; %s", list, describe_thread (context, index, &g_array_index (stuck, Stuck, i)));

  finding->thread = g_array_index (stuck, Stuck, stuck->len - 1).thread;
  finding->figure = COUNT (count);
  finding->text = FORMAT (ngettext ("%s thread was blocked and never woken: %s%s.",
                                    "%s threads were blocked and never woken: %s%s.", count),
                          finding->figure, list, count > HECTO_MAX_NAMED ? "; …" : "");
  finding->text = FORMAT ("%s %s", finding->text,
                          is_deadlock ? _ ("The runtime took that for a deadlock.")
                                      : FORMAT (_ ("Next to nothing ran for %s."),
                                                DURATION (hecto_range_length (silence))));
  finding->advice = _ ("Find the thread that should have woken them. If they wait for each other’s "
                       "locks, take the locks in one order everywhere.");
  hecto_finding_explains (finding, "contention");
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  g_autoptr (GArray) stuck = g_array_new (FALSE, FALSE, sizeof (Stuck));
  HectoRange silence = context->range;
  const HectoThreadIndex *index;
  HectoThreadId main_thread;
  gboolean is_deadlock;
  HectoTime time;
  guint64 count;

  /* The wake-ups of a log that still grows may not have been written yet. */
  if (!context->summary->running.is_known || hecto_trace_is_growing (context->trace))
    return TRUE;

  index = hecto_rule_context_get_threads (context, error);
  if (index == NULL)
    return FALSE;

  main_thread = find_main_thread (context, index);
  is_deadlock = find_deadlock (context, index, main_thread, &time);
  if (!is_deadlock)
    time = hecto_range_column_edge (context->range, 4, 5);

  count = list_stuck (context, index, time, stuck);
  for (guint i = 0; i < stuck->len; i++)
    silence = hecto_range_intersect (silence, g_array_index (stuck, Stuck, i).wait.range);

  if (count > 0 && !is_deadlock)
    silence = find_silent_end (context->trace, silence);

  if (count > 0
      && (is_deadlock || is_hang (context, stuck, contains (stuck, main_thread), silence)))
    report (context, index, stuck, count, silence, is_deadlock);
  return TRUE;
}

const HectoRule hecto_rule_stuck_threads = { "stuck-threads", N_ ("Threads Are Stuck"),
                                             HECTO_EVIDENCE_THREADS, check };
