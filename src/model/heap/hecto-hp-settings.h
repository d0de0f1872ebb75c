#pragma once

#include "base/containers/hecto-arena.h"
#include "model/heap/hecto-heap-profile.h"

/* A .hp file does not say how it was recorded, but its JOB or its labels may tell. */

/* Only a profiling build adds its arguments to the JOB, and then "+RTS" and the runtime's flags. */
HectoHeapSettings hecto_hp_read_flags (const char *const *arguments, HectoArena *arena);

/* Returns HECTO_BREAKDOWN_UNKNOWN unless the labels of @heap leave no doubt. */
HectoBreakdown hecto_hp_guess_breakdown (const HectoHeapProfile *heap);
