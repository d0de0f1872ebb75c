/* Decodes the fields of an event from its payload, by the layout of its type. */

#include "eventlog/format/hecto-event.h"

#include "eventlog/format/hecto-wire.h"

HectoKind
hecto_event_get_kind (const HectoEvent *self)
{
  return self->tag == HECTO_EVENT_UNKNOWN ? HECTO_KIND_OTHER : self->type->layout->kind;
}

static guint64
read_number (const guint8 *at, guint width)
{
  switch (width)
    {
    case 1:
      return *at;
    case 2:
      return hecto_read_u16 (at);
    case 4:
      return hecto_read_u32 (at);
    default:
      return hecto_read_u64 (at);
    }
}

static gsize
size_after_field (const HectoLayout *layout, guint index)
{
  gsize size = 0;

  for (guint i = index + 1; i < layout->n_fields; i++)
    size += layout->fields[i].width;

  return size;
}

static void
decode (const HectoEvent *self, guint n_fields, HectoValue *values)
{
  const HectoLayout *layout = self->type->layout;
  const guint8 *at = self->payload;
  gsize left = self->size;
  guint64 last_number = 0;

  for (guint i = 0; i < n_fields; i++)
    {
      const HectoField *field = &layout->fields[i];
      HectoValue value = { .bytes.data = (const char *) at };
      gsize taken = 0;

      switch (field->type)
        {
        case HECTO_FIELD_NUMBER:
          taken = MIN (left, field->width);
          last_number = value.number = taken == field->width ? read_number (at, field->width) : 0;
          break;
        case HECTO_FIELD_STRING:
          value.bytes.length = strnlen (value.bytes.data, left);
          taken = MIN (left, value.bytes.length + 1);
          break;
        case HECTO_FIELD_REST:
          taken = value.bytes.length = left - MIN (left, size_after_field (layout, i));
          break;
        case HECTO_FIELD_IDS:
          value.number = MIN (last_number, left / sizeof (guint32));
          taken = value.bytes.length = value.number * sizeof (guint32);
          break;
        }

      values[i] = value;
      at += taken;
      left -= taken;
    }
}

void
hecto_event_get_values (const HectoEvent *self, HectoValue values[HECTO_MAX_FIELDS])
{
  g_return_if_fail (self->tag != HECTO_EVENT_UNKNOWN);

  decode (self, self->type->layout->n_fields, values);
}

static gboolean
any_layout_has_field (HectoEventTag tag, const char *name)
{
  gsize n_layouts;
  const HectoLayout *layouts = hecto_layouts_get (&n_layouts);

  for (gsize i = 0; i < n_layouts; i++)
    if (layouts[i].tag == tag && hecto_layout_find_field (&layouts[i], name) >= 0)
      return TRUE;

  return FALSE;
}

static int
find_field (const HectoEvent *self, const char *name)
{
  int index;

  if (self->tag == HECTO_EVENT_UNKNOWN)
    return -1;

  index = hecto_layout_find_field (self->type->layout, name);
  if (index < 0 && !any_layout_has_field (self->tag, name))
    g_critical ("Event type %u has no field called %s", self->tag, name);

  return index;
}

static HectoValue
get_value (const HectoEvent *self, int index)
{
  HectoValue values[HECTO_MAX_FIELDS];

  if (index < 0)
    return (HectoValue){ .bytes.data = "" };

  decode (self, (guint) index + 1, values);
  return values[index];
}

gboolean
hecto_event_has_field (const HectoEvent *self, const char *name)
{
  return find_field (self, name) >= 0;
}

guint64
hecto_event_get_number (const HectoEvent *self, const char *name)
{
  int index = find_field (self, name);

  if (index < 0)
    return 0;

  const HectoField *field = &self->type->layout->fields[index];

  /* Most numbers have a fixed place, so the fields before them need not be decoded. */
  if (field->end > 0 && field->end <= self->size)
    return read_number (self->payload + field->end - field->width, field->width);

  return get_value (self, index).number;
}

HectoBytes
hecto_event_get_bytes (const HectoEvent *self, const char *name)
{
  return get_value (self, find_field (self, name)).bytes;
}

HectoThreadId
hecto_event_get_thread (const HectoEvent *self)
{
  if (hecto_event_names_thread (self))
    return hecto_read_u32 (self->payload);

  return self->running;
}
