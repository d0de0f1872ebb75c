#pragma once

#include "analysis/compare/hecto-comparison.h"

/* Tells which bands and cost centres of one run have the same names as those of another run. */
typedef struct _HectoNameMap HectoNameMap;

typedef enum
{
  HECTO_NAMED_BAND,
  HECTO_NAMED_COST_CENTRE,
  HECTO_N_NAMED,
} HectoNamed;

/* This is slow, so call it on a worker. If it is cancelled, the map is incomplete. */
HectoNameMap *hecto_name_map_new (HectoTrace *const traces[HECTO_N_SIDES],
                                  GCancellable *cancellable);
void hecto_name_map_free (HectoNameMap *self);

/* Returns the ids in the other run that have the same names as the @ids of @side. Both are
 * GArrays of guint32. */
GArray *hecto_name_map_find (const HectoNameMap *self, HectoNamed kind, HectoSide side,
                             const GArray *ids);
