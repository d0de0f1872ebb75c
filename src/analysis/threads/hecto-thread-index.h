#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* What every thread did from its creation to its end. It lives as long as its trace. */
typedef struct _HectoLives HectoLives;

/* Slow the first time: call it on a worker. */
const HectoLives *hecto_lives_get (HectoTrace *trace, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoLives *hecto_lives_peek (HectoTrace *trace);

/* Whether the log has scheduler events. It costs nothing. */
gboolean hecto_lives_are_recorded (HectoTrace *trace);

typedef enum
{
  HECTO_THREAD_RUNNING,
  HECTO_THREAD_RUNNABLE,
  HECTO_THREAD_FOREIGN,
  HECTO_THREAD_BLOCKED_MVAR, /* this and all that follow count as blocked */
  HECTO_THREAD_BLOCKED_STM,
  HECTO_THREAD_BLOCKED_BLACK_HOLE,
  HECTO_THREAD_BLOCKED_IO,
  HECTO_THREAD_BLOCKED_DELAY,
  HECTO_THREAD_BLOCKED_THROW_TO,
  HECTO_THREAD_BLOCKED_OTHER,
  HECTO_N_THREAD_STATES,
} HectoThreadState;

/* Exact nanoseconds. Sums over many threads are capped at G_MAXUINT64. */
typedef struct
{
  HectoTime times[HECTO_N_THREAD_STATES];
} HectoStateTimes;

HectoTime hecto_state_times_get_blocked (const HectoStateTimes *self);

/* Threads. One that the log does not have has an empty life. */

/* Ascending. */
const HectoThreadId *hecto_lives_get_threads (const HectoLives *self, gsize *n_threads);

/* Its states fill it, except from where the log lacks the end of a run to the thread's next one. */
HectoRange hecto_lives_get_lifetime (const HectoLives *self, HectoThreadId thread);
HectoStateTimes hecto_lives_sum (const HectoLives *self, HectoThreadId thread, HectoRange range);

/* Fills columns[i] for the time from edges[i] to edges[i + 1]. The cost follows the columns. */
void hecto_lives_summarize (const HectoLives *self, HectoThreadId thread, const HectoTime *edges,
                            gsize n_columns, HectoStateTimes *columns);

/* One stretch in one state. */
typedef struct
{
  HectoRange range;
  HectoThreadState state;
} HectoStretch;

/* Gives at most @max_stretches of those that overlap @range, whole and in order, and returns
 * how many. The cost follows that number. */
gsize hecto_lives_get_stretches (const HectoLives *self, HectoThreadId thread, HectoRange range,
                                 HectoStretch *stretches, gsize max_stretches);

/* Whom a blocked stretch waited for. A thread that the log does not tell is HECTO_NO_THREAD. */
typedef struct
{
  HectoThreadId waker; /* it woke the thread as the stretch ended */
  HectoThreadId owner; /* of the black hole */
} HectoCause;

/* It reads a few events back from the file. */
HectoCause hecto_stretch_find_cause (const HectoStretch *self, HectoThreadId thread,
                                     HectoTrace *trace);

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
  const char *name;             /* "worker" for "worker 1" and "worker 64"; NULL unless labelled */
  const HectoThreadId *threads; /* ascending */
  gsize n_threads;
  HectoStateTimes total;
} HectoFamily;

/* Those that ran longest come first. */
const HectoFamily *hecto_lives_get_families (const HectoLives *self, gsize *n_families);
const HectoFamily *hecto_lives_find_family (const HectoLives *self, HectoThreadId thread);

/* The sum over its threads. The cost follows the columns, not the threads. */
void hecto_lives_summarize_family (const HectoLives *self, const HectoFamily *family,
                                   const HectoTime *edges, gsize n_columns,
                                   HectoStateTimes *columns);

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
GArray *hecto_lives_measure (const HectoLives *self, HectoRange range, GCancellable *cancellable,
                             GError **error);

/* The largest come first, but ids and labels ascend. */
typedef enum
{
  HECTO_THREADS_BY_RUNNING,
  HECTO_THREADS_BY_RUNNABLE,
  HECTO_THREADS_BY_BLOCKED,
  HECTO_THREADS_BY_FOREIGN,
  HECTO_THREADS_BY_RUNS,
  HECTO_THREADS_BY_MIGRATIONS,
  HECTO_THREADS_BY_WAIT,
  HECTO_THREADS_BY_ID,
  HECTO_THREADS_BY_LABEL,
  HECTO_THREADS_BY_MVAR,
  HECTO_THREADS_BY_STM,
  HECTO_THREADS_BY_BLACK_HOLE,
  HECTO_THREADS_BY_IO,
  HECTO_THREADS_BY_DELAY,
  HECTO_THREADS_BY_THROW_TO,
  HECTO_THREADS_BY_OTHER,
} HectoThreadOrder;

/* For each order, and then NULL. */
extern const char *const hecto_thread_order_names[];

/* A new array of the first @limit of @figures in @order. The sort is stable. */
GArray *hecto_lives_sort (const HectoLives *self, const GArray *figures, HectoThreadOrder order,
                          gboolean reverse, gsize limit);
