/* What the Threads tab needs to know of its table, whose rows are HectoThreadFigures. */

#pragma once

#include "analysis/threads/hecto-thread-index.h"
#include "report/table/hecto-table-registry.h"

/* Tells whether any thread was ever in @state, anywhere in the log. */
gboolean hecto_threads_table_has_state (const HectoTableResult *result, HectoThreadState state);
