/* Reduces the events of a slice to what the passes about threads need of them. */

#include "analysis/threads/hecto-thread-events.h"

#define BIT(name) ((guint64) 1 << HECTO_EVENT_##name)

#define THREAD_TAGS                                                                                \
  (BIT (CREATE_THREAD) | BIT (RUN_THREAD) | BIT (STOP_THREAD) | BIT (THREAD_RUNNABLE)              \
   | BIT (MIGRATE_THREAD) | BIT (THREAD_WAKEUP))

HectoEventFilter
hecto_thread_events_make_filter (void)
{
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_THREAD, HECTO_EVENT_RUN_THREAD,
                               HECTO_EVENT_STOP_THREAD, HECTO_EVENT_THREAD_RUNNABLE,
                               HECTO_EVENT_MIGRATE_THREAD, HECTO_EVENT_THREAD_WAKEUP);
  return filter;
}

HectoThreadEvents *
hecto_thread_events_new (HectoEventFilter filter)
{
  return g_memdup2 (&(HectoThreadEvents){ HECTO_SERIES_OF (HectoThreadEvent), filter.tag_bits[0] },
                    sizeof (HectoThreadEvents));
}

void
hecto_thread_events_free (gpointer data)
{
  HectoThreadEvents *self = data;

  hecto_series_clear (&self->events);
  g_free (self);
}

static inline void
set_stop (HectoThreadEvent *self, const HectoEvent *event)
{
  self->status = (guint16) hecto_event_get_stop_status (event);
  self->partner = self->status == HECTO_STOP_BLACK_HOLE && hecto_event_get_stop_info (event) != 0
                      ? hecto_event_get_stop_info (event)
                      : HECTO_NO_THREAD;
}

void
hecto_thread_events_read (gpointer data, const HectoEvent *events, guint n_events)
{
  HectoThreadEvents *self = data;
  HectoThreadEvent *first = hecto_series_reserve (&self->events, n_events);
  HectoThreadEvent *next = first;
  guint64 tags = self->tags;

  for (const HectoEvent *event = events; event < events + n_events; event++)
    {
      HectoEventTag tag = event->tag;

      if (tag >= 64 || !(tags >> tag & 1))
        continue;

      next->time = event->time;
      next->partner = event->running;
      next->cap = event->cap;
      next->tag = (guint16) tag;
      if (G_LIKELY (THREAD_TAGS >> tag & 1))
        next->thread = hecto_read_u32 (event->payload);
      else
        next->thread =
            tag == HECTO_EVENT_SPARK_STEAL ? hecto_read_u16 (event->payload) : event->cap;
      if (tag == HECTO_EVENT_STOP_THREAD)
        set_stop (next, event);
      next++;
    }

  self->events.length += (gsize) (next - first);
}
