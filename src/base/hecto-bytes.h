#pragma once

#include <glib.h>

/* Borrowed bytes, such as a text inside an event: not terminated, and not necessarily UTF-8. */
typedef struct
{
  const char *data;
  gsize length;
} HectoBytes;

/* This is a loop, because for a few bytes the call of memcmp() costs more than comparing. */
static inline gboolean
hecto_bytes_has_prefix (HectoBytes self, HectoBytes prefix)
{
  gsize same = 0;

  if (self.length < prefix.length)
    return FALSE;

  while (same < prefix.length && self.data[same] == prefix.data[same])
    same++;

  return same == prefix.length;
}
