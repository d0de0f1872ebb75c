/* Predicts how long a range would take on other numbers of cores, by replaying its runs, forks and
 * wake-ups. Each prediction is a best case: docs/scaling.md lists what it assumes. */

#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* A range with more markers than this is not divided into phases. */
#define HECTO_MAX_PHASES 1000

/* There is a prediction for 1, 2, 4 and so on up to 64 cores, and for the log's own number. */
#define HECTO_MAX_PREDICTIONS 8

typedef enum
{
  HECTO_LIMIT_NONE,
  HECTO_LIMIT_THREAD, /* One thread computes. */
  HECTO_LIMIT_SPARK,
  HECTO_LIMIT_WAIT, /* A thread sleeps, does I/O or is in a foreign call. */
  HECTO_LIMIT_GC,
} HectoLimitKind;

/* The longest piece of a range that more cores do not shorten. One thread's work is one piece
 * however often the thread waits in between, and so are its waits. */
typedef struct
{
  HectoRange range;
  HectoTime time; /* which leaves out the pauses and the waits for a core within the range */
  HectoThreadId thread;
  HectoLimitKind kind;
} HectoLimit;

/* The two times differ where the log hides how much of the work was in sparks. @elapsed takes it to
 * be as parallel as it can have been, and @upper only as parallel as it was seen to be. */
typedef struct
{
  guint cores;
  HectoTime elapsed;
  HectoTime upper;
} HectoPrediction;

typedef struct
{
  const char *marker; /* that begins it, or NULL; it belongs to the trace */
  HectoRange range;
  HectoTime work;
  HectoTime pauses;
  HectoTime unknown;    /* The log lacks events here, so this time keeps its length. */
  HectoPrediction span; /* with unlimited cores */
  HectoPrediction predictions[HECTO_MAX_PREDICTIONS]; /* by ascending cores */
  guint n_predictions;
  HectoLimit limit;
} HectoScaling;

/* Returns the HectoScaling of @range, followed by that of each phase if markers divide it. The log
 * must have scheduler events. This is slow: call it on a worker. */
GArray *hecto_scaling_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                               GCancellable *cancellable, GError **error);

/* Returns the prediction for the most cores that are at most @cores, which must not be 0. */
HectoPrediction hecto_scaling_get_prediction (const HectoScaling *self, guint cores);
