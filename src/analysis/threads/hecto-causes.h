/* Gives each nanosecond of a thread one cause. That refines its states: a runnable thread may wait
 * for the collector, and a thread that sleeps or does I/O waits on an MVar that the runtime fills.
 */

#pragma once

#include "analysis/threads/hecto-state-log.h"

typedef enum
{
  HECTO_CAUSE_RUNNING,
  HECTO_CAUSE_GC,
  HECTO_CAUSE_RUNNABLE,
  HECTO_CAUSE_MVAR,
  HECTO_CAUSE_STM,
  HECTO_CAUSE_BLACK_HOLE,
  HECTO_CAUSE_FOREIGN,
  HECTO_CAUSE_SLEEP,
  HECTO_CAUSE_IO,
  HECTO_CAUSE_OTHER,
  HECTO_CAUSE_UNKNOWN,
  HECTO_N_CAUSES,
} HectoCause;

/* Returns the name that scripts see, such as "black-hole". */
const char *hecto_cause_get_name (HectoCause cause);

/* Returns the cause that stands for @state where nothing more is known. */
HectoCause hecto_cause_from_state (HectoThreadState state);

/* This also looks at the waker, since the threaded runtime sleeps and waits for I/O on MVars. */
HectoCause hecto_cause_from_span (HectoTrace *trace, const HectoStateSpan *span);

/* Whether @thread is the runtime's timer manager or one of its I/O managers. */
gboolean hecto_thread_is_manager (HectoTrace *trace, HectoThreadId thread);

typedef struct
{
  HectoRange range;
  HectoCause cause;
  HectoThreadId waker; /* the program's thread that ended the whole wait, or HECTO_NO_THREAD */
  gboolean is_cut;     /* the period goes on after the range that is being read */
} HectoCauseSpan;

/* Reads spans that cover a range with no gap, in time order. The members are private. */
typedef struct
{
  HectoTrace *trace;
  const HectoThreadIndex *index;
  HectoRange rest;
  HectoStateSpanIter states;
  HectoStateSpan state;
  HectoRange period; /* that was last found to lie wholly inside a collection or outside all */
  gboolean is_period_in_gc;
  gsize gc_hint;
} HectoCauseIter;

/* @index may be NULL and @thread may be HECTO_NO_THREAD. All of @range is then unknown. */
void hecto_cause_iter_init (HectoCauseIter *self, HectoTrace *trace, const HectoThreadIndex *index,
                            HectoThreadId thread, HectoRange range);

/* Starts again with another thread and range. Near the old range, this is faster than init. */
void hecto_cause_iter_move (HectoCauseIter *self, HectoThreadId thread, HectoRange range);
gboolean hecto_cause_iter_next (HectoCauseIter *self, HectoCauseSpan *span);

typedef struct
{
  HectoTime times[HECTO_N_CAUSES];
} HectoCauseTimes;

/* Of equal ones, it returns the first. */
HectoCause hecto_cause_find_largest (const guint64 amounts[HECTO_N_CAUSES]);
