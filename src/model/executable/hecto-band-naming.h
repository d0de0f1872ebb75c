/* Names the bands of +RTS -hi that have only an address, from the symbols of the program. */

#pragma once

#include "model/hecto-trace.h"

/* A loader calls this before it hands @trace out. It tries @chosen, which may be NULL, and then the
 * program that the log names. What stays without a name is told in the trace's naming note. */
void hecto_trace_name_bands (HectoTrace *trace, const char *chosen);
