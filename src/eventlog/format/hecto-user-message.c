/* Recognises each kind of user message by its first bytes, and splits it into its fields. */

#include "eventlog/format/hecto-user-message.h"

#include "eventlog/format/hecto-wire.h"

#define PLAIN ((HectoUserMessage){ HECTO_MESSAGE_PLAIN })

static HectoBytes
skip (HectoBytes text, gsize length)
{
  return (HectoBytes){ text.data + length, text.length - length };
}

static gboolean
take_prefix (HectoBytes *text, const char *prefix)
{
  gsize length = strlen (prefix);

  if (text->length < length || memcmp (text->data, prefix, length) != 0)
    return FALSE;

  *text = skip (*text, length);
  return TRUE;
}

/* Takes the text up to the next space, and that space. */
static HectoBytes
take_word (HectoBytes *text)
{
  const char *space = memchr (text->data, ' ', text->length);
  HectoBytes word = { text->data, space != NULL ? (gsize) (space - text->data) : text->length };

  *text = skip (*text, word.length + (space != NULL));
  return word;
}

static gboolean
take_unsigned (HectoBytes *text, guint base, guint64 *number)
{
  HectoBytes word = take_word (text);
  g_autofree char *digits = g_strndup (word.data, word.length);

  return g_ascii_string_to_unsigned (digits, base, 0, G_MAXUINT64, number, NULL);
}

static gboolean
parse_signed (HectoBytes text, gint64 *number)
{
  g_autofree char *digits = g_strndup (text.data, text.length);

  return g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, number, NULL);
}

/* OpenTelemetry */

static guint64
read_little_endian (const char *at, gsize size)
{
  guint64 number = 0;

  memcpy (&number, at, size);
  return GUINT64_FROM_LE (number);
}

static HectoUserMessage
decode_binary_pair (HectoMessageType type, guint64 id, HectoBytes rest)
{
  guint64 key_length = rest.length >= 8 ? read_little_endian (rest.data, 4) : 0;

  if (rest.length < 8 || 8 + key_length + read_little_endian (rest.data + 4, 4) != rest.length)
    return PLAIN;

  return (HectoUserMessage){ type, id, { rest.data + 8, key_length }, skip (rest, 8 + key_length) };
}

/* @fields begin with the type. */
static HectoUserMessage
decode_binary_span (HectoBytes fields)
{
  if (fields.length < 9)
    return PLAIN;

  guint64 id = read_little_endian (fields.data + 1, 8);
  HectoBytes rest = skip (fields, 9);

  switch (fields.data[0])
    {
    case 1:
      return (HectoUserMessage){ HECTO_MESSAGE_SPAN_BEGIN, id, rest };
    case 2:
      return rest.length == 0 ? (HectoUserMessage){ HECTO_MESSAGE_SPAN_END, id } : PLAIN;
    case 3:
      return decode_binary_pair (HECTO_MESSAGE_SPAN_TAG, id, rest);
    case 4:
      return decode_binary_pair (HECTO_MESSAGE_SPAN_EVENT, id, rest);
    case 5:
    case 6:
    case 7:
      return rest.length == (fields.data[0] == 5 ? 16U : 8U)
                 ? (HectoUserMessage){ HECTO_MESSAGE_SPAN_LINK, id }
                 : PLAIN;
    case 8:
      if (rest.length < 1 || fields.data[1] < 1 || fields.data[1] > 6)
        return PLAIN;
      return (HectoUserMessage){ HECTO_MESSAGE_METRIC_DECLARE,
                                 read_little_endian (fields.data + 2, 8), skip (rest, 1),
                                 .is_increment = fields.data[1] <= 2 };
    case 9:
      if (rest.length != 8)
        return PLAIN;
      return (HectoUserMessage){ HECTO_MESSAGE_METRIC_VALUE, id,
                                 .number = (gint64) read_little_endian (rest.data, 8) };
    default:
      return PLAIN;
    }
}

static HectoUserMessage
decode_text_metric (HectoBytes text)
{
  HectoUserMessage self = PLAIN;

  if (take_prefix (&text, "capture "))
    {
      self.type = HECTO_MESSAGE_METRIC_VALUE;
      return take_unsigned (&text, 16, &self.id) && parse_signed (text, &self.number) ? self
                                                                                      : PLAIN;
    }
  if (!take_prefix (&text, "create "))
    return PLAIN;

  self.type = HECTO_MESSAGE_METRIC_DECLARE;
  self.is_increment = take_prefix (&text, "Counter ") || take_prefix (&text, "UpDownCounter ");
  if (!self.is_increment)
    take_word (&text);
  if (!take_unsigned (&text, 16, &self.id))
    return PLAIN;

  self.name = text;
  return self;
}

static HectoUserMessage
decode_text_span (HectoBytes text)
{
  static const struct
  {
    const char *prefix;
    HectoMessageType type;
  } forms[] = {
    { "begin span ", HECTO_MESSAGE_SPAN_BEGIN }, { "end span ", HECTO_MESSAGE_SPAN_END },
    { "set tag ", HECTO_MESSAGE_SPAN_TAG },      { "add event ", HECTO_MESSAGE_SPAN_EVENT },
    { "set parent ", HECTO_MESSAGE_SPAN_LINK },  { "set traceid ", HECTO_MESSAGE_SPAN_LINK },
    { "set spanid ", HECTO_MESSAGE_SPAN_LINK },
  };
  HectoUserMessage self = PLAIN;

  if (take_prefix (&text, "metric "))
    return decode_text_metric (text);

  for (gsize i = 0; i < G_N_ELEMENTS (forms) && self.type == HECTO_MESSAGE_PLAIN; i++)
    if (take_prefix (&text, forms[i].prefix))
      self.type = forms[i].type;

  if (!take_unsigned (&text, 10, &self.id)
      || (self.type == HECTO_MESSAGE_SPAN_END && text.length > 0))
    return PLAIN;

  self.name = self.type == HECTO_MESSAGE_SPAN_BEGIN ? text : take_word (&text);
  self.value = text;
  return self;
}

/* The compiler's phases */

/* A phase may end with an argument, as in "Simplifier [Main]". */
static HectoUserMessage
split_phase (HectoMessageType type, HectoBytes text)
{
  const char *open = text.length > 0 && text.data[text.length - 1] == ']'
                         ? g_strrstr_len (text.data, (gssize) text.length, " [")
                         : NULL;
  gsize length = open != NULL ? (gsize) (open - text.data) : text.length;

  return (HectoUserMessage){ type, .name = { text.data, length },
                             .value = { open != NULL ? open + 2 : "",
                                        open != NULL ? text.length - length - 3 : 0 } };
}

static HectoUserMessage
decode_phase (HectoBytes text)
{
  HectoUserMessage allocs = { HECTO_MESSAGE_PHASE_ALLOCS };

  if (take_prefix (&text, "started: "))
    return split_phase (HECTO_MESSAGE_PHASE_START, text);
  if (take_prefix (&text, "finished: "))
    return split_phase (HECTO_MESSAGE_PHASE_FINISH, text);

  return take_prefix (&text, "allocs:") && parse_signed (text, &allocs.number) ? allocs : PLAIN;
}

/* ghc-stack-profiler */

static HectoStackLayouts
check_frames (HectoBytes frames, guint n_frames, HectoStackLayouts layout)
{
  gsize at = 0;

  for (gsize size = 1; n_frames > 0 && at < frames.length && size > 0; n_frames--, at += size)
    size = hecto_stack_frame_get_size ((guint8) frames.data[at], layout);

  return n_frames == 0 && at == frames.length ? layout : 0;
}

/* @fields begin with the second byte of the tag. */
static HectoUserMessage
decode_stack (HectoBytes fields)
{
  const guint8 *bytes = (const guint8 *) fields.data;
  HectoUserMessage self = PLAIN;

  if (fields.length < 11)
    return PLAIN;
  if (bytes[0] == 0xcc)
    return (HectoUserMessage){ HECTO_MESSAGE_STACK_STRING, hecto_read_u64 (bytes + 1),
                               skip (fields, 11) };

  if (bytes[0] == 0xcd)
    {
      self = (HectoUserMessage){ HECTO_MESSAGE_STACK_LOCATION, hecto_read_u64 (bytes + 1),
                                 .value = skip (fields, 9) };
      self.layouts = fields.length == 33   ? HECTO_STACKS_INNERMOST_FIRST
                     : fields.length == 25 ? HECTO_STACKS_OUTERMOST_FIRST
                                           : 0;
    }
  else if (bytes[0] == 0xca || bytes[0] == 0xcb)
    {
      guint n_frames = hecto_read_u16 (bytes + 9);

      self = (HectoUserMessage){ bytes[0] == 0xca ? HECTO_MESSAGE_STACK_SAMPLE
                                                  : HECTO_MESSAGE_STACK_PIECE,
                                 hecto_read_u32 (bytes + 5), .value = skip (fields, 11),
                                 .number = n_frames };
      self.layouts = check_frames (self.value, n_frames, HECTO_STACKS_INNERMOST_FIRST)
                     | check_frames (self.value, n_frames, HECTO_STACKS_OUTERMOST_FIRST);
    }

  return self.layouts != 0 ? self : PLAIN;
}

HectoUserMessage
hecto_user_message_decode (const HectoEvent *event)
{
  HectoBytes payload = { (const char *) event->payload, event->size };

  if (event->tag == HECTO_EVENT_USER_BINARY_MSG)
    return take_prefix (&payload, "OT\3")   ? decode_binary_span (payload)
           : take_prefix (&payload, "\xff") ? decode_stack (payload)
                                            : PLAIN;
  if (event->tag == HECTO_EVENT_USER_MSG && take_prefix (&payload, "ot2 "))
    return decode_text_span (payload);
  if (event->tag == HECTO_EVENT_USER_MSG || event->tag == HECTO_EVENT_USER_MARKER)
    return take_prefix (&payload, "GHC:") ? decode_phase (payload) : PLAIN;

  return PLAIN;
}

/* Like the texts of all events, these are not translated. */
gboolean
hecto_user_message_append_text (const HectoUserMessage *self, GString *out, HectoTextFlags flags)
{
  /* Each letter after a dollar sign stands for the id, name, value or (d) number. */
  static const char *const templates[] = {
    [HECTO_MESSAGE_SPAN_BEGIN] = "begin span $i: $n",
    [HECTO_MESSAGE_SPAN_END] = "end span $i",
    [HECTO_MESSAGE_SPAN_TAG] = "tag of span $i: $n = $v",
    [HECTO_MESSAGE_SPAN_EVENT] = "event in span $i: $n = $v",
    [HECTO_MESSAGE_SPAN_LINK] = "trace context of span $i",
    [HECTO_MESSAGE_METRIC_DECLARE] = "declare metric $i: $n",
    [HECTO_MESSAGE_METRIC_VALUE] = "value of metric $i: $d",
    [HECTO_MESSAGE_STACK_SAMPLE] = "stack sample of thread $i, frames: $d",
    [HECTO_MESSAGE_STACK_PIECE] = "piece of a stack sample of thread $i, frames: $d",
    [HECTO_MESSAGE_STACK_STRING] = "stack annotation $i: $n",
    [HECTO_MESSAGE_STACK_LOCATION] = "location $i of a stack annotation",
  };

  for (const char *at = templates[self->type]; at != NULL && *at != '\0'; at++)
    {
      if (*at != '$')
        g_string_append_c (out, *at);
      else if (*++at == 'i')
        hecto_text_append_decimal (out, self->id);
      else if (*at == 'd')
        g_string_append_printf (out, "%" G_GINT64_FORMAT, self->number);
      else
        hecto_text_append_safe (out, *at == 'n' ? self->name : self->value, flags);
    }

  return templates[self->type] != NULL;
}
