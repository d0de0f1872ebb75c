#pragma once

#include "analysis/heap/hecto-bands.h"

/* Writes the censuses in @range to standard output, with a band for each HectoBandRow in @rows.
 * That can be gigabytes, so only one band is in memory at a time. */
gboolean hecto_heap_json_print (const HectoHeapProfile *heap, HectoRange range,
                                const GPtrArray *rows, GError **error);
