#pragma once

#include "analysis/summary/hecto-summary.h"
#include "base/hecto-json-writer.h"
#include "report/table/hecto-table.h"

/* The summary in words, as an array of HectoTables. */
GPtrArray *hecto_summary_to_tables (const HectoSummary *summary, HectoTrace *trace);

/* Every run has a little disabled time while its runtime starts, so that time is called "Disabled"
 * only in a log where a capability was switched off. */
const char *hecto_name_disabled_time (HectoTrace *trace);

/* Returns only the table that accounts for all capability time. */
HectoTable *hecto_summary_to_time_breakdown (const HectoSummary *summary, HectoTrace *trace);

/* Adds @figure if it is known, since JSON leaves out what the log does not record. */
void hecto_json_add_figure (HectoJsonWriter *json, const char *key, HectoFigure figure);
