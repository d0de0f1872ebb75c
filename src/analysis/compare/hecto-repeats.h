/* Figures from repeated runs, and whether two sets of them differ by more than their noise. */

#pragma once

#include <glib.h>

typedef struct
{
  guint64 min;
  guint64 median; /* of an even number, halfway between the middle two */
  guint64 max;
} HectoSpread;

/* Both functions take GArrays of guint64 that are not empty. */
HectoSpread hecto_repeats_get_spread (const GArray *values);

/* Whether, in nine of ten pairs of one value from each, that from @lower is the lower. By chance
 * that happens once in 20 times with three values each, and once in 60 with five. */
gboolean hecto_repeats_are_below (const GArray *lower, const GArray *higher);
