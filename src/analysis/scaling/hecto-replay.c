/* A simulation of a scheduler that loses no time. A node is ready when those before it are done.
 * A task keeps its core until it waits or yields, and ready nodes take free cores in turn. */

#include "analysis/scaling/hecto-replay.h"

#define NODES_PER_CHECK 65536
#define WORD_BITS 64

/* A node that has begun. */
typedef struct
{
  HectoTime end;
  guint32 node;
  guint32 cores;
} Active;

struct _HectoReplayPlan
{
  const HectoNode *nodes; /* from the first that is replayed, as all indexes here count */
  guint32 first;
  guint32 count;
  guint32 first_of_last_phase;
  HectoNodeFlags skipped;
  guint32 max_ways;

  /* At most two edges lead to a node. These are the nodes with none, and a bit for each that has
   * two. */
  HectoSeries roots;
  guint64 *awaits_two;
};

typedef struct
{
  HectoReplayPlan plan; /* with bits of its own, which it clears as the first edges are followed */

  HectoTime time;
  guint64 cores;
  guint64 busy;
  guint64 most_busy;

  /* These are binary heaps of Active, the earliest end first. Most nodes are short pieces of work.
   * Keeping them apart from the many long waits keeps their heap shallow. */
  HectoSeries working;
  HectoSeries waiting;

  /* The newest piece of work is often the next to end, and then need not enter a heap. */
  Active newest;
  gboolean has_newest;

  HectoSeries queue; /* of guint32: the nodes that wait for a core */
  gsize head;
} Simulation;

static gsize
get_size_of_bits (guint32 count)
{
  return (count / WORD_BITS + 1) * sizeof (guint64);
}

/* Sets the bit for @index to @value, and returns what it was. */
static inline gboolean
exchange_bit (guint64 *bits, guint32 index, gboolean value)
{
  guint64 *word = &bits[index / WORD_BITS];
  guint64 mask = (guint64) 1 << index % WORD_BITS;
  gboolean was_set = (*word & mask) != 0;

  *word = value ? *word | mask : *word & ~mask;
  return was_set;
}

static inline void
push_active (HectoSeries *active, Active item)
{
  gsize at = active->length;

  hecto_series_push (active);

  Active *heap = active->data;

  for (; at > 0 && heap[(at - 1) / 2].end > item.end; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = item;
}

static inline Active
pop_active (HectoSeries *active)
{
  Active *heap = active->data;
  Active top = heap[0];
  gsize count = --active->length;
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

/* Returns the heap whose top ends first, or NULL if no node is active. */
static inline HectoSeries *
find_earliest (Simulation *self)
{
  if (self->working.length == 0)
    return self->waiting.length > 0 ? &self->waiting : NULL;

  return self->waiting.length > 0
                 && hecto_series_index (&self->waiting, Active, 0).end
                        < hecto_series_index (&self->working, Active, 0).end
             ? &self->waiting
             : &self->working;
}

/* Removes the node that ends first. Returns FALSE if none is active. */
static inline gboolean
take_earliest (Simulation *self, Active *done)
{
  HectoSeries *heap = find_earliest (self);

  if (self->has_newest
      && (heap == NULL || self->newest.end < hecto_series_index (heap, Active, 0).end))
    {
      *done = self->newest;
      self->has_newest = FALSE;
      return TRUE;
    }

  if (heap != NULL)
    *done = pop_active (heap);
  return heap != NULL;
}

G_ALWAYS_INLINE static inline void
begin (Simulation *self, guint32 index)
{
  HectoNode node = self->plan.nodes[index];
  HectoTime length = node.flags & self->plan.skipped ? 0 : node.length;
  guint32 cores = !(node.flags & HECTO_NODE_WAITS) && length > 0;

  if (node.flags & HECTO_NODE_IS_DIVISIBLE)
    {
      cores = (guint32) MIN (self->cores - self->busy, self->plan.max_ways);
      length /= MAX (cores, 1);
    }

  /* The next nodes of both tasks are needed when this one ends, and may lie far away. */
  if (node.next - self->plan.first < self->plan.count)
    __builtin_prefetch (&self->plan.nodes[node.next - self->plan.first]);

  self->busy += cores;
  self->most_busy = MAX (self->most_busy, self->busy);

  Active item = { hecto_time_add_capped (self->time, length), index, cores };

  if (node.flags & HECTO_NODE_WAITS)
    {
      push_active (&self->waiting, item);
      return;
    }

  if (self->has_newest)
    push_active (&self->working, self->newest);
  self->newest = item;
  self->has_newest = TRUE;
}

/* Notes that a node before the one at @index is done. With @goes_first it need not queue. */
G_ALWAYS_INLINE static inline void
release (Simulation *self, guint32 index, gboolean goes_first)
{
  if (index >= self->plan.count || exchange_bit (self->plan.awaits_two, index, FALSE))
    return;

  if ((self->plan.nodes[index].flags & HECTO_NODE_WAITS) || self->plan.nodes[index].length == 0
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

  /* A queue that is never empty must not keep all that has passed through it. */
  if (self->head > self->queue.length / 2)
    {
      self->queue.length -= self->head;
      if (self->queue.length > 0)
        memmove (self->queue.data, (guint32 *) self->queue.data + self->head,
                 self->queue.length * sizeof (guint32));
      self->head = 0;
    }
}

HectoReplayPlan *
hecto_replay_plan_new (const HectoTaskGraph *graph, const HectoGraphPhase *phase)
{
  const HectoGraphPhase *last =
      phase != NULL ? phase
                    : &g_array_index (graph->phases, HectoGraphPhase, graph->phases->len - 1);
  guint32 first = phase != NULL ? phase->first : 0;
  guint32 count = last->end - first;
  g_autofree guint64 *awaits_one = g_malloc0 (get_size_of_bits (count));
  HectoReplayPlan self = {
    count > 0 ? &hecto_series_index (&graph->nodes, HectoNode, first) : NULL,
    first,
    count,
    last->first - first,
    phase != NULL ? HECTO_NODE_PRECEDES_PHASE : 0,
    (guint32) MIN (graph->n_sparks, G_MAXUINT16),
    HECTO_SERIES_OF (guint32),
    g_malloc0 (get_size_of_bits (count)),
  };

  /* Every edge leads to a later node, so all that lead to a node are known when it is reached. */
  for (guint32 i = 0; i < count; i++)
    {
      const guint32 targets[] = { self.nodes[i].next - first, self.nodes[i].wakes - first };

      if (!exchange_bit (awaits_one, i, TRUE))
        hecto_series_append (&self.roots, guint32, i);
      for (gsize j = 0; j < G_N_ELEMENTS (targets); j++)
        if (targets[j] < count && exchange_bit (awaits_one, targets[j], TRUE))
          exchange_bit (self.awaits_two, targets[j], TRUE);
    }

  return g_memdup2 (&self, sizeof self);
}

void
hecto_replay_plan_free (HectoReplayPlan *self)
{
  hecto_series_clear (&self->roots);
  g_free (self->awaits_two);
  g_free (self);
}

HectoReplay
hecto_replay_plan_run (const HectoReplayPlan *plan, guint cores, GCancellable *cancellable)
{
  g_autofree guint64 *awaits_two = g_memdup2 (plan->awaits_two, get_size_of_bits (plan->count));
  Simulation self = {
    *plan,
    .cores = cores != HECTO_UNLIMITED_CORES ? cores : G_MAXUINT64,
    .working = HECTO_SERIES_OF (Active),
    .waiting = HECTO_SERIES_OF (Active),
    .queue = HECTO_SERIES_OF (guint32),
  };
  Active done;
  HectoTime elapsed = 0;

  self.plan.awaits_two = awaits_two;
  for (gsize i = 0; i < plan->roots.length; i++)
    release (&self, hecto_series_index (&plan->roots, guint32, i), FALSE);

  for (guint64 i = 1; take_earliest (&self, &done)
                      && (i % NODES_PER_CHECK != 0 || !g_cancellable_is_cancelled (cancellable));
       i++)
    {
      HectoNode node = self.plan.nodes[done.node];

      self.time = done.end;
      self.busy -= done.cores;
      if ((node.flags & HECTO_NODE_ENDS_TASK)
          || ((node.flags & HECTO_NODE_ENDS_PHASE) && done.node >= plan->first_of_last_phase))
        elapsed = self.time;

      release (&self, node.next - self.plan.first,
               done.cores > 0 && !(node.flags & HECTO_NODE_YIELDS));
      release (&self, node.wakes - self.plan.first, FALSE);
      serve_queue (&self);
    }

  hecto_series_clear (&self.working);
  hecto_series_clear (&self.waiting);
  hecto_series_clear (&self.queue);
  return (HectoReplay){ elapsed, self.most_busy };
}
