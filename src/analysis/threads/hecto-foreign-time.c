/* Sums the time in safe foreign calls from the thread index, family by family. */

#include "analysis/threads/hecto-foreign-time.h"

#include "analysis/threads/hecto-thread-index-private.h"
#include "analysis/threads/hecto-waits.h"

#define COLUMNS_PER_BATCH 1024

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

static void
add_family (const HectoThreadIndex *index, const HectoFamily *family, const HectoTime *edges,
            gsize n_columns, HectoTime *columns)
{
  g_autofree HectoStateTimes *batch = g_new (HectoStateTimes, COLUMNS_PER_BATCH);

  for (gsize first = 0; first < n_columns; first += COLUMNS_PER_BATCH)
    {
      gsize count = MIN (COLUMNS_PER_BATCH, n_columns - first);

      hecto_thread_index_summarize_family (index, family, edges + first, count, batch);
      for (gsize i = 0; i < count; i++)
        columns[first + i] += batch[i].times[HECTO_THREAD_FOREIGN];
    }
}

/* Returns the start of the call that @thread is in when the log ends, or else that end. */
static HectoTime
find_open_call (const HectoThreadIndex *index, HectoThreadId thread)
{
  HectoStateSpan span;

  return hecto_thread_index_find_state_span (index, thread, index->end - 1, &span)
                 && span.state == HECTO_THREAD_FOREIGN
             ? span.range.from
             : index->end;
}

static void
subtract_open_calls (HectoSeries *starts, HectoTime end, const HectoTime *edges, gsize n_columns,
                     HectoTime *columns)
{
  gsize n_open = 0;

  hecto_series_sort (starts, NULL);
  for (gsize i = 0; i < n_columns && edges[i] < end; i++)
    {
      HectoTime to = MIN (edges[i + 1], end);

      columns[i] -= n_open * (to - edges[i]);
      for (; n_open < starts->length && hecto_series_index (starts, HectoTime, n_open) < to;
           n_open++)
        columns[i] -= to - MAX (edges[i], hecto_series_index (starts, HectoTime, n_open));
    }
}

HectoThreadId
hecto_foreign_time_summarize (const HectoThreadIndex *index, const HectoTime *edges,
                              gsize n_columns, HectoTime *columns)
{
  HectoRange range = { edges[0], edges[n_columns] };
  HectoSeries open_starts = HECTO_SERIES_OF (HectoTime);
  HectoThreadId top_thread = HECTO_NO_THREAD;
  HectoTime top_time = 0;
  gsize n_families;
  const HectoFamily *families = hecto_thread_index_get_families (index, &n_families);

  memset (columns, 0, n_columns * sizeof *columns);
  for (const HectoFamily *family = families; family < families + n_families; family++)
    {
      if (family->total.times[HECTO_THREAD_FOREIGN] <= hecto_range_length (range) / 100
          || is_manager_family (index, family))
        continue;

      add_family (index, family, edges, n_columns, columns);
      for (gsize i = 0; i < family->n_threads; i++)
        {
          HectoTime open = find_open_call (index, family->threads[i]);
          HectoRange before = { range.from, CLAMP (open, range.from, range.to) };
          HectoTime time = hecto_thread_index_sum (index, family->threads[i], before)
                               .times[HECTO_THREAD_FOREIGN];

          if (open < index->end)
            hecto_series_append (&open_starts, HectoTime, open);
          if (time > top_time)
            {
              top_time = time;
              top_thread = family->threads[i];
            }
        }
    }

  subtract_open_calls (&open_starts, index->end, edges, n_columns, columns);
  hecto_series_clear (&open_starts);
  return top_thread;
}
