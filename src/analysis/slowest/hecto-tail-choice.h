/* Picks the instances of a tail, and the typical ones to set beside them. */

#pragma once

#include "analysis/slowest/hecto-tail.h"

typedef void (*HectoInstanceFunc) (const HectoInterval *instance, gpointer data);

/* Calls @func for each instance of @label, or of all, that overlaps @range. */
void hecto_intervals_foreach (const HectoIntervals *self, HectoLabelId label, HectoRange range,
                              HectoInstanceFunc func, gpointer data, GCancellable *cancellable);

/* Sets the count and the median of @self, and appends its instances, of which it sets only the
 * intervals and the numbers. Returns the typical instances likewise. */
GArray *hecto_tail_choose (HectoTail *self, const HectoTailQuery *query, GCancellable *cancellable);
