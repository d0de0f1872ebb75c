#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the beginning of the valid UTF-8 @text, for a row of a list. Laying out all 64 KiB of
 * a long text would stall scrolling. */
char *hecto_shorten (const char *text);

G_END_DECLS
