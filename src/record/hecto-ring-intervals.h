/* The intervals in what a ring has kept. Some messages are always missing there: old blocks have
 * been dropped, and capabilities have not written their newest events. */

#pragma once

#include "analysis/intervals/hecto-unpaired-stops.h"
#include "record/hecto-log-ring.h"

typedef struct _HectoRingIntervals HectoRingIntervals;

/* @contents must last as long as the result. */
HectoRingIntervals *hecto_ring_intervals_new (const HectoRingContents *contents, GError **error);
void hecto_ring_intervals_free (HectoRingIntervals *self);

typedef struct
{
  HectoRange range;
  gboolean is_certain; /* Otherwise a missing message may have made it longer or shorter. */
} HectoRingInstance;

/* Returns a GArray of the instances that are longer than @bound and have @label, which may be NULL
 * for any. It leaves out those that blocks to come are likely to settle, unless @is_last. */
GArray *hecto_ring_intervals_find_slow (const HectoRingIntervals *self, const char *label,
                                        HectoTime bound, gboolean is_last, GError **error);

/* Returns the STOPs that a slice from @time on must mark, to have these instances. */
HectoUnpairedStops *hecto_ring_intervals_list_unpaired (const HectoRingIntervals *self,
                                                        HectoTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoRingIntervals, hecto_ring_intervals_free)
