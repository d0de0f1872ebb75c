#pragma once

#include "eventlog/format/hecto-event.h"

/* What one capability did over time: its duration tree. */
typedef struct _HectoLane HectoLane;

typedef enum
{
  HECTO_ACTIVITY_RUNNING,
  HECTO_ACTIVITY_GC_WORK,
  HECTO_ACTIVITY_GC_WAIT,
  HECTO_ACTIVITY_CENSUS,   /* work or wait in a collection that took a heap census */
  HECTO_ACTIVITY_DISABLED, /* not yet created, or switched off by setNumCapabilities */
  HECTO_ACTIVITY_IDLE,
} HectoActivity;

typedef enum
{
  HECTO_PHASE_IDLE,
  HECTO_PHASE_FOREIGN_CALL, /* idle, since its thread left for a safe foreign call */
  HECTO_PHASE_DISABLED,
  HECTO_PHASE_RUNNING,
  HECTO_PHASE_GC_WORK,
  HECTO_PHASE_GC_SYNC,  /* it asked for a collection and waits for the others to stop */
  HECTO_PHASE_GC_START, /* it has stopped and waits for the collection to begin */
  HECTO_PHASE_GC_IDLE,  /* it looks for more to copy */
  HECTO_PHASE_GC_DONE,  /* it has done its part and waits to go on */
} HectoPhase;

/* Exact nanoseconds. What is left of a range was idle, or is missing from the log. */
typedef struct
{
  HectoTime running;
  HectoTime gc_work;
  HectoTime gc_wait;
  HectoTime census;
  HectoTime disabled;
} HectoDurations;

static inline HectoTime
hecto_durations_get_total (HectoDurations self)
{
  return self.running + self.gc_work + self.gc_wait + self.census + self.disabled;
}

HectoDurations hecto_lane_sum (const HectoLane *self, HectoRange range);

/* The time in @range that the capability worked for the collector, heap censuses included. */
HectoTime hecto_lane_sum_collecting (const HectoLane *self, HectoRange range);

/* Fills columns[i] for the time from edges[i] to edges[i + 1]; the n_columns + 1 edges must
 * not decrease. The cost follows the columns, not the events. */
void hecto_lane_summarize (const HectoLane *self, const HectoTime *edges, gsize n_columns,
                           HectoDurations *columns);

/* Calls @func with how long each thread ran on the lane from @start on. A thread's time may come in
 * parts. */
typedef void (*HectoRunningFunc) (HectoThreadId thread, HectoTime time, gpointer user_data);
void hecto_lane_add_up_runs (const HectoLane *self, HectoTime start, HectoRunningFunc func,
                             gpointer user_data);

/* How many spans lie in @range, give or take 64, in logarithmic time. */
guint64 hecto_lane_estimate_spans (const HectoLane *self, HectoRange range);

/* One stretch in one phase. It may have no length. */
typedef struct
{
  HectoRange range;
  HectoPhase phase;
  HectoThreadId thread; /* of a run or a foreign call */
  HectoStopStatus stop; /* why a run ended; HECTO_STOP_NONE if the log does not say */
  HectoThreadId owner;  /* of the black hole that ended a run, or HECTO_NO_THREAD */
  gboolean is_census;   /* it is a phase of a collection that took a heap census */
} HectoSpan;

HectoActivity hecto_span_get_activity (const HectoSpan *self);

static inline gboolean
hecto_span_is_collecting (const HectoSpan *self)
{
  return self->phase >= HECTO_PHASE_GC_WORK;
}

/* Walks the spans in order. The members are private. */
typedef struct
{
  const HectoLane *lane;
  gsize leaf;
  gsize change;
  gsize detail;
  HectoTime from;
  HectoTime time;
  guint8 state;
  HectoThreadId thread;
  gboolean done;
  HectoSpan rest; /* what is left of a span that a correction divides */
  gboolean has_rest;
  gboolean is_outside; /* the rest lies before the first change or after the last event */
  gboolean is_past_end;
} HectoSpanIter;

/* Starts at the first span that ends at or after @from. Spans come whole, not clipped, and
 * follow one another without gaps from the lane's first change to its last event. Outside
 * those there are only disabled spans. */
void hecto_span_iter_init (HectoSpanIter *iter, const HectoLane *lane, HectoTime from);
gboolean hecto_span_iter_next (HectoSpanIter *iter, HectoSpan *span);
