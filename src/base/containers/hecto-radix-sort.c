/* A radix sort that begins with the lowest digit. It looks only at the digits of the distance from
 * the least key, which for the times of one period are few. */

#include "base/containers/hecto-radix-sort.h"

#include <string.h>

#define MAX_DIGIT_BITS 11

static inline guint64
get_key (const guint8 *item)
{
  return *(const guint64 *) (gconstpointer) item;
}

static void
sort_by_digit (const guint8 *from, guint8 *to, gsize count, gsize item_size, guint64 least,
               guint shift, guint n_bits)
{
  const guint8 *end = from + count * item_size;
  guint64 mask = (1U << n_bits) - 1;
  gsize places[1 << MAX_DIGIT_BITS];
  gsize n_before = 0;

  memset (places, 0, (mask + 1) * sizeof *places);
  for (const guint8 *item = from; item < end; item += item_size)
    places[(get_key (item) - least) >> shift & mask] += item_size;

  for (gsize digit = 0; digit <= mask; digit++)
    {
      n_before += places[digit];
      places[digit] = n_before - places[digit];
    }

  for (const guint8 *item = from; item < end; item += item_size)
    {
      gsize *place = &places[(get_key (item) - least) >> shift & mask];
      guint8 *target = to + *place;

      *place += item_size;

      /* A call of memcpy() for so few bytes would take longer than all else. */
      for (gsize i = 0; i < item_size; i += sizeof (guint64))
        memcpy (target + i, item + i, sizeof (guint64));
    }
}

void
hecto_radix_sort (gpointer items, gsize count, gsize item_size, gpointer scratch)
{
  guint8 *buffers[] = { items, scratch };
  guint64 least = G_MAXUINT64;
  guint64 greatest = 0;

  for (gsize i = 0; i < count; i++)
    {
      least = MIN (least, get_key (buffers[0] + i * item_size));
      greatest = MAX (greatest, get_key (buffers[0] + i * item_size));
    }
  if (least >= greatest)
    return;

  guint n_bits = 64 - (guint) __builtin_clzll (greatest - least);
  guint n_digits = (n_bits - 1) / MAX_DIGIT_BITS + 1;
  guint digit_bits = (n_bits - 1) / n_digits + 1;

  for (guint i = 0; i < n_digits; i++)
    sort_by_digit (buffers[i % 2], buffers[1 - i % 2], count, item_size, least, i * digit_bits,
                   digit_bits);
  if (n_digits % 2 == 1)
    memcpy (items, scratch, count * item_size);
}
