#pragma once

#include "eventlog/hecto-event.h"

typedef enum
{
  HECTO_TEXT_DEFAULT = 0,
  HECTO_TEXT_ONE_LINE = 1 << 0,         /* line breaks and tabs become visible symbols too */
  HECTO_TEXT_HIDE_ENVIRONMENT = 1 << 1, /* it may hold secrets */
} HectoTextFlags;

/* Appends text from a log as valid UTF-8 that cannot drive a terminal: control characters
 * become their Unicode pictures, and invalid bytes U+FFFD. */
void hecto_text_append_safe (GString *out, HectoBytes text, HectoTextFlags flags);

/* The same for a C string, on one line. */
char *hecto_text_dup_safe (const char *text);

/* Appends what `ghc-events show` prints after the time and capability, made safe as above. */
void hecto_event_append_text (const HectoEvent *self, GString *out, HectoTextFlags flags);

/* Appends the whole line of `ghc-events show`, with its line break. */
void hecto_event_append_line (const HectoEvent *self, GString *out, HectoTextFlags flags);
