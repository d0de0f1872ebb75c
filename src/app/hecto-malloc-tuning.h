#pragma once

#include "model/hecto-trace.h"

/* Keeps malloc from holding on to memory that the program is done with. */

/* For a log that was read whole, and not for each state of one that grows. */
void hecto_malloc_trim_after (HectoTrace *trace);
