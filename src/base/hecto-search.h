#pragma once

#include <glib.h>

/* What is typed above a table: it is found anywhere in a text, as it stands, in either case. */
typedef struct _HectoSearch HectoSearch;

/* An empty @text, or NULL, is found in everything. */
HectoSearch *hecto_search_new (const char *text);
void hecto_search_free (HectoSearch *self);

/* @text may be NULL. */
gboolean hecto_search_finds (const HectoSearch *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSearch, hecto_search_free)
