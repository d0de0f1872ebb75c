/* What the Threads tab needs to know of its table, whose rows are HectoThreadFigures. */

#pragma once

#include "analysis/threads/hecto-thread-index.h"
#include "report/table/hecto-table-registry.h"

/* Tells whether any thread was ever in @state, anywhere in the log. */
gboolean hecto_threads_table_has_state (const HectoTableResult *result, HectoThreadState state);

/* A table's measure() calls this for a log without scheduler events. It returns TRUE. */
gboolean hecto_table_result_set_no_threads (HectoTableResult *result);
