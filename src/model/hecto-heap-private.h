#pragma once

#include "model/hecto-heap.h"
#include "model/hecto-series.h"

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
