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
} HectoThreadInfo;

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
} HectoGapStart;

/* The rest of a run whose stop is not in the log, from when its thread also runs elsewhere. A
 * thread has one state at a time, so the journals cannot hold it. */
typedef struct
{
  HectoRange range;
  HectoThreadId thread;
} HectoOverlap;

struct _HectoThreadIndex
{
  HectoTime slice_start;
  HectoTime end;
  HectoTime flushed_until; /* by every capability; the end, unless the log grows */
  gsize n_threads;
  HectoThreadId *threads;
  HectoThreadInfo *thread_index; /* of each of those */
  HectoStateLog *state_log;
  HectoFamilies *families;

  GArray *page_breaks;
  HectoSeries gap_starts;
  HectoSeries overlaps; /* in no order */
};

/* The events that lives are made of. */
extern const HectoEventFilter hecto_thread_event_filter;

/* For tests: hecto_thread_index_get() with pages of about @page_size changes. */
const HectoThreadIndex *hecto_thread_index_get_paged (HectoTrace *trace, guint page_size,
                                                      HectoProgress *progress,
                                                      GCancellable *cancellable, GError **error);

/* NULL if the log does not have it. */
const HectoThreadInfo *hecto_thread_index_find (const HectoThreadIndex *self, HectoThreadId thread);

static inline HectoStateLogKey
hecto_thread_info_get_key (const HectoThreadInfo *self, HectoThreadId thread)
{
  return (HectoStateLogKey){ self->birth, self->last_change, thread };
}

/* Fills @columns from an account that has @n_threads, in a log that lasts until @end. */
void hecto_summarize_log_key (const HectoStateLog *state_log, HectoStateLogKey log_key,
                              gsize n_threads, HectoTime end, const HectoTime *edges,
                              gsize n_columns, HectoStateTimes *columns);

/* Follows the states of all threads through their events. */
typedef struct _HectoThreadIndexBuilder HectoThreadIndexBuilder;

typedef struct
{
  HectoTime time;
  HectoThreadId thread;
  HectoCap cap;
  guint8 tag;
  guint8 status; /* of a stop */
} HectoThreadEvent;

/* It goes on from the last page break of @thread_index, which came from @earlier if there is one.
 */
HectoThreadIndexBuilder *hecto_thread_index_builder_new (HectoThreadIndex *thread_index,
                                                         HectoTrace *trace,
                                                         const HectoThreadIndex *earlier,
                                                         gsize page_size);
void hecto_thread_index_builder_free (HectoThreadIndexBuilder *self);

/* It is to be given all events from this time on, in time order. */
HectoTime hecto_thread_index_builder_get_start (const HectoThreadIndexBuilder *self);
void hecto_thread_index_builder_add (HectoThreadIndexBuilder *self, const HectoThreadEvent *events,
                                     gsize n_events);

/* Completes the lives. */
void hecto_thread_index_builder_finish (HectoThreadIndexBuilder *self);
