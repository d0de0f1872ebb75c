/* Hands out the items of a pool from spill areas of a fixed size, and reuses those that are
 * removed. */

#include "base/containers/hecto-pool.h"

#include <string.h>

#include "base/containers/hecto-spill.h"

#define AREA_SIZE ((gsize) 16 << 20)

void
hecto_pool_clear (HectoPool *self)
{
  g_clear_pointer (&self->areas, g_array_unref);
  *self = (HectoPool){ self->item_size };
}

void
hecto_pool_share (HectoPool *self)
{
  self->is_shared = TRUE;
}

static gpointer
allocate (HectoPool *self)
{
  if (self->areas == NULL)
    {
      self->areas = g_array_new (FALSE, TRUE, sizeof (HectoSpillArea));
      g_array_set_clear_func (self->areas, (GDestroyNotify) hecto_spill_area_clear);
    }

  if (self->areas->len == 0 || (self->n_in_last_area + 1) * self->item_size > AREA_SIZE)
    {
      g_array_set_size (self->areas, self->areas->len + 1);
      self->n_in_last_area = 0;
    }

  HectoSpillArea *area = &g_array_index (self->areas, HectoSpillArea, self->areas->len - 1);

  hecto_spill_area_reserve (area, AREA_SIZE);
  hecto_spill_area_settle (area, self->n_in_last_area * self->item_size, self->is_shared);
  return area->data + self->n_in_last_area++ * self->item_size;
}

gpointer
hecto_pool_add (HectoPool *self, gconstpointer item)
{
  gpointer place = self->free_items;

  if (place != NULL)
    self->free_items = *(gpointer *) place;
  else
    place = allocate (self);

  return item != NULL ? memcpy (place, item, self->item_size) : memset (place, 0, self->item_size);
}

void
hecto_pool_remove (HectoPool *self, gpointer item)
{
  *(gpointer *) item = self->free_items;
  self->free_items = item;
}
