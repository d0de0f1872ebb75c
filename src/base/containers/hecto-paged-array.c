/* Copies the pages of a paged array when they are first changed, and searches them by their
 * summaries. */

#include "base/containers/hecto-paged-array.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/containers/hecto-pool.h"

/* The memory for the pages of all versions of an array. Adding a page may spill others, which no
 * second thread must be changing then. So only one version at a time builds in a store. */
typedef struct _HectoPageStore
{
  atomic_flag is_in_use;
  pthread_mutex_t lock; /* guards the pool, because any thread may free a version */
  HectoPool pool;
} Store;

typedef struct _HectoArrayPage
{
  _Atomic guint n_owners;
  gboolean is_open; /* It belongs to a version that is not finished. */
  Store *store;
  HectoItemSummary summary; /* covers all its items, and ranks as the first of them */
} Page;

static const HectoItemSummary no_summary = { { G_MAXUINT64, 0 }, 0, G_MAXUINT32 };

static inline HectoArraySlot *
get_slot (const HectoPagedArray *self, gsize index)
{
  return &hecto_series_index (&self->slots, HectoArraySlot, index / HECTO_ITEMS_PER_PAGE);
}

/* Stores and pages */

static void
clear_store (gpointer data)
{
  Store *store = data;

  hecto_pool_clear (&store->pool);
  pthread_mutex_destroy (&store->lock);
}

static Store *
claim_store (const HectoItemClass *item_class, const HectoPagedArray *earlier)
{
  if (earlier != NULL && !atomic_flag_test_and_set (&earlier->store->is_in_use))
    {
      hecto_pool_share (&earlier->store->pool);
      return g_atomic_rc_box_acquire (earlier->store);
    }

  Store *store = g_atomic_rc_box_new (Store);

  *store = (Store){ ATOMIC_FLAG_INIT,
                    PTHREAD_MUTEX_INITIALIZER,
                    { HECTO_ITEMS_PER_PAGE * item_class->item_size } };
  atomic_flag_test_and_set (&store->is_in_use);
  return store;
}

static void
for_each_item (const HectoPagedArray *self, guint8 *items, gsize count, void (*func) (gpointer))
{
  for (gsize i = 0; func != NULL && i < count; i++)
    func (items + i * self->item_class->item_size);
}

/* The new page has copies of @items, or zeros if that is NULL. */
static HectoArraySlot
open_page (HectoPagedArray *self, const guint8 *items)
{
  HectoArraySlot slot = { NULL, g_new (Page, 1) };

  *slot.page = (Page){ 1, TRUE, g_atomic_rc_box_acquire (self->store), no_summary };
  pthread_mutex_lock (&self->store->lock);
  slot.items = hecto_pool_add (&self->store->pool, items);
  pthread_mutex_unlock (&self->store->lock);
  if (items != NULL)
    for_each_item (self, slot.items, HECTO_ITEMS_PER_PAGE, self->item_class->acquire);

  return slot;
}

static void
release_page (const HectoPagedArray *self, HectoArraySlot slot)
{
  Store *store = slot.page->store;

  if (--slot.page->n_owners > 0)
    return;

  for_each_item (self, slot.items, HECTO_ITEMS_PER_PAGE, self->item_class->release);
  pthread_mutex_lock (&store->lock);
  hecto_pool_remove (&store->pool, slot.items);
  pthread_mutex_unlock (&store->lock);
  g_atomic_rc_box_release_full (store, clear_store);
  g_free (slot.page);
}

/* Building */

HectoPagedArray
hecto_paged_array_begin (const HectoItemClass *item_class, const HectoPagedArray *earlier)
{
  HectoPagedArray self = { 0, item_class, HECTO_SERIES_OF (HectoArraySlot),
                           claim_store (item_class, earlier) };

  if (earlier == NULL)
    return self;

  self.length = earlier->length;
  hecto_series_append_all (&self.slots, earlier->slots.data, earlier->slots.length);
  for (gsize i = 0; i < self.length; i += HECTO_ITEMS_PER_PAGE)
    get_slot (&self, i)->page->n_owners++;

  return self;
}

gpointer
hecto_paged_array_edit (HectoPagedArray *self, gsize index)
{
  while (self->slots.length <= index / HECTO_ITEMS_PER_PAGE)
    hecto_series_append (&self->slots, HectoArraySlot, open_page (self, NULL));

  HectoArraySlot *slot = get_slot (self, index);

  if (!slot->page->is_open)
    {
      HectoArraySlot shared = *slot;

      *slot = open_page (self, shared.items);
      release_page (self, shared);
    }

  self->length = MAX (self->length, index + 1);
  return slot->items + index % HECTO_ITEMS_PER_PAGE * self->item_class->item_size;
}

/* The items of the last page that lie past the end are always zeros. */
void
hecto_paged_array_truncate (HectoPagedArray *self, gsize length)
{
  gsize n_spare = -length % HECTO_ITEMS_PER_PAGE;

  if (length >= self->length)
    return;

  if (n_spare > 0)
    {
      guint8 *spare = hecto_paged_array_edit (self, length);

      for_each_item (self, spare, n_spare, self->item_class->release);
      memset (spare, 0, n_spare * self->item_class->item_size);
    }

  while (self->slots.length * HECTO_ITEMS_PER_PAGE > length + n_spare)
    release_page (self, hecto_series_index (&self->slots, HectoArraySlot, --self->slots.length));
  self->length = length;
}

static inline HectoItemSummary
summarize (const HectoPagedArray *self, gsize index)
{
  return self->item_class->summarize (hecto_paged_array_get (self, index));
}

static inline gboolean
ranks_before (HectoItemSummary a, HectoItemSummary b)
{
  return a.score != b.score ? a.score > b.score : a.id < b.id;
}

static HectoItemSummary
summarize_page (const HectoPagedArray *self, gsize first)
{
  HectoItemSummary best = no_summary;
  HectoRange all = no_summary.extent;

  for (gsize i = first; i < MIN (first + HECTO_ITEMS_PER_PAGE, self->length); i++)
    {
      HectoItemSummary item = summarize (self, i);

      if (hecto_range_length (item.extent) == 0)
        continue;

      all = (HectoRange){ MIN (all.from, item.extent.from), MAX (all.to, item.extent.to) };
      best = ranks_before (item, best) ? item : best;
    }

  return (HectoItemSummary){ all, best.score, best.id };
}

void
hecto_paged_array_finish (HectoPagedArray *self)
{
  for (gsize first = 0; first < self->length; first += HECTO_ITEMS_PER_PAGE)
    {
      Page *page = get_slot (self, first)->page;

      if (!page->is_open)
        continue;

      page->is_open = FALSE;
      if (self->item_class->summarize != NULL)
        page->summary = summarize_page (self, first);
    }

  self->is_finished = TRUE;
  atomic_flag_clear (&self->store->is_in_use);
}

void
hecto_paged_array_clear (HectoPagedArray *self)
{
  if (self->store == NULL)
    return;

  hecto_paged_array_truncate (self, 0);
  hecto_series_clear (&self->slots);
  if (!self->is_finished)
    atomic_flag_clear (&self->store->is_in_use);
  g_atomic_rc_box_release_full (g_steal_pointer (&self->store), clear_store);
}

/* Searching */

static inline gboolean
overlaps (HectoItemSummary summary, HectoRange range)
{
  return hecto_range_length (hecto_range_intersect (summary.extent, range)) > 0;
}

static inline gsize
skip_page (const HectoPagedArray *self, gsize index)
{
  return MIN ((index / HECTO_ITEMS_PER_PAGE + 1) * HECTO_ITEMS_PER_PAGE, self->length);
}

gsize
hecto_paged_array_find_overlapping (const HectoPagedArray *self, gsize first, HectoRange range)
{
  while (first < self->length)
    if (!overlaps (get_slot (self, first)->page->summary, range))
      first = skip_page (self, first);
    else if (!overlaps (summarize (self, first), range))
      first++;
    else
      return first;

  return self->length;
}

gsize
hecto_paged_array_find_unshared (const HectoPagedArray *self, gsize first,
                                 const HectoPagedArray *other)
{
  gsize n_common = MIN (self->length, other->length);

  while (first < n_common && get_slot (self, first)->page == get_slot (other, first)->page)
    first = MIN (skip_page (self, first), n_common);

  return MIN (first, self->length);
}

gsize
hecto_paged_array_rank (const HectoPagedArray *self, HectoRange range, gconstpointer *items,
                        gsize max_items)
{
  g_autofree HectoItemSummary *ranked = g_new (HectoItemSummary, max_items);
  gsize count = 0;

  for (gsize index = 0; index < self->length && max_items > 0;)
    {
      HectoItemSummary page = get_slot (self, index)->page->summary;

      if (!overlaps (page, range)
          || (count == max_items && !ranks_before (page, ranked[count - 1])))
        {
          index = skip_page (self, index);
          continue;
        }

      HectoItemSummary item = summarize (self, index++);

      if (!overlaps (item, range)
          || (count == max_items && !ranks_before (item, ranked[count - 1])))
        continue;

      gsize place = MIN (count, max_items - 1);

      for (count = place + 1; place > 0 && ranks_before (item, ranked[place - 1]); place--)
        {
          ranked[place] = ranked[place - 1];
          items[place] = items[place - 1];
        }
      ranked[place] = item;
      items[place] = hecto_paged_array_get (self, index - 1);
    }

  return count;
}
