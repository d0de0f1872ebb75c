/* Builds and searches the tree of the latest ends of a label. */

#include "analysis/intervals/hecto-latest-ends.h"

static inline gsize
count_nodes (guint64 n_leaves)
{
  return 2 * n_leaves - (guint) __builtin_popcountll (n_leaves);
}

/* Returns the maximum of @width leaves from @first on. The width is a power of two, and @first a
 * multiple of it. */
static inline HectoTime
get_node (const HectoSeries *nodes, guint64 first, guint64 width)
{
  return hecto_series_index (nodes, HectoTime, count_nodes (first) + 2 * width - 2);
}

/* Returns the width of the largest subtree that begins with @leaf. */
static inline guint64
find_width (guint64 n_leaves, guint64 leaf)
{
  guint64 width = (guint64) 1 << (63 - __builtin_clzll (n_leaves - leaf));

  return leaf > 0 ? MIN (width, leaf & -leaf) : width;
}

void
hecto_latest_ends_append (HectoSeries *nodes, guint64 n_leaves, HectoTime end)
{
  hecto_series_append (nodes, HectoTime, end);
  for (guint64 width = 1; (n_leaves & width) != 0; width *= 2)
    {
      end = MAX (end, get_node (nodes, n_leaves + 1 - 2 * width, width));
      hecto_series_append (nodes, HectoTime, end);
    }
}

guint64
hecto_latest_ends_find (const HectoSeries *nodes, guint64 n_leaves, guint64 leaf, HectoTime time)
{
  while (leaf < n_leaves && get_node (nodes, leaf, find_width (n_leaves, leaf)) < time)
    leaf += find_width (n_leaves, leaf);
  if (leaf >= n_leaves)
    return n_leaves;

  for (guint64 width = find_width (n_leaves, leaf) / 2; width > 0; width /= 2)
    leaf += get_node (nodes, leaf, width) < time ? width : 0;

  return leaf;
}

HectoTime
hecto_latest_ends_get (const HectoSeries *nodes, guint64 leaf)
{
  return get_node (nodes, leaf, 1);
}

HectoSeries
hecto_latest_ends_continue (const HectoSeries *nodes, guint64 n_kept)
{
  HectoSeries self = hecto_series_continue (nodes);

  hecto_series_truncate (&self, count_nodes (n_kept));
  return self;
}
