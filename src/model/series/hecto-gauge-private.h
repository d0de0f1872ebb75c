#pragma once

#include "base/containers/hecto-series.h"
#include "model/series/hecto-gauge.h"

#define HECTO_GAUGE_HEIGHT 7

struct _HectoGauge
{
  HectoSeries samples;
  HectoSeries levels[HECTO_GAUGE_HEIGHT];
  HectoTime repeated_until; /* if later than the last sample, a repeat of it that is held back */
  guint64 initial_value;    /* before the first sample */
};

void hecto_gauge_init (HectoGauge *self);
void hecto_gauge_clear (HectoGauge *self);

/* Samples may be added in any order. */
void hecto_gauge_add (HectoGauge *self, HectoSample sample);

/* Adds a sample that is not earlier than the last one, and replaces that if their times are equal.
 */
void hecto_gauge_set_last (HectoGauge *self, HectoSample sample);

/* Adds a sample in time order, but keeps only the first and the last of consecutive samples with
 * one value. */
void hecto_gauge_add_change (HectoGauge *self, HectoSample sample);

/* Only a snapshot may be queried. */
HectoGauge hecto_gauge_snapshot (HectoGauge *self);

/* Returns a gauge with the samples of the snapshot @finished that lie before @time, in the way of
 * hecto_series_continue(). */
HectoGauge hecto_gauge_continue (const HectoGauge *finished, HectoTime time);

/* For the snapshot of a running total that began before the log: its first sample adds nothing. */
void hecto_gauge_count_from_first_sample (HectoGauge *self);
