/* Keeps the STARTs that are still open. The last few hundred are on stacks by sender. Older ones
 * move into lists that hash tables lead to, so a lookup takes constant time even with a million
 * open at once. */

#include "analysis/intervals/hecto-open-starts.h"

#include <stdlib.h>
#include <string.h>

#include "base/hecto-compare.h"

typedef struct _HectoStartRun Run;

typedef struct
{
  Run *older;
  Run *newer;
} Links;

/* STARTs that differ only in their consecutive places, as a recursive function gives them. A run is
 * in one list of each kind. The lists are circular, so the newest run comes before the oldest. */
struct _HectoStartRun
{
  HectoOpenStart first;
  guint64 count;
  Links links[HECTO_N_START_LISTS];
};

static inline gboolean
have_same_name (gconstpointer first, gconstpointer second)
{
  const HectoOpenStart *a = first;
  const HectoOpenStart *b = second;

  return a->label == b->label && a->number == b->number;
}

static inline gboolean
have_same_name_and_sender (gconstpointer first, gconstpointer second)
{
  return have_same_name (first, second)
         && ((const HectoOpenStart *) first)->sender == ((const HectoOpenStart *) second)->sender;
}

static guint
hash_name (gconstpointer key)
{
  const HectoOpenStart *start = key;

  return (guint) ((start->number + ((guint64) start->label << 40)) * 0x9e3779b97f4a7c15 >> 32);
}

static guint
hash_name_and_sender (gconstpointer key)
{
  return hash_name (key) + (guint) (((const HectoOpenStart *) key)->sender / 2);
}

HectoOpenStarts *
hecto_open_starts_new (void)
{
  HectoOpenStarts *self = g_new0 (HectoOpenStarts, 1);

  for (guint i = 0; i < HECTO_N_START_STACKS; i++)
    self->stacks[i] = HECTO_SERIES_OF (HectoOpenStart);
  self->runs = HECTO_POOL_OF (Run);
  self->oldest[HECTO_STARTS_BY_NAME] = g_hash_table_new (hash_name, have_same_name);
  self->oldest[HECTO_STARTS_BY_SENDER] =
      g_hash_table_new (hash_name_and_sender, have_same_name_and_sender);
  return self;
}

void
hecto_open_starts_free (HectoOpenStarts *self)
{
  for (guint i = 0; i < HECTO_N_START_STACKS; i++)
    hecto_series_clear (&self->stacks[i]);
  for (HectoStartList list = 0; list < HECTO_N_START_LISTS; list++)
    g_hash_table_unref (self->oldest[list]);
  hecto_pool_clear (&self->runs);
  g_free (self);
}

/* The older STARTs */

static void
append_to_list (HectoOpenStarts *self, HectoStartList list, Run *run)
{
  Run *oldest = g_hash_table_lookup (self->oldest[list], run);

  if (oldest == NULL)
    {
      run->links[list] = (Links){ run, run };
      g_hash_table_add (self->oldest[list], run);
      return;
    }

  run->links[list] = (Links){ oldest->links[list].older, oldest };
  oldest->links[list].older->links[list].newer = run;
  oldest->links[list].older = run;
}

static void
remove_from_list (HectoOpenStarts *self, HectoStartList list, Run *run)
{
  Links links = run->links[list];

  if (links.older == run)
    g_hash_table_remove (self->oldest[list], run);
  else if (links.older->first.place > run->first.place)
    g_hash_table_add (self->oldest[list], links.newer);

  links.older->links[list].newer = links.newer;
  links.newer->links[list].older = links.older;
}

static void
move_to_lists (HectoOpenStarts *self, const HectoOpenStart *start)
{
  Run *run = self->last_run;

  if (run != NULL && have_same_name_and_sender (run, start)
      && run->first.place + run->count == start->place)
    {
      run->count++;
      return;
    }

  self->last_run = run = hecto_pool_add (&self->runs, &(Run){ *start, 1 });
  for (HectoStartList list = 0; list < HECTO_N_START_LISTS; list++)
    append_to_list (self, list, run);
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const HectoOpenStart *a = first;
  const HectoOpenStart *b = second;

  return a->label != b->label ? HECTO_COMPARE (a->label, b->label)
                              : HECTO_COMPARE (a->place, b->place);
}

/* The lists must get the STARTs of a label in the order of their places, whoever sent them. */
void
hecto_open_starts_move_to_lists (HectoOpenStarts *self)
{
  HectoOpenStart recent[HECTO_MAX_RECENT_STARTS];
  gsize count = 0;

  for (HectoSeries *stack = self->stacks; stack < self->stacks + HECTO_N_START_STACKS; stack++)
    {
      for (gsize i = 0; i < stack->length; i++)
        recent[count++] = hecto_series_index (stack, HectoOpenStart, i);
      stack->length = 0;
    }

  qsort (recent, count, sizeof *recent, compare_places);
  for (gsize i = 0; i < count; i++)
    move_to_lists (self, &recent[i]);
  self->n_recent = 0;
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
  for (HectoStartList list = 0; list < HECTO_N_START_LISTS; list++)
    remove_from_list (self, list, run);
  hecto_pool_remove (&self->runs, run);
  return place;
}

/* The recent STARTs */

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

      if (have_same_name_and_sender (start, stop))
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

        while (i < stack->length && !have_same_name (&starts[i], stop))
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
  Run *own =
      recent == NULL ? g_hash_table_lookup (self->oldest[HECTO_STARTS_BY_SENDER], stop) : NULL;
  Run *other = NULL;

  if (recent == NULL && own == NULL)
    {
      other = g_hash_table_lookup (self->oldest[HECTO_STARTS_BY_NAME], stop);
      recent = other == NULL ? find_oldest_recent (self, stop) : NULL;
    }

  if (recent != NULL)
    stop->place = take_recent (self, recent);
  else if (own != NULL)
    stop->place = take_older (self, own->links[HECTO_STARTS_BY_SENDER].older, TRUE);
  else if (other != NULL)
    stop->place = take_older (self, other, FALSE);

  return recent != NULL || own != NULL || other != NULL;
}
