#pragma once

#include "model/series/hecto-gauge.h"

/* A range of time cut into equal columns, over which gauges are added up. Where there are more
 * columns than nanoseconds, each shows the nanosecond that it lies in. */
typedef struct
{
  gsize n_columns;
  HectoTime *edges;
} HectoColumns;

/* @range must not be empty. */
HectoColumns hecto_columns_make (HectoRange range, gsize n_columns);
void hecto_columns_clear (HectoColumns *self);

/* Adds the growth per second of the HectoGauges, which are running totals, to rates[column *
 * stride]. */
void hecto_columns_add_rates (const HectoColumns *self, const GPtrArray *totals, float *rates,
                              gsize stride);

/* Adds a gauge to levels[column]. The mean of several is exact. Their extremes need not fall
 * together, so the sums of those are bounds. */
void hecto_columns_add_levels (const HectoColumns *self, const HectoGauge *gauge,
                               HectoLevel *levels);

/* Fills levels[column] from the time after the gauge's first sample alone. Returns the first column
 * that has any such time; those before it are 0. */
gsize hecto_columns_get_levels (const HectoColumns *self, const HectoGauge *gauge,
                                HectoLevel *levels);

/* Raises levels[column].max to the largest sample taken in that column. */
void hecto_columns_raise_to_peaks (const HectoColumns *self, const HectoGauge *gauge,
                                   HectoLevel *levels);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoColumns, hecto_columns_clear)
