#pragma once

#include "analysis/threads/hecto-families.h"
#include "analysis/threads/hecto-state-log.h"
#include "model/events/hecto-event-filter.h"

typedef struct
{
  HectoTime birth;
  HectoTime last_change;
  const char *label; /* the trace's */
  guint32 family;    /* its key */
  gboolean has_ended;
} HectoLife;

/* Where a page of both journals ends: what it takes to go on from there. */
typedef struct
{
  HectoTime time;
  GBytes *running; /* the HectoThreadId on each capability */
} HectoPageBreak;

/* From here the log has no events of a capability, for a while or for good. */
typedef struct
{
  HectoTime time;
  guint64 cap;
} HectoBlackout;

/* The rest of a run whose stop is not in the log, from when its thread also runs elsewhere. A
 * thread has one state at a time, so the journals cannot hold it. */
typedef struct
{
  HectoRange range;
  HectoThreadId thread;
} HectoOverlap;

struct _HectoLives
{
  HectoTime slice_start;
  HectoTime end;
  HectoTime flushed_until; /* by every capability; the end, unless the log grows */
  gsize n_threads;
  HectoThreadId *threads;
  HectoLife *lives; /* of each of those */
  HectoJournal *journal;
  HectoFamilies *families;

  GArray *page_breaks;
  HectoSeries blackouts;
  HectoSeries overlaps; /* in no order */
};

/* The events that lives are made of. */
extern const HectoEventFilter hecto_thread_event_filter;

/* For tests: hecto_lives_get() with pages of about @page_size changes. */
const HectoLives *hecto_lives_get_paged (HectoTrace *trace, guint page_size,
                                         HectoProgress *progress, GCancellable *cancellable,
                                         GError **error);

/* NULL if the log does not have it. */
const HectoLife *hecto_lives_find (const HectoLives *self, HectoThreadId thread);

static inline HectoAccount
hecto_life_get_account (const HectoLife *self, HectoThreadId thread)
{
  return (HectoAccount){ self->birth, self->last_change, thread };
}

/* Fills @columns from an account that has @n_threads, in a log that lasts until @end. */
void hecto_summarize_account (const HectoJournal *journal, HectoAccount account, gsize n_threads,
                              HectoTime end, const HectoTime *edges, gsize n_columns,
                              HectoStateTimes *columns);

/* Follows the states of all threads through their events. */
typedef struct _HectoScheduler HectoScheduler;

typedef struct
{
  HectoTime time;
  HectoThreadId thread;
  HectoCap cap;
  guint8 tag;
  guint8 status; /* of a stop */
} HectoThreadEvent;

/* It goes on from the last page break of @lives, which came from @earlier if there is one. */
HectoScheduler *hecto_scheduler_new (HectoLives *lives, HectoTrace *trace,
                                     const HectoLives *earlier, gsize page_size);
void hecto_scheduler_free (HectoScheduler *self);

/* It is to be given all events from this time on, in time order. */
HectoTime hecto_scheduler_get_start (const HectoScheduler *self);
void hecto_scheduler_add (HectoScheduler *self, const HectoThreadEvent *events, gsize n_events);

/* Completes the lives. */
void hecto_scheduler_finish (HectoScheduler *self);
