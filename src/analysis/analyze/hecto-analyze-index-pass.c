/* Builds the index for `analyze` from a log. Workers reduce events to small records called
 * marks, which are then entered into the index in time order. */

#include <string.h>

#include "analysis/analyze/hecto-analyze-index-private.h"
#include "base/hecto-text.h"
#include "model/events/hecto-slice-scan.h"

#define CACHE_SIZE 256

typedef enum
{
  MARK_CAP_CREATED,
  MARK_THREAD_CREATED,
  MARK_THREAD_NAMED,
  MARK_THREAD_RUNS,
  MARK_THREAD_STOPS,
  MARK_THREAD_FINISHES,
  MARK_LABEL_STARTS,
  MARK_LABEL_STOPS,
  MARK_GC_STARTS,
  MARK_GC_STOPS,
} MarkKind;

typedef struct
{
  HectoTime time;
  gsize text; /* an offset into the worker's texts */
  union
  {
    HectoThreadId thread;
    guint32 label_slot; /* among the recent labels */
  };
  guint16 cap;
  guint8 kind;
} Mark;

typedef struct
{
  HectoAnalyzeIndex *analyze_index;
  HectoBytes start;
  HectoBytes stop;
  gboolean has_begun;
  HectoItem **running; /* by capability; the last entry is for events without one */

  /* These spare most lookups in the index. A label is known by its offset, within one slice. */
  HectoItem *recent_threads[CACHE_SIZE];
  struct
  {
    gsize text;
    HectoItem *item;
  } recent_labels[CACHE_SIZE];
} Pass;

typedef struct
{
  const Pass *pass;
  HectoSeries marks;
  GString *texts;

  /* Marks share the text of a label that came shortly before. */
  struct
  {
    gsize text;
    gsize size; /* with its NUL, or else 0 */
  } recent_labels[CACHE_SIZE];
} Worker;

static gpointer
worker_new (gpointer pass)
{
  Worker *self = g_new (Worker, 1);

  *self = (Worker){ pass, HECTO_SERIES_OF (Mark), g_string_new (NULL) };
  return self;
}

static void
worker_free (gpointer data)
{
  Worker *self = data;

  hecto_series_clear (&self->marks);
  g_string_free (self->texts, TRUE);
  g_free (self);
}

static inline void
add_mark (Worker *self, const HectoEvent *event, MarkKind kind, HectoThreadId thread)
{
  hecto_series_append (&self->marks, Mark,
                       (Mark){ event->time,
                               self->texts->len,
                               { thread },
                               MIN (event->cap, HECTO_MAX_CAPS),
                               (guint8) kind });
}

/* Stores the payload of @event, from @offset on, as the text of the last mark. */
static void
add_text (Worker *self, const HectoEvent *event, gsize offset)
{
  const char *text = (const char *) event->payload + offset;
  gsize length = event->size - offset;

  if (g_utf8_validate_len (text, length, NULL))
    hecto_text_append (self->texts, text, length);
  else
    {
      g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);

      g_string_append (self->texts, valid);
    }

  g_string_append_c (self->texts, '\0');
}

static gboolean
has_prefix (const HectoEvent *event, HectoBytes prefix)
{
  return hecto_bytes_has_prefix ((HectoBytes){ (const char *) event->payload, event->size },
                                 prefix);
}

/* If one prefix is the beginning of the other, the longer one is meant. */
static void
read_message (Worker *self, const HectoEvent *event)
{
  const Pass *pass = self->pass;
  gboolean is_stop = has_prefix (event, pass->stop);
  gboolean is_start =
      has_prefix (event, pass->start) && (!is_stop || pass->start.length > pass->stop.length);

  if (!is_start && !is_stop)
    return;

  gsize offset = is_start ? pass->start.length : pass->stop.length;
  const guint8 *text = event->payload + offset;
  gsize length = event->size - offset;
  guint slot =
      length > 0 ? (guint) (7 * length + 3 * (gsize) text[0] + text[length - 1]) % CACHE_SIZE : 0;

  add_mark (self, event, is_start ? MARK_LABEL_STARTS : MARK_LABEL_STOPS, HECTO_NO_THREAD);

  Mark *mark = &hecto_series_index (&self->marks, Mark, self->marks.length - 1);

  mark->label_slot = slot;
  if (self->recent_labels[slot].size == length + 1
      && hecto_bytes_has_prefix (
          (HectoBytes){ self->texts->str + self->recent_labels[slot].text, length },
          (HectoBytes){ (const char *) text, length }))
    {
      mark->text = self->recent_labels[slot].text;
      return;
    }

  add_text (self, event, offset);
  self->recent_labels[slot].text = mark->text;
  self->recent_labels[slot].size = self->texts->len - mark->text;
}

static inline void
read_event (Worker *self, const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_RUN_THREAD:
      add_mark (self, event, MARK_THREAD_RUNS, hecto_read_u32 (event->payload));
      break;
    case HECTO_EVENT_STOP_THREAD:
      add_mark (self, event,
                hecto_event_get_stop_status (event) == HECTO_STOP_FINISHED ? MARK_THREAD_FINISHES
                                                                           : MARK_THREAD_STOPS,
                hecto_read_u32 (event->payload));
      break;
    case HECTO_EVENT_CREATE_THREAD:
      add_mark (self, event, MARK_THREAD_CREATED, hecto_read_u32 (event->payload));
      break;
    case HECTO_EVENT_THREAD_LABEL:
      add_mark (self, event, MARK_THREAD_NAMED, hecto_read_u32 (event->payload));
      add_text (self, event, sizeof (HectoThreadId));
      break;
    case HECTO_EVENT_USER_MSG:
      read_message (self, event);
      break;
    case HECTO_EVENT_GC_START:
      add_mark (self, event, MARK_GC_STARTS, HECTO_NO_THREAD);
      break;
    case HECTO_EVENT_GC_END:
      add_mark (self, event, MARK_GC_STOPS, HECTO_NO_THREAD);
      break;
    case HECTO_EVENT_CAP_CREATE:
      add_mark (self, event, MARK_CAP_CREATED, HECTO_NO_THREAD);
      break;
    default:
      break;
    }
}

static void
worker_read (gpointer worker, const HectoEvent *events, guint n_events)
{
  for (guint i = 0; i < n_events; i++)
    read_event (worker, &events[i]);
}

static void
start_item (HectoItem *item, HectoTime time)
{
  if (item->depth++ == 0)
    item->opened = time;
}

/* Returns FALSE if @item had not started. */
static gboolean
stop_item (HectoItem *item, HectoTime time)
{
  if (item->depth == 0)
    return FALSE;

  if (--item->depth == 0)
    {
      hecto_item_add_span (item, (HectoRange){ item->opened, time });
      item->n_closed++;
    }

  return TRUE;
}

static void
end_run (Pass *self, guint cap, HectoTime time)
{
  if (self->running[cap] != NULL)
    stop_item (g_steal_pointer (&self->running[cap]), time);
}

/* Starting a run also ends any open run of that capability or thread, whose stop must have been
 * lost. */
static void
begin_run (Pass *self, HectoItem *thread, const Mark *mark)
{
  end_run (self, mark->cap, mark->time);
  if (thread->depth > 0)
    end_run (self, thread->cap, mark->time);

  start_item (thread, mark->time);
  thread->cap = mark->cap;
  self->running[mark->cap] = thread;
}

static void
name_thread (HectoItem *thread, HectoTime time, const char *text)
{
  if (thread->last_name != NULL && g_str_equal (thread->last_name->text, text))
    return;

  gsize size = strlen (text) + 1;
  HectoThreadName *name = g_malloc (sizeof *name + size);

  *name = (HectoThreadName){ time, thread->last_name };
  memcpy (name->text, text, size);
  thread->last_name = name;
}

static void
enter_message (Pass *self, const Mark *mark, const char *text)
{
  HectoAnalyzeIndex *analyze_index = self->analyze_index;
  HectoItem *label = self->recent_labels[mark->label_slot].item;

  if (label == NULL || self->recent_labels[mark->label_slot].text != mark->text)
    {
      HectoItemKey key = hecto_item_key_from_text (text);

      self->recent_labels[mark->label_slot].text = mark->text;
      self->recent_labels[mark->label_slot].item = label =
          hecto_analyze_index_ensure (analyze_index, &key);
    }

  if (mark->kind == MARK_LABEL_STARTS)
    start_item (label, mark->time);
  else if (!stop_item (label, mark->time) && analyze_index->unopened.count++ == 0)
    analyze_index->unopened.example = label->key.label;
}

static HectoItem *
get_thread (Pass *self, const Mark *mark)
{
  HectoItem **slot = &self->recent_threads[mark->thread % CACHE_SIZE];

  if (*slot == NULL || (*slot)->key.number != mark->thread)
    *slot = hecto_analyze_index_ensure (self->analyze_index,
                                        &(HectoItemKey){ HECTO_ITEM_THREAD, mark->thread });

  return *slot;
}

static HectoItem *
get_gc (const Pass *self)
{
  return hecto_analyze_index_ensure (self->analyze_index, &(HectoItemKey){ HECTO_ITEM_GC });
}

static void
enter_mark (Pass *self, const Mark *mark, const char *text)
{
  switch ((MarkKind) mark->kind)
    {
    case MARK_CAP_CREATED:
      if (!self->has_begun)
        self->analyze_index->range.from = mark->time;
      break;
    case MARK_THREAD_CREATED:
      get_thread (self, mark)->life.from = mark->time;
      break;
    case MARK_THREAD_NAMED:
      name_thread (get_thread (self, mark), mark->time, text);
      break;
    case MARK_THREAD_RUNS:
      begin_run (self, get_thread (self, mark), mark);
      break;
    case MARK_THREAD_FINISHES:
      get_thread (self, mark)->life.to = mark->time;
      G_GNUC_FALLTHROUGH;
    case MARK_THREAD_STOPS:
      end_run (self, mark->cap, mark->time);
      break;
    case MARK_LABEL_STARTS:
    case MARK_LABEL_STOPS:
      enter_message (self, mark, text);
      break;
    case MARK_GC_STARTS:
      start_item (get_gc (self), mark->time);
      break;
    case MARK_GC_STOPS:
      stop_item (get_gc (self), mark->time);
      break;
    }

  self->has_begun = TRUE;
}

static void
worker_commit (gpointer data, gpointer user_data)
{
  Worker *self = data;
  Pass *pass = user_data;

  for (gsize i = 0; i < self->marks.length; i++)
    {
      const Mark *mark = &hecto_series_index (&self->marks, Mark, i);

      enter_mark (pass, mark, self->texts->str + mark->text);
    }

  hecto_series_truncate (&self->marks, 0);
  g_string_truncate (self->texts, 0);
  memset (self->recent_labels, 0, sizeof self->recent_labels);
  memset (pass->recent_labels, 0, sizeof pass->recent_labels);
}

HectoAnalyzeIndex *
hecto_analyze_index_new (HectoTrace *trace, const char *start, const char *stop,
                         HectoProgress *progress, GError **error)
{
  static const HectoSliceScanClass class = { worker_new, worker_read, worker_commit, worker_free };
  HectoEventFilter filter = { 0 };
  g_autoptr (HectoAnalyzeIndex) self =
      hecto_analyze_index_new_empty (hecto_trace_get_event_span (trace));
  g_autofree HectoItem **running = g_new0 (HectoItem *, HECTO_MAX_CAPS + 1);
  Pass pass = { self, { start, strlen (start) }, { stop, strlen (stop) }, FALSE, running };
  gsize n_collections;
  const HectoCollection *collections =
      hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_collections);

  for (gsize i = 0; i < n_collections; i++)
    hecto_item_add_span (get_gc (&pass), collections[i].pause);

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CAP_CREATE, HECTO_EVENT_CREATE_THREAD,
                               HECTO_EVENT_RUN_THREAD, HECTO_EVENT_STOP_THREAD,
                               HECTO_EVENT_THREAD_LABEL, HECTO_EVENT_USER_MSG);

  /* Before GHC 7.6 the log does not tell which capability led a collection, so the union of all
   * capabilities' GC time stands in for the pauses. */
  if (n_collections == 0)
    hecto_event_filter_add_tags (&filter, HECTO_EVENT_GC_START, HECTO_EVENT_GC_END);

  if (!hecto_scan_slices (trace, &(HectoSlicePass){ &class, &pass, filter, HECTO_RANGE_ALL }, 1,
                          progress, NULL, error))
    return NULL;

  hecto_analyze_index_finish (self);
  return g_steal_pointer (&self);
}
