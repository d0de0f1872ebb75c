/* Measures how long each spark was evaluated. A spark thread takes one spark after another, and
 * may be stopped and moved to another capability in the middle of one, so this pass follows all
 * capabilities at once, in time order. */

#include "analysis/durations/hecto-spark-durations.h"

#include "base/hecto-series.h"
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
  if (thread != NULL && hecto_event_get_stop_status (event) == HECTO_STOP_FINISHED)
    thread->spark = NO_SPARK;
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
add_events (Pass *pass, HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
            GError **error)
{
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_SPARK_THREAD, HECTO_EVENT_RUN_THREAD,
                               HECTO_EVENT_STOP_THREAD, HECTO_EVENT_SPARK_RUN,
                               HECTO_EVENT_SPARK_STEAL, HECTO_EVENT_OLD_RUN_SPARK,
                               HECTO_EVENT_OLD_STEAL_SPARK);
  return hecto_for_each_event (trace, &filter, HECTO_RANGE_ALL, add_event, pass, progress,
                               cancellable, error);
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  HectoTrace *trace = job->trace;
  guint n_caps = hecto_trace_get_n_caps (trace);
  g_autoptr (GHashTable) threads = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree Capability *caps = g_new0 (Capability, n_caps);
  Pass pass = { HECTO_SERIES_OF (HectoDurationItem), threads, caps, n_caps };

  for (guint cap = 0; cap < n_caps; cap++)
    {
      gsize n_gaps;

      hecto_trace_get_gaps (trace, (HectoCap) cap, &n_gaps);
      caps[cap] = (Capability){ hecto_trace_get_lane (trace, (HectoCap) cap), n_gaps > 0 };
    }

  if (hecto_spark_durations_are_recorded (trace)
      && !add_events (&pass, trace, job->progress, job->cancellable, error))
    {
      hecto_series_clear (&pass.sparks);
      return NULL;
    }

  for (guint cap = 0; cap < n_caps; cap++)
    charge (&pass, &caps[cap], HECTO_TIME_MAX);

  return g_memdup2 (&pass.sparks, sizeof pass.sparks);
}

static void
free_sparks (gpointer data)
{
  hecto_series_clear (data);
  g_free (data);
}

const HectoDerivation hecto_spark_durations = { compute, free_sparks };
