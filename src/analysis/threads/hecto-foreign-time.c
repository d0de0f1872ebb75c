/* Sums the time in safe foreign calls from the thread index, thread by thread on all cores. */

#include "analysis/threads/hecto-foreign-time.h"

#include <pthread.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-parallel.h"

#define THREADS_PER_WORKER 8

/* The name is tested first, because finding the label takes a search and there may be a million
 * families. */
static gboolean
is_manager_family (const HectoThreadIndex *index, const HectoFamily *family)
{
  return family->name != NULL && strstr (family->name, "Manager") != NULL
         && hecto_label_is_manager (hecto_thread_index_find (index, family->threads[0])->label);
}

gboolean
hecto_thread_index_names_managers (const HectoThreadIndex *index)
{
  gsize n_families;
  const HectoFamily *families = hecto_thread_index_get_families (index, &n_families);

  for (gsize i = 0; i < n_families; i++)
    if (is_manager_family (index, &families[i]))
      return TRUE;

  return FALSE;
}

HectoTime
hecto_foreign_time_sum_whole_run (const HectoThreadIndex *index)
{
  gsize n_families;
  const HectoFamily *families = hecto_thread_index_get_families (index, &n_families);
  HectoTime sum = 0;

  for (const HectoFamily *family = families; family < families + n_families; family++)
    if (!is_manager_family (index, family))
      sum = hecto_time_add_capped (sum, family->total.times[HECTO_THREAD_FOREIGN]);

  return sum;
}

/* Returns the first column from @first on that ends after @time, or @n_columns. */
static gsize
find_column (const HectoTime *edges, gsize first, gsize n_columns, HectoTime time)
{
  for (gsize end = n_columns; first < end;)
    if (edges[(first + end) / 2 + 1] <= time)
      first = (first + end) / 2 + 1;
    else
      end = (first + end) / 2;

  return first;
}

static HectoTime
sum_calls_until (HectoStateLogReader *reader, HectoTime time)
{
  hecto_state_log_reader_seek (reader, time);
  return hecto_state_sums_sum_until (&reader->running_sums, time).times[HECTO_THREAD_FOREIGN];
}

/* Adds the calls of @thread to @columns, and returns their total. It skips the columns in which the
 * thread stays in another state, so a million short or idle threads cost little. */
static HectoTime
add_thread (const HectoThreadIndex *index, HectoThreadId thread, const HectoTime *edges,
            gsize n_columns, HectoTime *columns)
{
  HectoStateLogKey log_key =
      hecto_thread_info_get_key (hecto_thread_index_find (index, thread), thread);
  HectoStateLogReader reader;

  /* A call that the thread is in when the log ends is left out. */
  hecto_state_log_reader_init (&reader, index->state_log, log_key, HECTO_TIME_MAX);

  HectoTime end = reader.state == HECTO_THREAD_FOREIGN ? reader.running_sums.since : index->end;

  if (sum_calls_until (&reader, end) == 0)
    return 0;

  hecto_state_log_reader_init (&reader, index->state_log, log_key, edges[0]);

  HectoTime first = sum_calls_until (&reader, edges[0]);
  HectoTime before = first;

  for (gsize i = 0; reader.has_next; i++)
    {
      if (reader.state != HECTO_THREAD_FOREIGN)
        i = find_column (edges, i, n_columns, reader.next.time);
      if (i == n_columns || edges[i] >= end)
        break;

      HectoTime after = sum_calls_until (&reader, MIN (edges[i + 1], end));

      columns[i] = hecto_time_add_capped (columns[i], after - before);
      before = after;
    }

  return before - first;
}

typedef struct
{
  const HectoThreadIndex *index;
  const HectoTime *edges;
  gsize n_columns;
  GArray *threads;
  HectoTime *totals; /* for each of the threads */
  _Atomic guint next;
  pthread_mutex_t lock; /* guards the columns */
  HectoTime *columns;
} Summing;

static gpointer
add_some_threads (gpointer data)
{
  Summing *self = data;
  g_autofree HectoTime *own = g_new0 (HectoTime, self->n_columns);

  for (guint i; (i = self->next++) < self->threads->len;)
    self->totals[i] = add_thread (self->index, g_array_index (self->threads, HectoThreadId, i),
                                  self->edges, self->n_columns, own);

  pthread_mutex_lock (&self->lock);
  for (gsize i = 0; i < self->n_columns; i++)
    self->columns[i] = hecto_time_add_capped (self->columns[i], own[i]);
  pthread_mutex_unlock (&self->lock);
  return NULL;
}

static GArray *
list_callers (const HectoThreadIndex *index, HectoRange range)
{
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (HectoThreadId));
  gsize n_families;
  const HectoFamily *families = hecto_thread_index_get_families (index, &n_families);

  for (const HectoFamily *family = families; family < families + n_families; family++)
    if (family->total.times[HECTO_THREAD_FOREIGN] > hecto_range_length (range) / 100
        && !is_manager_family (index, family))
      g_array_append_vals (threads, family->threads, (guint) family->n_threads);

  return threads;
}

HectoThreadId
hecto_foreign_time_summarize (const HectoThreadIndex *index, const HectoTime *edges,
                              gsize n_columns, HectoTime *columns)
{
  g_autoptr (GArray) threads = list_callers (index, (HectoRange){ edges[0], edges[n_columns] });
  g_autofree HectoTime *totals = g_new0 (HectoTime, threads->len + 1);
  Summing summing = { index,  edges, n_columns, threads, totals, 0, PTHREAD_MUTEX_INITIALIZER,
                      columns };
  guint top = 0;

  memset (columns, 0, n_columns * sizeof *columns);
  hecto_run_in_parallel (add_some_threads, &summing, threads->len / THREADS_PER_WORKER + 1);
  pthread_mutex_destroy (&summing.lock);

  for (guint i = 1; i < threads->len; i++)
    top = totals[i] > totals[top] ? i : top;

  return totals[top] > 0 ? g_array_index (threads, HectoThreadId, top) : HECTO_NO_THREAD;
}
