#pragma once

#include "model/hecto-trace.h"
#include "report/table/hecto-table.h"

/* What is known of the program and of its log, as an array of HectoTables. */
GPtrArray *hecto_process_to_tables (HectoTrace *trace, gboolean with_environment);

/* Such as "solver · GHC 9.10.3 · 4 capabilities · " and then @when. */
char *hecto_describe_run (HectoTrace *trace, const char *when);
