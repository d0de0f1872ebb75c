/* Finds the bin of a rank, and then the length within it by Hoare's selection. */

#include "base/hecto-select.h"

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

static inline guint
find_bin (HectoTime length)
{
  guint shift = 63 - (guint) __builtin_clzll (length >> HECTO_SELECT_BITS | 1);

  return (shift << HECTO_SELECT_BITS) + (guint) (length >> shift);
}

void
hecto_selection_count (HectoSelection *self, const HectoTime *lengths, gsize count)
{
  self->count += count;
  for (gsize i = 0; i < count; i++)
    self->bins[find_bin (lengths[i])]++;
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

void
hecto_selection_keep (HectoSelection *self, const HectoTime *lengths, gsize count)
{
  HectoTime *kept = hecto_series_reserve (&self->kept, count);
  gsize n_kept = 0;

  /* Every length is stored and most are overwritten, since a branch here could not be predicted. */
  for (gsize i = 0; i < count; i++)
    {
      kept[n_kept] = lengths[i];
      n_kept += self->is_wanted[find_bin (lengths[i])];
    }

  self->kept.length += n_kept;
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

  for (guint bin = 0; bin < find_bin (length); bin++)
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
