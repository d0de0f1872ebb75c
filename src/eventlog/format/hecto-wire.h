#pragma once

#include <glib.h>
#include <string.h>

/* This file reads and writes numbers as a log stores them: big-endian and unaligned. */

#define HECTO_END_OF_DATA 0xffff
#define HECTO_ID_SIZE 2
#define HECTO_EVENT_HEAD_SIZE 10 /* id and time */
#define HECTO_BLOCK_MARKER_SIZE 24
#define HECTO_HEADER_MAGIC "hdrb"

static inline guint16
hecto_read_u16 (const guint8 *at)
{
  guint16 value;

  memcpy (&value, at, sizeof value);
  return GUINT16_FROM_BE (value);
}

static inline guint32
hecto_read_u32 (const guint8 *at)
{
  guint32 value;

  memcpy (&value, at, sizeof value);
  return GUINT32_FROM_BE (value);
}

static inline guint64
hecto_read_u64 (const guint8 *at)
{
  guint64 value;

  memcpy (&value, at, sizeof value);
  return GUINT64_FROM_BE (value);
}

/* Writes @value in @width bytes, and returns the position after them. */
static inline guint8 *
hecto_write_number (guint8 *at, guint64 value, guint width)
{
  for (guint i = width; i-- > 0; value >>= 8)
    at[i] = (guint8) value;

  return at + width;
}

static inline void
hecto_append_number (GByteArray *out, guint64 value, guint width)
{
  guint64 swapped = GUINT64_TO_BE (value);

  g_byte_array_append (out, (const guint8 *) &swapped + sizeof swapped - width, width);
}
