/* Changes the numbers of a copied event in place, for cut and merge. */

#include "eventlog/format/hecto-mutable-event.h"

void
hecto_mutable_event_load (HectoMutableEvent *self, const HectoEvent *event)
{
  if (self->capacity <= event->size)
    {
      self->capacity = 2 * (gsize) event->size + 1;
      self->bytes = g_realloc (self->bytes, self->capacity);
    }

  self->event = *event;
  self->event.payload = memcpy (self->bytes, event->payload, event->size);
  hecto_event_get_values (&self->event, self->values);
}

void
hecto_mutable_event_clear (HectoMutableEvent *self)
{
  g_clear_pointer (&self->bytes, g_free);
  self->capacity = 0;
}

static gsize
get_offset (const HectoMutableEvent *self, guint field)
{
  return (gsize) ((const guint8 *) self->values[field].bytes.data - self->bytes);
}

void
hecto_mutable_event_set_number (HectoMutableEvent *self, guint field, guint64 value)
{
  guint width = self->event.type->layout->fields[field].width;

  if (get_offset (self, field) + width <= self->event.size)
    hecto_write_number (self->bytes + get_offset (self, field), value, width);
}

guint32
hecto_mutable_event_get_id (const HectoMutableEvent *self, guint field, gsize index)
{
  return hecto_read_u32 (self->bytes + get_offset (self, field) + index * sizeof (guint32));
}

void
hecto_mutable_event_set_id (HectoMutableEvent *self, guint field, gsize index, guint32 id)
{
  hecto_write_number (self->bytes + get_offset (self, field) + index * sizeof id, id, sizeof id);
}
