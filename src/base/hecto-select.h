/* Finds a percentile without sorting. */

#pragma once

#include "base/hecto-time.h"

/* Returns the length that would have the index @rank if @lengths were sorted. It reorders them. */
HectoTime hecto_select_rank (HectoTime *lengths, gsize count, gsize rank);
