/* Answers questions about single threads from a finished thread index. */

#include <stdatomic.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-parallel.h"

#define COLUMNS_PER_BATCH 64
#define BATCHES_PER_WORKER 6

HectoTime
hecto_state_times_get_blocked (const HectoStateTimes *self)
{
  HectoTime sum = 0;

  for (guint i = HECTO_THREAD_BLOCKED_MVAR; i < HECTO_N_THREAD_STATES; i++)
    sum = hecto_time_add_capped (sum, self->times[i]);

  return sum;
}

HectoExit
hecto_thread_index_get_exit (const HectoThreadIndex *self)
{
  return self->exit;
}

/* The sums wrap around after 584 years of thread time, which a million threads reach in five hours.
 * So they only tell whether there is any. */
static guint64
sum_time_in_gc (const HectoThreadIndex *self)
{
  return self->total.in_gc
         + self->total.counts[HECTO_THREAD_RUNNABLE]
               * hecto_time_set_get_overlap (&self->standstills, (HectoRange){ 0, self->end });
}

gboolean
hecto_thread_index_has_state (const HectoThreadIndex *self, HectoThreadState state)
{
  return hecto_state_sums_sum_until (&self->total, self->end).times[state]
         != (state == HECTO_THREAD_RUNNABLE ? sum_time_in_gc (self) : 0);
}

gboolean
hecto_thread_index_has_time_in_gc (const HectoThreadIndex *self)
{
  return sum_time_in_gc (self) != 0;
}

gsize
hecto_thread_index_count_threads (const HectoThreadIndex *self)
{
  return self->infos.length;
}

HectoThreadId
hecto_thread_index_get_thread (const HectoThreadIndex *self, gsize index)
{
  return hecto_thread_index_get_info (self, index)->id;
}

const HectoThreadInfo *
hecto_thread_index_find (const HectoThreadIndex *self, HectoThreadId thread)
{
  return hecto_thread_array_find (&self->infos, thread);
}

HectoRange
hecto_thread_index_get_lifetime (const HectoThreadIndex *self, HectoThreadId thread)
{
  const HectoThreadInfo *info = hecto_thread_index_find (self, thread);

  return info != NULL ? hecto_thread_info_get_lifetime (info, self) : (HectoRange){ 0, 0 };
}

static HectoStateLogKey
find_log_key (const HectoThreadIndex *self, HectoThreadId thread)
{
  const HectoThreadInfo *info = hecto_thread_index_find (self, thread);

  return info != NULL ? hecto_thread_info_get_key (info) : HECTO_EMPTY_STATE_LOG_KEY (thread);
}

typedef struct
{
  const HectoSeries *standstills;
  const HectoStateLog *state_log;
  HectoStateLogKey log_key;
  HectoTime longest_step; /* the longest period whose sums cannot wrap around */
  HectoTime end;
  const HectoTime *edges;
  HectoStateTimes *columns;
  gsize n_columns;
  _Atomic gsize next;
} Query;

static inline HectoStateTimes
sum_until (const Query *query, const HectoStateLogReader *reader, HectoTime time, gsize *rank)
{
  HectoStateTimes sums = hecto_state_sums_sum_until (&reader->running_sums, time);

  sums.in_gc = hecto_state_sums_sum_in_gc (&reader->running_sums, time, query->standstills, rank);
  return sums;
}

/* Fills one batch of columns, and returns how many of them ended in another leaf than they began
 * in. */
static gsize
summarize_batch (const Query *query, gsize first, gboolean is_dense)
{
  gsize end = MIN (first + COLUMNS_PER_BATCH, query->n_columns);
  HectoSeekHint seek_hints[COLUMNS_PER_BATCH];
  gsize edge_ranks[COLUMNS_PER_BATCH]; /* among the standstills */
  HectoTime time = MIN (query->edges[first], query->end);
  HectoStateLogReader reader;
  HectoStateTimes before;
  gsize n_seek_hints = 0;
  gsize rank = 0;

  hecto_state_log_reader_init (&reader, query->state_log, query->log_key, time);
  before = sum_until (query, &reader, time, &rank);
  if (is_dense)
    {
      hecto_state_log_reader_plan (&reader, query->edges + first + 1, end - first, seek_hints);
      hecto_series_rank_all (query->standstills, query->edges + first + 1, end - first, rank,
                             edge_ranks);
    }

  for (gsize i = first; i < end; i++)
    {
      HectoTime to = MIN (query->edges[i + 1], query->end);
      HectoStateTimes *column = &query->columns[i];
      const guint8 *leaf_end = reader.end;

      *column = (HectoStateTimes){ 0 };
      while (time < to)
        {
          HectoStateTimes after;

          time += MIN (to - time, query->longest_step);
          if (is_dense)
            hecto_state_log_reader_seek_hinted (&reader, seek_hints + i - first, end - i, time);
          else
            hecto_state_log_reader_seek (&reader, time);
          if (is_dense && MIN (time, reader.running_sums.last) >= query->edges[i + 1])
            rank = edge_ranks[i - first];
          after = sum_until (query, &reader, time, &rank);
          column->in_gc = hecto_time_add_capped (column->in_gc, after.in_gc - before.in_gc);
          for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
            column->times[state] = hecto_time_add_capped (column->times[state],
                                                          after.times[state] - before.times[state]);
          before = after;
        }
      n_seek_hints += reader.end != leaf_end;
    }

  return n_seek_hints;
}

static gpointer
summarize_rest (gpointer data)
{
  Query *query = data;

  for (gsize first;
       (first = atomic_fetch_add (&query->next, COLUMNS_PER_BATCH)) < query->n_columns;)
    summarize_batch (query, first, TRUE);

  return NULL;
}

void
hecto_summarize_log_key (const HectoThreadIndex *self, const HectoStateLog *state_log,
                         HectoStateLogKey log_key, gsize n_threads, const HectoTime *edges,
                         gsize n_columns, HectoStateTimes *columns)
{
  Query query = { &self->standstills, state_log, log_key, G_MAXUINT64 / n_threads,
                  self->end,          edges,     columns, n_columns };
  gboolean is_dense = FALSE;
  gsize first = 0;

  /* Using more cores is worthwhile only if most columns have a leaf of their own to decode. */
  for (; first < n_columns && !is_dense; first += COLUMNS_PER_BATCH)
    is_dense = summarize_batch (&query, first, FALSE) > COLUMNS_PER_BATCH / 2;

  if (first >= n_columns)
    return;

  query.next = first;
  hecto_run_in_parallel (summarize_rest, &query,
                         (n_columns - first) / COLUMNS_PER_BATCH / BATCHES_PER_WORKER + 1);
}

void
hecto_thread_index_summarize (const HectoThreadIndex *self, HectoThreadId thread,
                              const HectoTime *edges, gsize n_columns, HectoStateTimes *columns)
{
  hecto_summarize_log_key (self, self->state_log, find_log_key (self, thread), 1, edges, n_columns,
                           columns);
}

HectoStateTimes
hecto_thread_index_sum (const HectoThreadIndex *self, HectoThreadId thread, HectoRange range)
{
  HectoStateTimes sum;

  hecto_thread_index_summarize (self, thread, (HectoTime[]){ range.from, range.to }, 1, &sum);
  return sum;
}

void
hecto_state_span_iter_init (HectoStateSpanIter *iter, const HectoThreadIndex *self,
                            HectoThreadId thread, HectoRange range)
{
  iter->range = range;
  iter->end = self->end;
  iter->is_done = hecto_range_length (range) == 0;
  hecto_state_log_reader_init (&iter->reader, self->state_log, find_log_key (self, thread),
                               range.from);
}

gboolean
hecto_state_span_iter_next (HectoStateSpanIter *iter, HectoStateSpan *span)
{
  HectoStateLogReader *reader = &iter->reader;

  while (!iter->is_done && reader->running_sums.since < iter->range.to)
    {
      while (reader->has_next && reader->next.to == reader->state)
        hecto_state_log_reader_advance (reader);

      gboolean is_woken = reader->has_next && reader->state >= HECTO_THREAD_BLOCKED_MVAR
                          && reader->next.to == HECTO_THREAD_RUNNABLE;

      *span = (HectoStateSpan){
        { reader->running_sums.since, reader->has_next ? reader->next.time : iter->end },
        reader->state,
        is_woken ? reader->next.partner : HECTO_NO_THREAD,
      };
      iter->is_done = !reader->has_next;
      if (reader->has_next)
        hecto_state_log_reader_advance (reader);
      if (span->state != HECTO_THREAD_ABSENT
          && span->range.to > MAX (span->range.from, iter->range.from))
        return TRUE;
    }

  return FALSE;
}

gsize
hecto_thread_index_get_state_spans (const HectoThreadIndex *self, HectoThreadId thread,
                                    HectoRange range, HectoStateSpan *state_spans,
                                    gsize max_state_spans)
{
  HectoStateSpanIter iter;
  HectoStateSpan span;
  gsize count = 0;

  hecto_state_span_iter_init (&iter, self, thread, range);
  while (count < max_state_spans && hecto_state_span_iter_next (&iter, &span))
    state_spans[count++] = span;

  return count;
}

gboolean
hecto_thread_index_narrow_to_gc (const HectoThreadIndex *self, HectoTime time, gsize *hint,
                                 HectoRange *range)
{
  const HectoExtent *all = self->standstills.data;
  gsize next = *hint > 0 && all[*hint - 1].to <= time
                   ? hecto_series_rank_from (&self->standstills, time + 1, *hint)
                   : hecto_series_rank (&self->standstills, time + 1);
  gboolean has_next = next < self->standstills.length;
  gboolean is_inside = has_next && all[next].from <= time;
  HectoRange around = { next > 0 ? all[next - 1].to : 0, has_next ? all[next].from : G_MAXUINT64 };

  *hint = next;
  *range = hecto_range_intersect (*range, is_inside ? (HectoRange){ all[next].from, all[next].to }
                                                    : around);
  return is_inside;
}

/* Returns the partner of the first change of @thread into @state at @time. */
static HectoThreadId
find_partner (const HectoThreadIndex *self, HectoThreadId thread, HectoTime time,
              HectoThreadState state)
{
  HectoStateLogReader reader;

  for (hecto_state_log_reader_init (&reader, self->state_log, find_log_key (self, thread), time);
       reader.has_next && reader.next.time == time; hecto_state_log_reader_advance (&reader))
    if (reader.next.to == state)
      return reader.next.partner;

  return HECTO_NO_THREAD;
}

HectoThreadId
hecto_thread_index_find_parent (const HectoThreadIndex *self, HectoThreadId thread)
{
  return find_partner (self, thread, hecto_thread_index_get_lifetime (self, thread).from,
                       HECTO_THREAD_RUNNABLE);
}

HectoThreadId
hecto_thread_index_find_owner (const HectoThreadIndex *self, HectoThreadId thread,
                               const HectoStateSpan *state_span)
{
  return state_span->state == HECTO_THREAD_BLOCKED_BLACK_HOLE
             ? find_partner (self, thread, state_span->range.from, state_span->state)
             : HECTO_NO_THREAD;
}
