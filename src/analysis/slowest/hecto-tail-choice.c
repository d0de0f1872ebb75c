/* Two passes over the instances find the lengths that bound the tail and the middle, and a
 * third picks the instances within those bounds. */

#include "analysis/slowest/hecto-tail-choice.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/hecto-parallel.h"
#include "base/hecto-select.h"

#define BATCH_SIZE 256
#define BATCHES_PER_WORKER 64

/* The typical instances are an even sample of the middle tenth, and at most about this many. */
#define MAX_TYPICAL 1000

static void
visit_earlier (const HectoIntervals *self, HectoLabelId label, HectoTime time,
               HectoInstanceFunc func, gpointer data)
{
  for (gsize room = BATCH_SIZE, count = room; count == room;)
    {
      g_autofree HectoInterval *open = g_new (HectoInterval, room *= 4);

      count =
          hecto_intervals_get_overlapping (self, label, (HectoRange){ time, time + 1 }, open, room);
      for (gsize i = 0; count < room && i < count; i++)
        if (open[i].range.from < time && open[i].range.to > time)
          func (&open[i], data);
    }
}

void
hecto_intervals_foreach (const HectoIntervals *self, HectoLabelId label, HectoRange range,
                         HectoInstanceFunc func, gpointer data, GCancellable *cancellable)
{
  HectoInterval batch[BATCH_SIZE];

  if (label == HECTO_NO_LABEL)
    {
      for (HectoLabelId each = 0; each < hecto_intervals_get_n_labels (self); each++)
        hecto_intervals_foreach (self, each, range, func, data, cancellable);
      return;
    }

  guint64 next = hecto_intervals_rank (self, label, range.from);
  guint64 end = hecto_intervals_rank (self, label, range.to);

  if (next > 0)
    visit_earlier (self, label, range.from, func, data);

  while (next < end && !g_cancellable_is_cancelled (cancellable))
    {
      gsize count =
          hecto_intervals_get_instances (self, label, next, batch, MIN (BATCH_SIZE, end - next));

      for (gsize i = 0; i < count; i++)
        func (&batch[i], data);
      next += count;
    }
}

static void
count_length (const HectoInterval *instance, gpointer lengths)
{
  hecto_selection_count (lengths, hecto_range_length (instance->range));
}

static void
keep_length (const HectoInterval *instance, gpointer lengths)
{
  hecto_selection_keep (lengths, hecto_range_length (instance->range));
}

/* One pass of a selection over the instances of one label. */
typedef struct
{
  const HectoIntervals *intervals;
  HectoLabelId label;
  _Atomic guint64 next;
  guint64 end;
  HectoInstanceFunc func;
  GCancellable *cancellable;
  pthread_mutex_t lock; /* guards the selection */
  HectoSelection *lengths;
} Pass;

static gpointer
share_pass (gpointer data)
{
  Pass *self = data;
  HectoSelection part = hecto_selection_make_part (self->lengths);
  HectoInterval batch[BATCH_SIZE];

  for (guint64 first; (first = atomic_fetch_add (&self->next, BATCH_SIZE)) < self->end
                      && !g_cancellable_is_cancelled (self->cancellable);)
    {
      gsize count = hecto_intervals_get_instances (self->intervals, self->label, first, batch,
                                                   MIN (BATCH_SIZE, self->end - first));

      for (gsize i = 0; i < count; i++)
        self->func (&batch[i], &part);
    }

  pthread_mutex_lock (&self->lock);
  hecto_selection_merge (self->lengths, &part);
  pthread_mutex_unlock (&self->lock);
  return NULL;
}

/* Does what hecto_intervals_foreach() does, but for a single label on all cores. */
static void
select_lengths (const HectoIntervals *intervals, const HectoTailQuery *query,
                HectoInstanceFunc func, HectoSelection *lengths, GCancellable *cancellable)
{
  if (query->label == HECTO_NO_LABEL)
    {
      hecto_intervals_foreach (intervals, query->label, query->range, func, lengths, cancellable);
      return;
    }

  guint64 first = hecto_intervals_rank (intervals, query->label, query->range.from);
  guint64 end = hecto_intervals_rank (intervals, query->label, query->range.to);
  Pass pass = { intervals, query->label, first, end, func, cancellable, PTHREAD_MUTEX_INITIALIZER,
                lengths };

  if (first > 0)
    visit_earlier (intervals, query->label, query->range.from, func, lengths);
  hecto_run_in_parallel (share_pass, &pass,
                         (end - MIN (first, end)) / BATCH_SIZE / BATCHES_PER_WORKER + 1);
  pthread_mutex_destroy (&pass.lock);
}

typedef struct
{
  GArray *slowest;
  HectoRange slow_lengths;
  guint64 n_ties; /* how many more to take of those with the least slow length */

  GArray *typical;
  HectoRange typical_lengths;
  guint64 n_skipped;
  guint64 step;
} Choice;

static void
pick (const HectoInterval *instance, gpointer data)
{
  Choice *choice = data;
  HectoTime length = hecto_range_length (instance->range);
  gboolean is_tie = length == choice->slow_lengths.from;

  if (hecto_range_contains (choice->slow_lengths, length) && (!is_tie || choice->n_ties > 0))
    {
      g_array_append_vals (choice->slowest, &(HectoSlowInstance){ *instance }, 1);
      choice->n_ties -= is_tie;
    }

  if (hecto_range_contains (choice->typical_lengths, length)
      && choice->n_skipped++ % choice->step == 0)
    g_array_append_vals (choice->typical, &(HectoSlowInstance){ *instance }, 1);
}

static void
find_bounds (HectoTail *self, const HectoTailQuery *query, HectoSelection *lengths, Choice *choice,
             GCancellable *cancellable)
{
  guint64 count = lengths->count;
  guint64 middle = (count - 1) / 2;
  guint64 n_in_share = (count * query->share + HECTO_WHOLE_SHARE - 1) / HECTO_WHOLE_SHARE;
  guint64 n_slow = MIN (MAX (n_in_share, MAX (query->min_count, 1)), count);
  const guint64 ranks[] = { middle, middle - count / 20, middle + count / 20, count - n_slow };

  for (gsize i = 0; i < G_N_ELEMENTS (ranks); i++)
    hecto_selection_want (lengths, ranks[i]);
  select_lengths (self->intervals, query, keep_length, lengths, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    return;

  self->median = hecto_selection_get (lengths, ranks[0]);
  choice->typical_lengths = (HectoRange){ hecto_selection_get (lengths, ranks[1]),
                                          hecto_selection_get (lengths, ranks[2]) + 1 };
  choice->step = (hecto_selection_count_up_to (lengths, choice->typical_lengths.to - 1) - ranks[1])
                     / MAX_TYPICAL
                 + 1;
  choice->slow_lengths = (HectoRange){ hecto_selection_get (lengths, ranks[3]), G_MAXUINT64 };
  choice->n_ties = hecto_selection_count_up_to (lengths, choice->slow_lengths.from) - ranks[3];

  if (hecto_range_length (query->lengths) > 0)
    {
      choice->slow_lengths = query->lengths;
      choice->n_ties = count;
    }
}

GArray *
hecto_tail_choose (HectoTail *self, const HectoTailQuery *query, GCancellable *cancellable)
{
  g_auto (HectoSelection) lengths = HECTO_EMPTY_SELECTION;
  Choice choice = { self->instances,
                    .typical = g_array_new (FALSE, FALSE, sizeof (HectoSlowInstance)) };

  select_lengths (self->intervals, query, count_length, &lengths, cancellable);
  self->n_all = lengths.count;
  if (lengths.count > 0)
    find_bounds (self, query, &lengths, &choice, cancellable);

  hecto_intervals_foreach (self->intervals, query->label, query->range, pick, &choice, cancellable);
  return choice.typical;
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  HectoTime first = ((const HectoLabelFigures *) a)->total;
  HectoTime second = ((const HectoLabelFigures *) b)->total;

  return (first < second) - (first > second);
}

GArray *
hecto_intervals_find_busiest (const HectoIntervals *self, HectoRange range, guint max_labels,
                              GCancellable *cancellable, GError **error)
{
  GArray *all = hecto_intervals_measure (self, range, cancellable, error);

  if (all == NULL)
    return NULL;

  g_array_sort (all, compare_totals);
  return g_array_set_size (all, MIN (all->len, max_labels));
}
