/* Two passes over the instances find the lengths that bound the tail and the middle, and a
 * third picks the instances within those bounds. */

#include "analysis/slowest/hecto-tail-choice.h"

#include "base/hecto-compare.h"
#include "base/hecto-select.h"

#define BATCH_SIZE 256

/* The typical instances are an even sample of the middle tenth, and at most about this many. */
#define MAX_TYPICAL 1000

/* The lengths of some instances that follow one another. */
typedef struct
{
  const HectoIntervals *intervals;
  HectoLabelId label;
  guint64 first;
  const HectoInterval *only; /* the one instance, if its number is not known; or else NULL */
  gsize count;
  HectoTime lengths[BATCH_SIZE];
} Batch;

typedef struct
{
  void (*func) (const Batch *batch, gpointer data);
  gpointer data;
  Batch batch;
} Pass;

static void
pass_one (const HectoInterval *instance, gpointer data)
{
  Pass *self = data;

  self->batch.only = instance;
  self->batch.count = 1;
  self->batch.lengths[0] = hecto_range_length (instance->range);
  self->func (&self->batch, self->data);
  self->batch.only = NULL;
}

/* Does what hecto_intervals_foreach() does, but reads only the lengths. */
static void
pass_lengths (const HectoIntervals *intervals, const HectoTailQuery *query,
              void (*func) (const Batch *, gpointer), gpointer data, GCancellable *cancellable)
{
  gboolean takes_all = query->label == HECTO_NO_LABEL;
  HectoLabelId end_label = takes_all ? hecto_intervals_get_n_labels (intervals) : query->label + 1;
  Pass self = { func, data, { intervals } };
  Batch *batch = &self.batch;

  for (batch->label = takes_all ? 0 : query->label; batch->label < end_label; batch->label++)
    {
      guint64 end = hecto_intervals_rank (intervals, batch->label, query->range.to);

      batch->first = hecto_intervals_rank (intervals, batch->label, query->range.from);
      if (batch->first > 0)
        hecto_intervals_foreach_open (intervals, batch->label, query->range.from, pass_one, &self);

      for (; batch->first < end && !g_cancellable_is_cancelled (cancellable);
           batch->first += batch->count)
        {
          batch->count = MIN (BATCH_SIZE, end - batch->first);
          hecto_intervals_get_lengths (intervals, batch->label, batch->first, batch->lengths,
                                       batch->count);
          func (batch, data);
        }
    }
}

static void
count_lengths (const Batch *batch, gpointer selection)
{
  hecto_selection_count (selection, batch->lengths, batch->count);
}

static void
keep_lengths (const Batch *batch, gpointer selection)
{
  hecto_selection_keep (selection, batch->lengths, batch->count);
}

typedef struct
{
  GArray *slowest;
  HectoRange slow_lengths;
  guint64 n_ties; /* how many more to take of those with the least slow length */

  GArray *typical;
  HectoRange typical_lengths;
  guint64 until_typical; /* counts down the instances of those lengths to the next that is taken */
  guint64 step;
} Choice;

static void
add_instance (GArray *instances, const Batch *batch, gsize index)
{
  HectoSlowInstance instance = { batch->only != NULL
                                     ? *batch->only
                                     : hecto_intervals_get_instance (batch->intervals, batch->label,
                                                                     batch->first + index) };
  const HectoInterval *interval = &instance.interval;

  /* The numbers of spans and phases have high bits set, and mean nothing to a reader. */
  if (interval->number > 0 && interval->number < (guint64) 1 << 61)
    instance.number = interval->number;
  else if (batch->only == NULL)
    instance.number = batch->first + index + 1;
  else
    instance.number =
        hecto_intervals_rank (batch->intervals, batch->label, interval->range.from) + 1;

  g_array_append_val (instances, instance);
}

static void
pick (const Batch *batch, gpointer data)
{
  Choice *choice = data;
  HectoRange typical = choice->typical_lengths;

  for (gsize i = 0; i < batch->count; i++)
    {
      HectoTime length = batch->lengths[i];
      gboolean is_tie = length == choice->slow_lengths.from;

      if (hecto_range_contains (choice->slow_lengths, length) && (!is_tie || choice->n_ties > 0))
        {
          add_instance (choice->slowest, batch, i);
          choice->n_ties -= is_tie;
        }

      choice->until_typical -= length - typical.from < hecto_range_length (typical);
      if (choice->until_typical == 0)
        {
          add_instance (choice->typical, batch, i);
          choice->until_typical = choice->step;
        }
    }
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
  pass_lengths (self->intervals, query, keep_lengths, lengths, cancellable);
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
                    .typical = g_array_new (FALSE, FALSE, sizeof (HectoSlowInstance)),
                    .until_typical = 1 };

  pass_lengths (self->intervals, query, count_lengths, &lengths, cancellable);
  self->n_all = lengths.count;
  if (lengths.count > 0)
    find_bounds (self, query, &lengths, &choice, cancellable);

  pass_lengths (self->intervals, query, pick, &choice, cancellable);
  return choice.typical;
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  HectoTime first = ((const HectoLabelFigures *) a)->total;
  HectoTime second = ((const HectoLabelFigures *) b)->total;

  return HECTO_COMPARE (second, first);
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
