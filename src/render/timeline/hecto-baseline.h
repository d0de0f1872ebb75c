#pragma once

#include "analysis/compare/hecto-alignment.h"

/* The run that a timeline is compared with. The two share a scale, value axes and colours. */
typedef struct
{
  HectoSide side;    /* of the timeline's own run */
  HectoTrace *trace; /* the other one; NULL if there is no comparison */
  HectoAlignment alignment;
} HectoBaseline;

/* Returns the other run if this timeline takes its colours from it, and otherwise NULL. */
static inline HectoTrace *
hecto_baseline_get_leader (const HectoBaseline *self)
{
  return self->side == HECTO_BEFORE ? self->trace : NULL;
}
