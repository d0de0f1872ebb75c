/* Writes an eventlog: a header, and then events in blocks, each from the buffer of one capability.
 * Events that are copied from a log with an older layout are converted. */

#include "config.h"

#include "eventlog/format/hecto-writer.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "eventlog/format/hecto-block-marker.h"
#include "eventlog/format/hecto-wire.h"

#define N_BUFFERS (HECTO_MAX_CAPS + 1) /* the last is the global one */
#define MAX_DESCRIPTION 4096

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
  gboolean with_environment;
  GError *error;
  guint n_caps; /* one more than the highest with a buffer */
  Buffer buffers[N_BUFFERS];
};

static void
append_text (GByteArray *out, const char *text, gsize length)
{
  g_byte_array_append (out, (const guint8 *) text, (guint) length);
}

static HectoEventType
make_type (HectoEventTag tag, const char *description)
{
  const HectoLayout *fixed = hecto_layout_find (tag, FALSE, HECTO_VARIABLE_SIZE);

  return (HectoEventType){ .id = tag,
                           .size = fixed != NULL ? fixed->min_size : HECTO_VARIABLE_SIZE,
                           .description = (char *) description };
}

/* The format gives each type room for extra information. The block marker's takes @identity. */
static HectoHeader *
encode_header (const GArray *types, const char *identity, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();

  append_text (out, "hdrbhetb", 8);
  for (guint i = 0; i < types->len; i++)
    {
      const HectoEventType *type = &g_array_index (types, HectoEventType, i);
      gsize length = strnlen (type->description, MAX_DESCRIPTION);
      gsize extra_length = type->id == HECTO_EVENT_BLOCK_MARKER ? strlen (identity) : 0;

      append_text (out, "etb", 4);
      hecto_append_number (out, type->id, 2);
      hecto_append_number (out, type->size, 2);
      hecto_append_number (out, length, 4);
      append_text (out, type->description, length);
      hecto_append_number (out, extra_length, 4);
      append_text (out, identity, extra_length);
      append_text (out, "ete", 4);
    }
  append_text (out, "hetehdredatb", 12);

  return hecto_header_parse (out->data, out->len, 0, error);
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
#include "eventlog/format/hecto-event-table.def"
#undef EVENT
#undef OTHER_LAYOUT
  };
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (HectoEventType));

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      HectoEventType type = make_type (types[i].tag, types[i].name);

      g_array_append_val (all, type);
    }

  return encode_header (all, "", NULL);
}

/* Returns the entry for the id of @type, and adds one if there is none. */
static HectoEventType *
ensure_type (GArray *types, HectoEventType type)
{
  for (guint i = 0; i < types->len; i++)
    {
      if (g_array_index (types, HectoEventType, i).id == type.id)
        return &g_array_index (types, HectoEventType, i);
    }

  g_array_append_val (types, type);
  return &g_array_index (types, HectoEventType, types->len - 1);
}

static gboolean
join_types (GArray *types, const HectoHeader *header, GError **error)
{
  for (guint i = 0; i < header->n_types; i++)
    {
      const HectoEventType *type = hecto_header_find_type (header, header->types[i].id);
      HectoEventType *joined = ensure_type (types, *type);

      if (joined->size != type->size && (joined->layout == NULL || type->layout == NULL))
        {
          g_set_error (error, HECTO_ERROR, HECTO_ERROR_BAD_HEADER,
                       _ ("Event type %u is declared in two ways that one log cannot hold."),
                       type->id);
          return FALSE;
        }

      joined->size = MAX (joined->size, type->size);
    }

  return TRUE;
}

HectoHeader *
hecto_writer_join_headers (const GPtrArray *headers, const char *identity, GError **error)
{
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (HectoEventType));
  HectoEventType marker = make_type (HECTO_EVENT_BLOCK_MARKER, "Block marker");
  gboolean has_user_markers = FALSE;

  for (guint i = 0; i < headers->len; i++)
    {
      if (!join_types (types, headers->pdata[i], error))
        return NULL;

      has_user_markers |=
          hecto_header_find_type (headers->pdata[i], HECTO_EVENT_USER_MARKER) != NULL;
    }

  ensure_type (types, marker)->size = marker.size;
  ensure_type (types, make_type (HECTO_EVENT_LOG_MSG, "Log message"));

  /* Without this type, readers would take the stop statuses for those of GHC 7.8.2. */
  if (has_user_markers)
    ensure_type (types, make_type (HECTO_EVENT_HACK_BUG_T9003, "Empty event for bug #9003"));

  return encode_header (types, identity, error);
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
write_marker (HectoWriter *self, HectoCap cap, HectoRange times, gsize size)
{
  guint8 marker[HECTO_BLOCK_MARKER_SIZE];

  hecto_block_marker_write ((HectoBlockMarker){ times, (guint32) (sizeof marker + size), cap },
                            marker);
  write_bytes (self, marker, sizeof marker);
}

static void
write_block (HectoWriter *self, guint index)
{
  Buffer *buffer = &self->buffers[index];

  if (buffer->events == NULL || buffer->events->len == 0)
    return;

  write_marker (self, index < HECTO_MAX_CAPS ? (HectoCap) index : HECTO_NO_CAP, buffer->times,
                buffer->events->len);
  write_bytes (self, buffer->events->data, buffer->events->len);
  g_byte_array_set_size (buffer->events, 0);
}

/* Appends the id, time and size of an event, and returns where its payload goes. */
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
  if (cap < HECTO_MAX_CAPS)
    self->n_caps = MAX (self->n_caps, cap + 1U);

  if (HECTO_BLOCK_MARKER_SIZE + buffer->events->len + HECTO_EVENT_HEAD_SIZE + 2 + size
      > self->block_size)
    write_block (self, index);

  start = buffer->events->len;
  if (start == 0)
    buffer->times = (HectoRange){ time, time };
  buffer->times = (HectoRange){ MIN (buffer->times.from, time), MAX (buffer->times.to, time) };

  g_byte_array_set_size (buffer->events, start + HECTO_EVENT_HEAD_SIZE + size_width + size);
  out = hecto_write_number (buffer->events->data + start, type->id, 2);
  out = hecto_write_number (out, time, 8);
  return hecto_write_number (out, size, size_width);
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
    return hecto_write_number (out, value->number, field->width);

  if (value->bytes.length > 0)
    memcpy (out, value->bytes.data, value->bytes.length);
  return hecto_write_number (out + value->bytes.length, 0, field->type == HECTO_FIELD_STRING);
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

  /* If the header declares more bytes than the layout knows, the rest is filled with zeros. */
  if (type->size != HECTO_VARIABLE_SIZE && size < type->size)
    padding = type->size - size;

  g_return_if_fail (size + padding <= G_MAXUINT16);

  out = begin_event (self, cap, time, type, (guint) (size + padding));
  for (guint i = 0; i < type->layout->n_fields; i++)
    out = put_field (out, &type->layout->fields[i], &values[i]);
  hecto_write_number (out, 0, (guint) padding);
}

/* Writes @event in the newer layout that the writer declares. Newer layouts mostly add fields at
 * the end, which stay 0. */
static void
add_converted (HectoWriter *self, const HectoEvent *event)
{
  HectoValue values[HECTO_MAX_FIELDS] = { 0 };

  hecto_event_get_values (event, values);
  if (event->tag == HECTO_EVENT_STOP_THREAD)
    values[1].number = hecto_event_get_stop_status (event);
  else if (event->tag == HECTO_EVENT_NONMOVING_HEAP_CENSUS
           && hecto_event_has_field (event, "log_size"))
    values[0].number = values[0].number < 16 ? 1U << values[0].number : 0;

  hecto_writer_add (self, event->cap, event->time, event->tag, values);
}

void
hecto_writer_copy (HectoWriter *self, const HectoEvent *event)
{
  const HectoEventType *type = hecto_header_find_type (self->header, event->type->id);

  g_return_if_fail (type != NULL);

  /* This tests the id and not the tag, so as to catch an event that is too short to be decoded. */
  if (type->id == HECTO_EVENT_PROGRAM_ENV && !self->with_environment)
    return;

  if (type->size != event->type->size
      || (event->tag == HECTO_EVENT_STOP_THREAD && event->type->has_ghc_782_statuses))
    add_converted (self, event);
  else
    memcpy (begin_event (self, event->cap, event->time, type, event->size), event->payload,
            event->size);
}

void
hecto_writer_set_with_environment (HectoWriter *self, gboolean with_environment)
{
  self->with_environment = with_environment;
}

gboolean
hecto_writer_knows (const HectoWriter *self, HectoEventTag tag)
{
  const HectoEventType *type = hecto_header_find_type (self->header, tag);

  return type != NULL && type->layout != NULL;
}

void
hecto_writer_add_empty_block (HectoWriter *self, HectoCap cap, HectoTime time)
{
  write_marker (self, cap, (HectoRange){ time, time }, 0);
}

void
hecto_writer_flush (HectoWriter *self)
{
  for (guint i = 0; i < self->n_caps; i++)
    write_block (self, i);
  write_block (self, HECTO_MAX_CAPS);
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
