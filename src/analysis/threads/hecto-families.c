/* Groups threads into families by their labels, and ranks the families by running time. */

#include "analysis/threads/hecto-families.h"

#include <pthread.h>
#include <string.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-compare.h"
#include "base/hecto-parallel.h"

#define THREADS_PER_TURN 1024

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

/* Totals */

static void
add_times (HectoStateTimes *sum, const HectoStateTimes *times)
{
  sum->in_gc = hecto_time_add_capped (sum->in_gc, times->in_gc);
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    sum->times[state] = hecto_time_add_capped (sum->times[state], times->times[state]);
}

/* A sum that has been capped stays so. */
static void
subtract_times (HectoStateTimes *sum, const HectoStateTimes *times)
{
  sum->in_gc -= sum->in_gc < G_MAXUINT64 ? times->in_gc : 0;
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    sum->times[state] -= sum->times[state] < G_MAXUINT64 ? times->times[state] : 0;
}

/* This is hecto_thread_index_sum() over all time, with one search in place of two. */
static HectoStateTimes
sum_life (const HectoThreadIndex *self, HectoThreadId thread, const HectoThreadInfo *info)
{
  HectoStateLogReader reader;
  HectoStateTimes sum;

  hecto_state_log_reader_init (&reader, self->state_log, hecto_thread_info_get_key (info, thread),
                               HECTO_TIME_MAX);
  sum = hecto_state_sums_sum_until (&reader.running_sums, self->end);
  sum.in_gc = hecto_state_sums_sum_in_gc (&reader.running_sums, self->end, &self->standstills,
                                          &(gsize){ 0 });
  return sum;
}

/* The totals of a growing log start from the earlier ones, and only the threads that have gone on
 * since, or moved to another family, are added up again. */
typedef struct
{
  const HectoThreadIndex *index;
  const HectoThreadIndex *earlier;
  HectoTime start;
  _Atomic gsize next;   /* of the members */
  pthread_mutex_t lock; /* guards the totals */
} Totals;

/* Whether @info and @old are the same thread, which ended before the two indexes differ. */
static gboolean
is_settled (const Totals *self, const HectoThreadInfo *info, const HectoThreadInfo *old)
{
  return info != NULL && old != NULL && info->has_ended && old->has_ended
         && MAX (info->last_change, old->last_change) < self->start && info->family == old->family;
}

static HectoFamily *
get_family (const HectoFamilies *self, guint32 key)
{
  return &hecto_series_index (&self->ranking, HectoFamily, self->ranks[key]);
}

static void
take_earlier_totals (const Totals *self)
{
  const HectoThreadIndex *earlier = self->earlier;

  for (gsize i = 0; i < earlier->families->ranking.length; i++)
    {
      HectoFamily old = hecto_series_index (&earlier->families->ranking, HectoFamily, i);
      const HectoThreadInfo *settled = NULL;

      for (const HectoThreadId *thread = old.threads; thread < old.threads + old.n_threads;
           thread++)
        {
          const HectoThreadInfo *info = hecto_thread_index_find (earlier, *thread);

          if (is_settled (self, hecto_thread_index_find (self->index, *thread), info))
            settled = info;
          else
            subtract_times (&old.total, (HectoStateTimes[]){ sum_life (earlier, *thread, info) });
        }

      if (settled != NULL)
        get_family (self->index->families, settled->family)->total = old.total;
    }
}

static gpointer
add_up_some (gpointer data)
{
  Totals *self = data;
  const HectoFamilies *families = self->index->families;
  gsize n_threads = self->index->n_threads;

  for (gsize first; (first = atomic_fetch_add (&self->next, THREADS_PER_TURN)) < n_threads;)
    for (gsize i = first, end = MIN (first + THREADS_PER_TURN, n_threads); i < end;)
      {
        HectoFamily *family = get_family (
            families, hecto_thread_index_find (self->index, families->members[i])->family);
        HectoStateTimes sum = { 0 };

        for (; i < end && &families->members[i] < family->threads + family->n_threads; i++)
          {
            HectoThreadId thread = families->members[i];
            const HectoThreadInfo *info = hecto_thread_index_find (self->index, thread);

            if (self->earlier == NULL
                || !is_settled (self, info, hecto_thread_index_find (self->earlier, thread)))
              add_times (&sum, (HectoStateTimes[]){ sum_life (self->index, thread, info) });
          }

        pthread_mutex_lock (&self->lock);
        add_times (&family->total, &sum);
        pthread_mutex_unlock (&self->lock);
      }

  return NULL;
}

static void
add_up_totals (const HectoThreadIndex *self, const HectoThreadIndex *earlier, HectoTime start)
{
  Totals totals = { self, earlier, start, .lock = PTHREAD_MUTEX_INITIALIZER };

  if (earlier != NULL)
    take_earlier_totals (&totals);
  hecto_run_in_parallel (add_up_some, &totals, self->n_threads / THREADS_PER_TURN + 1);
  pthread_mutex_destroy (&totals.lock);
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

  add_up_totals (self, earlier, start);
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

  return info != NULL ? get_family (self->families, info->family) : NULL;
}

HectoStateTimes
hecto_thread_index_sum_family (const HectoThreadIndex *self, const HectoFamily *family,
                               HectoRange range)
{
  HectoStateTimes sum = { 0 };

  for (const HectoThreadId *thread = family->threads; thread < family->threads + family->n_threads;
       thread++)
    if (hecto_range_length (
            hecto_range_intersect (hecto_thread_index_get_lifetime (self, *thread), range))
        > 0)
      add_times (&sum, (HectoStateTimes[]){ hecto_thread_index_sum (self, *thread, range) });

  return sum;
}
