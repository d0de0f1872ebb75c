#pragma once

#include "model/hecto-trace.h"

/* Returns the breakdown, the filters and the period of the heap profile, in translated words. */
char *hecto_heap_describe (HectoTrace *trace);
