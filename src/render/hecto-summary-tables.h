#pragma once

#include "analysis/hecto-summary.h"
#include "render/hecto-table.h"

/* The summary in words, as an array of HectoTables. */
GPtrArray *hecto_summary_to_tables (const HectoSummary *summary, HectoTrace *trace);
