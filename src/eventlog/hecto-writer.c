#include "eventlog/hecto-writer.h"

#include "eventlog/hecto-wire.h"

#define N_BUFFERS (HECTO_MAX_CAPS + 1) /* the last is the global one */

typedef struct
{
  GByteArray *events;
  HectoRange times;
} Buffer;

struct _HectoWriter
{
  GOutputStream *stream;
  HectoHeader *header;
  gsize block_size;
  GError *error;
  Buffer buffers[N_BUFFERS];
};

static void
append_text (GByteArray *out, const char *text, gsize length)
{
  g_byte_array_append (out, (const guint8 *) text, (guint) length);
}

static void
append_type (GByteArray *out, HectoEventTag tag, const char *description)
{
  const HectoLayout *fixed = hecto_layout_find (tag, FALSE, HECTO_VARIABLE_SIZE);

  append_text (out, "etb", 4);
  hecto_append_number (out, tag, 2);
  hecto_append_number (out, fixed != NULL ? fixed->min_size : HECTO_VARIABLE_SIZE, 2);
  hecto_append_number (out, strlen (description), 4);
  append_text (out, description, strlen (description));
  hecto_append_number (out, 0, 4);
  append_text (out, "ete", 4);
}

HectoHeader *
hecto_writer_make_header (void)
{
  static const struct
  {
    HectoEventTag tag;
    const char *name;
  } types[] = {
#define EVENT(name, id, kind, fields, text) { HECTO_EVENT_##name, #name },
#define OTHER_LAYOUT(name, id, kind, fields, text)
#include "eventlog/hecto-event-table.def"
#undef EVENT
#undef OTHER_LAYOUT
  };
  g_autoptr (GByteArray) out = g_byte_array_new ();

  append_text (out, "hdrbhetb", 8);
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    append_type (out, types[i].tag, types[i].name);
  append_text (out, "hetehdredatb", 12);

  return hecto_header_parse (out->data, out->len, 0, NULL);
}

static void
write_bytes (HectoWriter *self, gconstpointer data, gsize size)
{
  if (self->error == NULL)
    g_output_stream_write_all (self->stream, data, size, NULL, NULL, &self->error);
}

HectoWriter *
hecto_writer_new (GOutputStream *stream, HectoHeader *header, gsize block_size)
{
  HectoWriter *self = g_new0 (HectoWriter, 1);

  self->stream = g_object_ref (stream);
  self->header = hecto_header_ref (header);
  self->block_size = block_size;

  write_bytes (self, g_bytes_get_data (header->bytes, NULL), g_bytes_get_size (header->bytes));
  return self;
}

void
hecto_writer_free (HectoWriter *self)
{
  for (guint i = 0; i < N_BUFFERS; i++)
    g_clear_pointer (&self->buffers[i].events, g_byte_array_unref);

  g_clear_error (&self->error);
  hecto_header_unref (self->header);
  g_object_unref (self->stream);
  g_free (self);
}

static void
write_block (HectoWriter *self, guint index)
{
  Buffer *buffer = &self->buffers[index];
  g_autoptr (GByteArray) marker = NULL;

  if (buffer->events == NULL || buffer->events->len == 0)
    return;

  marker = g_byte_array_sized_new (HECTO_BLOCK_MARKER_SIZE);
  hecto_append_number (marker, HECTO_EVENT_BLOCK_MARKER, 2);
  hecto_append_number (marker, buffer->times.from, 8);
  hecto_append_number (marker, HECTO_BLOCK_MARKER_SIZE + buffer->events->len, 4);
  hecto_append_number (marker, buffer->times.to, 8);
  hecto_append_number (marker, index < HECTO_MAX_CAPS ? index : HECTO_NO_CAP, 2);

  write_bytes (self, marker->data, marker->len);
  write_bytes (self, buffer->events->data, buffer->events->len);
  g_byte_array_set_size (buffer->events, 0);
}

static inline guint8 *
put_number (guint8 *out, guint64 value, guint width)
{
  for (guint i = width; i-- > 0; value >>= 8)
    out[i] = (guint8) value;

  return out + width;
}

/* Returns the room for the payload. */
static guint8 *
begin_event (HectoWriter *self, HectoCap cap, HectoTime time, const HectoEventType *type,
             guint size)
{
  guint index = MIN (cap, HECTO_MAX_CAPS);
  Buffer *buffer = &self->buffers[index];
  guint size_width = type->size == HECTO_VARIABLE_SIZE ? 2 : 0;
  guint start;
  guint8 *out;

  if (buffer->events == NULL)
    buffer->events = g_byte_array_new ();

  if (HECTO_BLOCK_MARKER_SIZE + buffer->events->len + HECTO_EVENT_HEAD_SIZE + 2 + size
      > self->block_size)
    write_block (self, index);

  start = buffer->events->len;
  if (start == 0)
    buffer->times = (HectoRange){ time, time };
  buffer->times = (HectoRange){ MIN (buffer->times.from, time), MAX (buffer->times.to, time) };

  g_byte_array_set_size (buffer->events, start + HECTO_EVENT_HEAD_SIZE + size_width + size);
  out = put_number (buffer->events->data + start, type->id, 2);
  out = put_number (out, time, 8);
  return put_number (out, size, size_width);
}

static inline gsize
measure_field (const HectoField *field, const HectoValue *value)
{
  if (field->type == HECTO_FIELD_NUMBER)
    return field->width;

  return value->bytes.length + (field->type == HECTO_FIELD_STRING);
}

static inline guint8 *
put_field (guint8 *out, const HectoField *field, const HectoValue *value)
{
  if (field->type == HECTO_FIELD_NUMBER)
    return put_number (out, value->number, field->width);

  if (value->bytes.length > 0)
    memcpy (out, value->bytes.data, value->bytes.length);
  return put_number (out + value->bytes.length, 0, field->type == HECTO_FIELD_STRING);
}

void
hecto_writer_add (HectoWriter *self, HectoCap cap, HectoTime time, HectoEventTag tag,
                  const HectoValue *values)
{
  const HectoEventType *type = hecto_header_find_type (self->header, tag);
  gsize size = 0;
  gsize padding = 0;
  guint8 *out;

  g_return_if_fail (type != NULL && type->layout != NULL);

  for (guint i = 0; i < type->layout->n_fields; i++)
    size += measure_field (&type->layout->fields[i], &values[i]);

  /* A type that has grown keeps its size. */
  if (type->size != HECTO_VARIABLE_SIZE && size < type->size)
    padding = type->size - size;

  g_return_if_fail (size + padding <= G_MAXUINT16);

  out = begin_event (self, cap, time, type, (guint) (size + padding));
  for (guint i = 0; i < type->layout->n_fields; i++)
    out = put_field (out, &type->layout->fields[i], &values[i]);
  put_number (out, 0, (guint) padding);
}

void
hecto_writer_flush (HectoWriter *self)
{
  for (guint i = 0; i < N_BUFFERS; i++)
    write_block (self, i);
}

gboolean
hecto_writer_finish (HectoWriter *self, GError **error)
{
  static const guint8 end_of_data[] = { 0xff, 0xff };

  hecto_writer_flush (self);
  write_bytes (self, end_of_data, sizeof end_of_data);

  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));

  return self->error == NULL;
}
