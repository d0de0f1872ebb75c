/* Replays the scheduler events in time order. It keeps an "idle clock", which advances only while a
 * capability is idle outside a collection. The part of any wait that matters is then the difference
 * of two readings of that clock, so a wait can be judged once its waker is known. */

#include "analysis/threads/hecto-idle-waits.h"

#include "analysis/threads/hecto-thread-events.h"
#include "base/hecto-pool.h"

/* Holders of one lock keep it for similar times, unlike a producer and its consumers. */
#define MAX_TURN_RATIO 8
#define MIN_TURNS 3

/* Threads that do the same job have run for similar times, and each of them waits now and then. */
#define MAX_WORK_RATIO 4
#define MAX_COMMITS_WITHOUT_WAIT 16

/* A thread that is woken, and blocks in STM again after running for less than this, got nothing. */
#define MAX_VAIN_RUN (20 * HECTO_MICROSECOND)

/* The system starts a sleeping thread in some tens of microseconds if it has a free core. */
#define MAX_START_DELAY HECTO_MILLISECOND

#define CACHE_SIZE 256

typedef struct
{
  HectoTime time;
  HectoTime idle; /* the reading of the idle clock */
} Instant;

typedef enum
{
  STATE_OTHER,
  STATE_RUNNABLE,
  STATE_BLOCKED, /* on anything but the next three */
  STATE_ON_MVAR,
  STATE_IN_STM,
  STATE_ON_BLACK_HOLE,
} State;

typedef struct
{
  HectoThreadId id;
  HectoThreadId parent;
  const char *label;
  gboolean is_manager;
  State state;
  Instant since;
  gboolean has_moved; /* since it last ran, so it may have waited behind another thread */
  gboolean has_run;
  gboolean has_ever_moved; /* after its first run; forkOn moves it before that */
  HectoTime waited[HECTO_N_IDLE_WAIT_KINDS];

  /* These describe the last MVar that another thread of the program handed to this one. */
  HectoThreadId giver; /* HECTO_NO_THREAD once it has been handed on */
  Instant given;
  HectoTime giver_turn; /* how long the giver had held it */
  guint n_turns;        /* how many similar turns came before */
  gboolean has_slept;
  gboolean has_handed_on; /* any such MVar, ever */

  guint commits_left; /* until it no longer counts as one that waits in STM itself */
  HectoTime last_fed; /* when a thread that its commit had woken last did real work */

  /* These describe the last commit that woke this thread. */
  HectoThreadId committer; /* HECTO_NO_THREAD once the thread has done real work */
  HectoTime committed;
} Thread;

typedef struct
{
  Thread *thread; /* that it runs, or NULL */
  Instant since;
} Capability;

typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoIdleWaits *result;
  Instant now;

  const HectoCollection *next_collection;
  const HectoCollection *end_collection;
  HectoTime plain_until; /* from now up to here, all time is in the range and in no collection */

  /* These tell how long each thread runs in its whole life. They are NULL until that is needed. */
  GHashTable *running_indices; /* from a thread to its index plus one */
  GArray *running_times;

  GHashTable *threads; /* those that are alive, by id */
  HectoPool thread_pool;
  Thread *cache[CACHE_SIZE];
  Capability *caps;
  guint n_caps;
  gint64 n_enabled;
  gint64 n_running;
  gint64 n_runnable;

  /* For each kind, the union of its waits on the idle clock, as ascending HectoRanges. */
  HectoSeries unions[HECTO_N_IDLE_WAIT_KINDS];
} Replay;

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
  HectoIdleWait *runnable = &self->result->waits[HECTO_IDLE_WAIT_RUNNABLE];
  HectoRange period = { self->now.time, time };
  HectoTime length = hecto_range_length (period);

  if (G_UNLIKELY (time > self->plain_until))
    {
      period = hecto_range_intersect (period, self->range);
      length = subtract_collections (self, period);
    }

  self->now.time = time;
  self->result->mutator_time += length;
  if (self->n_running >= self->n_enabled || length == 0)
    return;

  self->now.idle += length;
  if (self->n_runnable == 0)
    return;

  runnable->span =
      (HectoRange){ runnable->time > 0 ? runnable->span.from : period.from, period.to };
  runnable->time += length;
  self->result->handover += self->n_running == 0 ? length : 0;
}

/* Counts the wait of @thread from @from until now, and returns how much that adds to the union. */
static HectoTime
count_wait (Replay *self, HectoIdleWaitKind kind, Thread *thread, Instant from)
{
  HectoIdleWait *wait = &self->result->waits[kind];
  HectoSeries *ranges = &self->unions[kind];
  HectoRange range = { from.idle, self->now.idle };
  HectoTime before = wait->time;

  if (range.from == range.to)
    return 0;

  thread->waited[kind] += range.to - range.from;
  from.time = MAX (from.time, self->range.from);
  wait->span =
      (HectoRange){ before > 0 ? MIN (wait->span.from, from.time) : from.time, self->now.time };

  while (ranges->length > 0
         && hecto_series_index (ranges, HectoRange, ranges->length - 1).to >= range.from)
    {
      HectoRange last = hecto_series_index (ranges, HectoRange, ranges->length - 1);

      range.from = MIN (range.from, last.from);
      wait->time -= last.to - last.from;
      ranges->length--;
    }

  hecto_series_append (ranges, HectoRange, range);
  wait->time += range.to - range.from;
  return wait->time - before;
}

/* Threads */

static inline Thread *
find_thread (Replay *self, HectoThreadId id)
{
  Thread **slot = &self->cache[id % CACHE_SIZE];

  if (*slot == NULL || (*slot)->id != id)
    *slot = g_hash_table_lookup (self->threads, GUINT_TO_POINTER (id));

  return *slot;
}

static inline Thread *
ensure_thread (Replay *self, HectoThreadId id)
{
  Thread *thread = find_thread (self, id);

  if (G_UNLIKELY (thread == NULL))
    {
      const char *label = hecto_trace_get_thread_label (self->trace, id);

      thread = hecto_pool_add (
          &self->thread_pool, &(Thread){ id, HECTO_NO_THREAD, label, hecto_label_is_manager (label),
                                         .giver = HECTO_NO_THREAD, .committer = HECTO_NO_THREAD });
      g_hash_table_insert (self->threads, GUINT_TO_POINTER (id), thread);
    }

  return thread;
}

static inline void
set_state (Replay *self, Thread *thread, State state)
{
  if (thread->state == STATE_RUNNABLE)
    thread->waited[HECTO_IDLE_WAIT_RUNNABLE] += self->now.idle - thread->since.idle;
  else if (thread->state == STATE_ON_BLACK_HOLE)
    count_wait (self, HECTO_IDLE_WAIT_BLACK_HOLE, thread, thread->since);

  self->n_runnable += (state == STATE_RUNNABLE) - (thread->state == STATE_RUNNABLE);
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
  set_state (self, thread, STATE_OTHER);
  if (thread->has_ever_moved)
    self->result->runnable_of_movable += thread->waited[HECTO_IDLE_WAIT_RUNNABLE];
  else
    self->result->runnable_of_unmoved += thread->waited[HECTO_IDLE_WAIT_RUNNABLE];

  /* A thread that only collects the results of the holders is not one of those that queue. */
  if (!thread->has_handed_on)
    thread->waited[HECTO_IDLE_WAIT_MVAR] = 0;

  for (HectoIdleWaitKind kind = 0; kind < HECTO_N_IDLE_WAIT_KINDS; kind++)
    if (thread->waited[kind] > 0)
      rank_waiter (&self->result->waits[kind], thread->id, thread->waited[kind]);
}

/* Locks */

static gboolean
are_similar (HectoTime a, HectoTime b, guint ratio)
{
  return MAX (a, b) / ratio <= MIN (a, b);
}

static void
add_running (HectoThreadId thread, HectoTime time, gpointer data)
{
  Replay *self = data;
  guint number =
      GPOINTER_TO_UINT (g_hash_table_lookup (self->running_indices, GUINT_TO_POINTER (thread)));

  if (number == 0)
    {
      number = g_array_set_size (self->running_times, self->running_times->len + 1)->len;
      g_hash_table_insert (self->running_indices, GUINT_TO_POINTER (thread),
                           GUINT_TO_POINTER (number));
    }

  g_array_index (self->running_times, HectoTime, number - 1) += time;
}

/* This asks the lanes, because the thread index may still be under way in the same scan. */
static HectoTime
get_total_running (Replay *self, const Thread *thread)
{
  if (self->running_indices == NULL)
    {
      self->running_indices = g_hash_table_new (NULL, NULL);
      self->running_times = g_array_new (FALSE, TRUE, sizeof (HectoTime));
      for (guint cap = 0; cap < self->n_caps; cap++)
        hecto_lane_add_up_runs (hecto_trace_get_lane (self->trace, (HectoCap) cap), add_running,
                                self);
    }

  guint number =
      GPOINTER_TO_UINT (g_hash_table_lookup (self->running_indices, GUINT_TO_POINTER (thread->id)));

  return number > 0 ? g_array_index (self->running_times, HectoTime, number - 1) : 0;
}

/* Whether the two threads seem to do the same job. Labels that differ before their first digit name
 * different jobs. */
static gboolean
are_peers (Replay *self, const Thread *a, const Thread *b)
{
  if (a->parent != b->parent
      || !are_similar (get_total_running (self, a), get_total_running (self, b), MAX_WORK_RATIO))
    return FALSE;

  return a->label == NULL || b->label == NULL
             ? a->label == b->label
             : strncmp (a->label, b->label, strcspn (a->label, G_CSET_DIGITS)) == 0;
}

static void
hand_over_mvar (Replay *self, Thread *holder, Thread *next)
{
  HectoTime turn = self->now.time - holder->given.time;
  gboolean is_turn = holder->giver != HECTO_NO_THREAD;

  next->n_turns = 0;
  if (is_turn)
    next->n_turns =
        are_similar (turn, holder->giver_turn, MAX_TURN_RATIO) ? holder->n_turns + 1 : 1;

  /* Two threads that answer one another also take turns, but they have different jobs. */
  if (next->n_turns >= MIN_TURNS && (holder->giver != next->id || are_peers (self, holder, next)))
    {
      HectoTime added =
          count_wait (self, HECTO_IDLE_WAIT_MVAR, next,
                      holder->given.time > next->since.time ? holder->given : next->since);

      self->result->asleep_in_lock += holder->has_slept ? added : 0;
    }

  holder->has_handed_on |= is_turn;
  holder->giver = HECTO_NO_THREAD;
  next->giver = holder->id;
  next->given = self->now;
  next->giver_turn = is_turn ? turn : 0;
  next->has_slept = FALSE;
}

/* Whether @committer keeps a lock to itself: its commit before this one woke @waiter too, and
 * neither that thread nor any other got anything from it. */
static gboolean
takes_lock_again (const Replay *self, const Thread *committer, const Thread *waiter)
{
  if (waiter->committer != committer->id || committer->last_fed >= waiter->committed)
    return FALSE;

  for (guint i = 0; i < self->n_caps; i++)
    if (self->caps[i].thread != NULL && self->caps[i].thread->committer == committer->id
        && self->now.time - self->caps[i].since.time >= MAX_VAIN_RUN)
      return FALSE;

  return TRUE;
}

/* A commit wakes all waiters, and the committer may take the lock again without waiting, so there
 * are no turns to follow. */
static void
wake_from_stm (Replay *self, Thread *committer, Thread *waiter)
{
  if (are_peers (self, committer, waiter))
    {
      if (committer->commits_left > 0 || takes_lock_again (self, committer, waiter))
        count_wait (self, HECTO_IDLE_WAIT_STM, waiter, waiter->since);

      committer->commits_left -= committer->commits_left > 0;
      waiter->commits_left = MAX_COMMITS_WITHOUT_WAIT;
    }

  waiter->committer = committer->id;
  waiter->committed = self->now.time;
}

static void
note_real_work (Replay *self, Thread *thread)
{
  Thread *committer = find_thread (self, thread->committer);

  if (committer != NULL)
    committer->last_fed = self->now.time;
  thread->committer = HECTO_NO_THREAD;
}

/* Events */

static void
replay_wake_up (Replay *self, const HectoThreadEvent *event)
{
  Thread *thread = find_thread (self, event->thread);
  Thread *waker = event->cap < self->n_caps ? self->caps[event->cap].thread : NULL;

  if (thread == NULL || thread->state <= STATE_RUNNABLE)
    return;

  if (waker != NULL && waker->is_manager)
    thread->has_slept = TRUE;
  else if (waker != NULL && thread->state == STATE_ON_MVAR)
    hand_over_mvar (self, waker, thread);
  else if (waker != NULL && thread->state == STATE_IN_STM)
    wake_from_stm (self, waker, thread);

  set_state (self, thread, STATE_RUNNABLE);
}

static void
set_running (Replay *self, Capability *cap, Thread *thread)
{
  self->n_running += (thread != NULL) - (cap->thread != NULL);
  *cap = (Capability){ thread, self->now };
}

static void
replay_run (Replay *self, Capability *cap, Thread *thread)
{
  if (thread->state == STATE_RUNNABLE && cap->thread == NULL && !thread->has_moved)
    {
      HectoTime delay = self->now.idle - MAX (thread->since.idle, cap->since.idle);

      self->result->starved += delay > MAX_START_DELAY ? delay : 0;
    }

  thread->has_moved = FALSE;
  thread->has_run = TRUE;
  set_state (self, thread, STATE_OTHER);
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
      return STATE_RUNNABLE;
    case HECTO_STOP_MVAR:
    case HECTO_STOP_MVAR_READ:
      return STATE_ON_MVAR;
    case HECTO_STOP_STM:
      return STATE_IN_STM;
    case HECTO_STOP_BLACK_HOLE:
      return self->n_caps < 2 || hecto_trace_runs_sparks (self->trace, event->thread)
                     || hecto_trace_runs_sparks (self->trace, event->partner)
                 ? STATE_BLOCKED
                 : STATE_ON_BLACK_HOLE;
    case HECTO_STOP_FINISHED:
    case HECTO_STOP_FOREIGN_CALL:
      return STATE_OTHER;
    default:
      return STATE_BLOCKED;
    }
}

static void
replay_stop (Replay *self, Capability *cap, const HectoThreadEvent *event)
{
  Thread *thread = cap->thread;
  gboolean is_vain =
      event->status == HECTO_STOP_STM && self->now.time - cap->since.time < MAX_VAIN_RUN;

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
  self->cache[event->thread % CACHE_SIZE] = NULL;
  g_hash_table_remove (self->threads, GUINT_TO_POINTER (event->thread));
  hecto_pool_remove (&self->thread_pool, thread);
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
      set_state (self, thread, STATE_RUNNABLE);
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

/* Reading */

static HectoEventFilter
make_filter (void)
{
  HectoEventFilter filter = hecto_thread_events_make_filter ();

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CAP_CREATE, HECTO_EVENT_CAP_ENABLE,
                               HECTO_EVENT_CAP_DISABLE);
  return filter;
}

static gpointer
worker_new (gpointer replay)
{
  return hecto_thread_events_new (make_filter ());
}

static void
worker_commit (gpointer worker, gpointer replay)
{
  HectoSeries *events = &((HectoThreadEvents *) worker)->events;
  const HectoThreadEvent *event = events->data;

  for (gsize n_left = events->length; n_left > 0; n_left--)
    replay_event (replay, event++);
  hecto_series_truncate (events, 0);
}

static HectoRange
cut_at_first_gap (HectoTrace *trace, HectoRange range)
{
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      gsize n_gaps;
      const HectoRange *gaps = hecto_trace_get_gaps (trace, (HectoCap) cap, &n_gaps);

      if (n_gaps > 0)
        range = hecto_range_intersect (range, (HectoRange){ 0, gaps[0].from });
    }

  return range;
}

static HectoSlicePass
begin_scan (const HectoDerivedJob *job)
{
  static const HectoSliceScanClass class = { worker_new, hecto_thread_events_read, worker_commit,
                                             hecto_thread_events_free };
  HectoTrace *trace = job->trace;
  HectoRange range =
      hecto_range_intersect (hecto_derived_job_get_range (job), hecto_trace_get_event_span (trace));
  guint n_caps = hecto_trace_get_n_caps (trace);
  guint64 n_created = hecto_trace_count_events (trace, HECTO_EVENT_CAP_CREATE);
  Replay *self = g_new (Replay, 1);
  gsize n_collections;

  *self = (Replay){
    .trace = trace,
    .range = cut_at_first_gap (trace, range),
    .result = g_new0 (HectoIdleWaits, 1),
    .next_collection = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_collections),
    .threads = g_hash_table_new (NULL, NULL),
    .thread_pool = HECTO_POOL_OF (Thread),
    .caps = g_new0 (Capability, n_caps),
    .n_caps = n_caps,
    .n_enabled = n_caps - (guint) MIN (n_caps, n_created),
  };
  self->end_collection =
      n_collections > 0 ? self->next_collection + n_collections : self->next_collection;
  for (HectoIdleWaitKind kind = 0; kind < HECTO_N_IDLE_WAIT_KINDS; kind++)
    self->unions[kind] = HECTO_LARGE_SERIES_OF (HectoRange);

  return (HectoSlicePass){ &class, self, make_filter (), { 0, self->range.to } };
}

static gpointer
end_scan (gpointer data, gboolean was_read)
{
  g_autofree Replay *self = data;
  g_autofree HectoIdleWaits *result = self->result;
  GHashTableIter iter;

  advance (self, self->range.to);
  g_hash_table_iter_init (&iter, self->threads);
  for (gpointer thread; g_hash_table_iter_next (&iter, NULL, &thread);)
    retire (self, thread);

  for (HectoIdleWaitKind kind = 0; kind < HECTO_N_IDLE_WAIT_KINDS; kind++)
    hecto_series_clear (&self->unions[kind]);
  g_clear_pointer (&self->running_indices, g_hash_table_unref);
  g_clear_pointer (&self->running_times, g_array_unref);
  g_hash_table_unref (self->threads);
  hecto_pool_clear (&self->thread_pool);
  g_free (self->caps);

  return was_read ? g_steal_pointer (&result) : NULL;
}

static const HectoDerivation derivation = { NULL, g_free, begin_scan, end_scan };

HectoDerivedRequest
hecto_idle_waits_request (HectoRange range)
{
  return (HectoDerivedRequest){ &derivation, hecto_derived_range_to_variant (range) };
}

HectoIdleWaits *
hecto_idle_waits_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                          GCancellable *cancellable, GError **error)
{
  g_autofree char *variant = hecto_derived_range_to_variant (range);

  return g_memdup2 (
      hecto_derived_get_variant (&derivation, variant, trace, progress, cancellable, error),
      sizeof (HectoIdleWaits));
}
