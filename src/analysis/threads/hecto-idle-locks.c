/* Recognises a lock by how threads pass it on, since a log does not say which MVar or TVar a thread
 * waits for. docs/findings.md gives the criteria. */

#include "analysis/threads/hecto-idle-replay-private.h"

/* Holders of one lock keep it for similar times, unlike a producer and its consumers. */
#define MAX_TURN_RATIO 8
#define MIN_TURNS 3

/* Threads that do the same job have run for similar times, and each of them waits now and then. */
#define MAX_WORK_RATIO 4
#define MAX_COMMITS_WITHOUT_WAIT 16

typedef HectoIdleReplay Replay;
typedef HectoIdleThread Thread;

static gboolean
are_similar (HectoTime a, HectoTime b, guint ratio)
{
  return MAX (a, b) / ratio <= MIN (a, b);
}

static void
add_running (HectoThreadId thread, HectoTime time, gpointer table)
{
  HectoIdleRunning *running = hecto_thread_table_find (table, thread);

  if (running != NULL)
    running->time += time;
  else
    hecto_thread_table_add (table, &(HectoIdleRunning){ thread, time });
}

/* This asks the lanes, because the thread index may still be under way in the same scan. */
static HectoTime
get_total_running (Replay *self, const Thread *thread)
{
  for (guint cap = 0; !self->has_later_running && cap < self->n_caps; cap++)
    hecto_lane_add_up_runs (hecto_trace_get_lane (self->trace, (HectoCap) cap), self->resumed_at,
                            add_running, &self->later_running);
  self->has_later_running = TRUE;

  const HectoIdleRunning *later = hecto_thread_table_find (&self->later_running, thread->id);

  return thread->earlier_running + (later != NULL ? later->time : 0);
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

void
hecto_idle_replay_hand_over_mvar (Replay *self, Thread *holder, Thread *next)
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
      HectoTime added = hecto_idle_replay_count_wait (
          self, HECTO_IDLE_WAIT_MVAR, next,
          holder->given.time > next->since.time ? holder->given : next->since);

      self->result.asleep_in_lock += holder->has_slept ? added : 0;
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
        && self->now.time - self->caps[i].since.time >= HECTO_MAX_VAIN_RUN)
      return FALSE;

  return TRUE;
}

/* A commit wakes all waiters, and the committer may take the lock again without waiting, so there
 * are no turns to follow. */
void
hecto_idle_replay_wake_from_stm (Replay *self, Thread *committer, Thread *waiter)
{
  if (are_peers (self, committer, waiter))
    {
      if (committer->commits_left > 0 || takes_lock_again (self, committer, waiter))
        hecto_idle_replay_count_wait (self, HECTO_IDLE_WAIT_STM, waiter, waiter->since);

      committer->commits_left -= committer->commits_left > 0;
      waiter->commits_left = MAX_COMMITS_WITHOUT_WAIT;
    }

  waiter->committer = committer->id;
  waiter->committed = self->now.time;
}
