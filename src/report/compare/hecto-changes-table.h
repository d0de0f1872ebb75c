/* The table of the changes in one topic, from the query's baseline to its trace. Its rows are
 * HectoChanges. */

#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "report/table/hecto-table-result.h"

typedef struct
{
  HectoRange baseline_range;
  HectoPrefixes prefixes;
  HectoTopic topic;
} HectoChangesOptions;

extern const HectoTableType hecto_changes_table;
