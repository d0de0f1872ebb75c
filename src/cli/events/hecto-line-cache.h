/* Remembers the text of recent events. In a large log most lines differ from an earlier one only in
 * their time, and copying a text is several times faster than formatting it. */

#pragma once

#include "eventlog/format/hecto-event-text.h"

/* A cache is for one thread. Free it with g_free(). */
typedef struct _HectoLineCache HectoLineCache;

HectoLineCache *hecto_line_cache_new (HectoTextFlags flags);

/* Does what hecto_event_append_after_time() does. */
void hecto_line_cache_append_after_time (HectoLineCache *self, const HectoEvent *event,
                                         GString *out);
