/* A simulation of a scheduler that loses no time. A node is ready when those before it are done.
 * A task keeps its core until it waits or yields, and ready nodes take free cores in turn. */

#include "analysis/scaling/hecto-replay.h"

#include "analysis/scaling/hecto-wait-queue.h"

#define NODES_PER_CHECK 65536
#define WORD_BITS 64
#define MIN_QUEUE_ROOM 1024
#define NEVER G_MAXUINT64

/* A node that has cores. */
typedef struct
{
  guint32 node;
  guint32 cores;
} Work;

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
  guint n_idle; /* cores */
  gboolean ran_short;

  /* The nodes that have a core, the one that ends first last. There are mostly just a few, which
   * insertion keeps in order faster than a heap does. Index 0 is a sentinel that never ends. */
  HectoTime *ends;
  Work *working;
  gsize last;

  HectoWaitQueue *waits; /* nodes without length count too */
  HectoTime first_wait_end;

  HectoSeries *queue; /* of guint32: the nodes that wait for a core */
  gsize head;
  gsize n_queued;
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

  if (was_set != value)
    *word ^= mask;
  return was_set;
}

G_ALWAYS_INLINE static inline HectoTime
get_end (const Simulation *self, HectoTime length)
{
  return MIN (self->time + length, HECTO_TIME_MAX);
}

G_ALWAYS_INLINE static inline void
begin_work (Simulation *self, guint32 index, HectoNode node)
{
  HectoTime end = get_end (self, node.length);
  guint32 cores = 1;
  gsize at = ++self->last;

  if (G_UNLIKELY (node.flags & HECTO_NODE_IS_DIVISIBLE))
    {
      cores = MIN (self->n_idle, self->plan.max_ways);
      end = get_end (self, node.length / cores);
      self->ran_short |= cores < self->plan.max_ways;
    }

  for (; self->ends[at - 1] <= end; at--)
    {
      self->ends[at] = self->ends[at - 1];
      self->working[at] = self->working[at - 1];
    }

  self->ends[at] = end;
  self->working[at] = (Work){ index, cores };
  self->n_idle -= cores;

  /* The task's next node is needed when this one ends, and may lie far away. */
  if (node.next - self->plan.first < self->plan.count)
    __builtin_prefetch (&self->plan.nodes[node.next - self->plan.first]);
}

/* Notes that a node before the one at @index is done. With @goes_first it need not queue. */
G_ALWAYS_INLINE static inline void
release (Simulation *self, guint32 index, gboolean goes_first)
{
  if (index >= self->plan.count || exchange_bit (self->plan.awaits_two, index, FALSE))
    return;

  HectoNode node = self->plan.nodes[index];

  if (G_UNLIKELY ((node.flags & HECTO_NODE_WAITS) || node.length == 0))
    {
      HectoTime end = get_end (self, node.flags & self->plan.skipped ? 0 : node.length);

      hecto_wait_queue_push (self->waits, end, index);
      self->first_wait_end = MIN (self->first_wait_end, end);
    }
  else if (self->n_idle > 0 && (goes_first || self->n_queued == 0))
    {
      begin_work (self, index, node);
    }
  else
    {
      hecto_series_append (self->queue, guint32, index);
      self->n_queued++;
      self->ran_short = TRUE;
    }
}

G_ALWAYS_INLINE static inline void
serve_queue (Simulation *self)
{
  for (; self->n_queued > 0 && self->n_idle > 0; self->n_queued--)
    {
      guint32 index = hecto_series_index (self->queue, guint32, self->head++);

      begin_work (self, index, self->plan.nodes[index]);
    }

  /* The queue must not keep all that has passed through it. */
  if (G_UNLIKELY (self->head > MIN_QUEUE_ROOM + self->n_queued))
    {
      memmove (self->queue->data, (guint32 *) self->queue->data + self->head,
               self->n_queued * sizeof (guint32));
      self->queue->length = self->n_queued;
      self->head = 0;
    }
}

/* Moves on to the end of the node that ends first, and returns how many cores it had. */
G_ALWAYS_INLINE static inline guint32
end_earliest (Simulation *self, guint32 *index)
{
  if (G_LIKELY (self->ends[self->last] <= self->first_wait_end))
    {
      self->time = self->ends[self->last];
      *index = self->working[self->last].node;
      return self->working[self->last--].cores;
    }

  self->time = self->first_wait_end;
  *index = hecto_wait_queue_pop (self->waits);
  self->first_wait_end = hecto_wait_queue_get_first_end (self->waits);
  return 0;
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
    graph->max_ways,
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
hecto_replay_plan_run (const HectoReplayPlan *plan, guint cores, HectoReplayIsWantedFunc is_wanted,
                       gconstpointer user_data)
{
  g_autofree guint64 *awaits_two = g_memdup2 (plan->awaits_two, get_size_of_bits (plan->count));
  g_autofree HectoTime *ends = g_new (HectoTime, cores + 1);
  g_autofree Work *working = g_new (Work, cores + 1);
  HectoWaitQueue waits;
  HectoSeries queue = HECTO_SERIES_OF (guint32);

  /* No pointer to this leaves the function, so the compiler can keep it in registers. */
  Simulation self = {
    .plan = *plan,
    .n_idle = cores,
    .ends = ends,
    .working = working,
    .waits = &waits,
    .first_wait_end = NEVER,
    .queue = &queue,
  };
  HectoTime elapsed = 0;

  hecto_wait_queue_init (&waits);
  ends[0] = NEVER;
  self.plan.awaits_two = awaits_two;
  for (gsize i = 0; i < plan->roots.length; i++)
    release (&self, hecto_series_index (&plan->roots, guint32, i), FALSE);

  for (guint32 i = 1; (self.last > 0 || self.first_wait_end != NEVER)
                      && (i % NODES_PER_CHECK != 0 || is_wanted (user_data));
       i++)
    {
      guint32 index;
      guint32 n_freed = end_earliest (&self, &index);
      HectoNode node = self.plan.nodes[index];

      self.n_idle += n_freed;
      if (G_UNLIKELY (node.flags & (HECTO_NODE_ENDS_TASK | HECTO_NODE_ENDS_PHASE))
          && ((node.flags & HECTO_NODE_ENDS_TASK) || index >= plan->first_of_last_phase))
        elapsed = self.time;

      release (&self, node.next - self.plan.first,
               n_freed > 0 && !(node.flags & HECTO_NODE_YIELDS));
      release (&self, node.wakes - self.plan.first, FALSE);
      serve_queue (&self);
    }

  hecto_wait_queue_clear (&waits);
  hecto_series_clear (&queue);
  return (HectoReplay){ elapsed, self.ran_short };
}
