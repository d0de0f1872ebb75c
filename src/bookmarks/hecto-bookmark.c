/* Builds, sorts and compares arrays of HectoBookmark, the form in which bookmarks pass between
 * the store, the session and the views. */

#include "bookmarks/hecto-bookmark.h"

static void
clear_bookmark (gpointer data)
{
  HectoBookmark *bookmark = data;

  g_free (bookmark->id);
  g_free (bookmark->name);
}

GArray *
hecto_bookmarks_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (HectoBookmark));

  g_array_set_clear_func (self, clear_bookmark);
  return self;
}

void
hecto_bookmarks_append (GArray *self, const char *id, HectoRange range, const char *name)
{
  HectoBookmark bookmark = { g_strdup (id), range, g_strdup (name) };

  g_array_append_val (self, bookmark);
}

void
hecto_bookmarks_merge (GArray *self, const GArray *others)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->len; i++)
    g_hash_table_add (ids, hecto_bookmarks_get (self, i)->id);

  for (guint i = 0; i < others->len; i++)
    {
      const HectoBookmark *other = hecto_bookmarks_get (others, i);

      if (!g_hash_table_contains (ids, other->id))
        hecto_bookmarks_append (self, other->id, other->range, other->name);
    }
}

static int
compare_bookmarks (gconstpointer a, gconstpointer b)
{
  const HectoBookmark *first = a;
  const HectoBookmark *second = b;

  if (first->range.from != second->range.from)
    return first->range.from < second->range.from ? -1 : 1;
  if (first->range.to != second->range.to)
    return first->range.to < second->range.to ? -1 : 1;

  return g_strcmp0 (first->id, second->id);
}

void
hecto_bookmarks_sort (GArray *self)
{
  g_array_sort (self, compare_bookmarks);
}

const HectoBookmark *
hecto_bookmarks_find (const GArray *self, const char *id)
{
  for (guint i = 0; i < self->len; i++)
    if (g_strcmp0 (hecto_bookmarks_get (self, i)->id, id) == 0)
      return hecto_bookmarks_get (self, i);

  return NULL;
}

gboolean
hecto_bookmarks_equal (const GArray *a, const GArray *b)
{
  if (a->len != b->len)
    return FALSE;

  for (guint i = 0; i < a->len; i++)
    {
      const HectoBookmark *first = hecto_bookmarks_get (a, i);
      const HectoBookmark *second = hecto_bookmarks_get (b, i);

      if (compare_bookmarks (first, second) != 0 || g_strcmp0 (first->name, second->name) != 0)
        return FALSE;
    }

  return TRUE;
}
