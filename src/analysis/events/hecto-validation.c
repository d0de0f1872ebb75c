/* Checks that a log's events could have happened in their order. Each check is given every
 * event, and returns the reason why that event is impossible, or NULL. */

#include "config.h"

#include "analysis/events/hecto-validation.h"

#include <glib/gi18n.h>

#include "eventlog/format/hecto-event-text.h"
#include "model/events/hecto-event-cursor.h"

/* An entry of a map from numbers to numbers, in which a missing key has the value 0. */
typedef struct
{
  guint64 key;
  guint64 value;
} Entry;

static guint64
get (GHashTable *map, guint64 key)
{
  const Entry *entry = g_hash_table_lookup (map, &key);

  return entry != NULL ? entry->value : 0;
}

static void
put (GHashTable *map, guint64 key, guint64 value)
{
  Entry *entry = g_hash_table_lookup (map, &key);

  if (entry != NULL)
    entry->value = value;
  else
    g_hash_table_add (map, g_memdup2 (&(Entry){ key, value }, sizeof (Entry)));
}

/* The state that a check keeps between events. */
typedef struct
{
  GHashTable *subjects; /* by thread or task */
  GHashTable *places;   /* by capability or kernel thread */
} CheckState;

typedef enum
{
  STATE_UNKNOWN,
  STATE_READY,
  STATE_RUNNING,
  STATE_FINISHED,
} State;

static gboolean
is_finish (const HectoEvent *event)
{
  return event->tag == HECTO_EVENT_STOP_THREAD
         && hecto_event_get_stop_status (event) == HECTO_STOP_FINISHED;
}

static const char *
explain_state (State state)
{
  static const char *const reasons[] = {
    [STATE_UNKNOWN] = N_ ("The thread was never created."),
    [STATE_READY] = N_ ("The thread is not running."),
    [STATE_RUNNING] = N_ ("The thread is already running."),
    [STATE_FINISHED] = N_ ("The thread has finished."),
  };

  return reasons[state];
}

static const char *
move_thread (CheckState *check_state, const HectoEvent *event, State from, State to)
{
  HectoThreadId thread = hecto_event_get_thread (event);
  State state = (State) get (check_state->subjects, thread);

  if (state != from)
    return from == STATE_UNKNOWN ? N_ ("The thread was created before.") : explain_state (state);

  put (check_state->subjects, thread, to);
  return NULL;
}

static const char *
check_threads (CheckState *check_state, const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_CREATE_THREAD:
      return move_thread (check_state, event, STATE_UNKNOWN, STATE_READY);
    case HECTO_EVENT_RUN_THREAD:
      return move_thread (check_state, event, STATE_READY, STATE_RUNNING);
    case HECTO_EVENT_STOP_THREAD:
      return move_thread (check_state, event, STATE_RUNNING,
                          is_finish (event) ? STATE_FINISHED : STATE_READY);
    case HECTO_EVENT_THREAD_WAKEUP:
      /* The runtime logs a wake-up on the waker's capability, whatever the thread is doing. */
      return get (check_state->subjects, hecto_event_get_thread (event)) == STATE_UNKNOWN
                 ? explain_state (STATE_UNKNOWN)
                 : NULL;
    default:
      return NULL;
    }
}

static const char *
check_thread_run (CheckState *check_state, const HectoEvent *event)
{
  gboolean is_run = event->tag == HECTO_EVENT_RUN_THREAD;
  guint64 thread;

  if (!is_run && event->tag != HECTO_EVENT_STOP_THREAD)
    return NULL;

  thread = hecto_event_get_thread (event);
  if (is_run && get (check_state->places, event->cap) != 0)
    return N_ ("The capability is already running a thread.");
  if (is_run && get (check_state->subjects, thread) != 0)
    return N_ ("The thread is running on another capability.");
  if (!is_run && get (check_state->places, event->cap) != thread + 1)
    return N_ ("The thread is not running on this capability.");

  put (check_state->places, event->cap, is_run ? thread + 1 : 0);
  put (check_state->subjects, thread, (guint64) is_run);
  return NULL;
}

static const char *
check_thread_pool (CheckState *check_state, const HectoEvent *event)
{
  if (event->tag == HECTO_EVENT_CREATE_THREAD)
    return move_thread (check_state, event, STATE_UNKNOWN, STATE_READY);
  if (event->tag == HECTO_EVENT_MIGRATE_THREAD)
    return move_thread (check_state, event, STATE_READY, STATE_READY);

  return is_finish (event) ? move_thread (check_state, event, STATE_READY, STATE_FINISHED) : NULL;
}

/* A task's id is an address, and may be used again. */
static const char *
check_task_pool (CheckState *check_state, const HectoEvent *event)
{
  gboolean is_creation = event->tag == HECTO_EVENT_TASK_CREATE;
  guint64 task;

  if (!is_creation && event->tag != HECTO_EVENT_TASK_MIGRATE
      && event->tag != HECTO_EVENT_TASK_DELETE)
    return NULL;

  task = hecto_event_get_number (event, "task");
  if (is_creation == (get (check_state->subjects, task) != 0))
    return is_creation ? N_ ("The task already exists.") : N_ ("The task does not exist.");

  if (event->tag != HECTO_EVENT_TASK_MIGRATE)
    put (check_state->subjects, task,
         is_creation ? hecto_event_get_number (event, "tid") << 1 | 1 : 0);

  return NULL;
}

static const char *
check_tasks (CheckState *check_state, const HectoEvent *event)
{
  if (event->tag == HECTO_EVENT_TASK_DELETE)
    put (check_state->places,
         get (check_state->subjects, hecto_event_get_number (event, "task")) >> 1, 0);

  if (event->tag == HECTO_EVENT_TASK_CREATE)
    {
      guint64 kernel_thread = hecto_event_get_number (event, "tid");

      if (get (check_state->places, kernel_thread) != 0)
        return N_ ("Another task has that kernel thread.");
      put (check_state->places, kernel_thread, 1);
    }

  return check_task_pool (check_state, event);
}

static const char *
check_sparks (CheckState *check_state, const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_CREATE_SPARK_THREAD:
      return move_thread (check_state, event, STATE_UNKNOWN, STATE_READY);
    case HECTO_EVENT_RUN_THREAD:
    case HECTO_EVENT_STOP_THREAD:
      return get (check_state->subjects, hecto_event_get_thread (event)) != STATE_UNKNOWN
                 ? check_threads (check_state, event)
                 : NULL;
    case HECTO_EVENT_SPARK_RUN:
    case HECTO_EVENT_SPARK_STEAL:
      /* A log without the scheduler's events does not say who runs. */
      if (g_hash_table_size (check_state->subjects) == 0
          || get (check_state->subjects, event->running) == STATE_RUNNING)
        return NULL;
      return N_ ("No spark thread is running on this capability.");
    default:
      return NULL;
    }
}

static const struct
{
  const char *name;
  const char *(*run) (CheckState *check_state, const HectoEvent *event);
} all_checks[HECTO_N_CHECKS] = {
  [HECTO_CHECK_THREADS] = { "threads", check_threads },
  [HECTO_CHECK_THREAD_RUN] = { "threadrun", check_thread_run },
  [HECTO_CHECK_THREAD_POOL] = { "threadpool", check_thread_pool },
  [HECTO_CHECK_TASKS] = { "tasks", check_tasks },
  [HECTO_CHECK_TASK_POOL] = { "taskpool", check_task_pool },
  [HECTO_CHECK_SPARKS] = { "sparks", check_sparks },
};

const char *
hecto_check_get_name (HectoCheck check)
{
  return all_checks[check].name;
}

static void
check_event (CheckState *check_states, HectoCheckSet checks, const HectoEvent *event,
             HectoOffence *offence)
{
  for (HectoCheck check = 0; check < HECTO_N_CHECKS; check++)
    {
      const char *reason =
          (checks & 1U << check) != 0 ? all_checks[check].run (&check_states[check], event) : NULL;
      GString *line;

      if (reason == NULL)
        continue;

      line = g_string_new (NULL);
      hecto_event_append_line (event, line, HECTO_TEXT_ONE_LINE);
      *offence = (HectoOffence){ check, _ (reason), g_strchomp (g_string_free (line, FALSE)),
                                 event->time, event->offset };
      return;
    }
}

gboolean
hecto_validate (HectoTrace *trace, HectoCheckSet checks, HectoOffence *offence,
                HectoProgress *progress, GError **error)
{
  const HectoEventFilter filter = {
    .kinds = HECTO_KIND_BIT (HECTO_KIND_THREAD) | HECTO_KIND_BIT (HECTO_KIND_SPARK)
             | HECTO_KIND_BIT (HECTO_KIND_PROCESS),
  };
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, &filter, HECTO_RANGE_ALL);
  CheckState check_states[HECTO_N_CHECKS];
  GError *failure = NULL;
  const HectoEvent *event;

  for (guint i = 0; i < HECTO_N_CHECKS; i++)
    {
      check_states[i].subjects = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
      check_states[i].places = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
    }

  *offence = (HectoOffence){ .event = NULL };
  hecto_progress_start (progress, hecto_trace_get_n_events (trace));
  while (offence->event == NULL && (event = hecto_event_cursor_next (cursor, &failure)) != NULL)
    {
      check_event (check_states, checks, event, offence);
      hecto_progress_advance (progress, 1);
    }

  for (guint i = 0; i < HECTO_N_CHECKS; i++)
    {
      g_hash_table_unref (check_states[i].subjects);
      g_hash_table_unref (check_states[i].places);
    }

  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}
