/* An array of which a growing log changes a few items at a time, such as one for each thread. Its
 * items lie on small pages, and a later version shares the pages that it does not change. So an
 * update costs what it changes, while other threads still read the earlier version.
 *
 * One thread builds a version and finishes it, after which it never changes. Like other data that
 * grows with a log, the pages may leave memory: see hecto-spill.h. */

#pragma once

#include "base/containers/hecto-series.h"
#include "base/hecto-time.h"

#define HECTO_ITEMS_PER_PAGE 64

/* What searches know of an item. They pass over whole pages that have nothing for them. */
typedef struct
{
  HectoRange extent; /* No search finds an item for which this is empty. */
  guint64 score;
  guint32 id; /* Of two items with the same score, the one with the lower id ranks first. */
} HectoItemSummary;

/* Only the size is required. The last two functions must also accept an item that is all zeros. */
typedef struct
{
  gsize item_size;
  HectoItemSummary (*summarize) (gconstpointer item);
  void (*acquire) (gpointer item); /* is called for each copy that is made of an item */
  void (*release) (gpointer item);
} HectoItemClass;

typedef struct
{
  guint8 *items;
  struct _HectoArrayPage *page;
} HectoArraySlot;

typedef struct
{
  gsize length;

  /*< private >*/
  const HectoItemClass *item_class;
  HectoSeries slots;
  struct _HectoPageStore *store;
  gboolean is_finished;
} HectoPagedArray;

/* Begins a version that has the items of @earlier, which is finished or NULL. */
HectoPagedArray hecto_paged_array_begin (const HectoItemClass *item_class,
                                         const HectoPagedArray *earlier);
void hecto_paged_array_finish (HectoPagedArray *self);
void hecto_paged_array_clear (HectoPagedArray *self);

/* Until @self is finished, the result is only good up to the next change. */
static inline gconstpointer
hecto_paged_array_get (const HectoPagedArray *self, gsize index)
{
  return hecto_series_index (&self->slots, HectoArraySlot, index / HECTO_ITEMS_PER_PAGE).items
         + index % HECTO_ITEMS_PER_PAGE * self->item_class->item_size;
}

/* Returns an item that may be changed until @self is finished. An @index past the end first adds
 * items that are all zeros. */
gpointer hecto_paged_array_edit (HectoPagedArray *self, gsize index);
void hecto_paged_array_truncate (HectoPagedArray *self, gsize length);

/* The searches need finished arrays. The first two return the length if they find nothing. */

/* Returns the first index from @first on whose item overlaps @range. */
gsize hecto_paged_array_find_overlapping (const HectoPagedArray *self, gsize first,
                                          HectoRange range);

/* Returns the first index from @first on whose item may differ from that in @other. */
gsize hecto_paged_array_find_unshared (const HectoPagedArray *self, gsize first,
                                       const HectoPagedArray *other);

/* Stores at most @max_items of the items that overlap @range, those with the highest scores first,
 * and returns how many. */
gsize hecto_paged_array_rank (const HectoPagedArray *self, HectoRange range, gconstpointer *items,
                              gsize max_items);
