/* The latest end in each leaf of a label's instances, under a binary tree of maxima. The nodes lie
 * in a HectoSeries of times, each after those below it, and only complete subtrees have one. So a
 * growing log only changes the end of the series. */

#pragma once

#include "base/containers/hecto-series.h"
#include "base/hecto-time.h"

/* In these two, @n_leaves is how many @nodes has. */
void hecto_latest_ends_append (HectoSeries *nodes, guint64 n_leaves, HectoTime end);

/* Returns the first leaf from @leaf on that ends at or after @time, or else @n_leaves. */
guint64 hecto_latest_ends_find (const HectoSeries *nodes, guint64 n_leaves, guint64 leaf,
                                HectoTime time);

HectoTime hecto_latest_ends_get (const HectoSeries *nodes, guint64 leaf);

/* Returns the first @n_kept leaves, in the way of hecto_series_continue(). */
HectoSeries hecto_latest_ends_continue (const HectoSeries *nodes, guint64 n_kept);
