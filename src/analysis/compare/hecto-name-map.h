#pragma once

#include "analysis/compare/hecto-comparison.h"

/* Which bands and cost centres of one run bear the names of those of another. */
typedef struct _HectoNamesakes HectoNamesakes;

typedef enum
{
  HECTO_NAMED_BAND,
  HECTO_NAMED_COST_CENTRE,
  HECTO_N_NAMED,
} HectoNamed;

/* Slow: call it on a worker. If it is cancelled, some are missing. */
HectoNamesakes *hecto_namesakes_new (HectoTrace *const traces[HECTO_N_SIDES],
                                     GCancellable *cancellable);
void hecto_namesakes_free (HectoNamesakes *self);

/* For the @ids of @side, those of the same names in the other run. Both are GArrays of guint32. */
GArray *hecto_namesakes_find (const HectoNamesakes *self, HectoNamed kind, HectoSide side,
                              const GArray *ids);
