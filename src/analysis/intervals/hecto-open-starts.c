/* Keeps the STARTs that are still open. The last few hundred are on stacks by sender. Older ones
 * move into two balanced trees, where a lookup takes logarithmic time even with a million open at
 * once. */

#include "analysis/intervals/hecto-open-starts.h"

#include <string.h>

#include "base/hecto-compare.h"

/* STARTs that differ only in their consecutive places, as a recursive function gives them. */
typedef struct _HectoStartRun
{
  HectoOpenStart first;
  guint64 count;
} Run;

static inline int
compare_names (const HectoOpenStart *a, const HectoOpenStart *b)
{
  return a->label != b->label ? HECTO_COMPARE (a->label, b->label)
                              : HECTO_COMPARE (a->number, b->number);
}

static int
compare_ages (gconstpointer first, gconstpointer second)
{
  const HectoOpenStart *a = first;
  const HectoOpenStart *b = second;
  int order = compare_names (a, b);

  return order != 0 ? order : HECTO_COMPARE (a->place, b->place);
}

static int
compare_senders (gconstpointer first, gconstpointer second)
{
  const HectoOpenStart *a = first;
  const HectoOpenStart *b = second;
  int order = compare_names (a, b);

  if (order != 0)
    return order;

  return a->sender != b->sender ? HECTO_COMPARE (a->sender, b->sender)
                                : HECTO_COMPARE (b->place, a->place);
}

HectoOpenStarts *
hecto_open_starts_new (void)
{
  HectoOpenStarts *self = g_new0 (HectoOpenStarts, 1);

  for (guint i = 0; i < HECTO_N_START_STACKS; i++)
    self->stacks[i] = HECTO_SERIES_OF (HectoOpenStart);
  self->oldest_first = g_tree_new (compare_ages);
  self->runs = HECTO_POOL_OF (Run);
  self->by_sender = g_tree_new (compare_senders);
  return self;
}

void
hecto_open_starts_free (HectoOpenStarts *self)
{
  for (guint i = 0; i < HECTO_N_START_STACKS; i++)
    hecto_series_clear (&self->stacks[i]);
  g_tree_unref (self->by_sender);
  g_tree_unref (self->oldest_first);
  hecto_pool_clear (&self->runs);
  g_free (self);
}

static void
move_to_trees (HectoOpenStarts *self, const HectoOpenStart *start)
{
  Run *run = self->last_run;

  if (run != NULL && compare_names (&run->first, start) == 0 && run->first.sender == start->sender
      && run->first.place + run->count == start->place)
    {
      run->count++;
      return;
    }

  self->last_run = run = hecto_pool_add (&self->runs, &(Run){ *start, 1 });
  g_tree_insert (self->oldest_first, run, NULL);
  g_tree_insert (self->by_sender, run, NULL);
}

void
hecto_open_starts_move_to_trees (HectoOpenStarts *self)
{
  for (HectoSeries *stack = self->stacks; stack < self->stacks + HECTO_N_START_STACKS; stack++)
    {
      for (gsize i = 0; i < stack->length; i++)
        move_to_trees (self, &hecto_series_index (stack, HectoOpenStart, i));
      stack->length = 0;
    }

  self->n_recent = 0;
}

/* Returns the first run in @tree from @place on, if it has the label and number of @stop. */
static Run *
find_older (GTree *tree, HectoOpenStart stop, guint64 place)
{
  GTreeNode *node;

  stop.place = place;
  node = g_tree_lower_bound (tree, &stop);

  return node != NULL && compare_names (g_tree_node_key (node), &stop) == 0 ? g_tree_node_key (node)
                                                                            : NULL;
}

static guint64
take_older (HectoOpenStarts *self, Run *run, gboolean takes_newest)
{
  guint64 place = takes_newest ? run->first.place + run->count - 1 : run->first.place;

  if (--run->count > 0)
    {
      run->first.place += !takes_newest;
      return place;
    }

  self->last_run = NULL;
  g_tree_remove (self->by_sender, run);
  g_tree_remove (self->oldest_first, run);
  hecto_pool_remove (&self->runs, run);
  return place;
}

static guint64
take_recent (HectoOpenStarts *self, HectoOpenStart *start)
{
  HectoSeries *stack = &self->stacks[hecto_open_starts_choose_stack (start->sender)];
  const HectoOpenStart *last = &hecto_series_index (stack, HectoOpenStart, --stack->length);
  guint64 place = start->place;

  memmove (start, start + 1, (gsize) (last - start) * sizeof *start);
  self->n_recent--;
  return place;
}

/* Returns the newest START on the stacks that is like @stop in all but its place, or NULL. */
static HectoOpenStart *
find_own_recent (HectoOpenStarts *self, const HectoOpenStart *stop)
{
  const HectoSeries *stack = &self->stacks[hecto_open_starts_choose_stack (stop->sender)];

  for (gsize i = stack->length; i-- > 0;)
    {
      HectoOpenStart *start = &hecto_series_index (stack, HectoOpenStart, i);

      if (start->sender == stop->sender && compare_names (start, stop) == 0)
        return start;
    }

  return NULL;
}

/* Returns the oldest START on the stacks with the label and number of @stop, or NULL. */
static HectoOpenStart *
find_oldest_recent (HectoOpenStarts *self, const HectoOpenStart *stop)
{
  HectoOpenStart *oldest = NULL;

  for (gsize word = 0; word < G_N_ELEMENTS (self->used_stacks); word++)
    for (guint64 bits = self->used_stacks[word]; bits != 0; bits &= bits - 1)
      {
        const HectoSeries *stack = &self->stacks[64 * word + (gsize) __builtin_ctzll (bits)];
        HectoOpenStart *starts = stack->data;
        gsize i = 0;

        while (i < stack->length && compare_names (&starts[i], stop) != 0)
          i++;
        if (i < stack->length && (oldest == NULL || starts[i].place < oldest->place))
          oldest = &starts[i];
        if (stack->length == 0)
          self->used_stacks[word] &= ~(bits & -bits);
      }

  return oldest;
}

gboolean
hecto_open_starts_search (HectoOpenStarts *self, HectoOpenStart *stop)
{
  HectoOpenStart *recent = find_own_recent (self, stop);
  Run *older = recent == NULL ? find_older (self->by_sender, *stop, G_MAXUINT64) : NULL;
  gboolean is_own = recent != NULL || (older != NULL && older->first.sender == stop->sender);

  if (!is_own)
    {
      recent = find_oldest_recent (self, stop);
      older = find_older (self->oldest_first, *stop, 0);
    }

  if (recent != NULL && (older == NULL || recent->place < older->first.place))
    stop->place = take_recent (self, recent);
  else if (older != NULL)
    stop->place = take_older (self, older, is_own);

  return recent != NULL || older != NULL;
}
