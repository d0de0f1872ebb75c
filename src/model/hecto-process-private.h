#pragma once

#include "base/containers/hecto-arena.h"
#include "model/hecto-process.h"

/* Takes in @event if it describes the process. A repeat replaces what was said before. */
void hecto_process_add_event (HectoProcess *self, const HectoEvent *event, HectoArena *arena);
