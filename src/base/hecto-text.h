#pragma once

#include "base/hecto-bytes.h"

#include <string.h>

typedef enum
{
  HECTO_TEXT_DEFAULT = 0,
  HECTO_TEXT_ONE_LINE = 1 << 0,         /* line breaks and tabs become visible symbols too */
  HECTO_TEXT_WITH_ENVIRONMENT = 1 << 1, /* include the environment, which may hold secrets */
  HECTO_TEXT_FOR_DRAWING = 1 << 2, /* noncharacters, for which Cairo fails a PDF, become U+FFFD */
  HECTO_TEXT_DECODED = 1 << 3,     /* put known binary messages into words, unlike `ghc-events` */
} HectoTextFlags;

/* Appends text from a log as valid UTF-8 that cannot drive a terminal: control characters
 * become their Unicode pictures, and invalid bytes U+FFFD. */
void hecto_text_append_safe (GString *out, HectoBytes text, HectoTextFlags flags);

/* Returns @text made safe as by hecto_text_append_safe(), on one line. */
char *hecto_text_dup_safe (const char *text);

/* Appends @text with a dot for each invalid byte and each character that has no glyph. */
void hecto_text_append_printable (GString *out, HectoBytes text);

/* Appends @text as Haskell's `show` writes a String. */
void hecto_text_append_haskell (GString *out, HectoBytes text);

/* Takes the next of the NUL-separated items off @list; FALSE if none is left. */
gboolean hecto_text_next_item (HectoBytes *list, HectoBytes *item);

/* hecto_text_append() and hecto_text_append_decimal() are several times faster than GString's own
 * functions. The `show` command and searches spend most of their time in them. */

static inline void
hecto_text_append (GString *out, const char *text, gsize length)
{
  if (G_UNLIKELY (out->len + length >= out->allocated_len))
    {
      g_string_append_len (out, text, (gssize) length);
      return;
    }

  memcpy (out->str + out->len, text, length);
  out->len += length;
  out->str[out->len] = '\0';
}

/* Only the function below calls this. */
void hecto_text_append_long_decimal (GString *out, guint64 number);

static inline void
hecto_text_append_decimal (GString *out, guint64 number)
{
  if (number < 10)
    hecto_text_append (out, &"0123456789"[number], 1);
  else
    hecto_text_append_long_decimal (out, number);
}
