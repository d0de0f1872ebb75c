/* Groups threads into families by their labels, and ranks the families by running time. */

#include "analysis/threads/hecto-families.h"

#include <string.h>

#include "analysis/threads/hecto-thread-index-private.h"

enum
{
  UNLABELLED_KEY = HECTO_NO_FAMILY + 1,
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

static HectoItemSummary
summarize_family (gconstpointer item)
{
  const HectoFamily *family = item;

  return (HectoItemSummary){ { 0, family->n_threads > 0 ? HECTO_TIME_MAX : 0 },
                             family->running,
                             family->first_thread };
}

HectoFamilies
hecto_families_begin (const HectoFamilies *earlier)
{
  static const HectoItemClass item_class = { sizeof (HectoFamily), summarize_family };

  return (HectoFamilies){
    .names = earlier != NULL ? hecto_text_pool_ref (earlier->names) : hecto_text_pool_new (),
    .by_key = hecto_paged_array_begin (&item_class, earlier != NULL ? &earlier->by_key : NULL),
    .count = earlier != NULL ? earlier->count : 0,
    .last_inserted = g_hash_table_new (NULL, NULL),
  };
}

void
hecto_families_finish (HectoFamilies *self)
{
  g_clear_pointer (&self->last_inserted, g_hash_table_unref);
  hecto_paged_array_finish (&self->by_key);
  hecto_paged_array_rank (&self->by_key, HECTO_RANGE_ALL, self->ranking, HECTO_MAX_RANKED_FAMILIES);
}

void
hecto_families_clear (HectoFamilies *self)
{
  g_clear_pointer (&self->names, hecto_text_pool_unref);
  hecto_paged_array_clear (&self->by_key);
}

guint32
hecto_families_ensure_key (HectoFamilies *self, const char *label, gboolean runs_sparks)
{
  HectoFamilyKind kind = runs_sparks     ? HECTO_FAMILY_SPARKS
                         : label == NULL ? HECTO_FAMILY_UNLABELLED
                                         : HECTO_FAMILY_LABELLED;
  guint32 key = runs_sparks ? SPARKS_KEY : UNLABELLED_KEY;
  const char *pooled_name = NULL;

  if (kind == HECTO_FAMILY_LABELLED)
    {
      g_autofree char *name = make_name (label);

      pooled_name = hecto_text_pool_number (self->names, name, &key);
      key += FIRST_LABELLED_KEY;
    }

  HectoFamily *family = hecto_paged_array_edit (&self->by_key, key);

  if (family->n_threads == 0)
    *family = (HectoFamily){ kind, 0, pooled_name, HECTO_NO_THREAD, HECTO_NO_THREAD };

  return key;
}

/* The members */

static const HectoThreadInfo *
find_info (const HectoPagedArray *infos, HectoThreadId thread)
{
  return hecto_thread_array_find (infos, thread);
}

/* Makes @next follow @previous in @family. Either may be HECTO_NO_THREAD, for an end of the list.
 */
static void
link_members (HectoFamily *family, HectoPagedArray *infos, HectoThreadId previous,
              HectoThreadId next)
{
  if (previous == HECTO_NO_THREAD)
    family->first_thread = next;
  else
    ((HectoThreadInfo *) hecto_thread_array_edit (infos, previous))->next_in_family = next;

  if (next == HECTO_NO_THREAD)
    family->last_thread = previous;
  else
    ((HectoThreadInfo *) hecto_thread_array_edit (infos, next))->previous_in_family = previous;
}

/* Returns the member before which @thread belongs, or HECTO_NO_THREAD. A capability that writes
 * late brings many threads that belong between others, so each search goes on from the last. */
static HectoThreadId
find_successor (HectoFamilies *self, const HectoPagedArray *infos, HectoThreadId thread,
                guint32 key)
{
  const HectoFamily *family = hecto_paged_array_get (&self->by_key, key);
  HectoThreadId next = family->last_thread;
  gpointer inserted;

  if (family->n_threads == 0 || thread > family->last_thread)
    return HECTO_NO_THREAD;

  if (thread < family->first_thread)
    next = family->first_thread;
  else if (g_hash_table_lookup_extended (self->last_inserted, GUINT_TO_POINTER (key), NULL,
                                         &inserted))
    for (next = GPOINTER_TO_UINT (inserted); next < thread;)
      next = find_info (infos, next)->next_in_family;
  else
    while (find_info (infos, next)->previous_in_family > thread)
      next = find_info (infos, next)->previous_in_family;

  g_hash_table_insert (self->last_inserted, GUINT_TO_POINTER (key), GUINT_TO_POINTER (thread));
  return next;
}

void
hecto_families_move_thread (HectoFamilies *self, HectoPagedArray *infos, HectoThreadId thread,
                            guint32 key)
{
  HectoThreadInfo *info = hecto_thread_array_edit (infos, thread);

  if (info->family == key)
    return;

  if (info->family != HECTO_NO_FAMILY)
    {
      HectoFamily *old = hecto_paged_array_edit (&self->by_key, info->family);

      link_members (old, infos, info->previous_in_family, info->next_in_family);
      self->count -= --old->n_threads == 0;
    }

  HectoFamily *family = hecto_paged_array_edit (&self->by_key, key);
  HectoThreadId next = find_successor (self, infos, thread, key);

  link_members (family, infos,
                next != HECTO_NO_THREAD ? find_info (infos, next)->previous_in_family
                                        : family->last_thread,
                thread);
  link_members (family, infos, thread, next);
  self->count += family->n_threads++ == 0;
  info->family = key;
}

/* Questions */

gsize
hecto_thread_index_count_families (const HectoThreadIndex *self)
{
  return self->families.count;
}

const HectoFamily *
hecto_thread_index_find_family (const HectoThreadIndex *self, HectoThreadId thread)
{
  const HectoThreadInfo *info = hecto_thread_index_find (self, thread);

  return info != NULL ? hecto_paged_array_get (&self->families.by_key, info->family) : NULL;
}

const HectoFamily *const *
hecto_thread_index_rank_families (const HectoThreadIndex *self, gsize *n_families)
{
  *n_families = MIN (self->families.count, HECTO_MAX_RANKED_FAMILIES);
  return (const HectoFamily *const *) self->families.ranking;
}

const HectoFamily *
hecto_thread_index_next_family (const HectoThreadIndex *self, gsize *position)
{
  const HectoPagedArray *all = &self->families.by_key;

  *position = hecto_paged_array_find_overlapping (all, *position, HECTO_RANGE_ALL);
  return *position < all->length ? hecto_paged_array_get (all, (*position)++) : NULL;
}

HectoThreadId
hecto_thread_index_next_in_family (const HectoThreadIndex *self, HectoThreadId thread)
{
  return hecto_thread_index_find (self, thread)->next_in_family;
}

gsize
hecto_thread_index_list_living (const HectoThreadIndex *self, const HectoFamily *family,
                                HectoRange range, HectoThreadId *threads, gsize max_threads)
{
  gsize count = 0;

  for (HectoThreadId thread = family->first_thread; thread != HECTO_NO_THREAD;)
    {
      const HectoThreadInfo *info = find_info (&self->infos, thread);
      HectoRange lifetime = hecto_thread_info_get_lifetime (info, self);

      if (lifetime.from <= range.to && lifetime.to >= range.from && count++ < max_threads)
        threads[count - 1] = thread;
      thread = info->next_in_family;
    }

  return count;
}

HectoStateTimes
hecto_thread_index_sum_family (const HectoThreadIndex *self, const HectoFamily *family,
                               HectoRange range)
{
  HectoStateTimes sum = { 0 };

  for (HectoThreadId thread = family->first_thread; thread != HECTO_NO_THREAD;
       thread = hecto_thread_index_next_in_family (self, thread))
    {
      HectoRange lifetime = hecto_thread_index_get_lifetime (self, thread);

      if (hecto_range_length (hecto_range_intersect (lifetime, range)) == 0)
        continue;

      HectoStateTimes times = hecto_thread_index_sum (self, thread, range);

      sum.in_gc = hecto_time_add_capped (sum.in_gc, times.in_gc);
      for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
        sum.times[state] = hecto_time_add_capped (sum.times[state], times.times[state]);
    }

  return sum;
}
