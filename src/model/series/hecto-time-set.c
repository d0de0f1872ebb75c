/* A set of times that grows at its end. */

#include "model/series/hecto-time-set.h"

void
hecto_time_set_add (HectoSeries *self, HectoRange range)
{
  HectoExtent last = { 0 };

  if (self->length > 0)
    last = hecto_series_index (self, HectoExtent, self->length - 1);

  range.from = MAX (range.from, last.to);
  if (range.from >= range.to)
    return;

  /* A snapshot may share the last extent, so it is replaced rather than changed. */
  if (self->length > 0 && range.from == last.to)
    {
      hecto_series_truncate (self, self->length - 1);
      hecto_series_append (self, HectoExtent, (HectoExtent){ range.to, last.from, last.before });
      return;
    }

  hecto_series_append (self, HectoExtent,
                       (HectoExtent){ range.to, range.from, last.before + last.to - last.from });
}

void
hecto_time_set_cut (HectoSeries *self, HectoTime time)
{
  const HectoExtent *first = hecto_time_set_find (self, time);
  HectoRange kept;

  if (first == NULL)
    return;

  kept = (HectoRange){ first->from, time };
  hecto_series_truncate (self, (gsize) (first - (const HectoExtent *) self->data));
  hecto_time_set_add (self, kept);
}

const HectoExtent *
hecto_time_set_find (const HectoSeries *self, HectoTime time)
{
  gsize n_ended = hecto_series_rank (self, MIN (time, HECTO_TIME_MAX) + 1);

  return n_ended < self->length ? &hecto_series_index (self, HectoExtent, n_ended) : NULL;
}
