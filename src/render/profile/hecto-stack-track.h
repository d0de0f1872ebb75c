#pragma once

#include "analysis/profile/hecto-profile.h"
#include "render/timeline/hecto-view-options.h"

/* Hiding this, as one hides a track, leaves the runtime's samples out of the time profile. */
#define HECTO_RUNTIME_STACKS_ID "runtime-stacks"

HectoProfileFlags hecto_stack_track_get_flags (const HectoViewOptions *view_options);
