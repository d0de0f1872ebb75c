#pragma once

#include "base/hecto-time.h"

/* What the non-moving collector did over time. */
typedef struct _HectoNonmoving HectoNonmoving;

typedef enum
{
  HECTO_NONMOVING_MARK,
  HECTO_NONMOVING_SYNC, /* the program is paused; the marking done meanwhile is part of it */
  HECTO_NONMOVING_SWEEP,
  HECTO_N_NONMOVING_PHASES,
} HectoNonmovingPhase;

typedef struct
{
  HectoTime times[HECTO_N_NONMOVING_PHASES];
} HectoNonmovingSums;

/* A period in one phase. Spans never overlap, and one whose end is missing is left out. */
typedef struct
{
  HectoRange range;
  HectoNonmovingPhase phase;
  guint64 n_marked;          /* objects; 0 if the log does not say */
  HectoNonmovingSums before; /* of all earlier spans */
} HectoNonmovingSpan;

gboolean hecto_nonmoving_is_empty (const HectoNonmoving *self);

/* The spans that start in @range, in order. */
const HectoNonmovingSpan *hecto_nonmoving_get_spans (const HectoNonmoving *self, HectoRange range,
                                                     gsize *n_spans);

/* The span that contains @time, or NULL. */
const HectoNonmovingSpan *hecto_nonmoving_find_span (const HectoNonmoving *self, HectoTime time);

/* Exact nanoseconds within @range, in logarithmic time. */
HectoNonmovingSums hecto_nonmoving_sum (const HectoNonmoving *self, HectoRange range);
