/* A simulation of a scheduler that loses no time. A node is ready when those before it are done.
 * A task keeps its core until it waits or yields, and ready nodes take free cores in turn. */

#include "analysis/scaling/hecto-replay.h"

#define NODES_PER_CHECK 65536

/* A node that has begun. */
typedef struct
{
  HectoTime end;
  guint32 node;
  guint32 cores;
} Active;

typedef struct
{
  const HectoNode *nodes; /* from the first that is replayed, as all indexes here count */
  guint32 first;
  guint32 count;
  guint8 *n_awaited; /* A node has at most two edges that lead to it. */
  HectoNodeFlags skipped;
  guint32 max_ways;

  HectoTime time;
  guint64 cores;
  guint64 busy;
  guint64 most_busy;
  HectoSeries active; /* a binary heap of Active, the earliest end first */
  HectoSeries queue;  /* of guint32: the nodes that wait for a core */
  gsize head;
} Simulation;

static inline void
push_active (Simulation *self, Active item)
{
  gsize at = self->active.length;

  hecto_series_push (&self->active);

  Active *heap = self->active.data;

  for (; at > 0 && heap[(at - 1) / 2].end > item.end; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = item;
}

static inline Active
pop_active (Simulation *self)
{
  Active *heap = self->active.data;
  Active top = heap[0];
  gsize count = --self->active.length;
  Active item = heap[count];
  gsize at = 0;

  for (gsize child; (child = 2 * at + 1) < count; at = child)
    {
      child += heap[child + 1].end < heap[child].end;
      if (child == count || heap[child].end >= item.end)
        break;
      heap[at] = heap[child];
    }
  heap[at] = item;

  return top;
}

static inline void
begin (Simulation *self, guint32 index)
{
  HectoNode node = self->nodes[index];
  HectoTime length = node.flags & self->skipped ? 0 : node.length;
  guint32 cores = !(node.flags & HECTO_NODE_WAITS) && length > 0;

  if (node.flags & HECTO_NODE_IS_DIVISIBLE)
    {
      cores = (guint32) MIN (self->cores - self->busy, self->max_ways);
      length /= MAX (cores, 1);
    }

  /* The next nodes of both tasks are needed when this one ends, and may lie far away. */
  if (node.next - self->first < self->count)
    __builtin_prefetch (&self->nodes[node.next - self->first]);

  self->busy += cores;
  self->most_busy = MAX (self->most_busy, self->busy);
  push_active (self, (Active){ hecto_time_add_capped (self->time, length), index, cores });
}

/* Notes that a node before the one at @index is done. With @goes_first it need not queue. */
static inline void
release (Simulation *self, guint32 index, gboolean goes_first)
{
  if (index >= self->count || --self->n_awaited[index] > 0)
    return;

  if ((self->nodes[index].flags & HECTO_NODE_WAITS) || self->nodes[index].length == 0
      || (self->busy < self->cores && (goes_first || self->head == self->queue.length)))
    begin (self, index);
  else
    hecto_series_append (&self->queue, guint32, index);
}

static inline void
serve_queue (Simulation *self)
{
  while (self->head < self->queue.length && self->busy < self->cores)
    begin (self, hecto_series_index (&self->queue, guint32, self->head++));

  if (self->head == self->queue.length)
    self->head = self->queue.length = 0;
}

static void
start (Simulation *self)
{
  for (const HectoNode *node = self->nodes; node < self->nodes + self->count; node++)
    {
      if (node->next - self->first < self->count)
        self->n_awaited[node->next - self->first]++;
      if (node->wakes - self->first < self->count)
        self->n_awaited[node->wakes - self->first]++;
    }

  for (guint32 i = 0; i < self->count; i++)
    if (self->n_awaited[i] == 0)
      {
        self->n_awaited[i] = 1;
        release (self, i, FALSE);
      }
}

HectoReplay
hecto_task_graph_replay (const HectoTaskGraph *graph, const HectoGraphPhase *phase, guint cores,
                         GCancellable *cancellable)
{
  const HectoGraphPhase *last =
      phase != NULL ? phase
                    : &g_array_index (graph->phases, HectoGraphPhase, graph->phases->len - 1);
  guint32 first = phase != NULL ? phase->first : 0;
  HectoTime elapsed = 0;

  if (last->end == first)
    return (HectoReplay){ 0 };

  g_autofree guint8 *n_awaited = g_malloc0 (last->end - first);
  Simulation self = {
    &hecto_series_index (&graph->nodes, HectoNode, first),
    first,
    last->end - first,
    n_awaited,
    phase != NULL ? HECTO_NODE_PRECEDES_PHASE : 0,
    (guint32) MIN (graph->n_sparks, G_MAXUINT16),
    .cores = cores != HECTO_UNLIMITED_CORES ? cores : G_MAXUINT64,
    .active = HECTO_SERIES_OF (Active),
    .queue = HECTO_SERIES_OF (guint32),
  };

  start (&self);
  for (guint64 i = 1; self.active.length > 0
                      && (i % NODES_PER_CHECK != 0 || !g_cancellable_is_cancelled (cancellable));
       i++)
    {
      Active done = pop_active (&self);
      HectoNode node = self.nodes[done.node];

      self.time = done.end;
      self.busy -= done.cores;
      if ((node.flags & HECTO_NODE_ENDS_TASK)
          || ((node.flags & HECTO_NODE_ENDS_PHASE) && first + done.node >= last->first))
        elapsed = self.time;

      release (&self, node.next - first, done.cores > 0 && !(node.flags & HECTO_NODE_YIELDS));
      release (&self, node.wakes - first, FALSE);
      serve_queue (&self);
    }

  hecto_series_clear (&self.active);
  hecto_series_clear (&self.queue);
  return (HectoReplay){ elapsed, self.most_busy };
}
