/* Statistics by rank, which one disturbed run cannot upset. */

#include "analysis/compare/hecto-repeats.h"

#include "base/hecto-select.h"

HectoSpread
hecto_repeats_get_spread (const GArray *values)
{
  g_autofree guint64 *copy = g_memdup2 (values->data, values->len * sizeof (guint64));
  guint64 lower = hecto_select_rank (copy, values->len, (values->len - 1) / 2);
  guint64 upper = hecto_select_rank (copy, values->len, values->len / 2);

  return (HectoSpread){ hecto_select_rank (copy, values->len, 0), lower + (upper - lower) / 2,
                        hecto_select_rank (copy, values->len, values->len - 1) };
}

gboolean
hecto_repeats_are_below (const GArray *lower, const GArray *higher)
{
  guint64 n_below = 0;

  for (guint i = 0; i < lower->len; i++)
    for (guint j = 0; j < higher->len; j++)
      n_below += g_array_index (lower, guint64, i) < g_array_index (higher, guint64, j);

  return 10 * n_below >= (guint64) 9 * lower->len * higher->len;
}
