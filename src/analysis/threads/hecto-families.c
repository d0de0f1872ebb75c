/* Groups threads into families by their labels, and ranks the families by running time. */

#include "analysis/threads/hecto-families.h"

#include <string.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-compare.h"

enum
{
  UNLABELLED_KEY,
  SPARKS_KEY,
  FIRST_LABELLED_KEY,
};

/* Makes a family's name from a thread's label. Each number becomes "#", and numbers at the end
 * are dropped together with the punctuation before them. */
static char *
make_name (const char *label)
{
  g_autoptr (GString) name = g_string_new (NULL);
  gsize length;

  for (const char *at = label; *at != '\0'; at++)
    if (!g_ascii_isdigit (*at))
      g_string_append_c (name, *at);
    else if (!g_ascii_isdigit (at[1]))
      g_string_append_c (name, '#');

  length = name->len;
  while (length > 0 && strchr ("# -_:./", name->str[length - 1]) != NULL)
    length--;

  if (length > 0 && strchr (name->str + length, '#') != NULL)
    g_string_truncate (name, length);

  return g_strdup (name->str);
}

/* Takes ownership of @name. */
static guint32
add_key (HectoFamilies *self, char *name)
{
  guint32 key = self->names->len;

  g_ptr_array_add (self->names, name);
  if (name != NULL)
    g_hash_table_insert (self->keys, name, GUINT_TO_POINTER (key));

  return key;
}

HectoFamilies *
hecto_families_new (const HectoFamilies *earlier)
{
  HectoFamilies *self = g_new (HectoFamilies, 1);

  *self = (HectoFamilies){
    .names = g_ptr_array_new_with_free_func (g_free),
    .keys = g_hash_table_new (g_str_hash, g_str_equal),
    .ranking = HECTO_LARGE_SERIES_OF (HectoFamily),
  };

  for (guint key = 0; earlier != NULL && key < earlier->names->len; key++)
    add_key (self, g_strdup (earlier->names->pdata[key]));
  while (self->names->len < FIRST_LABELLED_KEY)
    add_key (self, NULL);

  return self;
}

void
hecto_families_free (HectoFamilies *self)
{
  g_hash_table_unref (self->keys);
  g_ptr_array_unref (self->names);
  hecto_series_clear (&self->ranking);
  g_free (self->ranks);
  g_free (self->members);
  g_free (self);
}

guint32
hecto_families_ensure_key (HectoFamilies *self, const char *label, gboolean runs_sparks)
{
  g_autofree char *name = NULL;
  gpointer key;

  if (runs_sparks || label == NULL)
    return runs_sparks ? SPARKS_KEY : UNLABELLED_KEY;

  name = make_name (label);
  if (g_hash_table_lookup_extended (self->keys, name, NULL, &key))
    return GPOINTER_TO_UINT (key);

  return add_key (self, g_steal_pointer (&name));
}

gboolean
hecto_families_keep_keys_of (const HectoFamilies *self, const HectoFamilies *earlier)
{
  for (guint key = FIRST_LABELLED_KEY; key < earlier->names->len; key++)
    if (key >= self->names->len
        || !g_str_equal (self->names->pdata[key], earlier->names->pdata[key]))
      return FALSE;

  return TRUE;
}

/* Ranking */

static int
compare_families (gconstpointer first, gconstpointer second)
{
  const HectoFamily *a = first;
  const HectoFamily *b = second;
  HectoTime a_time = a->total.times[HECTO_THREAD_RUNNING];
  HectoTime b_time = b->total.times[HECTO_THREAD_RUNNING];

  if (a_time != b_time)
    return a_time > b_time ? -1 : 1;

  return HECTO_COMPARE (a->threads[0], b->threads[0]);
}

static guint32
get_key (const HectoThreadIndex *self, const HectoFamily *family)
{
  return hecto_thread_index_find (self, family->threads[0])->family;
}

/* Fills in the members of all families, and returns for each key the index at which its members
 * end. */
static gsize *
gather_members (const HectoThreadIndex *self)
{
  HectoFamilies *families = self->families;
  gsize *ends = g_new0 (gsize, families->names->len + 1);

  for (gsize i = 0; i < self->n_threads; i++)
    ends[hecto_thread_index_get_info (self, i)->family + 1]++;
  for (guint key = 1; key < families->names->len; key++)
    ends[key] += ends[key - 1];

  families->members = g_new0 (HectoThreadId, self->n_threads);
  for (gsize i = 0; i < self->n_threads; i++)
    families->members[ends[hecto_thread_index_get_info (self, i)->family]++] = self->threads[i];

  return ends;
}

void
hecto_thread_index_rank_families (HectoThreadIndex *self, const HectoThreadIndex *earlier,
                                  HectoTime start)
{
  HectoFamilies *families = self->families;
  g_autofree gsize *ends = gather_members (self);

  families->ranks = g_new0 (guint32, families->names->len);
  for (gsize key = 0, first = 0; key < families->names->len; first = ends[key++])
    {
      if (first == ends[key])
        continue;

      HectoFamily family = {
        .kind = key == UNLABELLED_KEY ? HECTO_FAMILY_UNLABELLED
                : key == SPARKS_KEY   ? HECTO_FAMILY_SPARKS
                                      : HECTO_FAMILY_LABELLED,
        .name = families->names->pdata[key],
        .threads = families->members + first,
        .n_threads = ends[key] - first,
      };

      families->ranks[key] = (guint32) families->ranking.length;
      hecto_series_append (&families->ranking, HectoFamily, family);
    }

  hecto_thread_index_add_up_families (self, earlier, start);
  if (families->ranking.length > 0)
    qsort (families->ranking.data, families->ranking.length, sizeof (HectoFamily),
           compare_families);
  for (guint i = 0; i < families->ranking.length; i++)
    families->ranks[get_key (self, &hecto_series_index (&families->ranking, HectoFamily, i))] = i;
}

const HectoFamily *
hecto_thread_index_get_families (const HectoThreadIndex *self, gsize *n_families)
{
  *n_families = self->families->ranking.length;
  return (gconstpointer) self->families->ranking.data;
}

const HectoFamily *
hecto_thread_index_find_family (const HectoThreadIndex *self, HectoThreadId thread)
{
  const HectoThreadInfo *info = hecto_thread_index_find (self, thread);

  return info != NULL ? hecto_families_get (self->families, info->family) : NULL;
}
