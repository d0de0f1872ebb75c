/* Turns scheduler events into state changes, and collects those into pages of the state log. The
 * builder holds only the threads that it has seen an event of; all others stay as they are
 * in the earlier index of a growing log. */

#include "analysis/threads/hecto-state-log-writer.h"
#include "analysis/threads/hecto-thread-index-private.h"
#include "analysis/threads/hecto-thread-table.h"

/* A thread costs about 40 bytes on each page that it appears on, so pages get larger when many
 * threads are alive. A reader also has to look at every page of a thread's life, which stays cheap
 * only if a page has a change for every other living thread, however many there are. */
#define CHANGES_PER_LIVING_THREAD 32
#define MAX_PAGE_GROWTH 4

/* A small log gets smaller pages, so that the buffers for making them do not outweigh the log. */
#define MIN_PAGES 64
#define MIN_PAGE_SIZE 4096

/* Each update of a growing log reads the events of its last page again. Where few of them are the
 * scheduler's, a page therefore ends after so many slices of the scan, however few changes it has.
 */
#define MAX_SLICES_PER_PAGE 8

typedef struct
{
  HectoThreadId id;
  guint32 index; /* among the keys of the writer */

  /* A thread joins a queue before it stops, so another can wake it while it still runs. The
   * runtime then repeats the wake-up after the stop, but without the waker. */
  HectoThreadId early_waker;

  HectoCap cap; /* set only while the thread runs */
  guint16 state;
} Thread;

struct _HectoThreadIndexBuilder
{
  HectoTrace *trace;
  const HectoThreadIndex *earlier;
  HectoTime start;
  HectoThreadIndex *thread_index;

  HectoThreadTable threads;
  guint32 n_threads;
  gsize n_living;
  Thread **running; /* on each capability, or NULL */
  /* the open overlap on each capability; its thread is HECTO_NO_THREAD if there is none */
  HectoOverlap *overlaps;
  guint n_open_overlaps;
  guint n_caps;
  gsize next_gap_start;

  HectoStateLogWriter *writer;
  HectoSeries changes; /* for the next page */
  gsize usual_page_size;
  gsize page_size; /* of the next page */
  guint n_slices;  /* that it has got */
};

static Thread *
register_thread (HectoThreadIndexBuilder *self, HectoThreadId id)
{
  const HectoThreadInfo *info =
      self->earlier != NULL ? hecto_thread_index_find (self->earlier, id) : NULL;
  HectoStateLogKey log_key = HECTO_EMPTY_STATE_LOG_KEY (id);
  Thread thread = {
    .id = id,
    .index = self->n_threads++,
    .early_waker = HECTO_NO_THREAD,
    .cap = HECTO_NO_CAP,
    .state = HECTO_THREAD_ABSENT,
  };

  if (info != NULL && info->birth < self->start)
    {
      log_key = hecto_thread_info_get_key (info);
      thread.state =
          (guint16) hecto_state_log_rewind (self->earlier->state_log, &log_key, self->start);
      self->n_living += thread.state != HECTO_THREAD_ABSENT;
    }

  hecto_state_log_writer_add_key (self->writer, log_key);
  return hecto_thread_table_add (&self->threads, &thread);
}

static inline Thread *
ensure_thread (HectoThreadIndexBuilder *self, HectoThreadId id)
{
  Thread *thread = hecto_thread_table_find (&self->threads, id);

  return G_LIKELY (thread != NULL) ? thread : register_thread (self, id);
}

/* Pages */

void
hecto_thread_index_builder_write (HectoThreadIndexBuilder *self)
{
  hecto_state_log_writer_work (self->writer);
}

static void
break_page (HectoThreadIndexBuilder *self, HectoTime time)
{
  HectoThreadId *running = g_new (HectoThreadId, self->n_caps);
  HectoPageBreak page_break = { time, g_bytes_new_take (running, self->n_caps * sizeof *running) };

  for (guint cap = 0; cap < self->n_caps; cap++)
    running[cap] = self->running[cap] != NULL ? self->running[cap]->id : HECTO_NO_THREAD;

  g_array_append_val (self->thread_index->page_breaks, page_break);
  hecto_state_log_writer_end_page (self->writer, &self->changes);
  self->page_size = self->usual_page_size;
  self->n_slices = 0;
}

/* A page break cannot store open overlaps, so a page stays open until they have ended. */
static inline gboolean
is_page_full (const HectoThreadIndexBuilder *self)
{
  return self->changes.length >= self->page_size && self->n_open_overlaps == 0
         && self->changes.length >= MIN (CHANGES_PER_LIVING_THREAD * self->n_living,
                                         MAX_PAGE_GROWTH * self->page_size)
         && self->changes.length >= self->n_living / 2;
}

/* States */

G_ALWAYS_INLINE static inline void
add_change (HectoThreadIndexBuilder *self, HectoTime time, Thread *thread, HectoThreadState to,
            gboolean is_migration, HectoThreadId partner)
{
  hecto_series_append (&self->changes, HectoStateChange,
                       (HectoStateChange){ time, thread->index, partner, thread->state,
                                           (guint16) to, (guint16) is_migration });
}

static inline void
record_with (HectoThreadIndexBuilder *self, HectoTime time, Thread *thread, HectoThreadState state,
             HectoThreadId partner)
{
  add_change (self, time, thread, state, FALSE, partner);

  if (thread->cap != HECTO_NO_CAP)
    self->running[thread->cap] = NULL;
  self->n_living += thread->state == HECTO_THREAD_ABSENT;
  self->n_living -= state == HECTO_THREAD_ABSENT;
  thread->cap = HECTO_NO_CAP;
  thread->state = (guint16) state;
  if (state < HECTO_THREAD_BLOCKED_MVAR)
    thread->early_waker = HECTO_NO_THREAD;
}

static inline void
record (HectoThreadIndexBuilder *self, HectoTime time, Thread *thread, HectoThreadState state)
{
  record_with (self, time, thread, state, HECTO_NO_THREAD);
}

static void
open_overlap (HectoThreadIndexBuilder *self, HectoTime time, HectoCap cap, HectoThreadId thread)
{
  self->overlaps[cap] = (HectoOverlap){ { time, time }, thread };
  self->n_open_overlaps++;
}

static void
close_overlap (HectoThreadIndexBuilder *self, HectoTime time, gsize cap)
{
  HectoOverlap *overlap = &self->overlaps[cap];

  overlap->range.to = time;
  if (hecto_range_length (overlap->range) > 0)
    hecto_series_append (&self->thread_index->overlaps, HectoOverlap, *overlap);

  overlap->thread = HECTO_NO_THREAD;
  self->n_open_overlaps--;
}

/* Ends whatever runs on @cap without a stop event. Nothing is known about that thread from now
 * on. */
static inline void
end_unstopped_run (HectoThreadIndexBuilder *self, HectoTime time, gsize cap)
{
  if (cap >= self->n_caps)
    return;

  if (self->running[cap] != NULL)
    record (self, time, self->running[cap], HECTO_THREAD_ABSENT);
  else if (self->overlaps[cap].thread != HECTO_NO_THREAD)
    close_overlap (self, time, cap);
}

static inline void
set_running (HectoThreadIndexBuilder *self, Thread *thread, HectoCap cap)
{
  self->running[cap] = thread;
  thread->cap = cap;
}

static inline HectoThreadState
get_state_after_stop (HectoStopStatus status)
{
  switch (status)
    {
    case HECTO_STOP_HEAP_OVERFLOW:
    case HECTO_STOP_STACK_OVERFLOW:
    case HECTO_STOP_YIELDING:
      return HECTO_THREAD_RUNNABLE;
    case HECTO_STOP_FINISHED:
      return HECTO_THREAD_ABSENT;
    case HECTO_STOP_FOREIGN_CALL:
      return HECTO_THREAD_FOREIGN;
    case HECTO_STOP_MVAR:
    case HECTO_STOP_MVAR_READ:
      return HECTO_THREAD_BLOCKED_MVAR;
    case HECTO_STOP_STM:
      return HECTO_THREAD_BLOCKED_STM;
    case HECTO_STOP_BLACK_HOLE:
      return HECTO_THREAD_BLOCKED_BLACK_HOLE;
    case HECTO_STOP_READ:
    case HECTO_STOP_WRITE:
    case HECTO_STOP_DO_PROC:
    case HECTO_STOP_IO_COMPLETION:
      return HECTO_THREAD_BLOCKED_IO;
    case HECTO_STOP_DELAY:
      return HECTO_THREAD_BLOCKED_DELAY;
    case HECTO_STOP_THROW_TO:
      return HECTO_THREAD_BLOCKED_THROW_TO;
    default:
      return HECTO_THREAD_BLOCKED_OTHER;
    }
}

/* A run belongs to its capability, as in the lanes: only a run or stop event on that capability
 * ends it, whichever thread the event names. This makes the running times of the threads add up
 * to those of the capabilities. */
static inline void
follow_run (HectoThreadIndexBuilder *self, const HectoThreadEvent *event, Thread *thread)
{
  HectoCap former = thread->cap;

  if (event->cap >= self->n_caps)
    {
      if (former == HECTO_NO_CAP && thread->state != HECTO_THREAD_ABSENT)
        record (self, event->time, thread, HECTO_THREAD_ABSENT);
      return;
    }

  record (self, event->time, thread, HECTO_THREAD_RUNNING);
  if (former != HECTO_NO_CAP && former != event->cap)
    open_overlap (self, event->time, former, event->thread);

  end_unstopped_run (self, event->time, event->cap);
  set_running (self, thread, event->cap);
}

static inline void
follow_stop (HectoThreadIndexBuilder *self, const HectoThreadEvent *event, Thread *thread)
{
  gboolean runs_elsewhere = thread->cap != HECTO_NO_CAP && thread->cap != event->cap;

  if (!runs_elsewhere
      && (thread->state != HECTO_THREAD_ABSENT || event->status != HECTO_STOP_FINISHED))
    record_with (self, event->time, thread, get_state_after_stop (event->status), event->partner);

  end_unstopped_run (self, event->time, event->cap);
}

static inline void
follow_wake_up (HectoThreadIndexBuilder *self, const HectoThreadEvent *event, Thread *thread)
{
  HectoThreadId waker = event->partner != HECTO_NO_THREAD && event->partner != event->thread
                            ? event->partner
                            : thread->early_waker;

  if (thread->state == HECTO_THREAD_RUNNING)
    thread->early_waker = waker;
  else if (thread->state >= HECTO_THREAD_BLOCKED_MVAR && thread->state != HECTO_THREAD_ABSENT)
    record_with (self, event->time, thread, HECTO_THREAD_RUNNABLE, waker);
}

static inline void
follow_event (HectoThreadIndexBuilder *self, const HectoThreadEvent *event)
{
  Thread *thread = ensure_thread (self, event->thread);
  HectoThreadState state = thread->state;

  switch (event->tag)
    {
    case HECTO_EVENT_RUN_THREAD:
      follow_run (self, event, thread);
      break;

    case HECTO_EVENT_STOP_THREAD:
      follow_stop (self, event, thread);
      break;

    case HECTO_EVENT_MIGRATE_THREAD:
      if (state != HECTO_THREAD_ABSENT)
        add_change (self, event->time, thread, state, TRUE, HECTO_NO_THREAD);
      break;

    case HECTO_EVENT_CREATE_THREAD:
      if (state == HECTO_THREAD_ABSENT)
        record_with (self, event->time, thread, HECTO_THREAD_RUNNABLE, event->partner);
      break;

    default:
      follow_wake_up (self, event, thread);
      break;
    }
}

/* Applies the gaps that start before @before, and returns when the next one starts. A gap starts
 * after the events that have the same time. */
static HectoTime
follow_gap_starts (HectoThreadIndexBuilder *self, HectoTime before)
{
  const HectoSeries *all = &self->thread_index->gap_starts;

  for (; self->next_gap_start < all->length; self->next_gap_start++)
    {
      HectoGapStart gap_start = hecto_series_index (all, HectoGapStart, self->next_gap_start);

      if (gap_start.time >= before)
        return gap_start.time;

      end_unstopped_run (self, gap_start.time, gap_start.cap);
    }

  return HECTO_TIME_MAX;
}

void
hecto_thread_index_builder_add (HectoThreadIndexBuilder *self, const HectoThreadEvent *events,
                                gsize n_events)
{
  HectoTime next_gap = 0;

  if (++self->n_slices > MAX_SLICES_PER_PAGE && hecto_trace_is_growing (self->trace))
    self->page_size = 1;

  for (const HectoThreadEvent *event = events; n_events-- > 0; event++)
    {
      hecto_thread_table_prefetch (&self->threads, event, n_events);
      if (G_UNLIKELY (event->time > next_gap))
        next_gap = follow_gap_starts (self, event->time);
      if (is_page_full (self)
          && hecto_series_index (&self->changes, HectoStateChange, self->changes.length - 1).time
                 < event->time)
        break_page (self, event->time);

      if (event->thread != HECTO_NO_THREAD)
        follow_event (self, event);
    }
}

/* Beginning and end */

HectoThreadIndexBuilder *
hecto_thread_index_builder_new (HectoThreadIndex *thread_index, HectoTrace *trace,
                                const HectoThreadIndex *earlier, gsize page_size)
{
  HectoThreadIndexBuilder *self = g_new (HectoThreadIndexBuilder, 1);
  const GArray *breaks = thread_index->page_breaks;
  const HectoThreadId *running = NULL;
  gsize size = 0;
  HectoTime start = 0;

  page_size = MIN (page_size, MAX (hecto_trace_get_n_events (trace) / MIN_PAGES, MIN_PAGE_SIZE));
  if (breaks->len > 0)
    {
      HectoPageBreak last = g_array_index (breaks, HectoPageBreak, breaks->len - 1);

      start = last.time;
      running = g_bytes_get_data (last.running, &size);
    }

  *self = (HectoThreadIndexBuilder){
    .trace = trace,
    .earlier = earlier,
    .start = start,
    .thread_index = thread_index,
    .threads = hecto_thread_table_make (sizeof (Thread)),
    .running = g_new0 (Thread *, hecto_trace_get_n_caps (trace)),
    .overlaps = g_new (HectoOverlap, hecto_trace_get_n_caps (trace)),
    .n_caps = hecto_trace_get_n_caps (trace),
    .next_gap_start = hecto_series_rank (&thread_index->gap_starts, start),
    .writer =
        hecto_state_log_writer_new (thread_index->state_log, &thread_index->standstills, TRUE),
    .changes = HECTO_SERIES_OF (HectoStateChange),
    .usual_page_size = page_size,
    .page_size = page_size,
  };

  for (guint cap = 0; cap < self->n_caps; cap++)
    self->overlaps[cap].thread = HECTO_NO_THREAD;

  for (guint cap = 0; cap < self->n_caps; cap++)
    if (cap < size / sizeof *running && running[cap] != HECTO_NO_THREAD)
      set_running (self, register_thread (self, running[cap]), (HectoCap) cap);

  return self;
}

void
hecto_thread_index_builder_free (HectoThreadIndexBuilder *self)
{
  hecto_thread_table_clear (&self->threads);
  hecto_state_log_writer_free (self->writer);
  hecto_series_clear (&self->changes);
  g_free (self->running);
  g_free (self->overlaps);
  g_free (self);
}

HectoTime
hecto_thread_index_builder_get_start (const HectoThreadIndexBuilder *self)
{
  return self->start;
}

/* A thread may get a label long after its last change. */
static void
register_named_threads (HectoThreadIndexBuilder *self)
{
  gsize *count = &self->thread_index->n_namings;
  const HectoThreadId *threads = hecto_trace_get_named_threads (self->trace, count);

  for (gsize i = self->earlier != NULL ? self->earlier->n_namings : *count; i < *count; i++)
    ensure_thread (self, threads[i]);
}

void
hecto_thread_index_builder_finish (HectoThreadIndexBuilder *self)
{
  follow_gap_starts (self, HECTO_TIME_MAX);
  register_named_threads (self);
  if (self->changes.length > 0)
    hecto_state_log_writer_end_page (self->writer, &self->changes);
  hecto_thread_index_collect_threads (self->thread_index, self->earlier, self->trace,
                                      hecto_state_log_writer_finish (self->writer),
                                      self->n_threads);
}
