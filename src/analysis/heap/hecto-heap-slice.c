/* Finds the heap censuses that affect a time range, and the weight of each in an integral over
 * that range. */

#include "analysis/heap/hecto-bands-private.h"

HectoHeapSlice
hecto_heap_slice (const HectoHeapProfile *heap, HectoRange range)
{
  HectoHeapSlice self = { heap };
  gsize n_inside;

  self.censuses = hecto_heap_profile_get_censuses (heap, HECTO_RANGE_ALL, &self.n_censuses);
  if (self.n_censuses == 0 || hecto_range_length (range) == 0)
    return self;

  hecto_heap_profile_get_censuses (heap, (HectoRange){ 0, range.from }, &self.first);
  hecto_heap_profile_get_censuses (heap, range, &n_inside);
  self.end = self.first + n_inside;
  if (self.end == 0 || self.first == self.n_censuses)
    return self;

  self.span = hecto_range_intersect (
      range, (HectoRange){ self.censuses[0].time, self.censuses[self.n_censuses - 1].time });
  self.outer_first = self.first - (self.first > 0);
  self.outer_end = self.end + (self.end < self.n_censuses);
  return self;
}

/* The area within @span under a line that falls from 1 at @top to 0 at @foot. */
static double
integrate_ramp (HectoTime top, HectoTime foot, HectoRange span)
{
  HectoRange ramp = { MIN (top, foot), MAX (top, foot) };
  HectoRange part = hecto_range_intersect (ramp, span);
  double length = (double) hecto_range_length (part);

  if (length == 0)
    return 0;

  return length * ((double) (foot < top ? part.from - foot : foot - part.to) + length / 2)
         / (double) hecto_range_length (ramp);
}

double
hecto_heap_slice_weigh (const HectoHeapSlice *self, gsize census)
{
  HectoTime time = self->censuses[census].time;
  HectoTime before = self->censuses[census - (census > 0)].time;
  HectoTime after = self->censuses[census + (census + 1 < self->n_censuses)].time;

  return integrate_ramp (time, before, self->span) + integrate_ramp (time, after, self->span);
}
