/* Reads the creation of a thread back from the file, to see which thread was running there. */

#include "analysis/threads/hecto-forks.h"

#include "model/events/hecto-event-cursor.h"

HectoThreadId
hecto_thread_find_parent (const HectoThreadIndex *index, HectoThreadId thread, HectoTrace *trace)
{
  HectoTime birth = hecto_thread_index_get_lifetime (index, thread).from;
  HectoEventFilter filter = { .by_thread = TRUE, .thread = thread };
  g_autoptr (HectoEventCursor) cursor = NULL;
  const HectoEvent *event;

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_THREAD);
  cursor = hecto_event_cursor_new (trace, &filter, (HectoRange){ birth, birth + 1 });
  event = hecto_event_cursor_next (cursor, NULL);
  return event != NULL ? event->running : HECTO_NO_THREAD;
}
