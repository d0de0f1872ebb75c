/* Makes the infos of the threads that a pass has seen, and adds their times to their families and
 * to the total. For a growing log it takes out what those threads had added before. The other
 * threads cost nothing, because no sum here changes while a thread stays in its state. */

#include <pthread.h>
#include <stdatomic.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-parallel.h"

#define THREADS_PER_TURN 256
#define THREADS_PER_BATCH 16384

/* What one thread adds to its family. */
typedef struct
{
  HectoTime running;
  HectoTime foreign;
} Share;

typedef struct
{
  HectoThreadInfo info; /* without its family */
  const char *label;
  gboolean runs_sparks;
  Share share;
  Share earlier_share;
} Change;

/* The state logs are read on all cores, for a batch of threads at a time. */
typedef struct
{
  HectoThreadIndex *index;
  const HectoThreadIndex *earlier;
  HectoTrace *trace;
  Change *changes;
  gsize n_changes;
  _Atomic gsize next;
  pthread_mutex_t lock; /* guards the total */
} Batch;

static void
add_sums (HectoStateSums *total, const HectoStateSums *sums, int sign)
{
  total->in_gc += (guint64) sign * sums->in_gc;
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    {
      total->offsets[state] += (guint64) sign * sums->offsets[state];
      total->counts[state] += (guint32) sign * sums->counts[state];
    }
}

/* Adds the whole life of a thread to @total, or takes it out if @sign is -1. */
static Share
add_life (const HectoThreadIndex *index, HectoThreadInfo *info, HectoStateSums *total, int sign)
{
  HectoStateLogReader reader;
  HectoStateSums *sums = &reader.running_sums;

  hecto_state_log_reader_init (&reader, index->state_log, hecto_thread_info_get_key (info),
                               HECTO_TIME_MAX);
  info->has_ended = reader.state == HECTO_THREAD_ABSENT;
  if (reader.state == HECTO_THREAD_RUNNABLE)
    sums->in_gc -= hecto_time_set_get_overlap (&index->standstills, (HectoRange){ 0, sums->last });
  add_sums (total, sums, sign);

  HectoStateTimes times = hecto_state_sums_sum_until (sums, sums->since);

  return (Share){ times.times[HECTO_THREAD_RUNNING], times.times[HECTO_THREAD_FOREIGN] };
}

static void
measure_change (const Batch *self, Change *change, HectoStateSums *total)
{
  HectoThreadId id = change->info.id;
  const HectoThreadInfo *old =
      self->earlier != NULL ? hecto_thread_index_find (self->earlier, id) : NULL;

  if (old != NULL)
    change->earlier_share = add_life (self->earlier, (HectoThreadInfo[]){ *old }, total, -1);
  change->share = add_life (self->index, &change->info, total, 1);
  change->label = hecto_trace_get_thread_label (self->trace, id);
  change->runs_sparks = hecto_trace_is_spark_thread (self->trace, id);
}

static gpointer
measure_some (gpointer data)
{
  Batch *self = data;
  HectoStateSums total = { 0 };

  for (gsize first; (first = atomic_fetch_add (&self->next, THREADS_PER_TURN)) < self->n_changes;)
    for (gsize i = first; i < MIN (first + THREADS_PER_TURN, self->n_changes); i++)
      measure_change (self, &self->changes[i], &total);

  pthread_mutex_lock (&self->lock);
  add_sums (&self->index->total, &total, 1);
  pthread_mutex_unlock (&self->lock);
  return NULL;
}

/* A sum that has been capped stays so. */
static HectoTime
subtract_capped (HectoTime sum, HectoTime part)
{
  return sum < G_MAXUINT64 ? sum - part : sum;
}

/* A new label moves a thread to another family, with its whole history. */
static void
apply_change (HectoThreadIndex *index, const Change *change)
{
  HectoFamilies *families = &index->families;
  HectoThreadInfo *info = hecto_thread_array_edit (&index->infos, change->info.id);
  guint32 key = hecto_families_ensure_key (families, change->label, change->runs_sparks);
  HectoFamily *family;

  if (info->family != HECTO_NO_FAMILY)
    {
      family = hecto_paged_array_edit (&families->by_key, info->family);
      family->running = subtract_capped (family->running, change->earlier_share.running);
      family->foreign = subtract_capped (family->foreign, change->earlier_share.foreign);
    }

  info->birth = change->info.birth;
  info->last_change = change->info.last_change;
  info->has_ended = change->info.has_ended;
  info->is_manager = hecto_label_is_manager (change->label);
  hecto_families_move_thread (families, &index->infos, info->id, key);

  family = hecto_paged_array_edit (&families->by_key, key);
  family->running = hecto_time_add_capped (family->running, change->share.running);
  family->foreign = hecto_time_add_capped (family->foreign, change->share.foreign);
}

/* Returns the threads that have a change, each with its id in the high half of a guint64 and its
 * index among @log_keys in the low half, sorted. */
static HectoSeries
sort_threads (const HectoStateLogKey *log_keys, gsize n_keys)
{
  HectoSeries order = HECTO_SERIES_OF (guint64);

  for (gsize i = 0; i < n_keys; i++)
    if (log_keys[i].first <= log_keys[i].last)
      hecto_series_append (&order, guint64, (guint64) log_keys[i].key << 32 | i);

  hecto_series_sort (&order, NULL);
  return order;
}

void
hecto_thread_index_collect_threads (HectoThreadIndex *self, const HectoThreadIndex *earlier,
                                    HectoTrace *trace, const HectoStateLogKey *log_keys,
                                    gsize n_keys)
{
  static const HectoItemClass item_class = { sizeof (HectoThreadInfo) };
  HectoSeries order = sort_threads (log_keys, n_keys);
  g_autofree Change *changes = g_new (Change, MIN (order.length, THREADS_PER_BATCH));
  Batch batch = { self, earlier, trace, changes, .lock = PTHREAD_MUTEX_INITIALIZER };

  self->infos = hecto_paged_array_begin (&item_class, earlier != NULL ? &earlier->infos : NULL);
  self->families = hecto_families_begin (earlier != NULL ? &earlier->families : NULL);
  if (earlier != NULL)
    self->total = earlier->total;
  hecto_thread_array_make_room (&self->infos, &order);

  for (gsize first = 0; first < order.length; first += batch.n_changes)
    {
      batch.n_changes = MIN (order.length - first, THREADS_PER_BATCH);
      batch.next = 0;
      for (gsize i = 0; i < batch.n_changes; i++)
        {
          HectoStateLogKey key =
              log_keys[(guint32) hecto_series_index (&order, guint64, first + i)];

          changes[i] = (Change){ { key.key, .birth = key.first, .last_change = key.last } };
        }

      hecto_run_in_parallel (measure_some, &batch, batch.n_changes / THREADS_PER_TURN + 1);
      for (gsize i = 0; i < batch.n_changes; i++)
        apply_change (self, &changes[i]);
    }

  hecto_paged_array_finish (&self->infos);
  hecto_families_finish (&self->families);
  pthread_mutex_destroy (&batch.lock);
  hecto_series_clear (&order);
}
