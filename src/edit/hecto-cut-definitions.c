/* Brings into a slice what the log says of the process and its code at other times. The counts of
 * the trace tell when the last such event has been found, so little is read. */

#include "edit/hecto-cut-private.h"

#define FACT_KINDS                                                                                 \
  (HECTO_KIND_BIT (HECTO_KIND_PROCESS) | HECTO_KIND_BIT (HECTO_KIND_PROFILE)                       \
   | HECTO_KIND_BIT (HECTO_KIND_PERF) | HECTO_KIND_BIT (HECTO_KIND_OTHER))

typedef struct
{
  HectoCut *cut;
  guint64 n_left;
  GTree *tasks; /* of Task, those that live */
} Search;

typedef struct
{
  guint64 id;
  guint64 cap;
  guint64 kernel_thread;
} Task;

/* Whether an event holds for the whole run, whenever it comes. */
static gboolean
is_timeless (HectoEventTag tag)
{
  switch (tag)
    {
    case HECTO_EVENT_STARTUP:
    case HECTO_EVENT_VERSION:
    case HECTO_EVENT_PROGRAM_INVOCATION:
    case HECTO_EVENT_RTS_IDENTIFIER:
    case HECTO_EVENT_PROGRAM_ARGS:
    case HECTO_EVENT_PROGRAM_ENV:
    case HECTO_EVENT_OSPROCESS_PID:
    case HECTO_EVENT_OSPROCESS_PPID:
    case HECTO_EVENT_WALL_CLOCK_TIME:
    case HECTO_EVENT_HEAP_INFO:
    case HECTO_EVENT_HEAP_PROF_BEGIN:
    case HECTO_EVENT_PROF_BEGIN:
    case HECTO_EVENT_COST_CENTRE:
    case HECTO_EVENT_TICKY_COUNTER_DEF:
    case HECTO_EVENT_PERF_NAME:
    case HECTO_EVENT_INTERN_STRING:
      return TRUE;
    default:
      return FALSE;
    }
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

  return (first > second) - (first < second);
}

/* The capability sets are not created: that is how a reader knows the true start of a run. */
static void
take_earlier (Search *self, const HectoEvent *event)
{
  Task task = { hecto_event_get_number (event, "task"), hecto_event_get_number (event, "cap"),
                hecto_event_get_number (event, "tid") };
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
      known = g_memdup2 (&task, sizeof task);
      g_tree_replace (self->tasks, known, known);
      break;
    case HECTO_EVENT_TASK_MIGRATE:
      if ((known = g_tree_lookup (self->tasks, &task)) != NULL)
        known->cap = hecto_event_get_number (event, "to");
      break;
    case HECTO_EVENT_TASK_DELETE:
      g_tree_remove (self->tasks, &task);
      break;
    default:
      break;
    }
}

static void
take_fact (gpointer data, const HectoEvent *event)
{
  Search *self = data;
  HectoCut *cut = self->cut;

  if (!is_timeless (event->tag))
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
may_hold_facts (gpointer data, HectoCap cap, const HectoChunk *chunk)
{
  const Search *self = data;

  return (self->n_left > 0 && (cap == HECTO_NO_CAP || (chunk->kinds & FACT_KINDS)))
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
  static const HectoWalker walker = { may_hold_facts, take_fact };
  g_autoptr (GTree) tasks = g_tree_new_full (compare_tasks, NULL, g_free, NULL);
  Search search = { self, 0, tasks };

  for (guint tag = 0; tag < HECTO_EVENT_UNKNOWN; tag++)
    {
      if (is_timeless (tag))
        search.n_left += hecto_trace_count_events (self->trace, tag);
    }

  if (!hecto_file_walk_run (&self->walk, &walker, &search, NULL, NULL, self->cancellable, error))
    return FALSE;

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
  static const HectoWalker walker = { may_hold_info_tables, take_info_table };
  Search search = { self, hecto_trace_count_events (self->trace, HECTO_EVENT_IPE) };

  return g_hash_table_size (self->info_tables) == 0
         || hecto_file_walk_run (&self->walk, &walker, &search, NULL, NULL, self->cancellable,
                                 error);
}
