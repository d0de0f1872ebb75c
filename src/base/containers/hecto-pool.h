/* Items of one size that never move, for what a log may have a million of at once. Like other data
 * that grows with a log they may leave memory: see hecto-spill.h. */

#pragma once

#include <glib.h>

typedef struct
{
  /*< private >*/
  gsize item_size;
  GArray *areas;
  gsize n_in_last_area;
  gpointer free_items; /* each begins with a pointer to the next */
  gboolean is_shared;
} HectoPool;

/* The size of @Type must be a multiple of that of a pointer. */
#define HECTO_POOL_OF(Type) ((HectoPool){ sizeof (Type) })

/* Frees all items at once. */
void hecto_pool_clear (HectoPool *self);

/* Tells that from now on other threads may read items while one is added. */
void hecto_pool_share (HectoPool *self);

/* Returns an item with the contents of @item, or with zeros if that is NULL. */
gpointer hecto_pool_add (HectoPool *self, gconstpointer item);
void hecto_pool_remove (HectoPool *self, gpointer item);
