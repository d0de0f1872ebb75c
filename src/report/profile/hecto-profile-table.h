/* The options, rows and context of the table of cost centres. */

#pragma once

#include "analysis/profile/hecto-profile.h"
#include "report/table/hecto-table-registry.h"

typedef struct
{
  gboolean hides_runtime;
  gboolean inverts; /* affects only the flame graph beside the table */
} HectoProfileOptions;

HectoProfileFlags hecto_profile_options_get_flags (const HectoProfileOptions *self);

typedef struct
{
  HectoCentreFigures figures;
  HectoCostCentre centre;
  char *name; /* also tells one module's CAF from another's */
} HectoProfileRow;

/* The context of a result, which is NULL if the log has no time profile. */
typedef struct
{
  const HectoProfile *profile;
  guint64 n_samples;
} HectoProfileContext;
