#pragma once

#include <glib.h>

/* A text to search for. It matches literally, anywhere in another text, and ignores case. */
typedef struct _HectoSearch HectoSearch;

/* If @text is empty or NULL, the search matches everything. */
HectoSearch *hecto_search_new (const char *text);
void hecto_search_free (HectoSearch *self);

/* @text may be NULL. */
gboolean hecto_search_finds (const HectoSearch *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSearch, hecto_search_free)
