#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The start of valid UTF-8, for a row of a list: laying out all 64 KiB of a long text would stall
 * scrolling. */
char *hecto_shorten (const char *text);

G_END_DECLS
