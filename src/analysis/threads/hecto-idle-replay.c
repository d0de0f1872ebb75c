/* Replays the scheduler events in time order. It keeps an "idle clock", which advances only while a
 * capability is idle outside a collection. The part of any wait that matters is then the difference
 * of two readings of that clock, so a wait can be judged once its waker is known. */

#include "analysis/threads/hecto-idle-replay-private.h"

/* The system starts a sleeping thread in some tens of microseconds if it has a free core. */
#define MAX_START_DELAY HECTO_MILLISECOND

typedef HectoIdleReplay Replay;
typedef HectoIdleThread Thread;
typedef HectoIdleInstant Instant;
typedef HectoIdleState State;
typedef HectoIdleCapability Capability;

/* Clocks */

/* Returns how much of @period lies outside collections. */
G_NO_INLINE static HectoTime
subtract_collections (Replay *self, HectoRange period)
{
  HectoTime left = hecto_range_length (period);
  const HectoCollection *gc = self->next_collection;

  while (gc < self->end_collection && gc->pause.to <= period.from)
    gc++;

  self->next_collection = gc;
  if (self->now.time >= self->range.from)
    self->plain_until = gc < self->end_collection
                            ? MIN (hecto_collection_get_standstill (gc).from, self->range.to)
                            : self->range.to;

  for (; gc < self->end_collection && hecto_collection_get_standstill (gc).from < period.to; gc++)
    left -= MIN (left, hecto_range_length (
                           hecto_range_intersect (period, hecto_collection_get_standstill (gc))));

  return left;
}

static inline void
advance (Replay *self, HectoTime time)
{
  HectoIdleWait *runnable = &self->result.waits[HECTO_IDLE_WAIT_RUNNABLE];
  HectoRange period = { self->now.time, time };
  HectoTime length = hecto_range_length (period);

  if (G_UNLIKELY (time > self->plain_until))
    {
      period = hecto_range_intersect (period, self->range);
      length = subtract_collections (self, period);
    }

  self->now.time = time;
  self->result.mutator_time += length;
  if (self->n_running >= self->n_enabled || length == 0)
    return;

  self->now.idle += length;
  if (self->n_runnable == 0)
    return;

  runnable->span =
      (HectoRange){ runnable->time > 0 ? runnable->span.from : period.from, period.to };
  runnable->time += length;
  self->result.handover += self->n_running == 0 ? length : 0;
}

HectoTime
hecto_idle_replay_count_wait (Replay *self, HectoIdleWaitKind kind, Thread *thread, Instant from)
{
  HectoIdleWait *wait = &self->result.waits[kind];
  HectoSeries *ranges = &self->unions[kind];
  HectoRange range = { from.idle, self->now.idle };
  HectoTime before = wait->time;

  if (range.from == range.to)
    return 0;

  thread->waited[kind] += range.to - range.from;
  from.time = MAX (from.time, self->range.from);
  wait->span =
      (HectoRange){ before > 0 ? MIN (wait->span.from, from.time) : from.time, self->now.time };

  gsize n_kept = ranges->length;

  while (n_kept > 0 && hecto_series_index (ranges, HectoRange, n_kept - 1).to >= range.from)
    {
      HectoRange last = hecto_series_index (ranges, HectoRange, --n_kept);

      range.from = MIN (range.from, last.from);
      wait->time -= last.to - last.from;
    }

  hecto_series_truncate (ranges, n_kept);
  hecto_series_append (ranges, HectoRange, range);
  wait->time += range.to - range.from;
  return wait->time - before;
}

/* Threads */

static inline Thread *
find_thread (Replay *self, HectoThreadId id)
{
  return hecto_thread_table_find (&self->threads, id);
}

static void
set_label (const Replay *self, Thread *thread)
{
  thread->label = hecto_trace_get_thread_label (self->trace, thread->id);
  thread->is_manager = hecto_label_is_manager (thread->label);
}

static inline Thread *
ensure_thread (Replay *self, HectoThreadId id)
{
  Thread *thread = find_thread (self, id);

  if (G_UNLIKELY (thread == NULL))
    {
      thread = hecto_thread_table_add (
          &self->threads,
          &(Thread){ id, HECTO_NO_THREAD, .giver = HECTO_NO_THREAD, .committer = HECTO_NO_THREAD });
      set_label (self, thread);
    }

  return thread;
}

static inline void
set_state (Replay *self, Thread *thread, State state)
{
  if (thread->state == HECTO_IDLE_STATE_RUNNABLE)
    thread->waited[HECTO_IDLE_WAIT_RUNNABLE] += self->now.idle - thread->since.idle;
  else if (thread->state == HECTO_IDLE_STATE_ON_BLACK_HOLE)
    hecto_idle_replay_count_wait (self, HECTO_IDLE_WAIT_BLACK_HOLE, thread, thread->since);

  self->n_runnable +=
      (state == HECTO_IDLE_STATE_RUNNABLE) - (thread->state == HECTO_IDLE_STATE_RUNNABLE);
  thread->state = state;
  thread->since = self->now;
}

static void
rank_waiter (HectoIdleWait *wait, HectoThreadId thread, HectoTime time)
{
  guint at = MIN (wait->n_threads, HECTO_MAX_WAITERS);

  wait->n_threads++;
  for (; at > 0
         && (wait->thread_times[at - 1] < time
             || (wait->thread_times[at - 1] == time && wait->threads[at - 1] > thread));
       at--)
    if (at < HECTO_MAX_WAITERS)
      {
        wait->threads[at] = wait->threads[at - 1];
        wait->thread_times[at] = wait->thread_times[at - 1];
      }

  if (at < HECTO_MAX_WAITERS)
    {
      wait->threads[at] = thread;
      wait->thread_times[at] = time;
    }
}

static void
retire (Replay *self, Thread *thread)
{
  set_state (self, thread, HECTO_IDLE_STATE_OTHER);
  if (thread->has_ever_moved)
    self->result.runnable_of_movable += thread->waited[HECTO_IDLE_WAIT_RUNNABLE];
  else
    self->result.runnable_of_unmoved += thread->waited[HECTO_IDLE_WAIT_RUNNABLE];

  /* A thread that only collects the results of the holders is not one of those that queue. */
  if (!thread->has_handed_on)
    thread->waited[HECTO_IDLE_WAIT_MVAR] = 0;

  for (HectoIdleWaitKind kind = 0; kind < HECTO_N_IDLE_WAIT_KINDS; kind++)
    if (thread->waited[kind] > 0)
      rank_waiter (&self->result.waits[kind], thread->id, thread->waited[kind]);
}

/* Events */

static void
note_real_work (Replay *self, Thread *thread)
{
  Thread *committer = find_thread (self, thread->committer);

  if (committer != NULL)
    committer->last_fed = self->now.time;
  thread->committer = HECTO_NO_THREAD;
}

static void
replay_wake_up (Replay *self, const HectoThreadEvent *event)
{
  Thread *thread = find_thread (self, event->thread);
  Thread *waker = event->cap < self->n_caps ? self->caps[event->cap].thread : NULL;

  if (thread == NULL || thread->state <= HECTO_IDLE_STATE_RUNNABLE)
    return;

  if (waker != NULL && waker->is_manager)
    thread->has_slept = TRUE;
  else if (waker != NULL && thread->state == HECTO_IDLE_STATE_ON_MVAR)
    hecto_idle_replay_hand_over_mvar (self, waker, thread);
  else if (waker != NULL && thread->state == HECTO_IDLE_STATE_IN_STM)
    hecto_idle_replay_wake_from_stm (self, waker, thread);

  set_state (self, thread, HECTO_IDLE_STATE_RUNNABLE);
}

static void
set_running (Replay *self, Capability *cap, Thread *thread)
{
  if (cap->thread != NULL)
    cap->thread->running += self->now.time - cap->since.time;
  self->n_running += (thread != NULL) - (cap->thread != NULL);
  *cap = (Capability){ thread, self->now };
}

static void
replay_run (Replay *self, Capability *cap, Thread *thread)
{
  if (thread->state == HECTO_IDLE_STATE_RUNNABLE && cap->thread == NULL && !thread->has_moved)
    {
      HectoTime delay = self->now.idle - MAX (thread->since.idle, cap->since.idle);

      self->result.starved += delay > MAX_START_DELAY ? delay : 0;
    }

  thread->has_moved = FALSE;
  thread->has_run = TRUE;
  set_state (self, thread, HECTO_IDLE_STATE_OTHER);
  set_running (self, cap, thread);
}

/* Whoever needs a spark's value waits for it, which the rules about sparks judge. A lone capability
 * idles over a black hole only if its value comes from outside, as from another process in Eden. */
static State
get_state_after_stop (const Replay *self, const HectoThreadEvent *event)
{
  switch (event->status)
    {
    case HECTO_STOP_HEAP_OVERFLOW:
    case HECTO_STOP_STACK_OVERFLOW:
    case HECTO_STOP_YIELDING:
      return HECTO_IDLE_STATE_RUNNABLE;
    case HECTO_STOP_MVAR:
    case HECTO_STOP_MVAR_READ:
      return HECTO_IDLE_STATE_ON_MVAR;
    case HECTO_STOP_STM:
      return HECTO_IDLE_STATE_IN_STM;
    case HECTO_STOP_BLACK_HOLE:
      return self->n_caps < 2 || hecto_trace_runs_sparks (self->trace, event->thread)
                     || hecto_trace_runs_sparks (self->trace, event->partner)
                 ? HECTO_IDLE_STATE_BLOCKED
                 : HECTO_IDLE_STATE_ON_BLACK_HOLE;
    case HECTO_STOP_FINISHED:
    case HECTO_STOP_FOREIGN_CALL:
      return HECTO_IDLE_STATE_OTHER;
    default:
      return HECTO_IDLE_STATE_BLOCKED;
    }
}

static void
replay_stop (Replay *self, Capability *cap, const HectoThreadEvent *event)
{
  Thread *thread = cap->thread;
  gboolean is_vain =
      event->status == HECTO_STOP_STM && self->now.time - cap->since.time < HECTO_MAX_VAIN_RUN;

  set_running (self, cap, NULL);
  if (thread == NULL || thread->id != event->thread)
    return;

  if (thread->committer != HECTO_NO_THREAD && !is_vain)
    note_real_work (self, thread);

  thread->has_slept |= event->status == HECTO_STOP_DELAY;
  set_state (self, thread, get_state_after_stop (self, event));
  if (event->status != HECTO_STOP_FINISHED)
    return;

  /* A log that lacks a stop can have the thread running on another capability too. */
  for (guint i = 0; self->n_running > 0 && i < self->n_caps; i++)
    if (self->caps[i].thread == thread)
      set_running (self, &self->caps[i], NULL);

  retire (self, thread);
  hecto_thread_table_remove (&self->threads, thread);
}

static void
replay_event (Replay *self, const HectoThreadEvent *event)
{
  Capability *cap = event->cap < self->n_caps ? &self->caps[event->cap] : NULL;
  Thread *thread;

  advance (self, event->time);
  switch (event->tag)
    {
    case HECTO_EVENT_CAP_CREATE:
    case HECTO_EVENT_CAP_ENABLE:
    case HECTO_EVENT_CAP_DISABLE:
      self->n_enabled += event->tag == HECTO_EVENT_CAP_DISABLE ? -1 : 1;
      break;
    case HECTO_EVENT_CREATE_THREAD:
      thread = ensure_thread (self, event->thread);
      thread->parent = event->partner;
      set_state (self, thread, HECTO_IDLE_STATE_RUNNABLE);
      break;
    case HECTO_EVENT_MIGRATE_THREAD:
      thread = ensure_thread (self, event->thread);
      thread->has_moved = TRUE;
      thread->has_ever_moved |= thread->has_run;
      break;
    case HECTO_EVENT_RUN_THREAD:
      if (cap != NULL)
        replay_run (self, cap, ensure_thread (self, event->thread));
      break;
    case HECTO_EVENT_STOP_THREAD:
      if (cap != NULL)
        replay_stop (self, cap, event);
      break;
    default:
      replay_wake_up (self, event);
    }
}

void
hecto_idle_replay_add (HectoIdleReplay *self, const HectoThreadEvent *events, gsize n_events)
{
  for (const HectoThreadEvent *event = events; n_events-- > 0; event++)
    {
      hecto_thread_table_prefetch (&self->threads, event, n_events);
      replay_event (self, event);
    }
}

/* Beginning and end */

static void
copy_thread (gpointer old, gpointer replay)
{
  Replay *self = replay;
  Thread *thread = hecto_thread_table_add (&self->threads, old);

  thread->earlier_running = thread->running;
  set_label (self, thread);
}

static void
copy_state (Replay *self, const Replay *earlier)
{
  self->result = earlier->result;
  self->now = earlier->now;
  self->resumed_at = earlier->now.time;
  self->n_enabled = earlier->n_enabled;
  self->n_running = earlier->n_running;
  self->n_runnable = earlier->n_runnable;
  for (HectoIdleWaitKind kind = 0; kind < HECTO_N_IDLE_WAIT_KINDS; kind++)
    self->unions[kind] = hecto_series_continue (&earlier->unions[kind]);

  hecto_thread_table_foreach (&earlier->threads, copy_thread, self);
  for (guint i = 0; i < self->n_caps; i++)
    {
      Capability *cap = &self->caps[i];

      *cap = earlier->caps[i];
      if (cap->thread == NULL)
        continue;

      cap->thread = find_thread (self, cap->thread->id);
      cap->thread->earlier_running += self->now.time - cap->since.time;
    }
}

HectoIdleReplay *
hecto_idle_replay_new (HectoTrace *trace, HectoRange range, const HectoIdleReplay *earlier)
{
  guint n_caps = hecto_trace_get_n_caps (trace);
  guint64 n_created = hecto_trace_count_events (trace, HECTO_EVENT_CAP_CREATE);
  Replay *self = g_new (Replay, 1);
  gsize n_collections;

  *self = (Replay){
    .trace = trace,
    .range = range,
    .next_collection = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_collections),
    .later_running = hecto_thread_table_make (sizeof (HectoIdleRunning)),
    .threads = hecto_thread_table_make (sizeof (Thread)),
    .caps = g_new0 (Capability, n_caps),
    .n_caps = n_caps,
    .n_enabled = n_caps - (guint) MIN (n_caps, n_created),
  };
  self->end_collection =
      n_collections > 0 ? self->next_collection + n_collections : self->next_collection;
  for (HectoIdleWaitKind kind = 0; kind < HECTO_N_IDLE_WAIT_KINDS; kind++)
    self->unions[kind] = HECTO_LARGE_SERIES_OF (HectoRange);

  if (earlier != NULL)
    copy_state (self, earlier);
  return self;
}

void
hecto_idle_replay_free (HectoIdleReplay *self)
{
  for (HectoIdleWaitKind kind = 0; kind < HECTO_N_IDLE_WAIT_KINDS; kind++)
    hecto_series_clear (&self->unions[kind]);
  hecto_thread_table_clear (&self->later_running);
  hecto_thread_table_clear (&self->threads);
  g_free (self->caps);
  g_free (self);
}

static void
retire_copy (gpointer thread, gpointer replay)
{
  Thread copy = *(const Thread *) thread;

  retire (replay, &copy);
}

/* The living threads are retired in a copy, because a later replay may go on with them. Of the
 * unions, that changes only the one for black holes. */
HectoIdleWaits
hecto_idle_replay_stop (HectoIdleReplay *self)
{
  advance (self, self->range.to);
  self->trace = NULL;

  Replay copy = *self;
  const HectoSeries *ranges = &self->unions[HECTO_IDLE_WAIT_BLACK_HOLE];
  HectoSeries *own_ranges = &copy.unions[HECTO_IDLE_WAIT_BLACK_HOLE];

  *own_ranges = HECTO_LARGE_SERIES_OF (HectoRange);
  hecto_series_append_all (own_ranges, ranges->data, ranges->length);
  hecto_thread_table_foreach (&self->threads, retire_copy, &copy);
  hecto_series_clear (own_ranges);
  return copy.result;
}
