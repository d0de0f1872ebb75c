/* Fits a straight line to samples over time, and measures how steadily they rise. */

#include "base/hecto-trend.h"

#include <math.h>

HectoTrendFit
hecto_trend_fit (const HectoTrend *self, const HectoTrendAxis *axis)
{
  double n_zeros = axis->n - self->n;
  double sum_y = self->sum_y - self->origin * n_zeros;
  double sum_xy = self->sum_xy - (n_zeros > 0 ? self->origin * (axis->sum - self->sum_x) : 0);
  double sum_yy = self->sum_yy + self->origin * self->origin * n_zeros;
  double n = MAX (axis->n, 1);
  double xx = axis->sum_of_squares - axis->sum * axis->sum / n;
  double xy = sum_xy - axis->sum * sum_y / n;
  double yy = sum_yy - sum_y * sum_y / n;

  if (yy <= 0)
    return (HectoTrendFit){ 0 };
  if (xx <= 0)
    return (HectoTrendFit){ sqrt (yy / n) };

  return (HectoTrendFit){ sqrt (yy / n), xy / xx, CLAMP (xy / sqrt (xx * yy), -1, 1) };
}

double
hecto_trend_get_evenness (const double *means, guint n_stages)
{
  double lowest = means[0];
  double highest = means[0];
  double evenness = 0;

  for (guint i = 1; i < n_stages; i++)
    {
      lowest = MIN (lowest, means[i]);
      highest = MAX (highest, means[i]);
    }

  for (guint i = 1; i < n_stages && highest > lowest; i++)
    evenness += CLAMP ((means[i] - means[i - 1]) / (highest - lowest), 0, 1.0 / (n_stages - 1));

  return MIN (evenness, 1);
}
