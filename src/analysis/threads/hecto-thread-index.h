#pragma once

#include "analysis/hecto-derived.h"
#include "analysis/threads/hecto-exit.h"

/* What every thread did from its creation to its end. It lives as long as its trace. */
typedef struct _HectoThreadIndex HectoThreadIndex;

/* Slow the first time: call it on a worker. */
const HectoThreadIndex *hecto_thread_index_get (HectoTrace *trace, HectoProgress *progress,
                                                GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoThreadIndex *hecto_thread_index_peek (HectoTrace *trace);

/* Names the index for hecto_derived_share_scan(), if the log has threads. */
HectoDerivedRequest hecto_thread_index_request (HectoTrace *trace);

/* Whether the log has scheduler events. This does not read the file. */
gboolean hecto_thread_index_is_recorded (HectoTrace *trace);

typedef enum
{
  HECTO_THREAD_RUNNING,
  HECTO_THREAD_RUNNABLE,
  HECTO_THREAD_FOREIGN,
  HECTO_THREAD_BLOCKED_MVAR, /* this state and all later ones count as blocked */
  HECTO_THREAD_BLOCKED_STM,
  HECTO_THREAD_BLOCKED_BLACK_HOLE,
  HECTO_THREAD_BLOCKED_IO,
  HECTO_THREAD_BLOCKED_DELAY,
  HECTO_THREAD_BLOCKED_THROW_TO,
  HECTO_THREAD_BLOCKED_OTHER,
  HECTO_N_THREAD_STATES,
} HectoThreadState;

/* The time in each state, in exact nanoseconds. Sums over many threads are capped at
 * G_MAXUINT64. */
typedef struct
{
  HectoTime times[HECTO_N_THREAD_STATES];
  HectoTime in_gc; /* the part of the runnable time between a collection's request and its end */
} HectoStateTimes;

HectoTime hecto_state_times_get_blocked (const HectoStateTimes *self);

HectoExit hecto_thread_index_get_exit (const HectoThreadIndex *self);

/* Whether any thread spends time in @state. Runnable time in collections does not count for that,
 * but for the second function. */
gboolean hecto_thread_index_has_state (const HectoThreadIndex *self, HectoThreadState state);
gboolean hecto_thread_index_has_time_in_gc (const HectoThreadIndex *self);

/* Single threads. A thread that is not in the log has an empty lifetime. */

/* The threads are numbered from 0 in the order of their ids. */
gsize hecto_thread_index_count_threads (const HectoThreadIndex *self);
HectoThreadId hecto_thread_index_get_thread (const HectoThreadIndex *self, gsize index);

/* The states of a thread cover its whole lifetime, except where the log lacks the end of a run:
 * from there to the thread's next run its state is unknown. */
HectoRange hecto_thread_index_get_lifetime (const HectoThreadIndex *self, HectoThreadId thread);
HectoStateTimes hecto_thread_index_sum (const HectoThreadIndex *self, HectoThreadId thread,
                                        HectoRange range);

/* Fills columns[i] for the time from edges[i] to edges[i + 1]. The cost depends on the number of
 * columns, not on the number of events. */
void hecto_thread_index_summarize (const HectoThreadIndex *self, HectoThreadId thread,
                                   const HectoTime *edges, gsize n_columns,
                                   HectoStateTimes *columns);

/* A period that one thread spends in one state. */
typedef struct
{
  HectoRange range;
  HectoThreadState state;
  HectoThreadId waker; /* the thread that ended a blocked period, or HECTO_NO_THREAD */
} HectoStateSpan;

/* Stores at most @max_state_spans of the spans that overlap @range, unclipped and in time order,
 * and returns their number. The cost is proportional to that number. */
gsize hecto_thread_index_get_state_spans (const HectoThreadIndex *self, HectoThreadId thread,
                                          HectoRange range, HectoStateSpan *state_spans,
                                          gsize max_state_spans);

/* Returns whether @time lies between a collection's request and its end, and narrows @range to the
 * period around @time for which that answer holds. *@hint starts at 0, and speeds up the next call
 * if its time is a little later. */
gboolean hecto_thread_index_narrow_to_gc (const HectoThreadIndex *self, HectoTime time, gsize *hint,
                                          HectoRange *range);

/* These two return HECTO_NO_THREAD if the log does not tell. The first gives the thread that forked
 * @thread, and the second the one that evaluated the black hole on which @thread was blocked. */
HectoThreadId hecto_thread_index_find_parent (const HectoThreadIndex *self, HectoThreadId thread);
HectoThreadId hecto_thread_index_find_owner (const HectoThreadIndex *self, HectoThreadId thread,
                                             const HectoStateSpan *state_span);

/* Families: threads whose labels differ only in their numbers. Each thread is in one. */

typedef enum
{
  HECTO_FAMILY_LABELLED,
  HECTO_FAMILY_UNLABELLED,
  HECTO_FAMILY_SPARKS,
} HectoFamilyKind;

typedef struct
{
  HectoFamilyKind kind;
  guint32 n_threads;
  const char *name;           /* "worker" for "worker 1" and "worker 64"; NULL unless labelled */
  HectoThreadId first_thread; /* the one with the lowest id */
  HectoThreadId last_thread;
  HectoTime running;
  HectoTime foreign; /* in calls that have returned */
} HectoFamily;

gsize hecto_thread_index_count_families (const HectoThreadIndex *self);
const HectoFamily *hecto_thread_index_find_family (const HectoThreadIndex *self,
                                                   HectoThreadId thread);

#define HECTO_MAX_RANKED_FAMILIES 64

/* Returns the families with the most running time, in that order. */
const HectoFamily *const *hecto_thread_index_rank_families (const HectoThreadIndex *self,
                                                            gsize *n_families);

/* Returns each family in turn, in no particular order, and then NULL. *@position starts at 0. */
const HectoFamily *hecto_thread_index_next_family (const HectoThreadIndex *self, gsize *position);

/* Returns the thread with the next id in the family of @thread, or HECTO_NO_THREAD. */
HectoThreadId hecto_thread_index_next_in_family (const HectoThreadIndex *self,
                                                 HectoThreadId thread);

/* Stores at most @max_threads of the threads of @family whose lifetimes overlap or touch @range,
 * and returns how many such threads there are. */
gsize hecto_thread_index_list_living (const HectoThreadIndex *self, const HectoFamily *family,
                                      HectoRange range, HectoThreadId *threads, gsize max_threads);

/* Adds up the threads of @family. For drawing that is too slow: see hecto-family-sums.h. */
HectoStateTimes hecto_thread_index_sum_family (const HectoThreadIndex *self,
                                               const HectoFamily *family, HectoRange range);

/* Figures for a range */

/* Times are clipped to the range; a run or a migration belongs to the range that it starts in. */
typedef struct
{
  HectoThreadId thread;
  HectoStateTimes states;
  guint64 n_runs;
  guint64 n_migrations;
  HectoRange longest_wait; /* blocked or runnable without a break */
} HectoThreadFigures;

/* Slow: call it on a worker. A GArray of the figures of each thread that lived in @range, by id. */
GArray *hecto_thread_index_measure (const HectoThreadIndex *self, HectoRange range,
                                    GCancellable *cancellable, GError **error);
