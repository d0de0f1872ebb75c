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
  HectoTime pause;
  HectoTime max_pause;
} HectoGenerationSummary;

/* The figures of `+RTS -s` for a range. Durations are clipped to it; a collection or a counter
 * event belongs whole to the range in which it starts. */
typedef struct
{
  HectoFigure running; /* nanoseconds, over all capabilities */
  HectoFigure allocated_bytes;
  HectoFigure copied_bytes;
  HectoFigure max_residency_bytes;
  GArray *generations; /* HectoGenerationSummary, of those that were collected, ascending */
  gboolean has_sparks;
  guint64 sparks[HECTO_N_SPARK_COUNTERS];
} HectoSummary;

HectoSummary *hecto_summary_new (HectoTrace *trace, HectoRange range);
void hecto_summary_free (HectoSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSummary, hecto_summary_free)
