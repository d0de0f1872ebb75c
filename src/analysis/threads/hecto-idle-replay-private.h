/* The state of the replay that measures idle waits, which its part about locks shares. */

#pragma once

#include "analysis/threads/hecto-idle-replay.h"
#include "analysis/threads/hecto-thread-table.h"

/* A thread that is woken, and blocks in STM again after running for less than this, got nothing. */
#define HECTO_MAX_VAIN_RUN (20 * HECTO_MICROSECOND)

typedef struct
{
  HectoTime time;
  HectoTime idle; /* the reading of the idle clock */
} HectoIdleInstant;

typedef enum
{
  HECTO_IDLE_STATE_OTHER,
  HECTO_IDLE_STATE_RUNNABLE,
  HECTO_IDLE_STATE_BLOCKED, /* on anything but the next three */
  HECTO_IDLE_STATE_ON_MVAR,
  HECTO_IDLE_STATE_IN_STM,
  HECTO_IDLE_STATE_ON_BLACK_HOLE,
} HectoIdleState;

typedef struct
{
  HectoThreadId id;
  HectoThreadId parent;
  const char *label;
  gboolean is_manager;
  HectoIdleState state;
  HectoIdleInstant since;
  gboolean has_moved; /* since it last ran, so it may have waited behind another thread */
  gboolean has_run;
  gboolean has_ever_moved;   /* after its first run; forkOn moves it before that */
  HectoTime running;         /* in the runs that have ended */
  HectoTime earlier_running; /* before the replay resumed */
  HectoTime waited[HECTO_N_IDLE_WAIT_KINDS];

  /* These describe the last MVar that another thread of the program handed to this one. */
  HectoThreadId giver; /* HECTO_NO_THREAD once it has been handed on */
  HectoIdleInstant given;
  HectoTime giver_turn; /* how long the giver had held it */
  guint n_turns;        /* how many similar turns came before */
  gboolean has_slept;
  gboolean has_handed_on; /* any such MVar, ever */

  guint commits_left; /* until it no longer counts as one that waits in STM itself */
  HectoTime last_fed; /* when a thread that its commit had woken last did real work */

  /* These describe the last commit that woke this thread. */
  HectoThreadId committer; /* HECTO_NO_THREAD once the thread has done real work */
  HectoTime committed;
} HectoIdleThread;

typedef struct
{
  HectoIdleThread *thread; /* that it runs, or NULL */
  HectoIdleInstant since;
} HectoIdleCapability;

typedef struct
{
  HectoThreadId thread;
  HectoTime time;
} HectoIdleRunning;

struct _HectoIdleReplay
{
  HectoTrace *trace; /* only while it replays */
  HectoRange range;
  HectoIdleWaits result;
  HectoTime resumed_at; /* 0 if it has replayed the log from its start */
  HectoIdleInstant now;

  const HectoCollection *next_collection;
  const HectoCollection *end_collection;
  HectoTime plain_until; /* from now up to here, all time is in the range and in no collection */

  /* The table has a HectoIdleRunning for each thread that runs after the replay resumed. It is
   * filled when it is first needed. */
  HectoThreadTable later_running;
  gboolean has_later_running;

  HectoThreadTable threads; /* those that are alive */
  HectoIdleCapability *caps;
  guint n_caps;
  gint64 n_enabled;
  gint64 n_running;
  gint64 n_runnable;

  /* For each kind, the union of its waits on the idle clock, as ascending HectoRanges. */
  HectoSeries unions[HECTO_N_IDLE_WAIT_KINDS];
};

/* Counts the wait of @thread from @from until now, and returns how much that adds to the union. */
HectoTime hecto_idle_replay_count_wait (HectoIdleReplay *self, HectoIdleWaitKind kind,
                                        HectoIdleThread *thread, HectoIdleInstant from);

/* These two judge whether a thread that is being woken waited for a lock, and count that wait. */
void hecto_idle_replay_hand_over_mvar (HectoIdleReplay *self, HectoIdleThread *holder,
                                       HectoIdleThread *next);
void hecto_idle_replay_wake_from_stm (HectoIdleReplay *self, HectoIdleThread *committer,
                                      HectoIdleThread *waiter);
