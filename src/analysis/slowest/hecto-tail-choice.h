/* Picks the instances of a tail, and the typical ones to set beside them. */

#pragma once

#include "analysis/slowest/hecto-tail.h"

/* Sets the count and the median of @self, and appends its instances, of which it sets only the
 * intervals and the numbers. Returns the typical instances likewise. */
GArray *hecto_tail_choose (HectoTail *self, const HectoTailQuery *query, GCancellable *cancellable);
