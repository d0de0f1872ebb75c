#pragma once

/* A set of times, kept as a HectoSeries of extents that ascend and do not touch. Each knows the
 * length of all before it, so the part of any range that is in the set is two searches away. */

#include "base/containers/hecto-series.h"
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

/* Returns how much of the set lies before @time. *@rank is where the search begins, so it must be 0
 * or come from a call for a time that is no later. */
static inline HectoTime
hecto_time_set_measure_from (const HectoSeries *self, HectoTime time, gsize *rank)
{
  if (*rank < self->length && hecto_series_index (self, HectoExtent, *rank).to < time)
    *rank = hecto_series_rank_from (self, time, *rank);

  return self->length > 0 ? hecto_time_set_measure (self, time, *rank) : 0;
}

/* Returns how much of @range is in the set. */
static inline HectoTime
hecto_time_set_get_overlap (const HectoSeries *self, HectoRange range)
{
  gsize rank = 0;
  HectoTime before = hecto_time_set_measure_from (self, range.from, &rank);

  return hecto_time_set_measure_from (self, MAX (range.from, range.to), &rank) - before;
}
