/* Decodes the messages that libraries and GHC itself put inside user events: OpenTelemetry's spans
 * and metrics, the compiler's phases, and the samples of ghc-stack-profiler. */

#pragma once

#include <string.h>

#include "base/hecto-text.h"
#include "eventlog/format/hecto-event.h"

/* The comments name the members of HectoUserMessage that each type sets. */
typedef enum
{
  HECTO_MESSAGE_PLAIN, /* none of the others */

  HECTO_MESSAGE_SPAN_BEGIN,     /* id, name */
  HECTO_MESSAGE_SPAN_END,       /* id */
  HECTO_MESSAGE_SPAN_TAG,       /* id, name, value */
  HECTO_MESSAGE_SPAN_EVENT,     /* id, name, value */
  HECTO_MESSAGE_SPAN_LINK,      /* id; it sets the span's parent, trace or own id */
  HECTO_MESSAGE_METRIC_DECLARE, /* id, name, is_increment */
  HECTO_MESSAGE_METRIC_VALUE,   /* id, number */

  HECTO_MESSAGE_PHASE_START,  /* name, and as value its argument, which may be empty */
  HECTO_MESSAGE_PHASE_FINISH, /* the same */
  HECTO_MESSAGE_PHASE_ALLOCS, /* number: the thread's allocation counter, which counts down */

  HECTO_MESSAGE_STACK_SAMPLE,   /* id of the thread, number of frames, value, layouts */
  HECTO_MESSAGE_STACK_PIECE,    /* the same, for a sample that goes on in the next message */
  HECTO_MESSAGE_STACK_STRING,   /* id, name */
  HECTO_MESSAGE_STACK_LOCATION, /* id, value, layouts */
} HectoMessageType;

/* No message of ghc-stack-profiler says which of its two layouts it has. */
typedef enum
{
  HECTO_STACKS_INNERMOST_FIRST = 1 << 0, /* versions 0.1 and 0.2 */
  HECTO_STACKS_OUTERMOST_FIRST = 1 << 1, /* from version 0.3 on */
} HectoStackLayouts;

/* The texts point into the event, and may be any bytes. */
typedef struct
{
  HectoMessageType type;
  guint64 id;
  HectoBytes name;
  HectoBytes value;
  gint64 number;
  gboolean is_increment;     /* the metric's values are to be added up */
  HectoStackLayouts layouts; /* those by which the fields fill the payload exactly */
} HectoUserMessage;

/* Anyone may write such bytes, so a message counts only if its fields fill the payload exactly. */
HectoUserMessage hecto_user_message_decode (const HectoEvent *event);

/* Whether later messages may refer to this one. */
static inline gboolean
hecto_message_type_is_definition (HectoMessageType type)
{
  return type == HECTO_MESSAGE_METRIC_DECLARE || type == HECTO_MESSAGE_STACK_STRING
         || type == HECTO_MESSAGE_STACK_LOCATION;
}

/* A test that is quick enough for every event, and holds for each definition that is text. */
static inline gboolean
hecto_event_may_declare_metric (const HectoEvent *event)
{
  static const char prefix[] = "ot2 metric create ";

  return event->size >= strlen (prefix) && memcmp (event->payload, prefix, strlen (prefix)) == 0;
}

typedef enum
{
  HECTO_MESSAGE_ID_THREAD,
  HECTO_MESSAGE_ID_INFO_TABLE,
  HECTO_MESSAGE_ID_OWN, /* of a span, a metric, a string or a location */
} HectoMessageIdKind;

typedef guint64 (*HectoMessageIdFunc) (HectoMessageIdKind kind, guint64 id, gpointer user_data);

/* Sets @payload to that of @event, with each id replaced by what @func returns for it. Returns
 * FALSE, and sets nothing, if the message has no ids. */
gboolean hecto_user_message_map_ids (const HectoEvent *event, HectoMessageIdFunc func,
                                     gpointer user_data, GString *payload);

/* Puts a binary message into words. Returns FALSE, and appends nothing, for a plain one. */
gboolean hecto_user_message_append_text (const HectoUserMessage *self, GString *out,
                                         HectoTextFlags flags);

typedef enum
{
  HECTO_FRAME_INFO_TABLE = 1,
  HECTO_FRAME_ANNOTATION = 2,
  HECTO_FRAME_LOCATED_ANNOTATION = 3,
} HectoFrameType;

/* Returns the size of a frame of a stack sample, from its first byte; or 0 if that is invalid. */
static inline gsize
hecto_stack_frame_get_size (guint8 type, HectoStackLayouts layout)
{
  if (type == HECTO_FRAME_LOCATED_ANNOTATION)
    return layout == HECTO_STACKS_OUTERMOST_FIRST ? 17 : 9;

  return type == HECTO_FRAME_INFO_TABLE || type == HECTO_FRAME_ANNOTATION ? 9 : 0;
}
