/* Reads events back from the log file on behalf of a timeline's tracks, and keeps the latest. */

#include "render/timeline/hecto-event-cache.h"

#include "model/events/hecto-event-cursor.h"

/* Each wait that the pointer crosses adds an entry, so the oldest have to go. This leaves room for
 * more rows than fit on a screen. */
#define MAX_ENTRIES 2048

/* A request for events and, once they have been read, its answer. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoKindSet kinds;
  HectoCap cap;

  GArray *events; /* of HectoEvent, each with its own copy of the payload */
} Entry;

struct _HectoEventCache
{
  GPtrArray *entries; /* that have been read, the oldest first */
  GPtrArray *wanted;  /* that the next worker will read */

  HectoEventCacheFunc arrived; /* NULL if the cache reads at once */
  gpointer user_data;
  guint start_source;
  GCancellable *cancellable; /* set while a worker runs */
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_clear_pointer (&entry->events, g_array_unref);
  g_object_unref (entry->trace);
  g_free (entry);
}

static void
clear_event (gpointer event)
{
  g_free ((gpointer) ((HectoEvent *) event)->payload);
}

/* A log that was overwritten gives no more events. The window reports that in its own way. */
static void
entry_read (Entry *entry)
{
  HectoEventFilter filter = { entry->kinds, entry->cap != HECTO_NO_CAP, entry->cap };
  g_autoptr (HectoEventCursor) cursor = NULL;

  entry->events = g_array_sized_new (FALSE, FALSE, sizeof (HectoEvent), 1);
  g_array_set_clear_func (entry->events, clear_event);
  cursor = hecto_event_cursor_new (entry->trace, &filter, entry->range);
  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    {
      HectoEvent copy = *event;

      /* The spare byte keeps an empty payload from being NULL. */
      copy.payload = memcpy (g_malloc (event->size + 1), event->payload, event->size);
      g_array_append_val (entry->events, copy);
    }
}

/* Returns whether one entry replaces the other. A row has one entry, for its latest range. */
static gboolean
have_same_subject (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;

  return a->kinds == b->kinds && a->cap == b->cap;
}

static gboolean
covers (const Entry *entry, const Entry *request)
{
  return entry->trace == request->trace && entry->range.from <= request->range.from
         && entry->range.to >= request->range.to;
}

static void
store (GPtrArray *entries, Entry *entry)
{
  guint index = 0;

  if (g_ptr_array_find_with_equal_func (entries, entry, have_same_subject, &index))
    g_ptr_array_remove_index (entries, index);
  else if (entries->len == MAX_ENTRIES)
    g_ptr_array_remove_index (entries, 0);

  g_ptr_array_add (entries, entry);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const GPtrArray *batch = data;

  for (guint i = 0; i < batch->len && !g_cancellable_is_cancelled (cancellable); i++)
    entry_read (batch->pdata[i]);

  g_task_return_boolean (task, TRUE);
}

static void
batch_read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GPtrArray *batch = g_task_get_task_data (G_TASK (result));
  HectoEventCache *self = user_data;

  /* A task fails only if the cache has been freed. */
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  while (batch->len > 0)
    store (self->entries, g_ptr_array_steal_index_fast (batch, 0));

  g_clear_object (&self->cancellable);
  g_ptr_array_set_size (self->wanted, 0);
  self->arrived (self->user_data);
}

static void
start_cb (gpointer data)
{
  HectoEventCache *self = data;
  g_autoptr (GTask) task = NULL;

  self->start_source = 0;
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, batch_read_cb, self);
  g_task_set_task_data (task, self->wanted, (GDestroyNotify) g_ptr_array_unref);
  self->wanted = g_ptr_array_new_with_free_func (entry_free);
  g_task_run_in_thread (task, read_in_thread);
}

/* Returns the entry on the subject of @request, or NULL. While a worker reads, that may be an entry
 * for an earlier range or trace, which keeps a row from blinking as the view moves. */
static const Entry *
look_up (HectoEventCache *self, const Entry *request)
{
  const Entry *known = NULL;
  Entry *entry;
  guint index;

  if (g_ptr_array_find_with_equal_func (self->entries, request, have_same_subject, &index))
    known = self->entries->pdata[index];
  if (known != NULL && covers (known, request))
    return known;

  entry = g_memdup2 (request, sizeof *request);
  g_object_ref (entry->trace);
  if (self->arrived == NULL)
    {
      entry_read (entry);
      store (self->entries, entry);
      return entry;
    }

  /* The worker starts after this frame, so that it reads for all of the frame's rows. The priority
   * is above that of redrawing, which would starve it during a drag. */
  store (self->wanted, entry);
  if (self->cancellable == NULL && self->start_source == 0)
    self->start_source = g_timeout_add_once (0, start_cb, self);

  return known;
}

HectoCachedEvents
hecto_event_cache_get_events (HectoEventCache *self, HectoTrace *trace, HectoKindSet kinds,
                              HectoCap cap, HectoRange range)
{
  Entry request = { trace, range, kinds, cap };
  const Entry *entry = look_up (self, &request);
  HectoCachedEvents events = { 0 };

  if (entry == NULL)
    return events;

  events.begin = (const HectoEvent *) entry->events->data;
  events.end = events.begin + entry->events->len;
  events.is_complete = covers (entry, &request);
  while (events.begin < events.end && events.begin->time < range.from)
    events.begin++;
  while (events.begin < events.end && events.end[-1].time >= range.to)
    events.end--;

  return events;
}

void
hecto_event_cache_keep_only (HectoEventCache *self, HectoTrace *trace)
{
  for (guint i = self->entries->len; i-- > 0;)
    if (((const Entry *) self->entries->pdata[i])->trace != trace)
      g_ptr_array_remove_index (self->entries, i);
}

void
hecto_event_cache_read_in_background (HectoEventCache *self, HectoEventCacheFunc arrived,
                                      gpointer user_data)
{
  self->arrived = arrived;
  self->user_data = user_data;
}

HectoEventCache *
hecto_event_cache_new (void)
{
  HectoEventCache *self = g_new0 (HectoEventCache, 1);

  self->entries = g_ptr_array_new_with_free_func (entry_free);
  self->wanted = g_ptr_array_new_with_free_func (entry_free);
  return self;
}

void
hecto_event_cache_free (HectoEventCache *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->start_source, g_source_remove);
  g_ptr_array_unref (self->wanted);
  g_ptr_array_unref (self->entries);
  g_free (self);
}
