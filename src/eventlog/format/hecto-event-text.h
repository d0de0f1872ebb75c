#pragma once

#include "base/hecto-text.h"
#include "eventlog/format/hecto-event.h"

/* Appends what `ghc-events show` prints after the time and capability, made safe as by
 * hecto_text_append_safe(). The program's environment is hidden unless @flags ask for it. */
void hecto_event_append_text (const HectoEvent *self, GString *out, HectoTextFlags flags);

/* Appends the whole line of `ghc-events show`, with its line break. */
void hecto_event_append_line (const HectoEvent *self, GString *out, HectoTextFlags flags);

/* Appends the line of `ghc-events show` without the time that begins it. */
void hecto_event_append_after_time (const HectoEvent *self, GString *out, HectoTextFlags flags);

/* Returns whether the texts of all known events of this type differ only in their numbers. */
gboolean hecto_event_type_varies_only_in_digits (const HectoEventType *self);
