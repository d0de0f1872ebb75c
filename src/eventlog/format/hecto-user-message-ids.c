/* Finds the ids inside the messages of libraries, which `cut` must follow and `merge` must keep
 * apart. */

#include "eventlog/format/hecto-user-message.h"
#include "eventlog/format/hecto-wire.h"

/* These places count from the start of the payload. */
#define SPAN_ID_OFFSET 4
#define METRIC_ID_OFFSET 5
#define STACK_ID_OFFSET 2
#define SAMPLE_THREAD_OFFSET 6
#define LOCATION_STRINGS_OFFSET 18

typedef struct
{
  HectoMessageIdFunc func;
  gpointer user_data;
  GString *payload;
} Mapping;

static void
map_big_endian (const Mapping *self, gsize offset, HectoMessageIdKind kind)
{
  guint8 *at = (guint8 *) self->payload->str + offset;
  gboolean is_thread = kind == HECTO_MESSAGE_ID_THREAD;

  hecto_write_number (
      at, self->func (kind, is_thread ? hecto_read_u32 (at) : hecto_read_u64 (at), self->user_data),
      is_thread ? sizeof (guint32) : sizeof (guint64));
}

static void
map_frames (const Mapping *self, const HectoUserMessage *message)
{
  HectoStackLayouts layout = message->layouts & HECTO_STACKS_OUTERMOST_FIRST
                                 ? HECTO_STACKS_OUTERMOST_FIRST
                                 : HECTO_STACKS_INNERMOST_FIRST;

  for (gsize at = self->payload->len - message->value.length, size; at < self->payload->len;
       at += size)
    {
      guint8 type = (guint8) self->payload->str[at];

      size = hecto_stack_frame_get_size (type, layout);
      for (gsize field = 1; field < size; field += sizeof (guint64))
        map_big_endian (self, at + field,
                        type == HECTO_FRAME_INFO_TABLE ? HECTO_MESSAGE_ID_INFO_TABLE
                                                       : HECTO_MESSAGE_ID_OWN);
    }
}

static void
map_stack_message (const Mapping *self, const HectoUserMessage *message)
{
  if (!hecto_message_type_is_definition (message->type))
    {
      map_big_endian (self, SAMPLE_THREAD_OFFSET, HECTO_MESSAGE_ID_THREAD);
      map_frames (self, message);
      return;
    }

  map_big_endian (self, STACK_ID_OFFSET, HECTO_MESSAGE_ID_OWN);
  for (gsize at = LOCATION_STRINGS_OFFSET;
       message->type == HECTO_MESSAGE_STACK_LOCATION && at < self->payload->len;
       at += sizeof (guint64))
    map_big_endian (self, at, HECTO_MESSAGE_ID_OWN);
}

/* The id follows the words "ot2", the verb and its object, and the kind of a new metric. */
static void
map_text (const Mapping *self, HectoMessageType type, guint64 id)
{
  GString *text = self->payload;
  gboolean is_metric = type == HECTO_MESSAGE_METRIC_DECLARE || type == HECTO_MESSAGE_METRIC_VALUE;
  g_autofree char *digits =
      g_strdup_printf (is_metric ? "%" G_GINT64_MODIFIER "x" : "%" G_GUINT64_FORMAT, id);
  gsize start = 0;

  for (guint n_words = type == HECTO_MESSAGE_METRIC_DECLARE ? 4 : 3; n_words > 0; start++)
    n_words -= text->str[start] == ' ';

  g_string_erase (text, (gssize) start, (gssize) strcspn (text->str + start, " "));
  g_string_insert (text, (gssize) start, digits);
}

gboolean
hecto_user_message_map_ids (const HectoEvent *event, HectoMessageIdFunc func, gpointer user_data,
                            GString *payload)
{
  HectoUserMessage message = hecto_user_message_decode (event);
  const Mapping self = { func, user_data, payload };

  if (message.type == HECTO_MESSAGE_PLAIN
      || (message.type >= HECTO_MESSAGE_PHASE_START && message.type <= HECTO_MESSAGE_PHASE_ALLOCS))
    return FALSE;

  g_string_append_len (g_string_truncate (payload, 0), (const char *) event->payload, event->size);
  if (message.type >= HECTO_MESSAGE_STACK_SAMPLE)
    {
      map_stack_message (&self, &message);
      return TRUE;
    }

  guint64 id = func (HECTO_MESSAGE_ID_OWN, message.id, user_data);

  if (event->tag == HECTO_EVENT_USER_MSG)
    map_text (&self, message.type, id);
  else
    memcpy (
        payload->str
            + (message.type == HECTO_MESSAGE_METRIC_DECLARE ? METRIC_ID_OFFSET : SPAN_ID_OFFSET),
        &(guint64){ GUINT64_TO_LE (id) }, sizeof id);

  return TRUE;
}
