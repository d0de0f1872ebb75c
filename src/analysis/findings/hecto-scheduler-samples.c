#include "analysis/findings/hecto-scheduler-samples.h"

#include "analysis/threads/hecto-waits.h"

/* With 1,024, a share is right to about three points. Many living threads make them fewer. */
#define MAX_MOMENTS 1024
#define MIN_MOMENTS 32
#define MAX_LOOKS 1e6 /* at one thread in one moment */

/* The moments lie irregularly in their columns, so that they keep step with no timer. */
#define JITTER_SEED 1

static gsize
count_moments (const HectoExam *exam, const HectoLives *lives)
{
  gsize n_threads;
  const HectoThreadId *threads = hecto_lives_get_threads (lives, &n_threads);
  double living = 1;

  for (gsize i = 0; i < n_threads; i++)
    living += (double) hecto_range_length (
                  hecto_range_intersect (hecto_lives_get_lifetime (lives, threads[i]), exam->range))
              / (double) hecto_range_length (exam->range);

  return (gsize) CLAMP (MAX_LOOKS / living, MIN_MOMENTS, MAX_MOMENTS);
}

static void
look_at_capabilities (HectoMoment *self, HectoTrace *trace)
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
look_at_thread (HectoMoment *self, HectoThreadId thread, const HectoStretch *stretch)
{
  switch (stretch->state)
    {
    case HECTO_THREAD_RUNNABLE:
      if (self->n_runnable++ == 0 || stretch->range.from < self->runnable_since)
        {
          self->runnable = thread;
          self->runnable_since = stretch->range.from;
        }
      break;

    case HECTO_THREAD_BLOCKED_BLACK_HOLE:
      if (self->n_on_black_holes < HECTO_MAX_CULPRITS)
        self->on_black_holes[self->n_on_black_holes] = thread;
      self->n_on_black_holes++;
      break;

    case HECTO_THREAD_BLOCKED_MVAR:
      if (self->n_on_mvars++ == 0 || stretch->range.to < self->next_wait.range.to)
        {
          self->next_on_mvar = thread;
          self->next_wait = *stretch;
        }
      break;

    default:
      break;
    }
}

static void
follow_thread (HectoSeries *moments, const HectoLives *lives, HectoThreadId thread)
{
  HectoRange lifetime = hecto_lives_get_lifetime (lives, thread);
  HectoStretch stretch = { 0 };

  for (gsize i = hecto_series_rank (moments, lifetime.from); i < moments->length; i++)
    {
      HectoMoment *moment = &hecto_series_index (moments, HectoMoment, i);

      if (moment->time >= lifetime.to)
        return;

      if (moment->n_idle > 0
          && (hecto_range_contains (stretch.range, moment->time)
              || hecto_lives_find_stretch (lives, thread, moment->time, &stretch)))
        look_at_thread (moment, thread, &stretch);
    }
}

gboolean
hecto_moments_take (const HectoExam *exam, const HectoLives *lives, HectoSeries *moments,
                    HectoTime *weight, GError **error)
{
  g_autoptr (GRand) jitter = g_rand_new_with_seed (JITTER_SEED);
  gsize n_columns = count_moments (exam, lives);
  gsize n_threads;
  const HectoThreadId *threads = hecto_lives_get_threads (lives, &n_threads);

  *weight = hecto_range_length (exam->range) / n_columns;
  for (gsize i = 0; i < n_columns; i++)
    {
      HectoMoment moment = { .time = hecto_range_column_edge (exam->range, i, n_columns)
                                     + (HectoTime) (g_rand_double (jitter) * (double) *weight) };
      HectoRange instant = { moment.time, moment.time + 1 };

      if (hecto_exam_get_mutator_time (exam, instant) == 0
          || !hecto_exam_is_recorded (exam, instant))
        continue;

      look_at_capabilities (&moment, exam->trace);
      hecto_series_append (moments, HectoMoment, moment);
    }

  for (gsize i = 0; i < n_threads; i++)
    {
      if (g_cancellable_set_error_if_cancelled (exam->cancellable, error))
        return FALSE;

      follow_thread (moments, lives, threads[i]);
    }

  return TRUE;
}
