/* The options and context of the table of heap bands, whose rows are HectoBandRows. A query's limit
 * keeps that many bands, and sums the others into one more row. */

#pragma once

#include "analysis/heap/hecto-bands.h"
#include "report/table/hecto-table-registry.h"

typedef struct
{
  HectoGrouping grouping;
} HectoBandOptions;

/* The context of a result, which is NULL if the log has no heap profile. */
typedef struct
{
  HectoBandTable *table;
  HectoGrouping grouping; /* is single bands if the log does not allow the grouping asked for */
  gboolean is_possible[HECTO_N_GROUPINGS];
  gboolean has_locations;
} HectoBandContext;
