/* Hoare's selection. */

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
