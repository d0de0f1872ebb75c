/* Measures how long each spark was evaluated. A spark thread takes one spark after another, and
 * may be stopped and moved to another capability in the middle of one, so this pass follows all
 * capabilities at once, in time order. For a growing log it keeps a checkpoint at the time up to
 * which all capabilities have written, and the next pass resumes there. */

#include "analysis/durations/hecto-spark-durations.h"

#include "base/containers/hecto-series.h"
#include "model/events/hecto-event-cursor.h"

#define NO_SPARK G_MAXSIZE

typedef struct
{
  HectoThreadId id;
  gsize spark; /* the one it is evaluating, or NO_SPARK */
} SparkThread;

typedef struct
{
  const HectoLane *lane;
  gboolean has_gaps;
  SparkThread *thread; /* that it is running, or NULL */
  HectoTime since;
} Capability;

typedef struct
{
  HectoSeries sparks;
  GHashTable *threads;
  Capability *caps;
  guint n_caps;
} Pass;

/* A spark thread at a checkpoint. */
typedef struct
{
  SparkThread thread;
  HectoDurationItem spark; /* as far as it had come */
} SavedThread;

typedef struct
{
  HectoThreadId thread; /* HECTO_NO_THREAD unless it runs a spark thread */
  HectoTime since;
} SavedCapability;

typedef struct
{
  HectoSeries sparks; /* comes first, because it is what users of the derivation see */

  /* The rest is the checkpoint. */
  HectoTime time;
  gsize n_sparks;
  HectoSeries threads; /* of SavedThread */
  HectoSeries caps;    /* of SavedCapability */
} Durations;

gboolean
hecto_spark_durations_are_recorded (HectoTrace *trace)
{
  static const HectoEventTag tags[] = {
    HECTO_EVENT_SPARK_CREATE, HECTO_EVENT_SPARK_DUD,     HECTO_EVENT_SPARK_RUN,
    HECTO_EVENT_SPARK_STEAL,  HECTO_EVENT_OLD_RUN_SPARK, HECTO_EVENT_OLD_STEAL_SPARK,
  };
  guint64 n_events = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
    n_events += hecto_trace_count_events (trace, tags[i]);

  return n_events > 0 && hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) > 0;
}

static SparkThread *
find_thread (const Pass *pass, HectoThreadId id)
{
  return g_hash_table_lookup (pass->threads, GUINT_TO_POINTER (id));
}

/* Adds the time that the current spark of @cap has run, up to @time, to its duration. */
static inline void
charge (Pass *pass, const Capability *cap, HectoTime time)
{
  HectoDurationItem *spark;
  HectoRange run;

  if (cap->thread == NULL || cap->thread->spark == NO_SPARK)
    return;

  spark = &hecto_series_index (&pass->sparks, HectoDurationItem, cap->thread->spark);
  run = (HectoRange){ MAX (cap->since, spark->range.to), time };

  /* A run also ends where its capability's events break off, which only the lane knows. */
  if (G_UNLIKELY (cap->has_gaps || time == HECTO_TIME_MAX))
    run.to = run.from + hecto_lane_sum (cap->lane, run).running;

  spark->duration += hecto_range_length (run);
  spark->range.to = MAX (run.from, run.to);
}

static inline void
switch_thread (Pass *pass, Capability *cap, SparkThread *thread, HectoTime time)
{
  charge (pass, cap, time);
  cap->thread = thread;
  cap->since = time;
}

static inline void
begin_spark (Pass *pass, Capability *cap, const HectoEvent *event)
{
  SparkThread *thread = cap->thread != NULL && cap->thread->id == event->running
                            ? cap->thread
                            : find_thread (pass, event->running);

  switch_thread (pass, cap, thread, event->time);
  if (thread == NULL)
    return;

  thread->spark = pass->sparks.length;
  hecto_series_append (
      &pass->sparks, HectoDurationItem,
      (HectoDurationItem){ { event->time, event->time }, 0, thread->id, event->cap });
}

static void
announce_thread (Pass *pass, HectoThreadId id)
{
  SparkThread thread = { id, NO_SPARK };

  if (id != HECTO_NO_THREAD && find_thread (pass, id) == NULL)
    g_hash_table_insert (pass->threads, GUINT_TO_POINTER (id), g_memdup2 (&thread, sizeof thread));
}

static void
stop_thread (Pass *pass, Capability *cap, const HectoEvent *event)
{
  SparkThread *thread = cap->thread;

  switch_thread (pass, cap, NULL, event->time);
  if (thread == NULL || hecto_event_get_stop_status (event) != HECTO_STOP_FINISHED)
    return;

  /* A log that lacks a stop can have the thread running on another capability too. */
  for (guint i = 0; i < pass->n_caps; i++)
    if (pass->caps[i].thread == thread)
      pass->caps[i].thread = NULL;
  g_hash_table_remove (pass->threads, GUINT_TO_POINTER (thread->id));
}

static void
add_event (const HectoEvent *event, gpointer user_data)
{
  Pass *pass = user_data;
  Capability *cap;

  if (event->cap >= pass->n_caps)
    return;

  cap = &pass->caps[event->cap];
  switch (event->tag)
    {
    case HECTO_EVENT_CREATE_SPARK_THREAD:
      announce_thread (pass, hecto_read_u32 (event->payload));
      break;

    case HECTO_EVENT_RUN_THREAD:
      switch_thread (pass, cap, find_thread (pass, hecto_read_u32 (event->payload)), event->time);
      break;

    case HECTO_EVENT_STOP_THREAD:
      stop_thread (pass, cap, event);
      break;

    default: /* a spark is run or stolen */
      begin_spark (pass, cap, event);
      break;
    }
}

static gboolean
add_events (Pass *pass, const HectoDerivedJob *job, HectoRange range, GError **error)
{
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_SPARK_THREAD, HECTO_EVENT_RUN_THREAD,
                               HECTO_EVENT_STOP_THREAD, HECTO_EVENT_SPARK_RUN,
                               HECTO_EVENT_SPARK_STEAL, HECTO_EVENT_OLD_RUN_SPARK,
                               HECTO_EVENT_OLD_STEAL_SPARK);
  return !hecto_spark_durations_are_recorded (job->trace)
         || hecto_for_each_event (job->trace, &filter, range, add_event, pass, job->progress,
                                  job->cancellable, error);
}

/* Checkpoints */

static HectoTime
find_checkpoint_time (HectoTrace *trace)
{
  HectoTime time = hecto_trace_get_event_span (trace).to;

  if (!hecto_trace_is_growing (trace) || !hecto_spark_durations_are_recorded (trace))
    return 0;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    time = MIN (time, hecto_trace_get_pending (trace, (HectoCap) cap).from);

  return time;
}

static void
save (const Pass *pass, Durations *durations)
{
  GHashTableIter iter;

  durations->n_sparks = pass->sparks.length;
  g_hash_table_iter_init (&iter, pass->threads);
  for (gpointer value; g_hash_table_iter_next (&iter, NULL, &value);)
    {
      SavedThread saved = { *(const SparkThread *) value };

      if (saved.thread.spark != NO_SPARK)
        saved.spark = hecto_series_index (&pass->sparks, HectoDurationItem, saved.thread.spark);
      hecto_series_append (&durations->threads, SavedThread, saved);
    }

  for (const Capability *cap = pass->caps; cap < pass->caps + pass->n_caps; cap++)
    hecto_series_append (
        &durations->caps, SavedCapability,
        (SavedCapability){ cap->thread != NULL ? cap->thread->id : HECTO_NO_THREAD, cap->since });
}

static void
restore (Pass *pass, const Durations *earlier)
{
  const SavedThread *threads = earlier->threads.data;
  gsize n_finished = earlier->n_sparks;

  for (gsize i = 0; i < earlier->threads.length; i++)
    n_finished = MIN (n_finished, threads[i].thread.spark);

  /* Sparks from the first unfinished one on may change, so they must not be shared. */
  pass->sparks = hecto_series_continue (&earlier->sparks);
  hecto_series_truncate (&pass->sparks, n_finished);
  if (n_finished < earlier->n_sparks)
    hecto_series_append_all (&pass->sparks,
                             &hecto_series_index (&earlier->sparks, HectoDurationItem, n_finished),
                             earlier->n_sparks - n_finished);

  for (gsize i = 0; i < earlier->threads.length; i++)
    {
      announce_thread (pass, threads[i].thread.id);
      *find_thread (pass, threads[i].thread.id) = threads[i].thread;
      if (threads[i].thread.spark != NO_SPARK)
        hecto_series_index (&pass->sparks, HectoDurationItem, threads[i].thread.spark) =
            threads[i].spark;
    }

  for (guint cap = 0; cap < earlier->caps.length; cap++)
    {
      SavedCapability saved = hecto_series_index (&earlier->caps, SavedCapability, cap);

      pass->caps[cap].thread = find_thread (pass, saved.thread);
      pass->caps[cap].since = saved.since;
    }
}

/* The whole */

static void
free_durations (gpointer data)
{
  Durations *self = data;

  hecto_series_clear (&self->sparks);
  hecto_series_clear (&self->threads);
  hecto_series_clear (&self->caps);
  g_free (self);
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  HectoTrace *trace = job->trace;
  guint n_caps = hecto_trace_get_n_caps (trace);
  g_autoptr (GHashTable) threads = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree Capability *caps = g_new0 (Capability, n_caps);
  Pass pass = { HECTO_LARGE_SERIES_OF (HectoDurationItem), threads, caps, n_caps };

  for (guint cap = 0; cap < n_caps; cap++)
    {
      gsize n_gaps;

      hecto_trace_get_gaps (trace, (HectoCap) cap, &n_gaps);
      caps[cap] = (Capability){ hecto_trace_get_lane (trace, (HectoCap) cap), n_gaps > 0 };
    }

  const Durations *earlier = job->earlier;
  HectoTime start = earlier != NULL && earlier->time <= job->unchanged_before ? earlier->time : 0;
  Durations *self = g_new (Durations, 1);

  *self = (Durations){ .time = MAX (start, find_checkpoint_time (trace)),
                       .threads = HECTO_SERIES_OF (SavedThread),
                       .caps = HECTO_SERIES_OF (SavedCapability) };
  if (start > 0)
    restore (&pass, earlier);

  gboolean was_read = add_events (&pass, job, (HectoRange){ start, self->time }, error);

  save (&pass, self);
  was_read = was_read && add_events (&pass, job, (HectoRange){ self->time, HECTO_TIME_MAX }, error);
  for (guint cap = 0; cap < n_caps; cap++)
    charge (&pass, &caps[cap], HECTO_TIME_MAX);

  self->sparks = pass.sparks;
  if (!was_read)
    g_clear_pointer (&self, free_durations);

  return self;
}

const HectoDerivation hecto_spark_durations = { compute, free_durations };
