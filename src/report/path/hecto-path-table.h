/* The table of the critical path. Its rows are HectoPathTotals, and its context is the HectoPath.
 */

#pragma once

#include "analysis/path/hecto-path.h"
#include "report/table/hecto-table-registry.h"

typedef struct
{
  const char *thread; /* the id of the thread to end on; NULL or empty for the last that ran */
} HectoPathOptions;

/* Returns, for example, "worker 3 (14): MVar, 1.20 ms". */
char *hecto_path_describe_step (const HectoPath *path, gsize index);
