/* Finds the last sign that one of the program's threads has work left, in a log that goes on to the
 * deletion of the capabilities. Normally it is of the thread that flushes the standard handles. */

#include "analysis/threads/hecto-exit.h"

#include "analysis/threads/hecto-causes.h"
#include "model/events/hecto-event-cursor.h"

typedef struct
{
  HectoTrace *trace;
  HectoExit exit;
} Search;

static void
note_event (const HectoEvent *event, gpointer data)
{
  Search *self = data;
  HectoThreadId thread = hecto_event_get_thread (event);
  gboolean finishes = event->tag == HECTO_EVENT_STOP_THREAD
                      && hecto_event_get_stop_status (event) == HECTO_STOP_FINISHED;

  if (!finishes && !hecto_thread_is_manager (self->trace, thread))
    self->exit = (HectoExit){ event->time, thread };
}

HectoExit
hecto_exit_find (HectoTrace *trace, GCancellable *cancellable)
{
  Search self = { trace, { HECTO_TIME_MAX, HECTO_NO_THREAD } };
  HectoRange range = { hecto_trace_get_event_span (trace).to + 1 };
  HectoEventFilter filter = { 0 };

  if (hecto_trace_count_events (trace, HECTO_EVENT_CAP_DELETE) == 0)
    return self.exit;

  /* Events can only be read forwards, so this looks at ever longer periods. */
  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_THREAD, HECTO_EVENT_STOP_THREAD,
                               HECTO_EVENT_THREAD_WAKEUP);
  for (HectoTime length = HECTO_MILLISECOND; self.exit.time == HECTO_TIME_MAX && range.from > 0;
       length *= 2)
    {
      range = (HectoRange){ range.from - MIN (length, range.from), range.from };
      if (!hecto_for_each_event (trace, &filter, range, note_event, &self, NULL, cancellable, NULL))
        break;
    }

  return self.exit;
}
