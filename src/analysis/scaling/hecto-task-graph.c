/* Builds the task graph from the scheduler and spark events, in time order. */

#include "config.h"

#include "analysis/scaling/hecto-task-graph.h"

#include <glib/gi18n.h>

#include "analysis/threads/hecto-causes.h"
#include "analysis/threads/hecto-thread-table.h"
#include "base/hecto-error.h"

/* This marks an edge that is kept for a spark, which may never run. */
#define RESERVED G_MAXUINT32

/* Shorter runs of a thread are joined into one node, to keep the graph small. */
#define MIN_TURN HECTO_MILLISECOND

#define MAX_LENGTH (((HectoTime) 1 << HECTO_NODE_LENGTH_BITS) - 1)

/* Nodes are numbered in 32 bits. This leaves room for those that end the phases. */
#define MAX_NODES 4000000000U

/* The longest chain of nodes within the current phase that leads to some point. */
typedef struct
{
  HectoTime length;
  HectoLimit work; /* the latest pieces of each sort that belong to one thread, added up */
  HectoLimit wait;
  HectoLimit longest;
  guint phase;
  HectoTime whole_length; /* of the longest chain through all phases, which may be another one */
} Chain;

typedef enum
{
  TASK_NEW,
  TASK_READY,
  TASK_RUNNING,
  TASK_WAITING,
} TaskState;

/* A thread. While a spark thread evaluates a spark, this stands for the spark. */
typedef struct
{
  HectoThreadId thread; /* the key in the table */
  guint32 node;         /* its latest */
  TaskState state;
  HectoTime since;
  gboolean is_manager;
  gboolean is_spark;
  gboolean has_sparked;
  HectoCap cap; /* while it runs */
  Chain chain;
} Task;

typedef struct
{
  guint32 node; /* that ends with its creation */
  Chain chain;
} Spark;

typedef struct
{
  Task *running; /* NULL also while a manager runs */
  HectoSeries pool;
  gsize oldest;
} Capability;

typedef struct
{
  HectoTaskGraph *graph;
  HectoTrace *trace;
  HectoThreadTable tasks;
  Capability *caps;
  guint n_caps;
  guint n_running;

  Task *last; /* of the program's tasks to have run, or NULL */
  Task ended; /* a copy of that, once it has finished */

  HectoGraphPhase *phase; /* NULL before the first */
  guint n_begun;          /* of the phases */
  HectoTime start;        /* of the first phase */
  HectoTime boundary;     /* at which the next phase begins */
  HectoExit exit;
} Builder;

/* Nodes */

static inline HectoNode *
node_at (const Builder *self, guint32 index)
{
  return &hecto_series_index (&self->graph->nodes, HectoNode, index);
}

static inline HectoNode *
append_node (Builder *self, Task *task, HectoNodeFlags flags)
{
  guint32 index = (guint32) self->graph->nodes.length;

  if (task->node != HECTO_NO_NODE)
    node_at (self, task->node)->next = index;
  task->node = index;
  hecto_series_append (&self->graph->nodes, HectoNode,
                       (HectoNode){ HECTO_NO_NODE, HECTO_NO_NODE, 0, flags });
  return node_at (self, index);
}

/* Returns the task's latest node if that may still be changed, or else NULL. */
static inline HectoNode *
get_open_node (const Builder *self, const Task *task)
{
  return task->node != HECTO_NO_NODE && task->node >= self->phase->first
                 && node_at (self, task->node)->wakes == HECTO_NO_NODE
             ? node_at (self, task->node)
             : NULL;
}

static inline Chain *
get_chain (const Builder *self, Chain *chain)
{
  if (G_UNLIKELY (chain->phase != self->n_begun))
    *chain = (Chain){ .phase = self->n_begun, .whole_length = chain->whole_length };

  return chain;
}

static inline void
lengthen_chain (const Builder *self, Task *task, HectoLimit piece)
{
  Chain *chain = get_chain (self, &task->chain);
  HectoLimit *last = piece.kind == HECTO_LIMIT_WAIT ? &chain->wait : &chain->work;

  chain->length += piece.time;
  chain->whole_length = hecto_time_add_capped (chain->whole_length, piece.time);
  if (last->thread == piece.thread && last->kind == piece.kind)
    {
      piece.range.from = last->range.from;
      piece.time += last->time;
    }

  *last = piece;
  if (piece.time > chain->longest.time)
    chain->longest = piece;
}

static inline gboolean
is_divisible (const Builder *self, const Task *task, HectoRange run)
{
  const HectoExtent *extent = self->graph->sparked != NULL && (!task->is_spark || task->has_sparked)
                                  ? hecto_time_set_find (self->graph->sparked, run.from)
                                  : NULL;

  return extent != NULL && extent->from < run.to;
}

/* Adds what a running task has done up to @time. */
static inline void
add_work (Builder *self, Task *task, HectoTime time)
{
  HectoRange run = { task->since, time };

  task->since = time;
  if (self->phase == NULL || run.from == run.to)
    return;

  HectoNodeFlags flags = is_divisible (self, task, run) ? HECTO_NODE_IS_DIVISIBLE : 0;
  HectoNode *node = get_open_node (self, task);
  HectoTime length = hecto_range_length (run);

  if (node == NULL || node->flags != flags || (flags != 0 && node->length >= MIN_TURN))
    node = append_node (self, task, flags);
  node->length = MIN (node->length + length, MAX_LENGTH) & MAX_LENGTH;

  lengthen_chain (self, task,
                  (HectoLimit){ run, flags != 0 ? length / self->graph->max_ways : length,
                                task->thread,
                                task->is_spark ? HECTO_LIMIT_SPARK : HECTO_LIMIT_THREAD });
}

static HectoTime
append_wait (Builder *self, Task *task, HectoRange range, HectoNodeFlags flags)
{
  HectoTime length =
      hecto_range_length (range) - hecto_time_set_get_overlap (self->graph->pauses, range);

  if (length > 0)
    append_node (self, task, HECTO_NODE_WAITS | flags)->length =
        MIN (length, MAX_LENGTH) & MAX_LENGTH;

  return length;
}

/* Adds a wait that none of the program's threads ended, so that it keeps its length. */
static void
add_wait (Builder *self, Task *task, HectoRange range)
{
  if (self->phase == NULL)
    return;

  HectoRange within = hecto_range_intersect (range, self->phase->range);

  if (range.from < within.from)
    task->chain.whole_length = hecto_time_add_capped (
        task->chain.whole_length,
        append_wait (self, task, (HectoRange){ MAX (range.from, self->start), within.from },
                     HECTO_NODE_PRECEDES_PHASE));

  HectoTime length = append_wait (self, task, within, 0);

  lengthen_chain (self, task, (HectoLimit){ within, length, task->thread, HECTO_LIMIT_WAIT });
}

/* Edges */

/* Returns a node of @task that ends at @time, and whose edge to another task is now reserved. */
static inline guint32
reserve_edge (Builder *self, Task *task, HectoTime time)
{
  if (self->phase == NULL)
    return HECTO_NO_NODE;

  if (task->state == TASK_RUNNING)
    add_work (self, task, time);
  if (get_open_node (self, task) == NULL)
    append_node (self, task, 0);

  node_at (self, task->node)->wakes = RESERVED;
  return task->node;
}

/* Lets all that @task does from now on wait for the node @cause, which @chain leads to. */
static inline void
add_edge (Builder *self, guint32 cause, Chain *chain, Task *task)
{
  if (cause == HECTO_NO_NODE)
    return;

  HectoTime whole_length = MAX (chain->whole_length, task->chain.whole_length);

  append_node (self, task, 0);
  node_at (self, cause)->wakes = task->node;
  if (get_chain (self, chain)->length > get_chain (self, &task->chain)->length)
    task->chain = *chain;
  task->chain.whole_length = whole_length;
}

static inline void
follow_task (Builder *self, Task *cause, Task *task, HectoTime time)
{
  add_edge (self, reserve_edge (self, cause, time), &cause->chain, task);
}

/* What has no known cause comes after the last task to have run, and after the lull since. */
static void
follow_last (Builder *self, Task *task, HectoTime time)
{
  HectoRange lull = { self->last != NULL ? self->last->since : 0, time };

  if (self->last != NULL && self->last != task)
    follow_task (self, self->last, task, time);
  if (self->n_running == 0)
    add_wait (self, task, lull);
}

/* A phase lasts until its marked nodes are done. The longest chain to any holds its limit. */
static void
mark_end (Builder *self, Task *task, HectoNodeFlags flag)
{
  if (self->phase == NULL || task->node == HECTO_NO_NODE || task->node < self->phase->first)
    return;

  node_at (self, task->node)->flags |= flag;
  if (flag == HECTO_NODE_ENDS_TASK || self->n_begun == self->graph->phases->len)
    self->graph->span = MAX (self->graph->span, task->chain.whole_length);
  if (get_chain (self, &task->chain)->length > self->phase->span)
    {
      self->phase->span = task->chain.length;
      self->phase->limit = task->chain.longest;
    }
}

/* Threads */

static inline Task *
ensure_task (Builder *self, HectoThreadId thread)
{
  Task *task = hecto_thread_table_find (&self->tasks, thread);

  if (G_LIKELY (task != NULL))
    return task;

  return hecto_thread_table_add (
      &self->tasks, &(Task){ thread, HECTO_NO_NODE,
                             .is_manager = hecto_thread_is_manager (self->trace, thread) });
}

static inline void
stop_running (Builder *self, Task *task, HectoTime time)
{
  add_work (self, task, time);
  task->state = TASK_READY;
  self->caps[task->cap].running = NULL;
  self->n_running--;
  self->last = task;
}

static inline void
follow_run (Builder *self, const HectoThreadEvent *event)
{
  Capability *cap = &self->caps[event->cap];
  Task *task = ensure_task (self, event->thread);

  if (cap->running != NULL)
    stop_running (self, cap->running, event->time);
  if (task->is_manager
      || hecto_exit_causes_run (self->exit, event->time, task->state == TASK_WAITING))
    return;

  if (task->state == TASK_RUNNING)
    stop_running (self, task, event->time);
  else if (task->state == TASK_WAITING)
    add_wait (self, task, (HectoRange){ task->since, event->time });
  else if (task->state == TASK_NEW)
    follow_last (self, task, event->time);

  task->state = TASK_RUNNING;
  task->since = event->time;
  task->cap = event->cap;
  self->last = cap->running = task;
  self->n_running++;
}

static inline void
follow_stop (Builder *self, Task *task, const HectoThreadEvent *event)
{
  HectoNode *node;

  stop_running (self, task, event->time);
  switch (event->status)
    {
    case HECTO_STOP_HEAP_OVERFLOW:
    case HECTO_STOP_STACK_OVERFLOW:
    case HECTO_STOP_YIELDING:
      node = self->phase != NULL && !task->is_spark ? get_open_node (self, task) : NULL;
      if (node != NULL && node->length >= MIN_TURN)
        node->flags |= HECTO_NODE_YIELDS;
      break;

    case HECTO_STOP_FINISHED:
      mark_end (self, task, HECTO_NODE_ENDS_TASK);
      self->ended = *task;
      self->last = &self->ended;
      hecto_thread_table_remove (&self->tasks, task);
      break;

    default:
      task->state = TASK_WAITING;
    }
}

/* Handles a wake-up, or the creation of a thread. */
static inline void
follow_release (Builder *self, Task *cause, const HectoThreadEvent *event)
{
  Task *task = ensure_task (self, event->thread);

  if (task->is_manager || (task->state != TASK_WAITING && task->state != TASK_NEW))
    return;

  if (cause != NULL)
    follow_task (self, cause, task, event->time);
  else if (task->state == TASK_NEW)
    follow_last (self, task, event->time);
  else
    add_wait (self, task, (HectoRange){ task->since, event->time });
  task->state = TASK_READY;
}

/* Sparks. No event says which spark it is about, but a pool always gives up its oldest. */

static gboolean
take_spark (Capability *cap, gboolean takes_newest, Spark *spark)
{
  if (cap->oldest == cap->pool.length)
    return FALSE;

  *spark =
      hecto_series_index (&cap->pool, Spark, takes_newest ? --cap->pool.length : cap->oldest++);
  if (cap->oldest > cap->pool.length / 2)
    {
      cap->pool.length -= cap->oldest;
      memmove (cap->pool.data, (Spark *) cap->pool.data + cap->oldest,
               cap->pool.length * sizeof (Spark));
      cap->oldest = 0;
    }

  return TRUE;
}

static void
create_spark (Builder *self, Capability *cap, HectoTime time)
{
  Spark spark = { HECTO_NO_NODE };

  if (cap->running != NULL)
    {
      spark.node = reserve_edge (self, cap->running, time);
      spark.chain = cap->running->chain;
      cap->running->has_sparked = TRUE;
    }

  hecto_series_append (&cap->pool, Spark, spark);
}

/* A theft can be stamped before the creation. That spark then just follows the thief's last. */
static void
begin_spark (Builder *self, Task *task, Capability *pool, HectoTime time)
{
  Spark spark;
  gboolean is_known = take_spark (pool, FALSE, &spark);

  if (task == NULL)
    return;

  add_work (self, task, time);
  task->chain.work.kind = HECTO_LIMIT_NONE;
  if (is_known)
    {
      if (task->is_spark)
        mark_end (self, task, HECTO_NODE_ENDS_TASK);
      task->node = HECTO_NO_NODE;
      task->chain = (Chain){ 0 };
      add_edge (self, spark.node, &spark.chain, task);
    }

  task->is_spark = TRUE;
  task->has_sparked = FALSE;
}

/* Outside a collection, a thread found that the spark it took was already evaluated. It tries its
 * own pool first, and then the others in turn. */
static void
drop_spark (Builder *self, Capability *cap)
{
  Spark spark;

  if (take_spark (cap, cap->running == NULL && self->graph->sparked != NULL, &spark))
    return;

  for (guint i = 0; cap->running != NULL && i < self->n_caps; i++)
    if (take_spark (&self->caps[i], FALSE, &spark))
      return;
}

/* Phases */

static void
end_phase (Builder *self)
{
  HectoTime time = self->boundary;
  Task rest = { self->last != NULL ? self->last->thread : HECTO_NO_THREAD, HECTO_NO_NODE };

  for (Capability *cap = self->caps; cap < self->caps + self->n_caps; cap++)
    if (cap->running != NULL)
      {
        add_work (self, cap->running, time);
        mark_end (self, cap->running, HECTO_NODE_ENDS_PHASE);
      }

  if (self->phase == NULL)
    return;

  follow_last (self, &rest, time);
  mark_end (self, &rest, HECTO_NODE_ENDS_PHASE);
  self->phase->end = (guint32) self->graph->nodes.length;
}

static void
pass_boundary (Builder *self)
{
  GArray *phases = self->graph->phases;

  end_phase (self);
  self->boundary = G_MAXUINT64;
  if (self->n_begun == phases->len)
    return;

  self->phase = &g_array_index (phases, HectoGraphPhase, self->n_begun++);
  self->phase->first = (guint32) self->graph->nodes.length;
  self->boundary = self->phase->range.to;
}

static inline void
follow_event (Builder *self, const HectoThreadEvent *event)
{
  Capability *cap = &self->caps[event->cap];

  switch (event->tag)
    {
    case HECTO_EVENT_RUN_THREAD:
      follow_run (self, event);
      break;
    case HECTO_EVENT_STOP_THREAD:
      if (cap->running != NULL)
        follow_stop (self, cap->running, event);
      break;
    case HECTO_EVENT_SPARK_CREATE:
      create_spark (self, cap, event->time);
      break;
    case HECTO_EVENT_SPARK_RUN:
    case HECTO_EVENT_SPARK_STEAL:
      begin_spark (self, cap->running,
                   event->thread < self->n_caps ? &self->caps[event->thread] : cap, event->time);
      break;
    case HECTO_EVENT_SPARK_FIZZLE:
    case HECTO_EVENT_SPARK_GC:
      drop_spark (self, cap);
      break;
    default:
      follow_release (self, cap->running, event);
    }
}

/* Reading */

static HectoEventFilter
make_filter (void)
{
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_THREAD, HECTO_EVENT_RUN_THREAD,
                               HECTO_EVENT_STOP_THREAD, HECTO_EVENT_THREAD_RUNNABLE,
                               HECTO_EVENT_THREAD_WAKEUP, HECTO_EVENT_SPARK_CREATE,
                               HECTO_EVENT_SPARK_RUN, HECTO_EVENT_SPARK_STEAL,
                               HECTO_EVENT_SPARK_FIZZLE, HECTO_EVENT_SPARK_GC);
  return filter;
}

static gpointer
worker_new (gpointer builder)
{
  return hecto_thread_events_new (make_filter ());
}

static void
worker_commit (gpointer data, gpointer builder)
{
  Builder *self = builder;
  HectoSeries *events = &((HectoThreadEvents *) data)->events;

  for (gsize i = 0; i < events->length && self->graph->nodes.length < MAX_NODES; i++)
    {
      const HectoThreadEvent *event = &hecto_series_index (events, HectoThreadEvent, i);

      hecto_thread_table_prefetch (&self->tasks, event, events->length - i);
      while (G_UNLIKELY (event->time >= self->boundary))
        pass_boundary (self);
      if (event->cap < self->n_caps)
        follow_event (self, event);
    }

  hecto_series_truncate (events, 0);
}

gboolean
hecto_task_graph_build (HectoTaskGraph *graph, HectoTrace *trace, HectoProgress *progress,
                        GCancellable *cancellable, GError **error)
{
  static const HectoSliceScanClass class = { worker_new, hecto_thread_events_read, worker_commit,
                                             hecto_thread_events_free };
  const HectoGraphPhase *phases = (gpointer) graph->phases->data;
  guint n_caps = hecto_trace_get_n_caps (trace);
  g_autofree Capability *caps = g_new (Capability, n_caps);
  Builder self = { graph,
                   trace,
                   hecto_thread_table_make (sizeof (Task)),
                   .caps = caps,
                   .n_caps = n_caps,
                   .start = phases->range.from,
                   .boundary = phases->range.from,
                   .exit = hecto_exit_find (trace, cancellable) };

  for (guint i = 0; i < n_caps; i++)
    caps[i] = (Capability){ .pool = HECTO_SERIES_OF (Spark) };

  HectoSlicePass pass = {
    &class, &self, make_filter (), { 0, phases[graph->phases->len - 1].range.to }
  };
  gboolean was_read = hecto_scan_slices (trace, &pass, 1, progress, cancellable, error);

  if (was_read && graph->nodes.length >= MAX_NODES)
    {
      g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                           _ ("This range has too many wake-ups to replay. Choose a shorter one."));
      was_read = FALSE;
    }

  while (was_read && self.boundary != G_MAXUINT64)
    pass_boundary (&self);
  for (guint i = 0; i < n_caps; i++)
    hecto_series_clear (&caps[i].pool);
  hecto_thread_table_clear (&self.tasks);

  return was_read;
}
