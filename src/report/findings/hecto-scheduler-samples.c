#include "report/findings/hecto-scheduler-samples.h"

#include "analysis/threads/hecto-waits.h"

/* With 1,024, a share is right to about three points. Many living threads make them fewer. */
#define MAX_SAMPLES 1024
#define MIN_SAMPLES 32
#define MAX_LOOKS 1e6 /* at one thread in one moment */

/* The moments lie irregularly in their columns, so that they keep step with no timer. */
#define JITTER_SEED 1

static gsize
count_samples (const HectoRuleContext *context, const HectoThreadIndex *thread_index)
{
  gsize n_threads;
  const HectoThreadId *threads = hecto_thread_index_get_threads (thread_index, &n_threads);
  double living = 1;

  for (gsize i = 0; i < n_threads; i++)
    living += (double) hecto_range_length (hecto_range_intersect (
                  hecto_thread_index_get_lifetime (thread_index, threads[i]), context->range))
              / (double) hecto_range_length (context->range);

  return (gsize) CLAMP (MAX_LOOKS / living, MIN_SAMPLES, MAX_SAMPLES);
}

static void
look_at_capabilities (HectoSchedulerSample *self, HectoTrace *trace)
{
  HectoRange instant = { self->time, self->time + 1 };

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      HectoDurations sum = hecto_lane_sum (hecto_trace_get_lane (trace, (HectoCap) cap), instant);

      self->n_running += sum.running > 0;
      self->n_idle += sum.running == 0 && sum.disabled == 0;
    }
}

static void
look_at_thread (HectoSchedulerSample *self, HectoThreadId thread, const HectoStateSpan *state_span)
{
  switch (state_span->state)
    {
    case HECTO_THREAD_RUNNABLE:
      if (self->n_runnable++ == 0 || state_span->range.from < self->runnable_since)
        {
          self->runnable = thread;
          self->runnable_since = state_span->range.from;
        }
      break;

    case HECTO_THREAD_BLOCKED_BLACK_HOLE:
      if (self->n_on_black_holes < HECTO_MAX_NAMED)
        self->on_black_holes[self->n_on_black_holes] = thread;
      self->n_on_black_holes++;
      break;

    case HECTO_THREAD_BLOCKED_MVAR:
      if (self->n_on_mvars++ == 0 || state_span->range.to < self->next_wait.range.to)
        {
          self->next_on_mvar = thread;
          self->next_wait = *state_span;
        }
      break;

    default:
      break;
    }
}

static void
follow_thread (HectoSeries *samples, const HectoThreadIndex *thread_index, HectoThreadId thread)
{
  HectoRange lifetime = hecto_thread_index_get_lifetime (thread_index, thread);
  HectoStateSpan state_span = { 0 };

  for (gsize i = hecto_series_rank (samples, lifetime.from); i < samples->length; i++)
    {
      HectoSchedulerSample *sample = &hecto_series_index (samples, HectoSchedulerSample, i);

      if (sample->time >= lifetime.to)
        return;

      if (sample->n_idle > 0
          && (hecto_range_contains (state_span.range, sample->time)
              || hecto_thread_index_find_state_span (thread_index, thread, sample->time,
                                                     &state_span)))
        look_at_thread (sample, thread, &state_span);
    }
}

gboolean
hecto_scheduler_samples_take (const HectoRuleContext *context, const HectoThreadIndex *thread_index,
                              HectoSeries *samples, HectoTime *weight, GError **error)
{
  g_autoptr (GRand) jitter = g_rand_new_with_seed (JITTER_SEED);
  gsize n_columns = count_samples (context, thread_index);
  gsize n_threads;
  const HectoThreadId *threads = hecto_thread_index_get_threads (thread_index, &n_threads);

  *weight = hecto_range_length (context->range) / n_columns;
  for (gsize i = 0; i < n_columns; i++)
    {
      HectoSchedulerSample sample = { .time = hecto_range_column_edge (context->range, i, n_columns)
                                              + (HectoTime) (g_rand_double (jitter)
                                                             * (double) *weight) };
      HectoRange instant = { sample.time, sample.time + 1 };

      if (hecto_rule_context_get_mutator_time (context, instant) == 0
          || !hecto_rule_context_is_recorded (context, instant))
        continue;

      look_at_capabilities (&sample, context->trace);
      hecto_series_append (samples, HectoSchedulerSample, sample);
    }

  for (gsize i = 0; i < n_threads; i++)
    {
      if (g_cancellable_set_error_if_cancelled (context->cancellable, error))
        return FALSE;

      follow_thread (samples, thread_index, threads[i]);
    }

  return TRUE;
}
