#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* What every thread did from its creation to its end. It lives as long as its trace. */
typedef struct _HectoThreadIndex HectoThreadIndex;

/* Slow the first time: call it on a worker. */
const HectoThreadIndex *hecto_thread_index_get (HectoTrace *trace, HectoProgress *progress,
                                                GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoThreadIndex *hecto_thread_index_peek (HectoTrace *trace);

/* Whether the log has scheduler events. It costs nothing. */
gboolean hecto_thread_index_is_recorded (HectoTrace *trace);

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
const HectoThreadId *hecto_thread_index_get_threads (const HectoThreadIndex *self,
                                                     gsize *n_threads);

/* Its states fill it, except from where the log lacks the end of a run to the thread's next one. */
HectoRange hecto_thread_index_get_lifetime (const HectoThreadIndex *self, HectoThreadId thread);
HectoStateTimes hecto_thread_index_sum (const HectoThreadIndex *self, HectoThreadId thread,
                                        HectoRange range);

/* Fills columns[i] for the time from edges[i] to edges[i + 1]. The cost follows the columns. */
void hecto_thread_index_summarize (const HectoThreadIndex *self, HectoThreadId thread,
                                   const HectoTime *edges, gsize n_columns,
                                   HectoStateTimes *columns);

/* One stretch in one state. */
typedef struct
{
  HectoRange range;
  HectoThreadState state;
} HectoStateSpan;

/* Gives at most @max_state_spans of those that overlap @range, whole and in order, and returns
 * how many. The cost follows that number. */
gsize hecto_thread_index_get_state_spans (const HectoThreadIndex *self, HectoThreadId thread,
                                          HectoRange range, HectoStateSpan *state_spans,
                                          gsize max_state_spans);

/* Whom a blocked stretch waited for. A thread that the log does not tell is HECTO_NO_THREAD. */
typedef struct
{
  HectoThreadId waker; /* it woke the thread as the stretch ended */
  HectoThreadId owner; /* of the black hole */
} HectoCause;

/* It reads a few events back from the file. */
HectoCause hecto_state_span_find_cause (const HectoStateSpan *self, HectoThreadId thread,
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
const HectoFamily *hecto_thread_index_get_families (const HectoThreadIndex *self,
                                                    gsize *n_families);
const HectoFamily *hecto_thread_index_find_family (const HectoThreadIndex *self,
                                                   HectoThreadId thread);

/* The sum over its threads. The cost follows the columns, not the threads. */
void hecto_thread_index_summarize_family (const HectoThreadIndex *self, const HectoFamily *family,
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
GArray *hecto_thread_index_measure (const HectoThreadIndex *self, HectoRange range,
                                    GCancellable *cancellable, GError **error);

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
GArray *hecto_thread_index_sort (const HectoThreadIndex *self, const GArray *figures,
                                 HectoThreadOrder order, gboolean reverse, gsize limit);
