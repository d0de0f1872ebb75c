#pragma once

#include <glib.h>
#include <string.h>

/* Encodes numbers as unsigned LEB128: seven bits in each byte, the lowest first. */

#define HECTO_MAX_VARINT_SIZE 10

/* @out must have room for HECTO_MAX_VARINT_SIZE bytes. The lengths of times vary at random, so
 * those of two to four bytes are written without a branch to predict. */
static inline guint8 *
hecto_write_varint (guint8 *out, guint64 number)
{
  if (number >= 0x80 && G_LIKELY (number < 1U << 28))
    {
      guint32 word = (guint32) number;
      guint n_more = 1U + (word >= 1U << 14) + (word >= 1U << 21);

      word = (word & 0x00003fffU) | (word & 0x0fffc000U) << 2;
      word = (word & 0x007f007fU) | (word & 0x3f803f80U) << 1;
      word = GUINT32_TO_LE (word | 0x80808080U >> (32 - 8 * n_more));
      memcpy (out, &word, sizeof word);
      return out + n_more + 1;
    }

  for (; number >= 0x80; number >>= 7)
    *out++ = (guint8) (number | 0x80);

  *out++ = (guint8) number;
  return out;
}

static inline guint64
hecto_read_varint (const guint8 **in)
{
  guint64 number = 0;

  for (guint shift = 0;; shift += 7)
    {
      guint8 byte = *(*in)++;

      number |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return number;
    }
}

/* So many bytes must follow a varint that hecto_read_varint_if() reads, and the place where there
 * is none. */
#define HECTO_VARINT_PADDING 8

/* Reads a varint if @is_present, and else returns 0. Where lengths vary at random this is about
 * twice as fast as the loop above, since it has no branch to predict. */
static inline guint64
hecto_read_varint_if (const guint8 **in, gboolean is_present)
{
  guint64 wanted = -(guint64) (is_present != 0);
  guint64 word;

  memcpy (&word, *in, sizeof word);
  word = GUINT64_FROM_LE (word) & wanted;

  guint64 last_bytes = ~word & 0x8080808080808080U;

  if (G_UNLIKELY (last_bytes == 0))
    return hecto_read_varint (in);

  *in += (guint64) (__builtin_ctzll (last_bytes) + 1) / 8 & wanted;
  word &= last_bytes ^ (last_bytes - 1);
  word = (word & 0x007f007f007f007fU) | (word & 0x7f007f007f007f00U) >> 1;
  word = (word & 0x00003fff00003fffU) | (word & 0x3fff00003fff0000U) >> 2;
  return (word & 0x000000000fffffffU) | (word & 0x0fffffff00000000U) >> 4;
}
