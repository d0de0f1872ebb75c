#pragma once

#include "analysis/heap/hecto-bands.h"
#include "report/table/hecto-csv.h"
#include "report/table/hecto-table.h"

#define HECTO_BAND_CSV_HEADER                                                                      \
  "label,module,type,location,closure_type,depth,peak_bytes,byte_seconds,stddev_bytes,"            \
  "bytes_per_second,steadiness,likely_leak"

/* "1.20 MiB·s" */
char *hecto_format_byte_seconds (double byte_seconds);

/* "+184 KiB/s"; less than half a byte a second is "0". */
char *hecto_format_growth (double bytes_per_second);

/* The breakdown, period and filters, and how many censuses lie in @range; or why there are none. */
HectoTable *hecto_heap_to_table (HectoTrace *trace, HectoRange range);

/* These two take `const HectoBandRow *`s. The CSV must begin with HECTO_BAND_CSV_HEADER. */
HectoTable *hecto_band_rows_to_table (const GPtrArray *rows);
void hecto_band_rows_add_to_csv (const GPtrArray *rows, HectoCsv *csv);
