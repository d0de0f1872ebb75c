#pragma once

#include <glib.h>

/* A flat array that mostly grows at its end, and whose snapshots cost nothing. A snapshot shares
 * the storage and keeps its own length, so it never sees what is appended later. Any other
 * change first copies the storage if it is shared. That is how threads can read one trace while
 * the loader builds the next, with no lock. */
typedef struct
{
  gpointer data;
  gsize length;

  /*< private >*/
  struct _HectoStorage *storage;
  gsize capacity;
  gsize n_sorted;
  guint32 item_size;
  guint32 generation; /* of the storage, when this series got the right to append to it */
  gboolean may_spill;
} HectoSeries;

#define HECTO_SERIES_OF(Type) ((HectoSeries){ .item_size = sizeof (Type) })

/* For a series that grows with the log and is seldom changed. See hecto-spill.h. */
#define HECTO_LARGE_SERIES_OF(Type) ((HectoSeries){ .item_size = sizeof (Type), .may_spill = TRUE })

#define hecto_series_index(self, Type, index) (((Type *) (self)->data)[index])

void hecto_series_clear (HectoSeries *self);

/* The snapshot must not be changed, only cleared. */
HectoSeries hecto_series_snapshot (const HectoSeries *self);

/* Returns a series with the items of @finished, which must never change again. The first caller
 * goes on in the same storage, so that a pass over a growing log pays only for what is new. */
HectoSeries hecto_series_continue (const HectoSeries *finished);

void hecto_series_grow (HectoSeries *self, gsize n_more);

/* Returns room for @n_more items at the end; the caller adds those it fills to the length. */
static inline gpointer
hecto_series_reserve (HectoSeries *self, gsize n_more)
{
  if (G_UNLIKELY (self->length + n_more >= self->capacity))
    hecto_series_grow (self, n_more);

  return (guint8 *) self->data + self->length * self->item_size;
}

/* Returns @n_items new last items, for the caller to fill. */
static inline gpointer
hecto_series_push_many (HectoSeries *self, gsize n_items)
{
  gpointer items = hecto_series_reserve (self, n_items);

  self->length += n_items;
  return items;
}

static inline gpointer
hecto_series_push (HectoSeries *self)
{
  return hecto_series_push_many (self, 1);
}

#define hecto_series_append(self, Type, ...) (*(Type *) hecto_series_push (self) = (__VA_ARGS__))

void hecto_series_append_all (HectoSeries *self, gconstpointer items, gsize n_items);
void hecto_series_truncate (HectoSeries *self, gsize length);

/* The functions for sorting and searching need items that begin with a guint64 key, usually their
 * time. */

/* Sorts stably by @compare, which must refine the order of the keys, or by key if it is NULL. It
 * sorts only from where the earliest item that was appended since the last sort belongs. Returns
 * how many of the previously sorted items kept their places. */
gsize hecto_series_sort (HectoSeries *self, GCompareDataFunc compare);

/* Returns how many items have a key below @key. */
gsize hecto_series_rank (const HectoSeries *self, guint64 key);

/* Returns how many items have a key below @key, which must be at least @start. It is faster the
 * nearer the result is to @start. */
gsize hecto_series_rank_from (const HectoSeries *self, guint64 key, gsize start);

/* Fills @ranks with hecto_series_rank() of each of the ascending @keys. The first rank must be at
 * least @start. */
void hecto_series_rank_all (const HectoSeries *self, const guint64 *keys, gsize n_keys, gsize start,
                            gsize *ranks);

/* Returns the items with @from <= key < @to. */
gconstpointer hecto_series_slice (const HectoSeries *self, guint64 from, guint64 to,
                                  gsize *n_items);
