#pragma once

#include "analysis/threads/hecto-families.h"
#include "analysis/threads/hecto-state-log.h"
#include "analysis/threads/hecto-thread-array.h"
#include "analysis/threads/hecto-thread-events.h"

typedef struct
{
  HectoThreadId id;
  guint32 family; /* the key of its family, or HECTO_NO_FAMILY while it is being added */
  HectoTime birth;
  HectoTime last_change;
  HectoThreadId previous_in_family;
  HectoThreadId next_in_family;
  gboolean has_ended;
  gboolean is_manager;
} HectoThreadInfo;

/* The point at which a page of the state log ends, with what the builder needs to resume
 * there. */
typedef struct
{
  HectoTime time;
  GBytes *running; /* the HectoThreadId on each capability */
} HectoPageBreak;

/* The time from which the log has no events of a capability, either for a while or until its
 * end. */
typedef struct
{
  HectoTime time;
  guint64 cap;
} HectoGapStart;

/* The rest of a run whose stop is not in the log, from the time when its thread also starts to
 * run on another capability. A thread has one state at a time, so the state log cannot hold
 * this. */
typedef struct
{
  HectoRange range;
  HectoThreadId thread;
} HectoOverlap;

struct _HectoThreadIndex
{
  HectoTime slice_start;
  HectoTime end;
  HectoTime flushed_until; /* every capability has written its events up to here */
  HectoExit exit;
  HectoPagedArray infos; /* a thread array of HectoThreadInfo */
  HectoStateLog *state_log;
  HectoFamilies families;
  gsize n_namings; /* of hecto_trace_get_named_threads() */

  /* The sums of all threads, which hold from the last change of any. Their time in collections is
   * an offset too: it lacks counts[HECTO_THREAD_RUNNABLE] times the standstills so far. */
  HectoStateSums total;

  GArray *page_breaks;
  HectoSeries standstills; /* a time set: each collection from its request to its end */
  HectoSeries gap_starts;
  HectoSeries overlaps; /* in no order */
};

static inline const HectoThreadInfo *
hecto_thread_index_get_info (const HectoThreadIndex *self, gsize index)
{
  return hecto_paged_array_get (&self->infos, index);
}

#define HECTO_STATE_PAGE_CHANGES 65536

/* For tests: hecto_thread_index_get() with pages of about @page_size changes. */
const HectoThreadIndex *hecto_thread_index_get_paged (HectoTrace *trace, guint page_size,
                                                      HectoProgress *progress,
                                                      GCancellable *cancellable, GError **error);

/* Returns NULL if the log does not have @thread. */
const HectoThreadInfo *hecto_thread_index_find (const HectoThreadIndex *self, HectoThreadId thread);

static inline HectoRange
hecto_thread_info_get_lifetime (const HectoThreadInfo *self, const HectoThreadIndex *index)
{
  return (HectoRange){ self->birth, self->has_ended ? self->last_change : index->end };
}

static inline HectoStateLogKey
hecto_thread_info_get_key (const HectoThreadInfo *self)
{
  return (HectoStateLogKey){ self->birth, self->last_change, self->id };
}

/* Fills @columns with the state times under @log_key, which stands for @n_threads threads.
 * @state_log is that of @self, or of its family sums. */
void hecto_summarize_log_key (const HectoThreadIndex *self, const HectoStateLog *state_log,
                              HectoStateLogKey log_key, gsize n_threads, const HectoTime *edges,
                              gsize n_columns, HectoStateTimes *columns);

/* Gives @self its threads and families, as the last step in building it. They are those of
 * @earlier, which may be NULL, except for the threads that have one of @log_keys. */
void hecto_thread_index_collect_threads (HectoThreadIndex *self, const HectoThreadIndex *earlier,
                                         HectoTrace *trace, const HectoStateLogKey *log_keys,
                                         gsize n_keys);

/* Builds a thread index by replaying the scheduler events. */
typedef struct _HectoThreadIndexBuilder HectoThreadIndexBuilder;

/* The builder resumes at the last page break of @thread_index. Those page breaks were copied
 * from @earlier, which is NULL if there are none. */
HectoThreadIndexBuilder *hecto_thread_index_builder_new (HectoThreadIndex *thread_index,
                                                         HectoTrace *trace,
                                                         const HectoThreadIndex *earlier,
                                                         gsize page_size);
void hecto_thread_index_builder_free (HectoThreadIndexBuilder *self);

/* The builder must be given all events from this time on, in time order and a slice at a time. */
HectoTime hecto_thread_index_builder_get_start (const HectoThreadIndexBuilder *self);
void hecto_thread_index_builder_add (HectoThreadIndexBuilder *self, const HectoThreadEvent *events,
                                     gsize n_events);

/* Encodes the pages that are complete. Any thread may call this while another adds events. */
void hecto_thread_index_builder_write (HectoThreadIndexBuilder *self);

/* Completes the thread index after the last event. */
void hecto_thread_index_builder_finish (HectoThreadIndexBuilder *self);
