/* Searches the end of a log for the last sign of work. */

#include "analysis/threads/hecto-exit.h"

#include "analysis/threads/hecto-causes.h"
#include "model/events/hecto-event-cursor.h"

/* Ending a thread takes under a microsecond, unless the system interrupts the runtime. */
#define MAX_ENDING_RUN HECTO_MILLISECOND

/* Other threads may work on for this long after the one that ends the program has finished. */
#define MAX_EXIT_DELAY (100 * HECTO_MILLISECOND)

typedef struct
{
  HectoTrace *trace;
  guint n_caps;
  HectoTime *run_starts; /* of the open run on each capability, or else 0 */
  HectoTime last_sign;   /* 0 until one is found */
} Search;

static void
note_event (const HectoEvent *event, gpointer data)
{
  Search *self = data;

  if (event->cap >= self->n_caps)
    return;

  HectoTime *run_start = &self->run_starts[event->cap];
  gboolean is_own = !hecto_thread_is_manager (self->trace, hecto_event_get_thread (event));
  gboolean is_sign = is_own;

  if (event->tag == HECTO_EVENT_RUN_THREAD)
    {
      self->last_sign = MAX (self->last_sign, *run_start);
      *run_start = is_own ? event->time : 0;
      return;
    }

  if (event->tag == HECTO_EVENT_STOP_THREAD)
    {
      if (hecto_event_get_stop_status (event) == HECTO_STOP_FINISHED)
        is_sign = *run_start > 0 && event->time - *run_start > MAX_ENDING_RUN;
      *run_start = 0;
    }

  if (is_sign)
    self->last_sign = event->time;
}

static void
note_finish (const HectoEvent *event, gpointer data)
{
  HectoTime *first = data;

  if (hecto_event_get_stop_status (event) == HECTO_STOP_FINISHED)
    *first = MIN (*first, event->time);
}

/* A program exits only once a thread has finished, so the first to do so had real work. */
static HectoExit
find_exit_after (HectoTrace *trace, HectoTime last_sign, GCancellable *cancellable)
{
  HectoRange range = { last_sign - MIN (last_sign, MAX_EXIT_DELAY), HECTO_TIME_MAX };
  HectoEventFilter filter = { 0 };
  HectoTime first_finish = HECTO_TIME_MAX;

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_STOP_THREAD);
  hecto_for_each_event (trace, &filter, range, note_finish, &first_finish, NULL, cancellable, NULL);
  return (HectoExit){ MAX (last_sign, first_finish) };
}

HectoExit
hecto_exit_find (HectoTrace *trace, GCancellable *cancellable)
{
  guint n_caps = hecto_trace_get_n_caps (trace);
  HectoRange range = { hecto_trace_get_event_span (trace).to + 1, HECTO_TIME_MAX };
  HectoEventFilter filter = { 0 };

  /* Events can only be read forwards, so this looks at ever longer periods. */
  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_THREAD, HECTO_EVENT_RUN_THREAD,
                               HECTO_EVENT_STOP_THREAD, HECTO_EVENT_THREAD_WAKEUP);
  for (HectoTime length = HECTO_MILLISECOND; range.from > 0; length *= 2)
    {
      g_autofree HectoTime *run_starts = g_new0 (HectoTime, n_caps + 1);
      Search search = { trace, n_caps, run_starts };

      range.from -= MIN (length, range.from);
      if (!hecto_for_each_event (trace, &filter, range, note_event, &search, NULL, cancellable,
                                 NULL))
        break;

      /* A run that the log breaks off in is work too. */
      for (guint cap = 0; cap < n_caps; cap++)
        search.last_sign = MAX (search.last_sign, run_starts[cap]);
      if (search.last_sign > 0)
        return find_exit_after (trace, search.last_sign, cancellable);
    }

  return (HectoExit){ HECTO_TIME_MAX };
}
