/* The options, rows and context of the table of cost centres. */

#pragma once

#include "analysis/profile/hecto-profile.h"
#include "report/table/hecto-table-registry.h"
#include "report/table/hecto-table-result.h"

typedef struct
{
  gboolean hides_runtime;
  gboolean by_thread;
  HectoThreadId thread;

  /* These affect only the flame graph beside the table. */
  gboolean inverts;
  HectoProfileFlags measure;
} HectoProfileOptions;

/* @query is one of the table. */
HectoProfileQuery hecto_profile_query_from_table (const HectoTableQuery *query);

typedef struct
{
  HectoCentreFigures figures;
  HectoCentreFigures allocation; /* its counts are bytes */
  guint64 entries;
  HectoCostCentre centre;
  char *name; /* also tells one module's CAF from another's */
} HectoProfileRow;

/* The context of a result, which is NULL if the log has no time profile. */
typedef struct
{
  const HectoProfile *profile;
  guint64 n_samples;
  gboolean has_totals; /* allocation and entries are known, and the range is the whole run */
  guint64 alloc_bytes;
} HectoProfileContext;
