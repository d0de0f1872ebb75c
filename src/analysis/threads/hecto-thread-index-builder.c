/* Turns scheduler events into changes of state, and those into pages of the two journals. It knows
 * only the threads that it has met; any other is as the earlier lives have it. */

#include "analysis/threads/hecto-thread-index-private.h"

/* A thread pays some 40 bytes on each page that it is on, so pages grow with the living threads. */
#define CHANGES_PER_LIVING_THREAD 32
#define MAX_PAGE_GROWTH 16

#define NOBODY G_MAXUINT32

typedef struct
{
  guint32 family;
  HectoCap cap; /* while it runs */
  guint8 state;
} Thread;

struct _HectoScheduler
{
  HectoTrace *trace;
  const HectoLives *earlier;
  HectoTime start;
  HectoLives *lives;

  GHashTable *indices;  /* by id, into the next two */
  HectoSeries threads;  /* of Thread */
  HectoSeries accounts; /* of HectoAccount */
  gsize n_living;
  guint32 *running;       /* the index on each capability, or NOBODY */
  HectoOverlap *overlaps; /* the open one on each capability, or one of HECTO_NO_THREAD */
  guint n_open_overlaps;
  guint n_caps;
  gsize next_blackout;

  HectoSeries changes; /* for the next page */
  gsize page_size;
};

static inline Thread *
get_thread (const HectoScheduler *self, guint32 index)
{
  return &hecto_series_index (&self->threads, Thread, index);
}

static inline HectoAccount *
get_account (const HectoScheduler *self, guint32 index)
{
  return &hecto_series_index (&self->accounts, HectoAccount, index);
}

static guint32
meet_thread (HectoScheduler *self, HectoThreadId id)
{
  const HectoLife *life = self->earlier != NULL ? hecto_lives_find (self->earlier, id) : NULL;
  HectoAccount account = HECTO_EMPTY_ACCOUNT (id);
  guint32 index = (guint32) self->threads.length;
  Thread thread = {
    .family = hecto_families_ensure_key (self->lives->families,
                                         hecto_trace_get_thread_label (self->trace, id),
                                         hecto_trace_is_spark_thread (self->trace, id)),
    .cap = HECTO_NO_CAP,
    .state = HECTO_THREAD_ABSENT,
  };

  if (life != NULL && life->birth < self->start)
    {
      HectoJournalReader reader;

      account = hecto_life_get_account (life, id);
      hecto_journal_reader_init (&reader, self->lives->journal, account, self->start);
      thread.state = (guint8) reader.state;
      account.last = reader.state == HECTO_THREAD_ABSENT ? reader.balance.since
                                                         : MIN (account.last, self->start);
      self->n_living += reader.state != HECTO_THREAD_ABSENT;
    }

  hecto_series_append (&self->threads, Thread, thread);
  hecto_series_append (&self->accounts, HectoAccount, account);
  g_hash_table_insert (self->indices, GUINT_TO_POINTER (id), GUINT_TO_POINTER (index + 1));
  return index;
}

static inline guint32
find_thread (HectoScheduler *self, HectoThreadId id)
{
  guint32 number = GPOINTER_TO_UINT (g_hash_table_lookup (self->indices, GUINT_TO_POINTER (id)));

  return number > 0 ? number - 1 : meet_thread (self, id);
}

/* Pages */

static void
write_page (HectoScheduler *self)
{
  HectoFamilies *families = self->lives->families;
  HectoStateChange *changes = self->changes.data;

  hecto_journal_add_page (self->lives->journal, &self->changes, self->accounts.data);
  for (gsize i = 0; i < self->changes.length; i++)
    changes[i].account = get_thread (self, changes[i].account)->family;
  hecto_journal_add_page (families->journal, &self->changes, (gpointer) families->accounts->data);
  hecto_series_truncate (&self->changes, 0);
}

static void
break_page (HectoScheduler *self, HectoTime time)
{
  HectoThreadId *running = g_new (HectoThreadId, self->n_caps);
  HectoPageBreak page_break = { time, g_bytes_new_take (running, self->n_caps * sizeof *running) };

  for (guint cap = 0; cap < self->n_caps; cap++)
    running[cap] = self->running[cap] != NOBODY ? get_account (self, self->running[cap])->key
                                                : HECTO_NO_THREAD;

  g_array_append_val (self->lives->page_breaks, page_break);
  write_page (self);
}

/* A page break does not keep open overlaps, so it waits for their ends. */
static inline gboolean
is_page_full (const HectoScheduler *self)
{
  return self->changes.length >= self->page_size && self->n_open_overlaps == 0
         && self->changes.length >= MIN (CHANGES_PER_LIVING_THREAD * self->n_living,
                                         MAX_PAGE_GROWTH * self->page_size);
}

/* States */

static inline void
record (HectoScheduler *self, HectoTime time, guint32 index, HectoThreadState state)
{
  Thread *thread = get_thread (self, index);

  hecto_series_append (&self->changes, HectoStateChange,
                       (HectoStateChange){ time, index, thread->state, (guint8) state });

  if (thread->cap != HECTO_NO_CAP)
    self->running[thread->cap] = NOBODY;
  self->n_living += thread->state == HECTO_THREAD_ABSENT;
  self->n_living -= state == HECTO_THREAD_ABSENT;
  *thread = (Thread){ thread->family, HECTO_NO_CAP, (guint8) state };
}

static void
open_overlap (HectoScheduler *self, HectoTime time, HectoCap cap, HectoThreadId thread)
{
  self->overlaps[cap] = (HectoOverlap){ { time, time }, thread };
  self->n_open_overlaps++;
}

static void
close_overlap (HectoScheduler *self, HectoTime time, gsize cap)
{
  HectoOverlap *overlap = &self->overlaps[cap];

  overlap->range.to = time;
  if (hecto_range_length (overlap->range) > 0)
    hecto_series_append (&self->lives->overlaps, HectoOverlap, *overlap);

  overlap->thread = HECTO_NO_THREAD;
  self->n_open_overlaps--;
}

/* The stop of whatever runs on @cap is not in the log, so nothing is known of it from now on. */
static inline void
evict (HectoScheduler *self, HectoTime time, gsize cap)
{
  if (cap >= self->n_caps)
    return;

  if (self->running[cap] != NOBODY)
    record (self, time, self->running[cap], HECTO_THREAD_ABSENT);
  else if (self->overlaps[cap].thread != HECTO_NO_THREAD)
    close_overlap (self, time, cap);
}

static inline void
seat (HectoScheduler *self, guint32 index, HectoCap cap)
{
  self->running[cap] = index;
  get_thread (self, index)->cap = cap;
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

/* A run belongs to its capability, as in the lanes: only a run or a stop there ends it, whichever
 * thread that names. So the threads' running times add up to those of the capabilities. */
static inline void
follow_run (HectoScheduler *self, const HectoThreadEvent *event, guint32 index)
{
  HectoCap former = get_thread (self, index)->cap;

  if (event->cap >= self->n_caps)
    {
      if (former == HECTO_NO_CAP && get_thread (self, index)->state != HECTO_THREAD_ABSENT)
        record (self, event->time, index, HECTO_THREAD_ABSENT);
      return;
    }

  record (self, event->time, index, HECTO_THREAD_RUNNING);
  if (former != HECTO_NO_CAP && former != event->cap)
    open_overlap (self, event->time, former, event->thread);

  evict (self, event->time, event->cap);
  seat (self, index, event->cap);
}

static inline void
follow_stop (HectoScheduler *self, const HectoThreadEvent *event, guint32 index)
{
  const Thread *thread = get_thread (self, index);
  gboolean runs_elsewhere = thread->cap != HECTO_NO_CAP && thread->cap != event->cap;

  if (!runs_elsewhere
      && (thread->state != HECTO_THREAD_ABSENT || event->status != HECTO_STOP_FINISHED))
    record (self, event->time, index, get_state_after_stop (event->status));

  evict (self, event->time, event->cap);
}

static inline void
follow_event (HectoScheduler *self, const HectoThreadEvent *event)
{
  guint32 index = find_thread (self, event->thread);
  guint8 state = get_thread (self, index)->state;

  switch (event->tag)
    {
    case HECTO_EVENT_RUN_THREAD:
      follow_run (self, event, index);
      break;

    case HECTO_EVENT_STOP_THREAD:
      follow_stop (self, event, index);
      break;

    case HECTO_EVENT_MIGRATE_THREAD:
      if (state != HECTO_THREAD_ABSENT)
        hecto_series_append (&self->changes, HectoStateChange,
                             (HectoStateChange){ event->time, index, state, state, TRUE });
      break;

    case HECTO_EVENT_CREATE_THREAD:
      if (state == HECTO_THREAD_ABSENT)
        record (self, event->time, index, HECTO_THREAD_RUNNABLE);
      break;

    default:
      if (state >= HECTO_THREAD_BLOCKED_MVAR && state != HECTO_THREAD_ABSENT)
        record (self, event->time, index, HECTO_THREAD_RUNNABLE);
      break;
    }
}

/* A blackout comes after the events of its time. */
static inline void
follow_blackouts (HectoScheduler *self, HectoTime before)
{
  const HectoSeries *all = &self->lives->blackouts;

  for (; self->next_blackout < all->length; self->next_blackout++)
    {
      HectoBlackout blackout = hecto_series_index (all, HectoBlackout, self->next_blackout);

      if (blackout.time >= before)
        return;

      evict (self, blackout.time, blackout.cap);
    }
}

void
hecto_scheduler_add (HectoScheduler *self, const HectoThreadEvent *events, gsize n_events)
{
  for (const HectoThreadEvent *event = events; n_events-- > 0; event++)
    {
      follow_blackouts (self, event->time);
      if (is_page_full (self)
          && hecto_series_index (&self->changes, HectoStateChange, self->changes.length - 1).time
                 < event->time)
        break_page (self, event->time);

      follow_event (self, event);
    }
}

/* Beginning and end */

HectoScheduler *
hecto_scheduler_new (HectoLives *lives, HectoTrace *trace, const HectoLives *earlier,
                     gsize page_size)
{
  HectoScheduler *self = g_new (HectoScheduler, 1);
  const GArray *breaks = lives->page_breaks;
  const HectoThreadId *running = NULL;
  gsize size = 0;
  HectoTime start = 0;

  if (breaks->len > 0)
    {
      HectoPageBreak last = g_array_index (breaks, HectoPageBreak, breaks->len - 1);

      start = last.time;
      running = g_bytes_get_data (last.running, &size);
    }

  *self = (HectoScheduler){
    .trace = trace,
    .earlier = earlier,
    .start = start,
    .lives = lives,
    .indices = g_hash_table_new (NULL, NULL),
    .threads = HECTO_SERIES_OF (Thread),
    .accounts = HECTO_SERIES_OF (HectoAccount),
    .running = g_new (guint32, hecto_trace_get_n_caps (trace)),
    .overlaps = g_new (HectoOverlap, hecto_trace_get_n_caps (trace)),
    .n_caps = hecto_trace_get_n_caps (trace),
    .next_blackout = hecto_series_rank (&lives->blackouts, start),
    .changes = HECTO_SERIES_OF (HectoStateChange),
    .page_size = page_size,
  };

  for (guint cap = 0; cap < self->n_caps; cap++)
    self->overlaps[cap].thread = HECTO_NO_THREAD;

  for (guint cap = 0; cap < self->n_caps; cap++)
    if (cap < size / sizeof *running && running[cap] != HECTO_NO_THREAD)
      seat (self, meet_thread (self, running[cap]), (HectoCap) cap);
    else
      self->running[cap] = NOBODY;

  return self;
}

void
hecto_scheduler_free (HectoScheduler *self)
{
  g_hash_table_unref (self->indices);
  hecto_series_clear (&self->threads);
  hecto_series_clear (&self->accounts);
  hecto_series_clear (&self->changes);
  g_free (self->running);
  g_free (self->overlaps);
  g_free (self);
}

HectoTime
hecto_scheduler_get_start (const HectoScheduler *self)
{
  return self->start;
}

static void
add_life (HectoScheduler *self, HectoThreadId id, HectoLife life)
{
  life.label = hecto_trace_get_thread_label (self->trace, id);
  self->lives->threads[self->lives->n_threads] = id;
  self->lives->lives[self->lives->n_threads++] = life;
}

/* Adds the earlier threads from @next on whose ids are below @id, and skips @id itself. */
static void
keep_lives (HectoScheduler *self, gsize *next, guint64 id)
{
  const HectoLives *earlier = self->earlier;

  for (; earlier != NULL && *next < earlier->n_threads && earlier->threads[*next] <= id; ++*next)
    if (earlier->threads[*next] < id)
      add_life (self, earlier->threads[*next], earlier->lives[*next]);
}

static void
collect_lives (HectoScheduler *self)
{
  HectoSeries order = HECTO_SERIES_OF (guint64); /* an id above an index */
  gsize most = self->threads.length + (self->earlier != NULL ? self->earlier->n_threads : 0);
  gsize next_earlier = 0;

  for (guint32 i = 0; i < self->threads.length; i++)
    hecto_series_append (&order, guint64, (guint64) get_account (self, i)->key << 32 | i);
  hecto_series_sort (&order, NULL);

  self->lives->threads = g_new (HectoThreadId, most);
  self->lives->lives = g_new (HectoLife, most);
  for (gsize i = 0; i < order.length; i++)
    {
      guint32 index = (guint32) hecto_series_index (&order, guint64, i);
      const HectoAccount *account = get_account (self, index);
      const Thread *thread = get_thread (self, index);

      keep_lives (self, &next_earlier, account->key);
      if (account->first <= account->last)
        add_life (self, account->key,
                  (HectoLife){ account->first, account->last, NULL, thread->family,
                               thread->state == HECTO_THREAD_ABSENT });
    }

  keep_lives (self, &next_earlier, G_MAXUINT64);
  hecto_series_clear (&order);
}

void
hecto_scheduler_finish (HectoScheduler *self)
{
  follow_blackouts (self, HECTO_TIME_MAX);
  if (self->changes.length > 0)
    write_page (self);

  collect_lives (self);
  hecto_lives_rank_families (self->lives);
}
