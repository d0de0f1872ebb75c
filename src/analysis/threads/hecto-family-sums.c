/* Makes a state log of families from that of threads, page for page and on all cores. For a growing
 * log it keeps the pages that come from the same pages of threads. */

#include "analysis/threads/hecto-family-sums.h"

#include "analysis/threads/hecto-state-log-writer.h"
#include "analysis/threads/hecto-state-page.h"
#include "analysis/threads/hecto-thread-index-private.h"
#include "base/containers/hecto-radix-sort.h"
#include "base/hecto-ordered-map.h"

struct _HectoFamilySums
{
  const HectoThreadIndex *index;
  HectoStateLog *state_log;
  HectoPagedArray log_keys; /* by the key of the family */
};

typedef struct
{
  const HectoThreadIndex *index;
  HectoStateLogWriter *writer;
  HectoProgress *progress;
  guint next_page;
  GHashTable *families; /* from the key of each on the new pages to its index in the writer */
} Pass;

typedef struct
{
  Pass *pass;
  guint page;
  HectoSeries changes;
  HectoSeries scratch;
} Worker;

/* Reusing earlier pages */

/* Returns the earliest creation of a thread whose family has changed. A new label moves a thread
 * to another family with its whole history, so the pages from then on must be built again. */
static HectoTime
find_first_regrouping (const HectoThreadIndex *index, const HectoThreadIndex *earlier)
{
  HectoTime first = HECTO_TIME_MAX;

  for (gsize i = 0; (i = hecto_paged_array_find_unshared (&earlier->infos, i, &index->infos))
                    < earlier->infos.length;
       i++)
    {
      const HectoThreadInfo *old = hecto_thread_index_get_info (earlier, i);
      const HectoThreadInfo *info = hecto_thread_index_find (index, old->id);

      if (info == NULL || info->family != old->family)
        first = MIN (first, old->birth);
    }

  return first;
}

static guint
count_reusable_pages (const HectoThreadIndex *index, const HectoThreadIndex *earlier)
{
  const HectoStateLog *pages = index->state_log;
  HectoTime regrouping = find_first_regrouping (index, earlier);
  guint count = 0;

  if (index->families.names != earlier->families.names)
    return 0;

  while (count + 1 < pages->len && count < earlier->state_log->len
         && pages->pdata[count] == earlier->state_log->pdata[count]
         && ((const HectoPage *) pages->pdata[count + 1])->from <= regrouping)
    count++;

  return count;
}

/* Making pages */

/* An item of the array that is all zeros stands for a family without changes. */
static HectoStateLogKey
get_log_key (const HectoFamilySums *self, guint32 family)
{
  const HectoStateLogKey *log_key =
      family < self->log_keys.length ? hecto_paged_array_get (&self->log_keys, family) : NULL;

  return log_key != NULL && log_key->key == family ? *log_key : HECTO_EMPTY_STATE_LOG_KEY (family);
}

/* Gives the writer the families that have changes on the pages that are to be made. */
static void
add_families (Pass *pass, const HectoFamilySums *sums)
{
  const HectoStateLog *pages = pass->index->state_log;
  guint32 previous = HECTO_NO_FAMILY;

  for (guint i = pass->next_page; i < pages->len; i++)
    {
      const HectoPage *page = pages->pdata[i];

      for (gsize entry = 0; entry < page->n_entries; entry++)
        {
          guint32 family = hecto_thread_index_find (pass->index, page->entries[entry].key)->family;

          if (family != previous
              && !g_hash_table_contains (pass->families, GUINT_TO_POINTER (family)))
            {
              g_hash_table_insert (pass->families, GUINT_TO_POINTER (family),
                                   GUINT_TO_POINTER (g_hash_table_size (pass->families)));
              hecto_state_log_writer_add_key (pass->writer, get_log_key (sums, family));
            }
          previous = family;
        }
    }
}

static void
store_log_keys (HectoFamilySums *self, const Pass *pass)
{
  const HectoStateLogKey *log_keys = hecto_state_log_writer_finish (pass->writer);

  for (guint i = 0; i < g_hash_table_size (pass->families); i++)
    *(HectoStateLogKey *) hecto_paged_array_edit (&self->log_keys, log_keys[i].key) = log_keys[i];
  hecto_paged_array_finish (&self->log_keys);
}

static gpointer
worker_new (gpointer pass)
{
  return g_memdup2 (
      &(Worker){ pass, 0, HECTO_SERIES_OF (HectoStateChange), HECTO_SERIES_OF (HectoStateChange) },
      sizeof (Worker));
}

static void
worker_free (gpointer data)
{
  Worker *self = data;

  hecto_series_clear (&self->changes);
  hecto_series_clear (&self->scratch);
  g_free (self);
}

static gboolean
take_page (gpointer data, GError **error)
{
  Worker *self = data;

  self->page = self->pass->next_page++;
  return self->page < self->pass->index->state_log->len;
}

static gboolean
read_page (gpointer data, GError **error)
{
  Worker *self = data;
  const HectoThreadIndex *index = self->pass->index;
  const HectoPage *page = index->state_log->pdata[self->page];

  for (gsize entry = 0; entry < page->n_entries; entry++)
    {
      gsize first = self->changes.length;
      HectoThreadId thread =
          hecto_state_log_read_entry (index->state_log, self->page, entry, &self->changes);
      guint32 family = GPOINTER_TO_UINT (
          g_hash_table_lookup (self->pass->families,
                               GUINT_TO_POINTER (hecto_thread_index_find (index, thread)->family)));

      for (gsize i = first; i < self->changes.length; i++)
        {
          hecto_series_index (&self->changes, HectoStateChange, i).log_key = family;
          hecto_series_index (&self->changes, HectoStateChange, i).partner = HECTO_NO_THREAD;
        }
    }

  hecto_radix_sort (self->changes.data, self->changes.length, sizeof (HectoStateChange),
                    hecto_series_reserve (&self->scratch, self->changes.length));
  return TRUE;
}

static gboolean
end_page (gpointer data, guint stage, GError **error)
{
  Worker *self = data;

  hecto_state_log_writer_end_page (self->pass->writer, &self->changes);
  hecto_progress_advance (self->pass->progress, 1);
  return TRUE;
}

static void
write_pages (gpointer worker)
{
  hecto_state_log_writer_work (((Worker *) worker)->pass->writer);
}

static void
free_sums (gpointer data)
{
  HectoFamilySums *self = data;

  g_ptr_array_unref (self->state_log);
  hecto_paged_array_clear (&self->log_keys);
  g_free (self);
}

/* The variant is that of the thread index. */
static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  static const HectoOrderedMapClass class = { worker_new, take_page,   read_page,
                                              end_page,   worker_free, write_pages };
  static const HectoItemClass key_class = { sizeof (HectoStateLogKey) };
  const HectoFamilySums *earlier = job->earlier;
  const HectoThreadIndex *index =
      hecto_thread_index_get_paged (job->trace, (guint) g_ascii_strtoull (job->variant, NULL, 10),
                                    job->progress, job->cancellable, error);

  if (index == NULL)
    return NULL;

  guint n_kept = earlier != NULL ? count_reusable_pages (index, earlier->index) : 0;
  guint n_new = index->state_log->len - n_kept;
  g_autoptr (GHashTable) families = g_hash_table_new (NULL, NULL);
  HectoFamilySums self = {
    index,
    hecto_state_log_new (n_kept > 0 ? earlier->state_log : NULL, n_kept),
    hecto_paged_array_begin (&key_class, n_kept > 0 ? &earlier->log_keys : NULL),
  };
  Pass pass = { index, hecto_state_log_writer_new (self.state_log, &index->standstills, FALSE),
                job->progress, n_kept, families };

  add_families (&pass, &self);
  hecto_progress_start (job->progress, n_new);

  gboolean is_done = hecto_map_in_order (&class, &pass, 1, n_new, job->cancellable, error);

  store_log_keys (&self, &pass);
  hecto_state_log_writer_free (pass.writer);

  HectoFamilySums *result = g_memdup2 (&self, sizeof self);

  if (!is_done)
    g_clear_pointer (&result, free_sums);
  return result;
}

static const HectoDerivation derivation = { compute, free_sums };

const HectoFamilySums *
hecto_family_sums_get_paged (HectoTrace *trace, guint page_size, HectoProgress *progress,
                             GCancellable *cancellable, GError **error)
{
  g_autofree char *variant = g_strdup_printf ("%u", page_size);

  return hecto_derived_get_variant (&derivation, variant, trace, progress, cancellable, error);
}

const HectoFamilySums *
hecto_family_sums_get (HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                       GError **error)
{
  return hecto_family_sums_get_paged (trace, HECTO_STATE_PAGE_CHANGES, progress, cancellable,
                                      error);
}

const HectoFamilySums *
hecto_family_sums_peek (HectoTrace *trace)
{
  return hecto_derived_peek_variant (&derivation, G_STRINGIFY (HECTO_STATE_PAGE_CHANGES), trace);
}

void
hecto_family_sums_summarize (const HectoFamilySums *self, const HectoFamily *family,
                             const HectoTime *edges, gsize n_columns, HectoStateTimes *columns)
{
  guint32 key = hecto_thread_index_find (self->index, family->first_thread)->family;

  hecto_summarize_log_key (self->index, self->state_log, get_log_key (self, key), family->n_threads,
                           edges, n_columns, columns);
}
