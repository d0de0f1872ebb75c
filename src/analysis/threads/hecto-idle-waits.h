/* Measures exactly how long threads wait while a capability has nothing to do. Collections, and the
 * waits for them to begin, are left out of all times. */

#pragma once

#include "analysis/hecto-derived.h"

typedef enum
{
  HECTO_IDLE_WAIT_MVAR,       /* in the queue for a lock */
  HECTO_IDLE_WAIT_STM,        /* retrying for something that its peers take turns at */
  HECTO_IDLE_WAIT_BLACK_HOLE, /* for a thunk that another thread evaluates */
  HECTO_IDLE_WAIT_RUNNABLE,   /* ready to run */
  HECTO_N_IDLE_WAIT_KINDS,
} HectoIdleWaitKind;

#define HECTO_MAX_WAITERS 3

typedef struct
{
  HectoTime time;  /* in which at least one thread waited like this */
  HectoRange span; /* from the start of the first such wait to the end of the last */
  guint n_threads;
  HectoThreadId threads[HECTO_MAX_WAITERS]; /* those that waited longest */
  HectoTime thread_times[HECTO_MAX_WAITERS];
} HectoIdleWait;

typedef struct
{
  HectoTime mutator_time; /* of the range that was measured */
  HectoIdleWait waits[HECTO_N_IDLE_WAIT_KINDS];

  HectoTime asleep_in_lock; /* the part of the MVar time whose holders slept or waited for I/O */
  HectoTime handover;       /* the part of the runnable time in which nothing ran at all */

  /* The runnable waits, summed over the threads that changed capability and over the others. */
  HectoTime runnable_of_movable;
  HectoTime runnable_of_unmoved;

  /* The time that runnable threads waited for a capability that was already idle, in waits so long
   * that the system cannot have given it a core. */
  HectoTime starved;
} HectoIdleWaits;

/* This reads the scheduler events up to the end of @range on all cores. It stops at the first gap
 * in the log, after which the states of the threads are not known. In a growing log it stops up to
 * a second before that, and reads only what is new. Free the result with g_free(). */
HectoIdleWaits *hecto_idle_waits_measure (HectoTrace *trace, HectoRange range,
                                          HectoProgress *progress, GCancellable *cancellable,
                                          GError **error);

/* Names that measurement for hecto_derived_share_scan(). */
HectoDerivedRequest hecto_idle_waits_request (HectoTrace *trace, HectoRange range);
