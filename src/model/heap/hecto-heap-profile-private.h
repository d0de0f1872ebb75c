#pragma once

#include "base/containers/hecto-series.h"
#include "model/heap/hecto-heap-profile.h"

struct _HectoHeapProfile
{
  HectoHeapSettings settings;
  HectoSeries censuses;
  HectoSeries entries;
  HectoSeries bands;
};

void hecto_heap_profile_clear (HectoHeapProfile *self);

/* @range, widened until it contains every census. */
HectoRange hecto_heap_profile_cover (const HectoHeapProfile *self, HectoRange range);
