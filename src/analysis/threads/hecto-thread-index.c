#include <stdatomic.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-parallel.h"
#include "model/events/hecto-event-cursor.h"

#define COLUMNS_PER_BATCH 64
#define BATCHES_PER_WORKER 6

const HectoEventFilter hecto_thread_event_filter = {
  .kinds = HECTO_KIND_BIT (HECTO_KIND_THREAD),
  .tags = HECTO_TAG_BIT (HECTO_EVENT_CREATE_THREAD) | HECTO_TAG_BIT (HECTO_EVENT_RUN_THREAD)
          | HECTO_TAG_BIT (HECTO_EVENT_STOP_THREAD) | HECTO_TAG_BIT (HECTO_EVENT_THREAD_RUNNABLE)
          | HECTO_TAG_BIT (HECTO_EVENT_MIGRATE_THREAD) | HECTO_TAG_BIT (HECTO_EVENT_THREAD_WAKEUP),
};

HectoTime
hecto_state_times_get_blocked (const HectoStateTimes *self)
{
  HectoTime sum = 0;

  for (guint i = HECTO_THREAD_BLOCKED_MVAR; i < HECTO_N_THREAD_STATES; i++)
    sum = hecto_time_add_capped (sum, self->times[i]);

  return sum;
}

const HectoThreadId *
hecto_lives_get_threads (const HectoLives *self, gsize *n_threads)
{
  *n_threads = self->n_threads;
  return self->threads;
}

const HectoLife *
hecto_lives_find (const HectoLives *self, HectoThreadId thread)
{
  gsize index = 0;

  for (gsize count = self->n_threads; count > 1; count -= count / 2)
    index += self->threads[index + count / 2] <= thread ? count / 2 : 0;

  return self->n_threads > 0 && self->threads[index] == thread ? &self->lives[index] : NULL;
}

HectoRange
hecto_lives_get_lifetime (const HectoLives *self, HectoThreadId thread)
{
  const HectoLife *life = hecto_lives_find (self, thread);

  if (life == NULL)
    return (HectoRange){ 0, 0 };

  return (HectoRange){ life->birth, life->has_ended ? life->last_change : self->end };
}

static HectoAccount
find_account (const HectoLives *self, HectoThreadId thread)
{
  const HectoLife *life = hecto_lives_find (self, thread);

  return life != NULL ? hecto_life_get_account (life, thread) : HECTO_EMPTY_ACCOUNT (thread);
}

typedef struct
{
  const HectoJournal *journal;
  HectoAccount account;
  HectoTime longest_step; /* whose sums cannot wrap around */
  HectoTime end;
  const HectoTime *edges;
  HectoStateTimes *columns;
  gsize n_columns;
  _Atomic gsize next;
} Query;

/* Returns how many of its columns ended in another leaf than they began in. */
static gsize
summarize_batch (const Query *query, gsize first, gboolean is_dense)
{
  gsize end = MIN (first + COLUMNS_PER_BATCH, query->n_columns);
  HectoLeap leaps[COLUMNS_PER_BATCH];
  HectoTime time = MIN (query->edges[first], query->end);
  HectoJournalReader reader;
  HectoStateTimes before;
  gsize n_leaps = 0;

  hecto_journal_reader_init (&reader, query->journal, query->account, time);
  before = hecto_balance_sum_until (&reader.balance, time);
  if (is_dense)
    hecto_journal_reader_plan (&reader, query->edges + first + 1, end - first, leaps);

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
            hecto_journal_reader_leap (&reader, leaps + i - first, end - i, time);
          else
            hecto_journal_reader_seek (&reader, time);
          after = hecto_balance_sum_until (&reader.balance, time);
          for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
            column->times[state] = hecto_time_add_capped (column->times[state],
                                                          after.times[state] - before.times[state]);
          before = after;
        }
      n_leaps += reader.end != leaf_end;
    }

  return n_leaps;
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
hecto_summarize_account (const HectoJournal *journal, HectoAccount account, gsize n_threads,
                         HectoTime end, const HectoTime *edges, gsize n_columns,
                         HectoStateTimes *columns)
{
  Query query = { journal, account, G_MAXUINT64 / n_threads, end, edges, columns, n_columns };
  gboolean is_dense = FALSE;
  gsize first = 0;

  /* More cores pay only where most columns have a leaf of their own to decode. */
  for (; first < n_columns && !is_dense; first += COLUMNS_PER_BATCH)
    is_dense = summarize_batch (&query, first, FALSE) > COLUMNS_PER_BATCH / 2;

  if (first >= n_columns)
    return;

  query.next = first;
  hecto_run_in_parallel (summarize_rest, &query,
                         (n_columns - first) / COLUMNS_PER_BATCH / BATCHES_PER_WORKER + 1);
}

void
hecto_lives_summarize (const HectoLives *self, HectoThreadId thread, const HectoTime *edges,
                       gsize n_columns, HectoStateTimes *columns)
{
  hecto_summarize_account (self->journal, find_account (self, thread), 1, self->end, edges,
                           n_columns, columns);
}

HectoStateTimes
hecto_lives_sum (const HectoLives *self, HectoThreadId thread, HectoRange range)
{
  HectoStateTimes sum;

  hecto_lives_summarize (self, thread, (HectoTime[]){ range.from, range.to }, 1, &sum);
  return sum;
}

gsize
hecto_lives_get_stretches (const HectoLives *self, HectoThreadId thread, HectoRange range,
                           HectoStretch *stretches, gsize max_stretches)
{
  HectoJournalReader reader;
  gsize count = 0;

  if (hecto_range_length (range) == 0)
    return 0;

  hecto_journal_reader_init (&reader, self->journal, find_account (self, thread), range.from);
  while (count < max_stretches && reader.balance.since < range.to)
    {
      while (reader.has_next && reader.next.to == reader.state)
        hecto_journal_reader_advance (&reader);

      HectoRange whole = { reader.balance.since, reader.has_next ? reader.next.time : self->end };

      if (reader.state != HECTO_THREAD_ABSENT && whole.to > MAX (whole.from, range.from))
        stretches[count++] = (HectoStretch){ whole, reader.state };
      if (!reader.has_next)
        break;

      hecto_journal_reader_advance (&reader);
    }

  return count;
}

static HectoEventCursor *
open_instant (HectoTrace *trace, HectoThreadId thread, HectoTime time)
{
  HectoEventFilter filter = hecto_thread_event_filter;

  filter.by_thread = TRUE;
  filter.thread = thread;
  return hecto_event_cursor_new (trace, &filter, (HectoRange){ time, time + 1 });
}

static HectoThreadId
find_owner (HectoTrace *trace, HectoThreadId thread, HectoTime time)
{
  g_autoptr (HectoEventCursor) cursor = open_instant (trace, thread, time);
  HectoThreadId owner = 0;

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    if (event->tag == HECTO_EVENT_STOP_THREAD)
      owner = hecto_event_get_stop_info (event);

  return owner != 0 ? owner : HECTO_NO_THREAD;
}

static HectoThreadId
find_waker (HectoTrace *trace, HectoThreadId thread, HectoTime time)
{
  g_autoptr (HectoEventCursor) cursor = open_instant (trace, thread, time);

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    if (event->tag == HECTO_EVENT_THREAD_WAKEUP || event->tag == HECTO_EVENT_THREAD_RUNNABLE)
      return event->running != thread ? event->running : HECTO_NO_THREAD;

  return HECTO_NO_THREAD;
}

HectoCause
hecto_stretch_find_cause (const HectoStretch *self, HectoThreadId thread, HectoTrace *trace)
{
  HectoCause cause = { HECTO_NO_THREAD, HECTO_NO_THREAD };

  if (self->state >= HECTO_THREAD_BLOCKED_MVAR)
    cause.waker = find_waker (trace, thread, self->range.to);
  if (self->state == HECTO_THREAD_BLOCKED_BLACK_HOLE)
    cause.owner = find_owner (trace, thread, self->range.from);

  return cause;
}
