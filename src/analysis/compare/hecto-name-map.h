#pragma once

#include "analysis/compare/hecto-comparison.h"

/* Which bands and cost centres of one run bear the names of those of another. */
typedef struct _HectoNameMap HectoNameMap;

typedef enum
{
  HECTO_NAMED_BAND,
  HECTO_NAMED_COST_CENTRE,
  HECTO_N_NAMED,
} HectoNamed;

/* Slow: call it on a worker. If it is cancelled, some are missing. */
HectoNameMap *hecto_name_map_new (HectoTrace *const traces[HECTO_N_SIDES],
                                  GCancellable *cancellable);
void hecto_name_map_free (HectoNameMap *self);

/* For the @ids of @side, those of the same names in the other run. Both are GArrays of guint32. */
GArray *hecto_name_map_find (const HectoNameMap *self, HectoNamed kind, HectoSide side,
                             const GArray *ids);
