#pragma once

#include <glib.h>

#define HECTO_TREND_N_STAGES 6

/* The times of some samples, in seconds from any origin near them. */
typedef struct
{
  double n;
  double sum;
  double sum_of_squares;
} HectoTrendAxis;

/* Running sums over the samples of one quantity. Samples that are 0 may be left out. Values are
 * summed relative to the first, so that a large value that hardly changes loses no precision. */
typedef struct
{
  double origin;
  double n;
  double sum_x;
  double sum_y;
  double sum_xy;
  double sum_yy;
} HectoTrend;

typedef struct
{
  double stddev;
  double slope;
  double correlation;
} HectoTrendFit;

static inline void
hecto_trend_axis_add (HectoTrendAxis *self, double x)
{
  self->n++;
  self->sum += x;
  self->sum_of_squares += x * x;
}

static inline void
hecto_trend_add (HectoTrend *self, double x, double y)
{
  if (self->n == 0)
    self->origin = y;

  y -= self->origin;
  self->n++;
  self->sum_x += x;
  self->sum_y += y;
  self->sum_xy += x * y;
  self->sum_yy += y * y;
}

/* Fits a line by least squares. A figure that the samples do not determine is 0. */
HectoTrendFit hecto_trend_fit (const HectoTrend *self, const HectoTrendAxis *axis);

/* Returns how evenly a rise is spread over the steps between consecutive @means, from 0 to 1. One
 * jump among five steps gives 0.2. */
double hecto_trend_get_evenness (const double *means, guint n_stages);
