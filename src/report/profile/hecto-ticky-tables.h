#pragma once

#include "analysis/profile/hecto-ticky.h"
#include "report/table/hecto-csv.h"

/* What would record ticky counters. */
const char *hecto_ticky_get_advice (void);

/* @rows is a GArray of HectoTickyRow. */
GString *hecto_ticky_to_text (const GArray *rows, HectoTrace *trace);

#define HECTO_TICKY_CSV_HEADER                                                                     \
  "name,entries,allocated_bytes,own_bytes,arguments,type,module,location"

/* Also finishes @csv. */
gboolean hecto_ticky_write_csv (const GArray *rows, HectoCsv *csv, GError **error);
