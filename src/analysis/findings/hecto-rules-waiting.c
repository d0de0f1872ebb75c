/* contention and runnable-wait: threads that wait while a capability has nothing to do. */

#include "analysis/findings/hecto-scheduler-samples.h"
#include "analysis/threads/hecto-waits.h"

#define MIN_SHARE 0.2
/* Some time between two runs is the scheduler's due. */
#define MIN_HANDOVER_SHARE 0.5

#define N_TURNS 3
#define MAX_TURN_RATIO 16

/* The moments at which one rule applied. */
typedef struct
{
  gboolean is_handover;
  guint n_moments;
  guint n_on_black_holes;
  double n_lost; /* capabilities that could have run a waiting thread, summed */
  HectoSpread spread;
  GHashTable *sightings; /* how often each thread was seen */
} Tally;

static void
count_moment (Tally *self, const HectoExam *exam, const HectoMoment *moment, guint n_waiting)
{
  self->n_moments++;
  self->n_lost += MIN (n_waiting, moment->n_idle);
  hecto_spread_add (&self->spread, exam->range, moment->time, 1);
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
report (HectoExam *exam, HectoSymptomKind kind, const Tally *tally, gsize n_moments,
        HectoTime weight)
{
  double share = (double) tally->n_moments / (double) MAX (1, n_moments);
  double lost = tally->n_lost / hecto_trace_get_n_caps (exam->trace) * (double) weight;
  g_autoptr (GList) threads = NULL;
  HectoSymptom *symptom;
  guint n_named = 0;

  if (share < (tally->is_handover ? MIN_HANDOVER_SHARE : MIN_SHARE)
      || tally->n_moments * weight < HECTO_MIN_LOSS)
    return FALSE;

  symptom = hecto_exam_report (exam, kind, hecto_spread_find_bulk (&tally->spread, exam->range),
                               hecto_exam_get_share (exam, (HectoTime) lost));
  symptom->waiting.share = share;
  symptom->waiting.n_threads = g_hash_table_size (tally->sightings);
  symptom->waiting.is_black_hole = tally->n_on_black_holes > tally->n_moments / 2;
  symptom->waiting.is_handover = tally->is_handover;

  threads = g_list_sort_with_data (g_hash_table_get_keys (tally->sightings), compare_sightings,
                                   tally->sightings);
  for (const GList *item = threads; item != NULL && n_named < HECTO_MAX_CULPRITS; item = item->next)
    symptom->waiting.threads[n_named++] = GPOINTER_TO_UINT (item->data);
  symptom->thread = symptom->waiting.threads[0];
  return TRUE;
}

/* The log does not say which MVar a thread waits on, so a lock is known by how it is handed on.
 * Each holder got it from the one before, while the next was already waiting, and all do a like
 * amount of work with it. Workers that wait for work fail this: their producer was not in the
 * queue, and they pass a channel's reading end on at once. Fills @holders, newest first. */
static gboolean
is_in_queue (HectoTrace *trace, const HectoLives *lives, const HectoMoment *moment,
             HectoThreadId holders[N_TURNS])
{
  HectoWait next = { moment->next_wait,
                     hecto_stretch_find_cause (&moment->next_wait, moment->next_on_mvar, trace) };
  HectoTime least = G_MAXUINT64;
  HectoTime most = 0;

  for (guint i = 0; i < N_TURNS; i++)
    {
      HectoStateTimes turn;
      HectoTime work;
      HectoWait own;

      holders[i] = next.cause.waker;
      if (holders[i] == HECTO_NO_THREAD
          || !hecto_wait_find (trace, holders[i], next.stretch.range.to - 1, &own)
          || own.stretch.state != HECTO_THREAD_BLOCKED_MVAR
          || own.stretch.range.to < next.stretch.range.from)
        return FALSE;

      turn = hecto_lives_sum (lives, holders[i],
                              (HectoRange){ own.stretch.range.to, next.stretch.range.to });
      work = turn.times[HECTO_THREAD_RUNNING] + turn.times[HECTO_THREAD_FOREIGN];
      least = MIN (least, work);
      most = MAX (most, work);
      next = own;
    }

  return most / MAX_TURN_RATIO <= least;
}

static void
count_contention (Tally *self, const HectoExam *exam, const HectoLives *lives,
                  const HectoMoment *moment)
{
  HectoThreadId holders[N_TURNS];

  if (moment->n_on_black_holes >= 2)
    {
      count_moment (self, exam, moment, moment->n_on_black_holes);
      for (guint i = 0; i < MIN (moment->n_on_black_holes, HECTO_MAX_CULPRITS); i++)
        count_thread (self, moment->on_black_holes[i]);
      self->n_on_black_holes++;
    }
  else if (moment->n_on_mvars > 0 && is_in_queue (exam->trace, lives, moment, holders))
    {
      count_moment (self, exam, moment, moment->n_on_mvars);
      for (guint i = 0; i < N_TURNS; i++)
        count_thread (self, holders[i]);
    }
}

static gboolean
check_moments (HectoExam *exam, const HectoLives *lives, const HectoSeries *moments,
               HectoTime weight, GError **error)
{
  g_autoptr (GHashTable) queued_threads = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) runnable_threads = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) handed_threads = g_hash_table_new (NULL, NULL);
  Tally queued = { .sightings = queued_threads };
  Tally runnable = { .sightings = runnable_threads };
  Tally handover = { .is_handover = TRUE, .sightings = handed_threads };

  for (gsize i = 0; i < moments->length; i++)
    {
      const HectoMoment *moment = &hecto_series_index (moments, HectoMoment, i);

      if (g_cancellable_set_error_if_cancelled (exam->cancellable, error))
        return FALSE;

      count_contention (&queued, exam, lives, moment);

      if (moment->n_runnable > 0)
        {
          Tally *tally = moment->n_running > 0 ? &runnable : &handover;

          count_moment (tally, exam, moment, moment->n_runnable);
          count_thread (tally, moment->runnable);
        }
    }

  report (exam, HECTO_SYMPTOM_CONTENTION, &queued, moments->length, weight);

  /* A collection that the log does not record would pass for a slow handover. */
  if (!exam->summary->gc_work.is_known
      || !report (exam, HECTO_SYMPTOM_RUNNABLE_WAIT, &handover, moments->length, weight))
    report (exam, HECTO_SYMPTOM_RUNNABLE_WAIT, &runnable, moments->length, weight);
  return TRUE;
}

gboolean
hecto_check_waiting (HectoExam *exam, GError **error)
{
  HectoSeries moments = HECTO_SERIES_OF (HectoMoment);
  const HectoLives *lives;
  HectoTime weight;
  gboolean is_done;

  if (!exam->summary->running.is_known || hecto_trace_get_n_caps (exam->trace) == 0
      || exam->own_time < HECTO_MIN_LOSS)
    return TRUE;

  lives = hecto_lives_get (exam->trace, exam->progress, exam->cancellable, error);
  is_done = lives != NULL && hecto_moments_take (exam, lives, &moments, &weight, error)
            && check_moments (exam, lives, &moments, weight, error);

  hecto_series_clear (&moments);
  return is_done;
}
