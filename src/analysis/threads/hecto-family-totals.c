/* Adds up the time that the threads of each family spend in each state. */

#include <pthread.h>
#include <stdatomic.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-parallel.h"

#define THREADS_PER_TURN 1024

static void
add_times (HectoStateTimes *sum, const HectoStateTimes *times)
{
  sum->in_gc = hecto_time_add_capped (sum->in_gc, times->in_gc);
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    sum->times[state] = hecto_time_add_capped (sum->times[state], times->times[state]);
}

/* A sum that has been capped stays so. */
static void
subtract_times (HectoStateTimes *sum, const HectoStateTimes *times)
{
  sum->in_gc -= sum->in_gc < G_MAXUINT64 ? times->in_gc : 0;
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    sum->times[state] -= sum->times[state] < G_MAXUINT64 ? times->times[state] : 0;
}

/* This is hecto_thread_index_sum() over all time, with one search in place of two. */
static HectoStateTimes
sum_life (const HectoThreadIndex *self, HectoThreadId thread, const HectoThreadInfo *info)
{
  HectoStateLogReader reader;
  HectoStateTimes sum;

  hecto_state_log_reader_init (&reader, self->state_log, hecto_thread_info_get_key (info, thread),
                               HECTO_TIME_MAX);
  sum = hecto_state_sums_sum_until (&reader.running_sums, self->end);
  sum.in_gc = hecto_state_sums_sum_in_gc (&reader.running_sums, self->end, &self->standstills,
                                          &(gsize){ 0 });
  return sum;
}

/* The totals of a growing log start from the earlier ones, and only the threads that have gone on
 * since, or moved to another family, are added up again. */
typedef struct
{
  const HectoThreadIndex *index;
  const HectoThreadIndex *earlier;
  HectoTime start;
  _Atomic gsize next;   /* of the members */
  pthread_mutex_t lock; /* guards the totals */
} Totals;

/* Whether @info and @old are the same thread, which ended before the two indexes differ. */
static gboolean
is_settled (const Totals *self, const HectoThreadInfo *info, const HectoThreadInfo *old)
{
  return info != NULL && old != NULL && info->has_ended && old->has_ended
         && MAX (info->last_change, old->last_change) < self->start && info->family == old->family;
}

static void
take_earlier_totals (const Totals *self)
{
  const HectoThreadIndex *earlier = self->earlier;

  for (gsize i = 0; i < earlier->families->ranking.length; i++)
    {
      HectoFamily old = hecto_series_index (&earlier->families->ranking, HectoFamily, i);
      const HectoThreadInfo *settled = NULL;

      for (const HectoThreadId *thread = old.threads; thread < old.threads + old.n_threads;
           thread++)
        {
          const HectoThreadInfo *info = hecto_thread_index_find (earlier, *thread);

          if (is_settled (self, hecto_thread_index_find (self->index, *thread), info))
            settled = info;
          else
            subtract_times (&old.total, (HectoStateTimes[]){ sum_life (earlier, *thread, info) });
        }

      if (settled != NULL)
        hecto_families_get (self->index->families, settled->family)->total = old.total;
    }
}

static gpointer
add_up_some (gpointer data)
{
  Totals *self = data;
  const HectoFamilies *families = self->index->families;
  gsize n_threads = self->index->n_threads;

  for (gsize first; (first = atomic_fetch_add (&self->next, THREADS_PER_TURN)) < n_threads;)
    for (gsize i = first, end = MIN (first + THREADS_PER_TURN, n_threads); i < end;)
      {
        HectoFamily *family = hecto_families_get (
            families, hecto_thread_index_find (self->index, families->members[i])->family);
        HectoStateTimes sum = { 0 };

        for (; i < end && &families->members[i] < family->threads + family->n_threads; i++)
          {
            HectoThreadId thread = families->members[i];
            const HectoThreadInfo *info = hecto_thread_index_find (self->index, thread);

            if (self->earlier == NULL
                || !is_settled (self, info, hecto_thread_index_find (self->earlier, thread)))
              add_times (&sum, (HectoStateTimes[]){ sum_life (self->index, thread, info) });
          }

        pthread_mutex_lock (&self->lock);
        add_times (&family->total, &sum);
        pthread_mutex_unlock (&self->lock);
      }

  return NULL;
}

void
hecto_thread_index_add_up_families (const HectoThreadIndex *self, const HectoThreadIndex *earlier,
                                    HectoTime start)
{
  Totals totals = { self, earlier, start, .lock = PTHREAD_MUTEX_INITIALIZER };

  if (earlier != NULL)
    take_earlier_totals (&totals);
  hecto_run_in_parallel (add_up_some, &totals, self->n_threads / THREADS_PER_TURN + 1);
  pthread_mutex_destroy (&totals.lock);
}

HectoStateTimes
hecto_thread_index_sum_family (const HectoThreadIndex *self, const HectoFamily *family,
                               HectoRange range)
{
  HectoStateTimes sum = { 0 };

  for (const HectoThreadId *thread = family->threads; thread < family->threads + family->n_threads;
       thread++)
    if (hecto_range_length (
            hecto_range_intersect (hecto_thread_index_get_lifetime (self, *thread), range))
        > 0)
      add_times (&sum, (HectoStateTimes[]){ hecto_thread_index_sum (self, *thread, range) });

  return sum;
}
