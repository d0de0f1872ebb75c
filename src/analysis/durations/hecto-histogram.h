#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

typedef enum
{
  HECTO_DURATIONS_SPARKS,
  HECTO_DURATIONS_GC,
  HECTO_DURATIONS_RUNS,
  HECTO_DURATIONS_INTERVALS,
  HECTO_N_DURATION_KINDS,
} HectoDurationKind;

/* Returns the name of @kind on the command line, such as "gc". */
const char *hecto_duration_kind_get_name (HectoDurationKind kind);
gboolean hecto_duration_kind_from_name (const char *name, HectoDurationKind *kind);

/* Whether @trace records that kind at all. This does not read the file. */
gboolean hecto_duration_kind_is_recorded (HectoDurationKind kind, HectoTrace *trace);

/* What to measure. Only intervals need more than the kind. */
typedef struct
{
  HectoDurationKind kind;
  HectoPrefixes prefixes;
  const char *label; /* NULL or empty for all */
} HectoDurationSource;

/* One spark, pause, run or interval. It belongs whole to the range in which it starts. */
typedef struct
{
  HectoRange range;
  HectoTime duration; /* for a spark, only the part of its range in which it ran */
  HectoThreadId thread;
  HectoCap cap;
} HectoDurationItem;

#define HECTO_N_BUCKETS 64
#define HECTO_MAX_LONGEST 20

typedef struct
{
  HectoTime from; /* 0, or a power of two */
  guint64 count;
  HectoTime total;
  guint n_longest;
  HectoDurationItem longest[HECTO_MAX_LONGEST]; /* longest first */
} HectoBucket;

/* The index of the bucket for @duration. */
static inline guint
hecto_find_bucket (HectoTime duration)
{
  return duration == 0 ? 0 : 64 - (guint) __builtin_clzll (duration);
}

/* The percentiles are exact, by nearest rank. It is plain data, and may be copied. */
typedef struct
{
  HectoDurationKind kind;
  const char *label; /* of intervals, or NULL; it is interned */
  guint64 count;
  HectoTime total;
  HectoTime census_total; /* the part of the GC pauses' total that was for heap censuses */
  HectoTime median;
  HectoTime p90;
  HectoTime p99;
  HectoTime max;
  HectoBucket buckets[HECTO_N_BUCKETS]; /* from 0, 1, 2, 4 and so on */
} HectoHistogram;

/* Slow: call it on a worker, and g_free() the result. What needs a pass over the log is kept
 * with the trace, so that the next range costs only its members. */
HectoHistogram *hecto_histogram_new (HectoTrace *trace, HectoDurationSource source,
                                     HectoRange range, HectoProgress *progress,
                                     GCancellable *cancellable, GError **error);
