#pragma once

#include "model/hecto-trace.h"

/* A figure that a log may not record. */
typedef struct
{
  guint64 value;
  gboolean is_known;
} HectoFigure;

typedef struct
{
  guint16 generation;
  guint64 n_collections;
  guint64 n_parallel;
  HectoTime pause;
  HectoTime max_pause;
  HectoTime sync; /* spent waiting for capabilities to stop */
} HectoGenerationSummary;

/* The figures of one phase of the non-moving collector. */
typedef struct
{
  guint64 count;
  HectoTime total;
  HectoTime max;
} HectoPhaseSummary;

typedef struct
{
  guint64 counts[HECTO_N_SPARK_COUNTERS];
} HectoSparkCounts;

/* The figures of `+RTS -s` for a range. Durations are clipped to it; a collection or a counter
 * event belongs whole to the range in which it starts. */
typedef struct
{
  HectoTime elapsed;

  /* Nanoseconds over all capabilities. The seven add up to their number times the elapsed time. */
  HectoFigure running;
  HectoFigure gc_work;
  HectoFigure gc_wait;
  HectoFigure census; /* known if the log has a heap profile */
  HectoFigure idle;
  HectoTime disabled;
  HectoTime missing;

  HectoTime busy; /* running, GC work, and the work in heap censuses */

  HectoFigure allocated_bytes;
  HectoFigure copied_bytes;
  HectoFigure max_residency_bytes;
  guint64 n_residency_samples;
  HectoFigure max_slop_bytes;
  HectoFigure max_memory_bytes;

  GArray *generations; /* a HectoGenerationSummary for each that was collected, ascending */
  HectoGenerationSummary all_generations;
  HectoTime census_pause;  /* the part of all pauses that was spent on heap censuses */
  guint64 par_total_bytes; /* this and the next field count parallel collections only */
  guint64 par_balanced_bytes;

  gboolean has_nonmoving;
  HectoPhaseSummary nonmoving[HECTO_N_NONMOVING_PHASES];

  gboolean has_sparks;
  HectoSparkCounts sparks;
  GArray *cap_sparks; /* HectoSparkCounts */
} HectoSummary;

/* The cost is proportional to the number of collections in @range. */
HectoSummary *hecto_summary_new (HectoTrace *trace, HectoRange range);
void hecto_summary_free (HectoSummary *self);

/* Returns the number of sparks as `+RTS -s` counts them: created, dud and overflowed together. */
guint64 hecto_spark_counts_get_total (const HectoSparkCounts *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSummary, hecto_summary_free)
