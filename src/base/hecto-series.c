/* Implements HectoSeries, a growable array with copy-on-write snapshots, and the searches of a
 * sorted one. */

#include "base/hecto-series.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/hecto-platform.h"

#define FIRST_CAPACITY 16
#define HUGE_ARRAY_SIZE ((gsize) 4 << 20)

typedef struct _HectoStorage
{
  _Atomic gsize n_owners;
  guint64 items[];
} Storage;

static void
release (Storage *storage)
{
  if (storage != NULL && --storage->n_owners == 0)
    g_free (storage);
}

static gboolean
is_shared (const HectoSeries *self)
{
  return self->storage != NULL && self->storage->n_owners > 1;
}

/* Resizes the storage, or copies it if a snapshot shares it. */
static void
set_capacity (HectoSeries *self, gsize capacity)
{
  gsize size = sizeof (Storage) + capacity * self->item_size;
  Storage *storage;

  if (is_shared (self))
    {
      storage = g_malloc (size);
      memcpy (storage->items, self->data, self->length * self->item_size);
      release (self->storage);
    }
  else
    {
      /* For a large array, realloc remaps pages and copies no bytes. */
      storage = g_realloc (self->storage, size);
    }

  g_clear_pointer (&self->spare, release);

  /* Queries jump about in a large array, and with small pages most of their time goes into TLB
   * misses. */
  if (size >= HUGE_ARRAY_SIZE)
    hecto_platform_prefer_huge_pages (storage, size);

  atomic_init (&storage->n_owners, 1);
  self->storage = storage;
  self->data = storage->items;
  self->capacity = capacity;
}

/* Copy-on-write for the items from @first on. A followed log needs this at every update, so the
 * series is double-buffered: if no snapshot still uses the previous storage, that is reused, and
 * only the items that differ are copied. */
static void
unshare_from (HectoSeries *self, gsize first)
{
  Storage *shared = self->storage;

  if (!is_shared (self))
    {
      self->n_in_spare = MIN (self->n_in_spare, first);
      return;
    }

  if (self->spare != NULL && self->spare->n_owners == 1)
    {
      gsize same = MIN (self->n_in_spare, self->length) * self->item_size;

      self->storage = self->spare;
      self->data = self->storage->items;
      memcpy ((guint8 *) self->data + same, (guint8 *) shared->items + same,
              self->length * self->item_size - same);
    }
  else
    {
      shared->n_owners++;
      set_capacity (self, self->capacity);
    }

  self->spare = shared;
  self->n_in_spare = first;
}

void
hecto_series_clear (HectoSeries *self)
{
  release (self->spare);
  release (self->storage);
  *self = (HectoSeries){ .item_size = self->item_size };
}

HectoSeries
hecto_series_snapshot (const HectoSeries *self)
{
  HectoSeries snapshot = *self;

  if (self->storage != NULL)
    self->storage->n_owners++;

  snapshot.spare = NULL;
  return snapshot;
}

void
hecto_series_grow (HectoSeries *self, gsize n_more)
{
  set_capacity (self, MAX (FIRST_CAPACITY, 2 * (self->length + n_more)));
}

void
hecto_series_truncate (HectoSeries *self, gsize length)
{
  if (length >= self->length)
    return;

  self->length = length;
  self->n_sorted = MIN (self->n_sorted, length);
  unshare_from (self, length);
}

static gpointer
get_item (const HectoSeries *self, gsize index)
{
  return (guint8 *) self->data + index * self->item_size;
}

static guint64
get_key (const HectoSeries *self, gsize index)
{
  return *(const guint64 *) get_item (self, index);
}

/* This binary search has no unpredictable branch, because drawing searches once for each pixel. */
static gsize
bisect (const HectoSeries *self, guint64 key, gsize low, gsize high)
{
  gsize count = high - low;

  for (; count > 1; count -= count / 2)
    low += (gsize) (get_key (self, low + count / 2 - 1) < key) * (count / 2);

  return low + (count == 1 && get_key (self, low) < key);
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer unused)
{
  guint64 first = *(const guint64 *) a;
  guint64 second = *(const guint64 *) b;

  return (first > second) - (first < second);
}

gsize
hecto_series_sort (HectoSeries *self, GCompareDataFunc compare)
{
  gsize n_kept = self->n_sorted;
  guint64 lowest = G_MAXUINT64;
  gboolean in_order = TRUE;

  if (compare == NULL)
    compare = compare_keys;

  for (gsize i = self->n_sorted; i < self->length; i++)
    {
      lowest = MIN (lowest, get_key (self, i));
      if (in_order && i > 0)
        in_order = compare (get_item (self, i - 1), get_item (self, i), NULL) <= 0;
    }

  if (!in_order)
    {
      n_kept = bisect (self, lowest, 0, self->n_sorted);
      unshare_from (self, n_kept);
      g_qsort_with_data (get_item (self, n_kept), (int) (self->length - n_kept), self->item_size,
                         compare, NULL);
    }

  self->n_sorted = self->length;
  return n_kept;
}

gsize
hecto_series_rank (const HectoSeries *self, guint64 key)
{
  return bisect (self, key, 0, self->length);
}

gsize
hecto_series_rank_from (const HectoSeries *self, guint64 key, gsize start)
{
  gsize step = 1;

  while (start + step <= self->length && get_key (self, start + step - 1) < key)
    {
      start += step;
      step *= 2;
    }

  return bisect (self, key, start, MIN (start + step - 1, self->length));
}

/* The searches advance together, so that their cache misses overlap. */
void
hecto_series_rank_all (const HectoSeries *self, const guint64 *keys, gsize n_keys, gsize start,
                       gsize *ranks)
{
  const HectoSeries items = *self;
  gsize count = hecto_series_rank_from (self, keys[n_keys - 1], start) - start + 1;

  for (gsize i = 0; i < n_keys; i++)
    ranks[i] = start;

  for (; count > 1; count -= count / 2)
    {
      for (gsize i = 0; i < n_keys; i++)
        ranks[i] += (gsize) (get_key (&items, ranks[i] + count / 2 - 1) < keys[i]) * (count / 2);
    }
}

gconstpointer
hecto_series_slice (const HectoSeries *self, guint64 from, guint64 to, gsize *n_items)
{
  gsize first = hecto_series_rank (self, from);

  *n_items = hecto_series_rank_from (self, to, first) - first;
  return self->data != NULL ? get_item (self, first) : NULL;
}
