#pragma once

/* A journal holds the changes of state of many accounts; an account is a thread or a family.
 *
 * It is an array of pages, each for a stretch of time. A page never changes, so the journals of a
 * growing log share all but their last ones. On a page, each account that changed has its changes
 * side by side, about three bytes each, in leaves that begin with the exact sums of all time
 * before them. So the sums up to any time cost three searches and half a leaf. */

#include "analysis/threads/hecto-thread-index.h"
#include "base/hecto-series.h"

/* Before a thread's life, after it, and where the log has lost track of it. */
#define HECTO_THREAD_ABSENT HECTO_N_THREAD_STATES

/* One thread goes from one state to another. It can also stay in its state: if that is running,
 * it starts another run, unless it migrates. */
typedef struct
{
  HectoTime time;
  guint32 log_key; /* an index; only for hecto_state_log_add_page() */
  guint8 from;
  guint8 to;
  guint8 is_migration;
} HectoStateChange;

typedef struct
{
  HectoTime first; /* none of its changes lies before this */
  HectoTime last;  /* nor after this */
  guint32 key;
  guint32 scratch; /* 0 except while a page is made */
} HectoStateLogKey;

#define HECTO_EMPTY_STATE_LOG_KEY(key) ((HectoStateLogKey){ HECTO_TIME_MAX, 0, key, 0 })

/* The time in a state up to t is offsets[state] + counts[state] * t. That may wrap around;
 * differences of it are still right. */
typedef struct
{
  guint64 offsets[HECTO_N_THREAD_STATES + 1];
  guint32 counts[HECTO_N_THREAD_STATES + 1];
  HectoTime since; /* of the last change to another state */
} HectoStateSums;

typedef struct _HectoPage HectoPage;
typedef GPtrArray HectoStateLog;

/* It starts with the first @n_pages of @earlier, which may be NULL if that is 0. */
HectoStateLog *hecto_state_log_new (const HectoStateLog *earlier, guint n_pages);

/* @changes are in time order, and later than all before. It widens the @log_keys they belong to. */
void hecto_state_log_add_page (HectoStateLog *self, const HectoSeries *changes,
                               HectoStateLogKey *log_keys);

/* Goes forward through the changes of one account. */
typedef struct
{
  HectoStateSums running_sums;
  HectoThreadState state; /* that the last change led to */
  gboolean has_next;
  HectoStateChange next;
  const guint8 *end; /* of the leaf that it is in */

  /*< private >*/
  const HectoStateLog *state_log;
  HectoStateLogKey log_key;
  guint page;
  gsize leaf;
  gsize end_leaf;
  const guint8 *at;
} HectoStateLogReader;

/* Both leave it past the changes before @time. */
void hecto_state_log_reader_init (HectoStateLogReader *self, const HectoStateLog *state_log,
                                  HectoStateLogKey log_key, HectoTime time);
void hecto_state_log_reader_seek (HectoStateLogReader *self, HectoTime time);

/* The leaf that holds a time, as far as its page tells. */
typedef struct
{
  guint32 page;
  guint32 leaf;
  guint32 end_leaf; /* of the account on that page */
} HectoSeekHint;

/* A quicker way to seek to many ascending @times that lie far apart: plan a leap for each, and then
 * take them in turn. @seek_hints are those that remain, and @time is no later than that of the
 * first. */
void hecto_state_log_reader_plan (const HectoStateLogReader *self, const HectoTime *times,
                                  gsize n_times, HectoSeekHint *seek_hints);
void hecto_state_log_reader_seek_hinted (HectoStateLogReader *self, const HectoSeekHint *seek_hints,
                                         gsize n_seek_hints, HectoTime time);

/* Goes past the next change, which must exist. */
void hecto_state_log_reader_advance (HectoStateLogReader *self);

/* @time must lie between the last change and the next. */
static inline HectoStateTimes
hecto_state_sums_sum_until (const HectoStateSums *self, HectoTime time)
{
  HectoStateTimes sums;

  for (guint i = 0; i < HECTO_N_THREAD_STATES; i++)
    sums.times[i] = self->offsets[i] + self->counts[i] * time;

  return sums;
}
