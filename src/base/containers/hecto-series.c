/* Implements HectoSeries, a growable array with copy-on-write snapshots, and the searches of a
 * sorted one. */

#include "base/containers/hecto-series.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/containers/hecto-radix-sort.h"
#include "base/containers/hecto-spill.h"
#include "base/hecto-compare.h"
#include "base/hecto-platform.h"

#define FIRST_CAPACITY 16
#define HUGE_ARRAY_SIZE ((gsize) 16 << 20)

/* g_qsort_with_data() counts in an int, so longer arrays are sorted in parts of at most this. */
#define MAX_SORTED_AT_ONCE ((gsize) 1 << 16)

/* With fewer items, comparing them is quicker than counting digits. */
#define MIN_RADIX_SORTED 512

/* Only the series that may append to a storage uses its spare and changes its area. */
typedef struct _HectoStorage
{
  _Atomic gsize n_owners;
  _Atomic guint32 generation;
  gsize size;
  struct _HectoStorage *spare; /* the previous storage, which is no smaller; or NULL */
  gsize n_in_spare;            /* how many leading items the spare has up to date */
  HectoSpillArea *area;        /* holds the items in place of the next field, unless it is NULL */
  guint64 items[];
} Storage;

static void
release (Storage *storage)
{
  if (storage == NULL || --storage->n_owners > 0)
    return;

  if (storage->area != NULL)
    hecto_spill_area_clear (storage->area);
  release (storage->spare);
  g_free (storage->area);
  g_free (storage);
}

static gboolean
is_shared (const HectoSeries *self)
{
  return self->storage != NULL && self->storage->n_owners > 1;
}

static guint8 *
get_items (Storage *storage)
{
  return storage->area != NULL ? storage->area->data : (guint8 *) storage->items;
}

/* An area is offered a step at a time, so that growing comes back here and can spill what has been
 * filled. The steps grow with the series, to keep the number of mappings small. */
static void
use_storage (HectoSeries *self, Storage *storage, gsize n_more)
{
  gsize n_filled = self->length * self->item_size;
  gsize size = storage->size;

  if (storage->area != NULL)
    {
      gsize wanted = n_filled + n_filled / 64 + (n_more + 1) * self->item_size;

      hecto_spill_area_settle (storage->area, n_filled, storage->n_owners > 1);

      /* The room beyond a step lets the next call find that step filled. */
      size = MIN (size, (wanted / HECTO_SPILL_STEP + 1) * HECTO_SPILL_STEP
                            + 2 * (n_more + 1) * self->item_size);
    }

  self->storage = storage;
  self->generation = storage->generation;
  self->data = get_items (storage);
  self->capacity = size / self->item_size;
}

/* Returns new storage of at least @size bytes, with the items of @self. */
static Storage *
copy_storage (const HectoSeries *self, gsize size)
{
  gsize n_filled = self->length * self->item_size;
  gboolean spills = self->may_spill && size >= HECTO_SPILL_STEP;
  Storage *storage = g_malloc (sizeof (Storage) + (spills ? 0 : size));

  *storage = (Storage){ 1, .size = size, .area = spills ? g_new0 (HectoSpillArea, 1) : NULL };
  if (spills)
    {
      hecto_spill_area_reserve (storage->area, size);
      storage->size = storage->area->size;
    }

  for (gsize done = 0; done < n_filled; done += HECTO_SPILL_STEP)
    {
      if (spills)
        hecto_spill_area_settle (storage->area, done, FALSE);
      memcpy (get_items (storage) + done, (guint8 *) self->data + done,
              MIN (n_filled - done, HECTO_SPILL_STEP));
    }

  return storage;
}

/* Returns storage of at least @size bytes in place of that of @self, which a snapshot may keep. */
static Storage *
enlarge_storage (HectoSeries *self, gsize size)
{
  Storage *storage = self->storage;

  if (storage != NULL)
    g_clear_pointer (&storage->spare, release);

  if (storage == NULL || is_shared (self)
      || (self->may_spill && storage->area == NULL && size >= HECTO_SPILL_STEP))
    {
      storage = copy_storage (self, size);
      release (self->storage);
    }
  else if (storage->area != NULL)
    {
      hecto_spill_area_settle (storage->area, self->length * self->item_size, FALSE);
      hecto_spill_area_reserve (storage->area, size);
      storage->size = storage->area->size;
    }
  else
    {
      /* For a large array, realloc remaps pages and copies no bytes. */
      storage = g_realloc (storage, sizeof (Storage) + size);
      storage->size = size;
    }

  /* Queries jump about in a large array, and with small pages most of their time goes into TLB
   * misses. */
  if (storage->area == NULL && size >= HUGE_ARRAY_SIZE)
    hecto_platform_prefer_huge_pages (storage, size);

  return storage;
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
      shared->n_in_spare = MIN (shared->n_in_spare, first);
      return;
    }

  Storage *own = g_steal_pointer (&shared->spare);

  if (own != NULL && own->n_owners == 1 && own->size >= shared->size)
    {
      gsize same = MIN (shared->n_in_spare, self->length) * self->item_size;

      memcpy (get_items (own) + same, get_items (shared) + same,
              self->length * self->item_size - same);
    }
  else
    {
      release (own);
      own = copy_storage (self, shared->size);
    }

  /* The caller may have reserved room, which it still counts on. */
  gsize capacity = self->capacity;

  own->spare = shared;
  own->n_in_spare = first;
  use_storage (self, own, 0);
  self->capacity = MAX (self->capacity, capacity);
}

void
hecto_series_clear (HectoSeries *self)
{
  release (self->storage);
  *self = (HectoSeries){ .item_size = self->item_size, .may_spill = self->may_spill };
}

HectoSeries
hecto_series_snapshot (const HectoSeries *self)
{
  if (self->storage != NULL)
    self->storage->n_owners++;

  return *self;
}

HectoSeries
hecto_series_continue (const HectoSeries *finished)
{
  HectoSeries self = *finished;
  guint32 generation = finished->generation;

  if (finished->storage == NULL)
    return self;

  if (atomic_compare_exchange_strong (&finished->storage->generation, &generation, generation + 1))
    {
      self.generation++;
      return hecto_series_snapshot (&self);
    }

  use_storage (&self, copy_storage (finished, (finished->length + 1) * finished->item_size), 0);
  return self;
}

void
hecto_series_grow (HectoSeries *self, gsize n_more)
{
  gsize needed = (self->length + n_more + 1) * self->item_size;
  gsize doubled = MAX (FIRST_CAPACITY, 2 * (self->length + n_more)) * self->item_size;

  use_storage (self,
               self->storage != NULL && needed <= self->storage->size
                   ? self->storage
                   : enlarge_storage (self, doubled),
               n_more);
}

void
hecto_series_append_all (HectoSeries *self, gconstpointer items, gsize n_items)
{
  if (n_items > 0)
    memcpy (hecto_series_reserve (self, n_items), items, n_items * self->item_size);
  self->length += n_items;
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

  return HECTO_COMPARE (first, second);
}

static void
sort_items (guint8 *items, gsize count, gsize size, GCompareDataFunc compare)
{
  if (count <= MAX_SORTED_AT_ONCE && count >= MIN_RADIX_SORTED && compare == compare_keys
      && size % sizeof (guint64) == 0)
    {
      g_autofree gpointer scratch = g_malloc (count * size);

      hecto_radix_sort (items, count, size, scratch);
      return;
    }

  if (count <= MAX_SORTED_AT_ONCE)
    {
      g_qsort_with_data (items, (int) count, size, compare, NULL);
      return;
    }

  guint8 *second = items + count / 2 * size;
  const guint8 *end = items + count * size;

  sort_items (items, count / 2, size, compare);
  sort_items (second, count - count / 2, size, compare);

  /* The items that are already in their places need no copy. */
  gsize n_first = count / 2;

  for (; n_first > 0 && compare (items, second, NULL) <= 0; n_first--)
    items += size;

  g_autofree guint8 *copy = g_memdup2 (items, n_first * size);

  for (guint8 *first = copy; items < second; items += size)
    {
      guint8 **next = second < end && compare (second, first, NULL) < 0 ? &second : &first;

      memcpy (items, *next, size);
      *next += size;
    }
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
      sort_items (get_item (self, n_kept), self->length - n_kept, self->item_size, compare);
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
