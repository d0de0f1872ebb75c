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
