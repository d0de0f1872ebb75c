#pragma once

#include "model/hecto-trace.h"
#include "report/table/hecto-table.h"

/* What is known of the program and of its log, as an array of HectoTables. */
GPtrArray *hecto_process_to_tables (HectoTrace *trace, gboolean with_environment);
