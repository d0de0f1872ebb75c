#pragma once

#include "render/timeline/hecto-track.h"

/* Whether hecto_group_memory has any track; if not, why, and what would record one. */
gboolean hecto_memory_is_recorded (HectoTrace *trace);
const char *hecto_memory_describe_absence (void);
const char *hecto_memory_get_advice (void);
