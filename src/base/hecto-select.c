/* Finds the bin of a rank, and then the length within it by Hoare's selection. */

#include "base/hecto-select.h"

#include <string.h>

HectoTime
hecto_select_rank (HectoTime *lengths, gsize count, gsize rank)
{
  gssize low = 0;
  gssize high = (gssize) count - 1;

  /* The pivots are pseudo-random, because a program's lengths often rise, fall or repeat in a
   * pattern. */
  for (guint64 random = count; low < high;)
    {
      random = random * 6364136223846793005U + 1442695040888963407U;

      HectoTime pivot = lengths[low + (gssize) ((random >> 16) % (guint64) (high - low + 1))];
      gssize left = low;
      gssize right = high;

      while (left <= right)
        {
          while (lengths[left] < pivot)
            left++;
          while (lengths[right] > pivot)
            right--;
          if (left <= right)
            {
              HectoTime swapped = lengths[left];

              lengths[left++] = lengths[right];
              lengths[right--] = swapped;
            }
        }

      if (right < (gssize) rank)
        low = left;
      if ((gssize) rank < left)
        high = right;
    }

  return lengths[rank];
}

/* Returns the bin that holds @rank, and sets *@n_skipped to the lengths before it that are not
 * kept. */
static guint
find_rank (const HectoSelection *self, guint64 rank, guint64 *n_skipped)
{
  guint bin = 0;

  for (*n_skipped = 0; rank >= self->bins[bin]; rank -= self->bins[bin++])
    *n_skipped += self->is_wanted[bin] ? 0 : self->bins[bin];

  return bin;
}

void
hecto_selection_want (HectoSelection *self, guint64 rank)
{
  self->is_wanted[find_rank (self, rank, &(guint64){ 0 })] = TRUE;
}

HectoSelection
hecto_selection_make_part (const HectoSelection *self)
{
  HectoSelection part = HECTO_EMPTY_SELECTION;

  memcpy (part.is_wanted, self->is_wanted, sizeof part.is_wanted);
  return part;
}

void
hecto_selection_merge (HectoSelection *self, HectoSelection *part)
{
  self->count += part->count;
  for (guint bin = 0; bin < HECTO_SELECT_N_BINS; bin++)
    self->bins[bin] += part->bins[bin];
  hecto_series_append_all (&self->kept, part->kept.data, part->kept.length);
  hecto_selection_clear (part);
}

HectoTime
hecto_selection_get (HectoSelection *self, guint64 rank)
{
  guint64 n_skipped;

  find_rank (self, rank, &n_skipped);
  return hecto_select_rank (self->kept.data, self->kept.length, rank - n_skipped);
}

guint64
hecto_selection_count_up_to (const HectoSelection *self, HectoTime length)
{
  guint64 count = 0;

  for (guint bin = 0; bin < hecto_selection_find_bin (length); bin++)
    count += self->is_wanted[bin] ? 0 : self->bins[bin];
  for (gsize i = 0; i < self->kept.length; i++)
    count += hecto_series_index (&self->kept, HectoTime, i) <= length;

  return count;
}

void
hecto_selection_clear (HectoSelection *self)
{
  hecto_series_clear (&self->kept);
}
