#pragma once

#include <glib.h>

/* Encodes numbers as unsigned LEB128: seven bits in each byte, the lowest first. */

#define HECTO_MAX_VARINT_SIZE 10

static inline guint8 *
hecto_write_varint (guint8 *out, guint64 number)
{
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
