#pragma once

/* A state log holds the state changes of many threads or families, each under its own key. It is
 * an array of pages, each of which covers a period of time. A page never changes, so the state
 * logs of a growing eventlog share all but their last pages.
 *
 * On a page, the changes of one key lie side by side, at about three bytes each. They are
 * grouped into leaves, and each leaf begins with the exact time spent in every state before it.
 * The sums up to any time therefore cost three binary searches and at most one leaf. */

#include "analysis/threads/hecto-thread-index.h"
#include "model/series/hecto-time-set.h"

/* The state of a thread before its creation, after its end, and where the log has lost track of
 * it. */
#define HECTO_THREAD_ABSENT HECTO_N_THREAD_STATES

/* One thread goes from one state to another. The two states can be equal: that is a migration if
 * is_migration is set, and otherwise the start of another run. */
typedef struct
{
  HectoTime time;
  guint32 log_key; /* an index into the keys of the HectoStateLogWriter */

  /* The parent of a new thread, the waker of a blocked one, or the owner of the black hole that a
   * thread blocks on; or else HECTO_NO_THREAD. */
  HectoThreadId partner;

  /* These are wider than a byte, since after a store to a byte the compiler reloads all else. */
  guint16 from;
  guint16 to;
  guint16 is_migration;
} HectoStateChange;

typedef struct
{
  HectoTime first; /* no change of this key lies before this time */
  HectoTime last;  /* no change of this key lies after this time */
  guint32 key;
  guint32 scratch; /* 0 except while a page is being written */
} HectoStateLogKey;

#define HECTO_EMPTY_STATE_LOG_KEY(key) ((HectoStateLogKey){ HECTO_TIME_MAX, 0, key, 0 })

/* Running sums of the time in each state. The time in a state up to t is offsets[state] +
 * counts[state] * t. That may wrap around, but differences between two such values are still
 * right. */
typedef struct
{
  guint64 offsets[HECTO_N_THREAD_STATES + 1];
  guint32 counts[HECTO_N_THREAD_STATES + 1];
  HectoTime since; /* the time of the last change to another state */
  HectoTime last;  /* the time of the last change of any kind */
  guint64 in_gc;   /* the part of the runnable time up to then that lies in standstills */
} HectoStateSums;

/* What the sums leave out of a thread's changes in some period. A wait is a time of being blocked
 * or runnable without a break. */
typedef struct
{
  guint64 n_runs;
  guint64 n_migrations;
  HectoTime wait_start; /* of the last wait, or HECTO_TIME_MAX if that began before the period */
  HectoTime first_wait_end; /* of a wait that began before the period, or else 0 */
  HectoRange longest_wait;  /* of the others that have ended */
} HectoStateTally;

#define HECTO_EMPTY_STATE_TALLY ((HectoStateTally){ .wait_start = HECTO_TIME_MAX })

static inline gboolean
hecto_thread_state_is_waiting (HectoThreadState state)
{
  const guint others =
      1U << HECTO_THREAD_RUNNING | 1U << HECTO_THREAD_FOREIGN | 1U << HECTO_THREAD_ABSENT;

  return !(others >> state & 1);
}

static inline void
hecto_state_tally_offer_wait (HectoStateTally *self, HectoRange wait)
{
  if (G_UNLIKELY (hecto_range_length (wait) > hecto_range_length (self->longest_wait)))
    self->longest_wait = wait;
}

static inline void
hecto_state_tally_add (HectoStateTally *self, const HectoStateChange *change)
{
  self->n_migrations += change->is_migration;
  self->n_runs += (change->to == HECTO_THREAD_RUNNING) & !change->is_migration;
  if (!hecto_thread_state_is_waiting (change->from))
    self->wait_start = change->time;
  else if (hecto_thread_state_is_waiting (change->to))
    return;
  else if (G_UNLIKELY (self->wait_start == HECTO_TIME_MAX))
    self->first_wait_end = change->time;
  else
    hecto_state_tally_offer_wait (self, (HectoRange){ self->wait_start, change->time });
}

typedef struct _HectoPage HectoPage;
typedef GPtrArray HectoStateLog;

/* Starts a state log with the first @n_pages of @earlier, which may be NULL if @n_pages is 0. */
HectoStateLog *hecto_state_log_new (const HectoStateLog *earlier, guint n_pages);

/* Appends the changes of entry number @entry of a page to @changes, and returns their key. */
guint32 hecto_state_log_read_entry (const HectoStateLog *self, guint page, gsize entry,
                                    HectoSeries *changes);

/* Reads the changes of one key in time order. */
typedef struct
{
  HectoStateSums running_sums;
  HectoThreadState state; /* the state after the last change that was read */
  gboolean has_next;
  HectoStateChange next;
  const guint8 *end; /* the end of the current leaf */

  /*< private >*/
  const HectoStateLog *state_log;
  HectoStateLogKey log_key;
  guint page;
  gsize leaf;
  gsize end_leaf;
  const guint8 *at;
  guint64 more_in_gc; /* from the last change up to the next */
} HectoStateLogReader;

/* These two functions leave the reader after all changes that lie before @time. */
void hecto_state_log_reader_init (HectoStateLogReader *self, const HectoStateLog *state_log,
                                  HectoStateLogKey log_key, HectoTime time);
void hecto_state_log_reader_seek (HectoStateLogReader *self, HectoTime time);

/* Ends @log_key at its last change before @time, which is where a page begins, and returns the
 * state after that change. The key must stand for one thread, and have such a change. */
HectoThreadState hecto_state_log_rewind (const HectoStateLog *self, HectoStateLogKey *log_key,
                                         HectoTime time);

/* The location of the leaf that probably holds a given time. */
typedef struct
{
  guint32 page;
  guint32 leaf;
  guint32 end_leaf; /* the end of the key's leaves on that page */
} HectoSeekHint;

/* These two functions seek quickly to many ascending @times that lie far apart. The first
 * computes a hint for each time. The second is then called for each time in turn, with the hints
 * that remain; @time must be no later than the time of the first of them. */
void hecto_state_log_reader_plan (const HectoStateLogReader *self, const HectoTime *times,
                                  gsize n_times, HectoSeekHint *seek_hints);
void hecto_state_log_reader_seek_hinted (HectoStateLogReader *self, const HectoSeekHint *seek_hints,
                                         gsize n_seek_hints, HectoTime time);

/* Moves past the next change, which must exist. */
void hecto_state_log_reader_advance (HectoStateLogReader *self);

/* Moves past all changes before @time, and adds them to @tally, whose wait_start must be a time.
 * The cost follows the number of pages, because each has a tally for its busier keys. */
void hecto_state_log_reader_tally (HectoStateLogReader *self, HectoTime time,
                                   HectoStateTally *tally);

/* Returns the time spent in each state up to @time, which must lie between the last change that
 * was applied to the sums and the next one. */
static inline HectoStateTimes
hecto_state_sums_sum_until (const HectoStateSums *self, HectoTime time)
{
  HectoStateTimes sums = { 0 };

  for (guint i = 0; i < HECTO_N_THREAD_STATES; i++)
    sums.times[i] = self->offsets[i] + self->counts[i] * time;

  return sums;
}

/* Likewise returns the runnable time that lies in @standstills. @rank is as for
 * hecto_time_set_measure_from(), and stays valid while the sums only move on. */
static inline guint64
hecto_state_sums_sum_in_gc (const HectoStateSums *self, HectoTime time,
                            const HectoSeries *standstills, gsize *rank)
{
  if (self->counts[HECTO_THREAD_RUNNABLE] == 0)
    return self->in_gc;

  /* At the start of a leaf, the sums are those of the next change. */
  HectoTime before = hecto_time_set_measure_from (standstills, MIN (time, self->last), rank);
  gsize later_rank = *rank;
  guint64 between =
      self->counts[HECTO_THREAD_RUNNABLE]
      * (hecto_time_set_measure_from (standstills, MAX (time, self->last), &later_rank) - before);

  return time >= self->last ? self->in_gc + between : self->in_gc - between;
}

/* Reads the spans of hecto_thread_index_get_state_spans() one by one. The members are private. */
typedef struct
{
  HectoStateLogReader reader;
  HectoRange range;
  HectoTime end;
  gboolean is_done;
} HectoStateSpanIter;

void hecto_state_span_iter_init (HectoStateSpanIter *iter, const HectoThreadIndex *self,
                                 HectoThreadId thread, HectoRange range);
gboolean hecto_state_span_iter_next (HectoStateSpanIter *iter, HectoStateSpan *span);
