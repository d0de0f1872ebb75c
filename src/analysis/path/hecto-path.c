/* Walks the critical path backwards through the thread index. */

#include "analysis/path/hecto-path.h"

#include "analysis/threads/hecto-waits.h"

#define STEPS_PER_CHECK 4096

G_DEFINE_FINAL_TYPE (HectoPath, hecto_path, G_TYPE_OBJECT)

typedef struct
{
  HectoPath *path; /* Its steps are in reverse until the walk has ended. */
  const HectoThreadIndex *index;
  HectoTime time;
  HectoThreadId thread;
  HectoTime switched_at;
  HectoSeries spans; /* of HectoCauseSpan, for reuse */
  HectoTime window;  /* how far back to read at once */
  HectoCauseIter iter;
} Walk;

static gboolean
is_ended_by_exit (const HectoThreadIndex *index, const HectoSpan *run)
{
  HectoStateSpan before;
  gboolean was_waiting =
      hecto_thread_index_find_state_span (index, run->thread, run->range.from - 1, &before)
      && before.state >= HECTO_THREAD_FOREIGN;

  return hecto_exit_causes_run (hecto_thread_index_get_exit (index), run->range.from, was_waiting);
}

static HectoThreadId
find_last_runner_in (const Walk *self, HectoRange range)
{
  HectoTrace *trace = self->path->trace;
  HectoThreadId last = HECTO_NO_THREAD;
  HectoTime last_time = 0;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      HectoSpanIter iter;
      HectoSpan span;

      hecto_span_iter_init (&iter, hecto_trace_get_lane (trace, (HectoCap) cap), range.from);
      while (hecto_span_iter_next (&iter, &span) && span.range.from < range.to)
        if (span.phase == HECTO_PHASE_RUNNING && span.thread != self->thread
            && MIN (span.range.to, range.to) > last_time
            && !hecto_thread_is_manager (trace, span.thread)
            && !is_ended_by_exit (self->index, &span))
          {
            last = span.thread;
            last_time = MIN (span.range.to, range.to);
          }
    }

  return last;
}

/* Lanes can only be read forwards, so this looks at ever longer periods. */
static HectoThreadId
find_last_runner (const Walk *self)
{
  HectoThreadId last = HECTO_NO_THREAD;
  HectoRange range = { self->time, self->time };

  for (HectoTime length = HECTO_MICROSECOND; last == HECTO_NO_THREAD && range.from > 0; length *= 2)
    {
      range = (HectoRange){ range.from - MIN (length, range.from), range.from };
      last = find_last_runner_in (self, range);
    }

  return last;
}

/* Adds a step from @from to where the walk stands. */
static void
step_back (Walk *self, HectoTime from, HectoCause cause)
{
  HectoSeries *steps = &self->path->steps;
  HectoPathStep *later =
      steps->length > 0 ? &hecto_series_index (steps, HectoPathStep, steps->length - 1) : NULL;

  self->time = MAX (from, self->path->range.from);
  if (later != NULL && later->thread == self->thread && later->cause == cause)
    later->from = self->time;
  else
    hecto_series_append (steps, HectoPathStep, (HectoPathStep){ self->time, self->thread, cause });
}

/* A second switch at the same time is refused, since a damaged log could lead in a circle. */
static gboolean
switch_to (Walk *self, HectoThreadId thread)
{
  if (thread == HECTO_NO_THREAD || self->switched_at == self->time)
    return FALSE;

  self->thread = thread;
  self->switched_at = self->time;
  return TRUE;
}

static void
leave_new_thread (Walk *self)
{
  if (!switch_to (self, hecto_thread_index_find_parent (self->index, self->thread))
      && !switch_to (self, find_last_runner (self)))
    step_back (self, 0, HECTO_CAUSE_UNKNOWN);
}

/* A thread's spans can only be read forwards too. So this reads a period that ends where the walk
 * stands, and goes back through it until the path leaves the thread. The period adapts, because
 * some paths leave at once and others stay for millions of spans. */
static void
follow_thread (Walk *self, HectoTime birth)
{
  HectoTime earliest = MAX (birth, self->path->range.from);
  HectoRange period = { self->time - MIN (self->window, self->time - earliest), self->time };
  HectoCauseSpan span;

  self->spans.length = 0;
  hecto_cause_iter_move (&self->iter, self->thread, period);
  while (hecto_cause_iter_next (&self->iter, &span))
    hecto_series_append (&self->spans, HectoCauseSpan, span);

  for (gsize i = self->spans.length; i-- > 0;)
    {
      span = hecto_series_index (&self->spans, HectoCauseSpan, i);
      if (!span.is_cut && switch_to (self, span.waker))
        {
          self->window = i > 2 ? self->window / 2 + 1 : self->window;
          return;
        }
      step_back (self, span.range.from, span.cause);
    }

  if (self->spans.length < 256 && self->window < HECTO_TIME_MAX)
    self->window *= 2;
}

static gboolean
walk (Walk *self, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  HectoRange range = self->path->range;

  hecto_cause_iter_init (&self->iter, self->path->trace, self->index, self->thread, range);
  hecto_progress_start (progress, hecto_range_length (range));
  for (guint64 i = 0; self->time > range.from; i++)
    {
      HectoTime before = self->time;
      HectoTime birth = hecto_thread_index_get_lifetime (self->index, self->thread).from;

      if (i % STEPS_PER_CHECK == 0 && g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      if (self->time > birth)
        follow_thread (self, birth);
      else
        leave_new_thread (self);
      hecto_progress_advance (progress, before - self->time);
    }

  return TRUE;
}

HectoPath *
hecto_path_new (HectoTrace *trace, HectoRange range, HectoThreadId thread, HectoProgress *progress,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoPath) self = g_object_new (HECTO_TYPE_PATH, NULL);
  Walk state = { self,
                 hecto_thread_index_get (trace, progress, cancellable, error),
                 .thread = thread,
                 .switched_at = G_MAXUINT64,
                 .spans = HECTO_SERIES_OF (HectoCauseSpan),
                 .window = HECTO_MILLISECOND };

  if (state.index == NULL)
    return NULL;

  self->trace = g_object_ref (trace);
  self->range = hecto_range_intersect (range, hecto_trace_get_event_span (trace));
  state.time = self->range.to;
  if (thread == HECTO_NO_THREAD)
    state.thread = find_last_runner (&state);
  else
    state.time = self->range.to = CLAMP (hecto_thread_index_get_lifetime (state.index, thread).to,
                                         self->range.from, self->range.to);

  gboolean has_ended = walk (&state, progress, cancellable, error);
  HectoPathStep *steps = self->steps.data;

  hecto_series_clear (&state.spans);
  for (gsize i = 0; i < self->steps.length / 2; i++)
    {
      HectoPathStep swapped = steps[i];

      steps[i] = steps[self->steps.length - 1 - i];
      steps[self->steps.length - 1 - i] = swapped;
    }

  return has_ended ? g_steal_pointer (&self) : NULL;
}

GArray *
hecto_path_sum (const HectoPath *self)
{
  GArray *totals = g_array_new (FALSE, FALSE, sizeof (HectoPathTotal));
  GHashTable *numbers[HECTO_N_CAUSES]; /* from a thread to its index in the totals, plus one */

  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    numbers[cause] = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < self->steps.length; i++)
    {
      const HectoPathStep *step = hecto_path_get_step (self, i);
      HectoRange range = hecto_path_get_step_range (self, i);
      gpointer key = GUINT_TO_POINTER (step->thread);
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers[step->cause], key));

      if (number == 0)
        {
          g_array_append_vals (totals, &(HectoPathTotal){ step->thread, step->cause }, 1);
          g_hash_table_insert (numbers[step->cause], key, GUINT_TO_POINTER (number = totals->len));
        }

      HectoPathTotal *total = &g_array_index (totals, HectoPathTotal, number - 1);

      total->time += hecto_range_length (range);
      total->n_steps++;
      if (hecto_range_length (range) > hecto_range_length (total->longest))
        total->longest = range;
    }

  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    g_hash_table_unref (numbers[cause]);

  return totals;
}

static void
hecto_path_finalize (GObject *object)
{
  g_clear_object (&HECTO_PATH (object)->trace);
  hecto_series_clear (&HECTO_PATH (object)->steps);

  G_OBJECT_CLASS (hecto_path_parent_class)->finalize (object);
}

static void
hecto_path_class_init (HectoPathClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_path_finalize;
}

static void
hecto_path_init (HectoPath *self)
{
  self->steps = HECTO_LARGE_SERIES_OF (HectoPathStep);
}
