/* Copies into a slice the definitions that lie outside its range, and the capabilities and tasks
 * that exist as it starts. The trace knows how many definitions there are, so reading stops after
 * the last one. */

#include "base/hecto-compare.h"
#include "edit/hecto-cut-private.h"
#include "model/hecto-trace-private.h"

typedef struct
{
  HectoCut *cut;
  guint64 n_left;
  HectoKindSet kinds; /* of the definitions that the block of a capability may hold */
  GTree *tasks;       /* a Task for each one that is alive */
} Search;

typedef struct
{
  guint64 id;
  guint64 cap;
  guint64 kernel_thread;
} Task;

/* Info tables are left out here: they are so many that a slice gets only those that it uses. */
static gboolean
is_always_copied (const HectoLayout *layout)
{
  return layout != NULL && layout->is_definition && layout->tag != HECTO_EVENT_IPE;
}

static void
restate_wall_clock (HectoCut *cut, const HectoEvent *event)
{
  guint64 date = hecto_event_get_number (event, "seconds") * HECTO_SECOND
                 + hecto_event_get_number (event, "ns") - event->time + cut->first;

  hecto_cut_add (cut, event->cap, cut->first, event->tag,
                 { hecto_event_get_number (event, "capset") }, { date / HECTO_SECOND },
                 { date % HECTO_SECOND });
}

static int
compare_tasks (gconstpointer a, gconstpointer b, gpointer unused)
{
  guint64 first = ((const Task *) a)->id;
  guint64 second = ((const Task *) b)->id;

  return HECTO_COMPARE (first, second);
}

/* Replays an event from before the slice that changes capabilities or tasks. The events that create
 * capability sets are left out, because readers take them for the true start of a run. */
static void
take_earlier (Search *self, const HectoEvent *event)
{
  Task task = { 0 };
  Task *known;

  switch (event->tag)
    {
    case HECTO_EVENT_CAP_CREATE:
    case HECTO_EVENT_CAP_DELETE:
    case HECTO_EVENT_CAP_DISABLE:
    case HECTO_EVENT_CAP_ENABLE:
    case HECTO_EVENT_CAPSET_ASSIGN_CAP:
    case HECTO_EVENT_CAPSET_REMOVE_CAP:
      hecto_cut_copy (self->cut, event, self->cut->first);
      break;
    case HECTO_EVENT_TASK_CREATE:
      task = (Task){ hecto_event_get_number (event, "task"), hecto_event_get_number (event, "cap"),
                     hecto_event_get_number (event, "tid") };
      known = g_memdup2 (&task, sizeof task);
      g_tree_replace (self->tasks, known, known);
      break;
    case HECTO_EVENT_TASK_MIGRATE:
      task.id = hecto_event_get_number (event, "task");
      if ((known = g_tree_lookup (self->tasks, &task)) != NULL)
        known->cap = hecto_event_get_number (event, "to");
      break;
    case HECTO_EVENT_TASK_DELETE:
      task.id = hecto_event_get_number (event, "task");
      g_tree_remove (self->tasks, &task);
      break;
    default:
      break;
    }
}

static void
take_definition (gpointer data, const HectoEvent *event)
{
  Search *self = data;
  HectoCut *cut = self->cut;

  if (!is_always_copied (hecto_layout_get_newest (event->tag)))
    {
      if (event->time < cut->range.from && hecto_event_get_kind (event) == HECTO_KIND_PROCESS)
        take_earlier (self, event);
      return;
    }

  self->n_left--;
  if (hecto_range_contains (cut->range, event->time))
    return;

  if (event->tag == HECTO_EVENT_WALL_CLOCK_TIME)
    restate_wall_clock (cut, event);
  else
    hecto_cut_copy (cut, event, cut->first);
}

static gboolean
may_hold_definitions (gpointer data, HectoCap cap, const HectoChunk *chunk)
{
  const Search *self = data;

  return (self->n_left > 0 && (cap == HECTO_NO_CAP || (chunk->kinds & self->kinds)))
         || (chunk->min_time < self->cut->range.from
             && (chunk->kinds & HECTO_KIND_BIT (HECTO_KIND_PROCESS)));
}

static gboolean
add_task (gpointer key, gpointer value, gpointer data)
{
  const Task *task = value;
  HectoCut *cut = data;

  hecto_cut_add (cut, HECTO_NO_CAP, cut->first, HECTO_EVENT_TASK_CREATE, { task->id },
                 { task->cap }, { task->kernel_thread });
  return FALSE;
}

gboolean
hecto_cut_add_definitions (HectoCut *self, GError **error)
{
  static const HectoCopyFuncs funcs = { may_hold_definitions, take_definition };
  g_autoptr (GTree) tasks = g_tree_new_full (compare_tasks, NULL, g_free, NULL);
  Search search = { self, .tasks = tasks };

  for (guint tag = 0; tag < HECTO_EVENT_UNKNOWN; tag++)
    {
      const HectoLayout *layout = hecto_layout_get_newest (tag);

      if (!is_always_copied (layout))
        continue;

      /* The runtime writes HEAP_INFO to its global buffer. Nearly every chunk has events of the
       * same kind, so looking for it in the blocks of capabilities would read the whole log. */
      search.n_left += hecto_trace_count_events (self->trace, tag);
      search.kinds |= tag != HECTO_EVENT_HEAP_INFO ? HECTO_KIND_BIT (layout->kind) : 0;
    }

  if (!hecto_copy_events (self->trace, &funcs, &search, NULL, NULL, self->cancellable, error))
    return FALSE;

  for (gsize i = 0; i < self->trace->message_definitions.length; i++)
    {
      const HectoEvent *event =
          &hecto_series_index (&self->trace->message_definitions, HectoEvent, i);

      if (!hecto_range_contains (self->range, event->time))
        hecto_cut_copy (self, event, self->first);
    }

  g_tree_foreach (tasks, add_task, self);
  hecto_writer_flush (self->writer);
  return TRUE;
}

static void
take_info_table (gpointer data, const HectoEvent *event)
{
  Search *self = data;
  guint64 address;

  if (event->tag != HECTO_EVENT_IPE)
    return;

  self->n_left--;
  address = hecto_event_get_number (event, "address");
  if (g_hash_table_contains (self->cut->info_tables, &address))
    hecto_cut_copy (self->cut, event, self->cut->last);
}

static gboolean
may_hold_info_tables (gpointer data, HectoCap cap, const HectoChunk *chunk)
{
  const Search *self = data;

  return self->n_left > 0 && (chunk->kinds & HECTO_KIND_BIT (HECTO_KIND_PROFILE));
}

gboolean
hecto_cut_add_info_tables (HectoCut *self, GError **error)
{
  static const HectoCopyFuncs funcs = { may_hold_info_tables, take_info_table };
  Search search = { self, hecto_trace_count_events (self->trace, HECTO_EVENT_IPE) };

  return g_hash_table_size (self->info_tables) == 0
         || hecto_copy_events (self->trace, &funcs, &search, NULL, NULL, self->cancellable, error);
}
