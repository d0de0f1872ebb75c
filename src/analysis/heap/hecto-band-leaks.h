/* Finds the heap bands that keep growing. A band's mean size must rise in every later fifth of the
 * censuses, so that a cache which fills up and then stays level is no leak. Its lowest size must
 * rise too, so that data which comes and goes is none either. */

#pragma once

#include "model/hecto-trace.h"

/* Fewer censuses than this cannot show a leak. */
#define HECTO_MIN_LEAK_CENSUSES 5

typedef struct
{
  HectoBandId band;
  guint64 from_bytes; /* in the first census */
  guint64 to_bytes;   /* in the last census that was judged */
} HectoBandLeak;

/* Returns a GArray of HectoBandLeak, those that grew most first. It sets @n_judged to the number of
 * @censuses that it looked at: a program frees even leaked data as it ends. */
GArray *hecto_band_leaks_find (const HectoHeapProfile *heap, const HectoCensus *censuses,
                               gsize n_censuses, gsize *n_judged);
