/* Sums the time in safe foreign calls from the thread index, thread by thread on all cores. */

#include "analysis/threads/hecto-foreign-time.h"

#include <pthread.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-parallel.h"

#define THREADS_PER_WORKER 8

static gboolean
is_manager_family (const HectoThreadIndex *index, const HectoFamily *family)
{
  return hecto_thread_index_find (index, family->first_thread)->is_manager;
}

gboolean
hecto_thread_index_names_managers (const HectoThreadIndex *index)
{
  gsize position = 0;

  for (const HectoFamily *family;
       (family = hecto_thread_index_next_family (index, &position)) != NULL;)
    if (is_manager_family (index, family))
      return TRUE;

  return FALSE;
}

/* Returns the first column that ends after @time, or @n_columns. */
static gsize
find_column (const HectoTime *edges, gsize n_columns, HectoTime time)
{
  gsize first = 0;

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

typedef struct
{
  const HectoTime *edges;
  HectoTime *columns;
  HectoTime end; /* of the thread's calls */
} Columns;

/* Adds @total, the time in calls between two edges, to the columns from @first up to @end. @reader
 * must not be past the first edge, up to which there is the time @before. Halving skips the periods
 * without calls, and most threads make few. */
static void
divide_calls (const Columns *self, HectoStateLogReader *reader, gsize first, gsize end,
              HectoTime before, HectoTime total)
{
  while (total > 0 && end - first > 1)
    {
      gsize middle = first + (end - first) / 2;
      HectoStateLogReader earlier = *reader;
      HectoTime in_first_half =
          sum_calls_until (reader, MIN (self->edges[middle], self->end)) - before;

      divide_calls (self, &earlier, first, middle, before, in_first_half);
      first = middle;
      before += in_first_half;
      total -= in_first_half;
    }

  self->columns[first] = hecto_time_add_capped (self->columns[first], total);
}

/* Adds the calls of @thread to @columns, and returns their total. */
static HectoTime
add_thread (const HectoThreadIndex *index, HectoThreadId thread, const HectoTime *edges,
            gsize n_columns, HectoTime *columns)
{
  HectoStateLogKey log_key = hecto_thread_info_get_key (hecto_thread_index_find (index, thread));
  HectoStateLogReader reader;

  /* A call that the thread is in when the log ends is left out. */
  hecto_state_log_reader_init (&reader, index->state_log, log_key, HECTO_TIME_MAX);

  HectoTime end = reader.state == HECTO_THREAD_FOREIGN ? reader.running_sums.since : index->end;

  HectoRange range = hecto_range_intersect ((HectoRange){ log_key.first, end },
                                            (HectoRange){ edges[0], edges[n_columns] });

  if (sum_calls_until (&reader, end) == 0 || hecto_range_length (range) == 0)
    return 0;

  hecto_state_log_reader_init (&reader, index->state_log, log_key, range.from);

  HectoStateLogReader ahead = reader;
  HectoTime before = sum_calls_until (&ahead, range.from);
  HectoTime total = sum_calls_until (&ahead, range.to) - before;

  divide_calls (&(Columns){ edges, columns, range.to }, &reader,
                find_column (edges, n_columns, range.from),
                find_column (edges, n_columns, range.to - 1) + 1, before, total);
  return total;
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

  for (gsize i = 0; i < index->infos.length; i++)
    {
      const HectoThreadInfo *info = hecto_thread_index_get_info (index, i);
      const HectoFamily *family = hecto_paged_array_get (&index->families.by_key, info->family);

      if (family->foreign > hecto_range_length (range) / 100 && !is_manager_family (index, family))
        g_array_append_val (threads, info->id);
    }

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
