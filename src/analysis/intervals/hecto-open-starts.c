/* Keeps the STARTs that are still open. Nearly every STOP closes one of the last few STARTs, so
 * those are in a short array. Older ones move into two balanced trees, where a lookup takes
 * logarithmic time even with a million open at once. */

#include "analysis/intervals/hecto-open-starts.h"

#include <string.h>

#define N_RECENT 128

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* STARTs that differ only in their consecutive places, as a recursive function gives them. */
typedef struct
{
  HectoOpenStart first;
  guint64 count;
} Run;

struct _HectoOpenStarts
{
  HectoOpenStart recent[N_RECENT]; /* oldest first */
  guint n_recent;
  Run *last_run;       /* that was put into the trees, or NULL */
  GTree *oldest_first; /* owns the keys of both trees, which are runs */
  GTree *by_sender;    /* sorted by sender, and then newest first */
};

static inline int
compare_names (const HectoOpenStart *a, const HectoOpenStart *b)
{
  return a->label != b->label ? COMPARE (a->label, b->label) : COMPARE (a->number, b->number);
}

static int
compare_ages (gconstpointer first, gconstpointer second, gpointer unused)
{
  const HectoOpenStart *a = first;
  const HectoOpenStart *b = second;
  int order = compare_names (a, b);

  return order != 0 ? order : COMPARE (a->place, b->place);
}

static int
compare_senders (gconstpointer first, gconstpointer second)
{
  const HectoOpenStart *a = first;
  const HectoOpenStart *b = second;
  int order = compare_names (a, b);

  if (order != 0)
    return order;

  return a->sender != b->sender ? COMPARE (a->sender, b->sender) : COMPARE (b->place, a->place);
}

HectoOpenStarts *
hecto_open_starts_new (void)
{
  HectoOpenStarts *self = g_new0 (HectoOpenStarts, 1);

  self->oldest_first = g_tree_new_full (compare_ages, NULL, g_free, NULL);
  self->by_sender = g_tree_new (compare_senders);
  return self;
}

void
hecto_open_starts_free (HectoOpenStarts *self)
{
  g_tree_unref (self->by_sender);
  g_tree_unref (self->oldest_first);
  g_free (self);
}

static inline guint64
take_recent (HectoOpenStarts *self, guint index)
{
  guint64 place = self->recent[index].place;

  if (index < --self->n_recent)
    memmove (&self->recent[index], &self->recent[index + 1],
             (self->n_recent - index) * sizeof (HectoOpenStart));

  return place;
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

  self->last_run = run = g_memdup2 (&(Run){ *start, 1 }, sizeof *run);
  g_tree_insert (self->oldest_first, run, NULL);
  g_tree_insert (self->by_sender, run, NULL);
}

void
hecto_open_starts_add (HectoOpenStarts *self, HectoLabelId label, guint64 number, guint64 sender,
                       guint64 place)
{
  if (G_UNLIKELY (self->n_recent == N_RECENT))
    {
      for (guint i = 0; i < N_RECENT / 2; i++)
        move_to_trees (self, &self->recent[i]);

      self->n_recent = N_RECENT / 2;
      memcpy (self->recent, self->recent + N_RECENT / 2, sizeof self->recent / 2);
    }

  self->recent[self->n_recent++] = (HectoOpenStart){ label, number, sender, place };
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

gboolean
hecto_open_starts_take (HectoOpenStarts *self, HectoOpenStart *stop)
{
  gboolean is_own;
  Run *older;

  for (guint i = self->n_recent; i-- > 0;)
    if (self->recent[i].sender == stop->sender && compare_names (&self->recent[i], stop) == 0)
      {
        stop->place = take_recent (self, i);
        return TRUE;
      }

  older = find_older (self->by_sender, *stop, G_MAXUINT64);
  is_own = older != NULL && older->first.sender == stop->sender;
  if (!is_own)
    older = find_older (self->oldest_first, *stop, 0);

  if (older != NULL)
    {
      stop->place = is_own ? older->first.place + older->count - 1 : older->first.place;
      if (--older->count > 0)
        {
          older->first.place += !is_own;
          return TRUE;
        }

      self->last_run = NULL;
      g_tree_remove (self->by_sender, older);
      g_tree_remove (self->oldest_first, older);
      return TRUE;
    }

  for (guint i = 0; i < self->n_recent; i++)
    if (compare_names (&self->recent[i], stop) == 0)
      {
        stop->place = take_recent (self, i);
        return TRUE;
      }

  return FALSE;
}
