#pragma once

#include "base/hecto-series.h"
#include "model/heap/hecto-heap-profile.h"

struct _HectoHeap
{
  HectoHeapSettings settings;
  HectoSeries censuses;
  HectoSeries entries;
  HectoSeries bands;
};

void hecto_heap_clear (HectoHeap *self);

/* @range, widened until it contains every census. */
HectoRange hecto_heap_cover (const HectoHeap *self, HectoRange range);
