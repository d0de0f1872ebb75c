/* A set of ids as a sorted array, and its text form. */

#include "base/containers/hecto-id-set.h"

#include <stdlib.h>
#include <string.h>

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *) a > *(const guint32 *) b)
         - (*(const guint32 *) a < *(const guint32 *) b);
}

HectoIdSet *
hecto_id_set_new (const guint32 *ids, gsize n_ids)
{
  GArray *self = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *ids), ids, (guint) n_ids);
  guint32 *sorted = (guint32 *) self->data;
  guint n_distinct = 0;

  g_array_sort (self, compare_ids);
  for (gsize i = 0; i < n_ids; i++)
    if (i == 0 || sorted[i] != sorted[n_distinct - 1])
      sorted[n_distinct++] = sorted[i];

  return g_array_set_size (self, n_distinct);
}

gboolean
hecto_id_set_contains (const HectoIdSet *self, guint32 id)
{
  return self->len > 0 && bsearch (&id, self->data, self->len, sizeof id, compare_ids) != NULL;
}

gboolean
hecto_id_set_equal (const HectoIdSet *a, const HectoIdSet *b)
{
  return a->len == b->len
         && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (guint32)) == 0);
}

HectoIdSet *
hecto_id_set_parse (const char *text, gboolean *is_valid)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  g_autofree guint32 *ids = g_new (guint32, g_strv_length (items));
  gsize n_ids = 0;
  guint64 id;

  for (char **item = items; *item != NULL; item++)
    if (g_ascii_string_to_unsigned (*item, 10, 0, G_MAXUINT32, &id, NULL))
      ids[n_ids++] = (guint32) id;

  if (is_valid != NULL)
    *is_valid = items[n_ids] == NULL;
  return hecto_id_set_new (ids, n_ids);
}

char *
hecto_id_set_format (const HectoIdSet *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->len; i++)
    g_string_append_printf (text, i > 0 ? ",%u" : "%u", g_array_index (self, guint32, i));

  return g_string_free (text, FALSE);
}
