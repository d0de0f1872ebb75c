/* Finds the STOPs that a slice must mark, so that its intervals pair as they did in the whole log.
 */

#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "edit/hecto-cut.h"

/* Returns those of the slice @range. Slow: call it on a worker. */
HectoUnpairedStops *hecto_unpaired_stops_find (HectoTrace *trace, HectoPrefixes prefixes,
                                               HectoRange range, GCancellable *cancellable,
                                               GError **error);

HectoUnpairedStops *hecto_unpaired_stops_new (void);
void hecto_unpaired_stops_free (HectoUnpairedStops *self);

/* Adds the STOPs of the instances of @label, or of all, that begin before @time and end at or after
 * it. Sort the items after the last call of this or the next. */
void hecto_unpaired_stops_add_crossing (HectoUnpairedStops *self, const HectoIntervals *intervals,
                                        HectoLabelId label, HectoTime time);
void hecto_unpaired_stops_add_loose_end (HectoUnpairedStops *self, const HectoIntervals *intervals,
                                         const HectoLooseEnd *end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoUnpairedStops, hecto_unpaired_stops_free)
