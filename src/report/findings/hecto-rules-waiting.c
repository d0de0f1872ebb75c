/* contention and runnable-wait: threads that wait while a capability has nothing to do. */

#include "analysis/threads/hecto-waits.h"
#include "report/findings/hecto-scheduler-samples.h"

#define MIN_SHARE 0.2
/* Some time between two runs is the scheduler's due. */
#define MIN_HANDOVER_SHARE 0.5

#define N_TURNS 3
#define MAX_TURN_RATIO 16

/* The moments at which one rule applied. */
typedef struct
{
  gboolean is_handover;
  guint n_samples;
  guint n_on_black_holes;
  double n_lost; /* capabilities that could have run a waiting thread, summed */
  HectoTimeHistogram histogram;
  GHashTable *sightings; /* how often each thread was seen */
} Tally;

static void
count_sample (Tally *self, const HectoRuleContext *context, const HectoSchedulerSample *sample,
              guint n_waiting)
{
  self->n_samples++;
  self->n_lost += MIN (n_waiting, sample->n_idle);
  hecto_time_histogram_add (&self->histogram, context->range, sample->time, 1);
}

static void
count_thread (Tally *self, HectoThreadId thread)
{
  gpointer key = GUINT_TO_POINTER (thread);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->sightings, key));

  g_hash_table_insert (self->sightings, key, GUINT_TO_POINTER (count + 1));
}

static int
compare_sightings (gconstpointer a, gconstpointer b, gpointer sightings)
{
  guint first = GPOINTER_TO_UINT (g_hash_table_lookup (sightings, a));
  guint second = GPOINTER_TO_UINT (g_hash_table_lookup (sightings, b));

  if (first != second)
    return first > second ? -1 : 1;
  return GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b) ? -1 : 1;
}

static gboolean
report (HectoRuleContext *context, HectoFindingKind kind, const Tally *tally, gsize n_samples,
        HectoTime weight)
{
  double share = (double) tally->n_samples / (double) MAX (1, n_samples);
  double lost = tally->n_lost / hecto_trace_get_n_caps (context->trace) * (double) weight;
  g_autoptr (GList) threads = NULL;
  HectoFindingData *data;
  guint n_named = 0;

  if (share < (tally->is_handover ? MIN_HANDOVER_SHARE : MIN_SHARE)
      || tally->n_samples * weight < HECTO_MIN_LOSS)
    return FALSE;

  data = hecto_rule_context_report (
      context, kind, hecto_time_histogram_find_bulk (&tally->histogram, context->range),
      hecto_rule_context_get_share (context, (HectoTime) lost));
  data->waiting.share = share;
  data->waiting.n_threads = g_hash_table_size (tally->sightings);
  data->waiting.is_black_hole = tally->n_on_black_holes > tally->n_samples / 2;
  data->waiting.is_handover = tally->is_handover;

  threads = g_list_sort_with_data (g_hash_table_get_keys (tally->sightings), compare_sightings,
                                   tally->sightings);
  for (const GList *item = threads; item != NULL && n_named < HECTO_MAX_NAMED; item = item->next)
    data->waiting.threads[n_named++] = GPOINTER_TO_UINT (item->data);
  data->thread = data->waiting.threads[0];
  return TRUE;
}

/* The log does not say which MVar a thread waits on, so a lock is known by how it is handed on.
 * Each holder got it from the one before, while the next was already waiting, and all do a like
 * amount of work with it. Workers that wait for work fail this: their producer was not in the
 * queue, and they pass a channel's reading end on at once. Fills @holders, newest first. */
static gboolean
is_in_queue (HectoTrace *trace, const HectoThreadIndex *thread_index,
             const HectoSchedulerSample *sample, HectoThreadId holders[N_TURNS])
{
  HectoWait next = { sample->next_wait, hecto_state_span_find_cause (&sample->next_wait,
                                                                     sample->next_on_mvar, trace) };
  HectoTime least = G_MAXUINT64;
  HectoTime most = 0;

  for (guint i = 0; i < N_TURNS; i++)
    {
      HectoStateTimes turn;
      HectoTime work;
      HectoWait own;

      holders[i] = next.cause.waker;
      if (holders[i] == HECTO_NO_THREAD
          || !hecto_wait_find (trace, holders[i], next.state_span.range.to - 1, &own)
          || own.state_span.state != HECTO_THREAD_BLOCKED_MVAR
          || own.state_span.range.to < next.state_span.range.from)
        return FALSE;

      turn = hecto_thread_index_sum (
          thread_index, holders[i],
          (HectoRange){ own.state_span.range.to, next.state_span.range.to });
      work = turn.times[HECTO_THREAD_RUNNING] + turn.times[HECTO_THREAD_FOREIGN];
      least = MIN (least, work);
      most = MAX (most, work);
      next = own;
    }

  return most / MAX_TURN_RATIO <= least;
}

static void
count_contention (Tally *self, const HectoRuleContext *context,
                  const HectoThreadIndex *thread_index, const HectoSchedulerSample *sample)
{
  HectoThreadId holders[N_TURNS];

  if (sample->n_on_black_holes >= 2)
    {
      count_sample (self, context, sample, sample->n_on_black_holes);
      for (guint i = 0; i < MIN (sample->n_on_black_holes, HECTO_MAX_NAMED); i++)
        count_thread (self, sample->on_black_holes[i]);
      self->n_on_black_holes++;
    }
  else if (sample->n_on_mvars > 0 && is_in_queue (context->trace, thread_index, sample, holders))
    {
      count_sample (self, context, sample, sample->n_on_mvars);
      for (guint i = 0; i < N_TURNS; i++)
        count_thread (self, holders[i]);
    }
}

static gboolean
check_samples (HectoRuleContext *context, const HectoThreadIndex *thread_index,
               const HectoSeries *samples, HectoTime weight, GError **error)
{
  g_autoptr (GHashTable) queued_threads = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) runnable_threads = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) handed_threads = g_hash_table_new (NULL, NULL);
  Tally queued = { .sightings = queued_threads };
  Tally runnable = { .sightings = runnable_threads };
  Tally handover = { .is_handover = TRUE, .sightings = handed_threads };

  for (gsize i = 0; i < samples->length; i++)
    {
      const HectoSchedulerSample *sample = &hecto_series_index (samples, HectoSchedulerSample, i);

      if (g_cancellable_set_error_if_cancelled (context->cancellable, error))
        return FALSE;

      count_contention (&queued, context, thread_index, sample);

      if (sample->n_runnable > 0)
        {
          Tally *tally = sample->n_running > 0 ? &runnable : &handover;

          count_sample (tally, context, sample, sample->n_runnable);
          count_thread (tally, sample->runnable);
        }
    }

  report (context, HECTO_FINDING_CONTENTION, &queued, samples->length, weight);

  /* A collection that the log does not record would pass for a slow handover. */
  if (!context->summary->gc_work.is_known
      || !report (context, HECTO_FINDING_RUNNABLE_WAIT, &handover, samples->length, weight))
    report (context, HECTO_FINDING_RUNNABLE_WAIT, &runnable, samples->length, weight);
  return TRUE;
}

gboolean
hecto_check_waiting (HectoRuleContext *context, GError **error)
{
  HectoSeries samples = HECTO_SERIES_OF (HectoSchedulerSample);
  const HectoThreadIndex *thread_index;
  HectoTime weight;
  gboolean is_done;

  if (!context->summary->running.is_known || hecto_trace_get_n_caps (context->trace) == 0
      || context->own_time < HECTO_MIN_LOSS)
    return TRUE;

  thread_index =
      hecto_thread_index_get (context->trace, context->progress, context->cancellable, error);
  is_done = thread_index != NULL
            && hecto_scheduler_samples_take (context, thread_index, &samples, &weight, error)
            && check_samples (context, thread_index, &samples, weight, error);

  hecto_series_clear (&samples);
  return is_done;
}
