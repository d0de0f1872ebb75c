/* Names the bands of +RTS -hi that have only an address, from the symbols of the program. */

#pragma once

#include "base/containers/hecto-series.h"
#include "model/hecto-trace.h"

/* A loader calls this before it hands @trace out. It tries @chosen, which may be NULL, and then the
 * program that the log names. What stays without a name is told in the trace's naming note. */
void hecto_trace_name_bands (HectoTrace *trace, const char *chosen);

/* What naming found for the last snapshot of a growing log. It starts as zeros. */
typedef struct
{
  HectoSeries bands;
  gsize n_info_tables;
  const char *note;
} HectoNamedBands;

/* Does the same for a snapshot, but reads the program only if the log has new bands or IPE entries
 * since @last, which it updates. */
void hecto_trace_name_new_bands (HectoTrace *trace, const char *chosen, HectoNamedBands *last);
void hecto_named_bands_clear (HectoNamedBands *self);
