/* A small set of numbers, such as the ids of some threads or heap bands. */

#pragma once

#include <glib.h>

/* The guint32s of a set are distinct and ascending. A set never changes, so g_array_ref() copies
 * it. */
typedef GArray HectoIdSet;

/* @ids may repeat and be in any order. */
HectoIdSet *hecto_id_set_new (const guint32 *ids, gsize n_ids);

gboolean hecto_id_set_contains (const HectoIdSet *self, guint32 id);
gboolean hecto_id_set_equal (const HectoIdSet *a, const HectoIdSet *b);

/* Reads a list such as "4,17", and skips each item that is not a number. If @is_valid is not NULL,
 * it tells whether all were numbers. */
HectoIdSet *hecto_id_set_parse (const char *text, gboolean *is_valid);
char *hecto_id_set_format (const HectoIdSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoIdSet, g_array_unref)
