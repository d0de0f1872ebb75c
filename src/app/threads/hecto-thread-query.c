#include "config.h"

#include "app/threads/hecto-thread-query.h"

#include <glib/gi18n.h>

#include "base/hecto-search.h"
#include "report/hecto-units.h"
#include "report/threads/hecto-thread-tables.h"

#define MAX_COPIED_ROWS 1000

HectoThreadQuery *
hecto_thread_query_new (const HectoTableQuestion *question, const HectoThreadQuery *earlier)
{
  HectoThreadQuery *self = g_atomic_rc_box_new (HectoThreadQuery);

  *self = (HectoThreadQuery){ g_object_ref (question->trace), question->range,
                              .reverse = question->reverse, .search = g_strdup (question->search) };

  for (HectoThreadOrder order = 0; hecto_thread_order_names[order] != NULL; order++)
    if (g_str_equal (question->sort_key, hecto_thread_order_names[order]))
      self->order = order;

  if (earlier != NULL && earlier->trace == self->trace
      && hecto_range_equal (earlier->range, self->range))
    self->all = g_array_ref (earlier->all);

  return self;
}

HectoThreadQuery *
hecto_thread_query_ref (HectoThreadQuery *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoThreadQuery *self = data;

  g_clear_pointer (&self->threads, g_array_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->all, g_array_unref);
  g_object_unref (self->trace);
  g_free (self->search);
}

void
hecto_thread_query_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Over the whole log, so that no column comes and goes with the selection or the search. */
static void
survey_states (HectoThreadQuery *self, const HectoThreadIndex *thread_index)
{
  gsize n_families;
  const HectoFamily *families = hecto_thread_index_get_families (thread_index, &n_families);

  for (gsize i = 0; i < n_families; i++)
    for (HectoThreadState state = 0; state < HECTO_N_THREAD_STATES; state++)
      self->occurs[state] |= families[i].total.times[state] > 0;
}

/* The threads that have the search in their label, or that it is the id of. */
static GArray *
find_matches (const HectoThreadQuery *self, GCancellable *cancellable)
{
  if (self->search[0] == '\0')
    return g_array_ref (self->all);

  g_autoptr (HectoSearch) search = hecto_search_new (self->search);
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (HectoThreadFigures));
  guint64 id = 0;
  gboolean is_id = g_ascii_string_to_unsigned (self->search, 10, 0, G_MAXUINT32, &id, NULL);

  for (guint i = 0; i < self->all->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const HectoThreadFigures *figures = &g_array_index (self->all, HectoThreadFigures, i);

      if ((is_id && figures->thread == id)
          || hecto_search_finds (search,
                                 hecto_trace_get_thread_label (self->trace, figures->thread)))
        g_array_append_vals (matches, figures, 1);
    }

  return matches;
}

gboolean
hecto_thread_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  HectoThreadQuery *self = data;
  const HectoThreadIndex *thread_index =
      hecto_thread_index_get (self->trace, progress, cancellable, error);
  g_autoptr (GArray) matches = NULL;

  if (thread_index != NULL && self->all == NULL)
    self->all = hecto_thread_index_measure (thread_index, self->range, cancellable, error);
  if (thread_index == NULL || self->all == NULL)
    return FALSE;

  matches = find_matches (self, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  survey_states (self, thread_index);
  self->rows =
      hecto_thread_index_sort (thread_index, matches, self->order, self->reverse, matches->len);
  self->threads = g_array_sized_new (FALSE, FALSE, sizeof (HectoThreadId), self->rows->len);
  for (guint i = 0; i < self->rows->len; i++)
    g_array_append_val (self->threads, g_array_index (self->rows, HectoThreadFigures, i).thread);

  return TRUE;
}

char *
hecto_thread_query_to_text (const HectoThreadQuery *self)
{
  g_autoptr (GArray) first = g_array_new (FALSE, FALSE, sizeof (HectoThreadFigures));
  g_autoptr (HectoTable) table = NULL;
  GString *text = g_string_new (NULL);

  g_array_append_vals (first, self->rows->data, MIN (self->rows->len, MAX_COPIED_ROWS));
  table = hecto_threads_to_table (self->trace, first, first->len);
  if (first->len < self->rows->len)
    {
      g_autofree char *count = hecto_format_count (self->rows->len);

      table->note = g_strdup_printf (_ ("These are the first of %s."), count);
    }

  hecto_table_append_text (table, text);
  return g_string_free (text, FALSE);
}

static gboolean
write_csv (GOutputStream *stream, gpointer data, HectoProgress *progress, GCancellable *cancellable,
           GError **error)
{
  const HectoThreadQuery *self = data;
  g_autofree char *header = hecto_threads_dup_csv_header ();
  g_autoptr (HectoCsv) csv = hecto_file_export_csv_new (header, stream);

  return hecto_threads_write_csv (self->trace, self->rows, csv, error)
         && !g_cancellable_set_error_if_cancelled (cancellable, error);
}

HectoFileExport
hecto_thread_query_to_csv (HectoThreadQuery *self)
{
  return (HectoFileExport){ "-threads.csv", hecto_trace_get_input (self->trace), write_csv,
                            hecto_thread_query_ref (self), hecto_thread_query_unref };
}
