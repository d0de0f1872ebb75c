#pragma once

#include "base/hecto-time.h"

/* A quantity that was sampled now and then, such as the size of the heap or of a spark pool. */
typedef struct _HectoGauge HectoGauge;

typedef struct
{
  HectoTime time;
  guint64 value;
} HectoSample;

/* The samples taken in @range, in order. */
const HectoSample *hecto_gauge_get_samples (const HectoGauge *self, HectoRange range,
                                            gsize *n_samples);

gboolean hecto_gauge_is_empty (const HectoGauge *self);

/* The value of the last sample before @time. Before the first it is 0, except for a running total
 * in a log that begins in mid-run, which starts at its first sample. */
guint64 hecto_gauge_get_before (const HectoGauge *self, HectoTime time);

/* For a running total: what the samples taken in @range added to it. */
guint64 hecto_gauge_get_growth (const HectoGauge *self, HectoRange range);

/* The largest sample taken in @range, or 0. */
guint64 hecto_gauge_get_peak (const HectoGauge *self, HectoRange range);

/* Finds the largest sample in each column, from edges[i] to edges[i + 1]. */
void hecto_gauge_summarize_peaks (const HectoGauge *self, const HectoTime *edges, gsize n_columns,
                                  guint64 *columns);

/* A gauge keeps each value until its next sample, and is 0 before its first. */
typedef struct
{
  guint64 min;
  guint64 max;
  double mean; /* weighted by time */
} HectoLevel;

/* Fills columns[i] for the time from edges[i] to edges[i + 1]. */
void hecto_gauge_summarize (const HectoGauge *self, const HectoTime *edges, gsize n_columns,
                            HectoLevel *columns);

/* For a running total: how much it grew in each column, spreading the growth between two
 * samples evenly. Before the first sample it is not known to grow. */
void hecto_gauge_summarize_growth (const HectoGauge *self, const HectoTime *edges, gsize n_columns,
                                   double *columns);
