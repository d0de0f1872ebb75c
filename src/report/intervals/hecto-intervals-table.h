/* The three tables of intervals. In each, the result's context is the HectoIntervals, or NULL if
 * the log has no messages. */

#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "report/table/hecto-table-registry.h"

typedef struct
{
  HectoPrefixes prefixes; /* NULL stands for the default prefix. */
  const char *label;      /* restricts the slowest instances, unless it is NULL or empty */
} HectoIntervalOptions;

typedef struct
{
  HectoInterval instance;
  HectoIntervalSplit split;
} HectoSlowInstance;

/* The rows of hecto_intervals_table are HectoLabelFigures. Those of the two tables beside it are
 * HectoSlowInstances, the slowest first, and HectoLooseEnds, in order of time. */
extern const HectoTableType hecto_slowest_instances_table;
extern const HectoTableType hecto_unmatched_ends_table;

/* Returns @prefixes with texts that last for ever, as the options of a query need them. */
static inline HectoPrefixes
hecto_prefixes_intern (HectoPrefixes prefixes)
{
  return (HectoPrefixes){ g_intern_string (prefixes.start), g_intern_string (prefixes.stop) };
}

/* Says what would record intervals. */
char *hecto_intervals_dup_advice (HectoPrefixes prefixes);

/* Sets the context of @result, unless it has one. All three tables begin their measuring with it.
 */
gboolean hecto_intervals_table_load (HectoTableResult *result, HectoProgress *progress,
                                     GCancellable *cancellable, GError **error);
