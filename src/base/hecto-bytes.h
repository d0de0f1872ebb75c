#pragma once

#include <glib.h>

/* Borrowed bytes, such as a text inside an event: not terminated, and not necessarily UTF-8. */
typedef struct
{
  const char *data;
  gsize length;
} HectoBytes;
