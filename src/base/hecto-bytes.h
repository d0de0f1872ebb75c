#pragma once

#include <glib.h>
#include <string.h>

/* Borrowed bytes, such as a text inside an event: not terminated, and not necessarily UTF-8. */
typedef struct
{
  const char *data;
  gsize length;
} HectoBytes;

/* For a few bytes, a call of memcmp() costs more than comparing. With a constant size, as here, the
 * compiler compares two words instead. */
static inline gboolean
hecto_bytes_has_prefix (HectoBytes self, HectoBytes prefix)
{
  const gsize word = sizeof (guint32);

  if (self.length < prefix.length)
    return FALSE;
  if (prefix.length < word || prefix.length > 2 * word)
    return prefix.length == 0
           || (self.data[0] == prefix.data[0]
               && memcmp (self.data, prefix.data, prefix.length) == 0);

  gsize last = prefix.length - word;

  return memcmp (self.data, prefix.data, word) == 0
         && memcmp (self.data + last, prefix.data + last, word) == 0;
}
