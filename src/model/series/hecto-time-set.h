#pragma once

/* A set of times, kept as a HectoSeries of extents that ascend and do not touch. Each knows the
 * length of all before it, so the part of any range that is in the set is two searches away. */

#include "base/hecto-series.h"
#include "base/hecto-time.h"

typedef struct
{
  HectoTime to; /* the key */
  HectoTime from;
  HectoTime before;
} HectoExtent;

/* Adds the part of @range that lies after all that is in the set. */
void hecto_time_set_add (HectoSeries *self, HectoRange range);

/* Removes all from @time on. */
void hecto_time_set_cut (HectoSeries *self, HectoTime time);

/* The first extent that ends after @time, or NULL. */
const HectoExtent *hecto_time_set_find (const HectoSeries *self, HectoTime time);

/* How much of the set lies before @time. The set must not be empty, and @rank is that of @time. */
static inline HectoTime
hecto_time_set_measure (const HectoSeries *self, HectoTime time, gsize rank)
{
  const HectoExtent *near = &hecto_series_index (self, HectoExtent, MIN (rank, self->length - 1));

  return near->before + (CLAMP (time, near->from, near->to) - near->from);
}
