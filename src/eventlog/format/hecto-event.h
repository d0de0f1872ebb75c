#pragma once

#include "base/hecto-bytes.h"
#include "base/hecto-time.h"
#include "eventlog/format/hecto-event-type.h"
#include "eventlog/format/hecto-wire.h"

/* A capability's number. */
typedef guint16 HectoCap;

/* The capability of events in the runtime's global buffer, or outside any block. */
#define HECTO_NO_CAP ((HectoCap) 0xffff)
#define HECTO_MAX_CAPS 4096

typedef guint32 HectoThreadId;

#define HECTO_NO_THREAD ((HectoThreadId) G_MAXUINT32)

/* Why a thread stopped running, in the numbering of every GHC but 7.8.1 and 7.8.2. */
typedef enum
{
  HECTO_STOP_NONE = 0,
  HECTO_STOP_HEAP_OVERFLOW = 1,
  HECTO_STOP_STACK_OVERFLOW = 2,
  HECTO_STOP_YIELDING = 3,
  HECTO_STOP_BLOCKED = 4,
  HECTO_STOP_FINISHED = 5,
  HECTO_STOP_FOREIGN_CALL = 6,
  HECTO_STOP_MVAR = 7,
  HECTO_STOP_BLACK_HOLE = 8,
  HECTO_STOP_READ = 9,
  HECTO_STOP_WRITE = 10,
  HECTO_STOP_DELAY = 11,
  HECTO_STOP_STM = 12,
  HECTO_STOP_DO_PROC = 13,
  HECTO_STOP_THROW_TO = 18,
  HECTO_STOP_MVAR_READ = 20,
  HECTO_STOP_IO_COMPLETION = 21,
  HECTO_STOP_UNKNOWN = 22, /* and every later code */
} HectoStopStatus;

/* One event. It borrows its payload from whoever read it. */
typedef struct
{
  HectoTime time;
  guint64 offset; /* in the uncompressed log; breaks ties in time */
  const HectoEventType *type;
  const guint8 *payload;
  guint32 size;
  HectoEventTag tag;     /* HECTO_EVENT_UNKNOWN unless the payload fits the type's layout */
  HectoThreadId running; /* on its capability just before it, or HECTO_NO_THREAD */
  HectoCap cap;
} HectoEvent;

HectoKind hecto_event_get_kind (const HectoEvent *self);

/* These functions take the name that a field has in hecto-event-table.def. A field that only
 * another layout of the event has reads as 0 or empty, as does any field of an unknown event. Any
 * other name is a programming error, and is reported as critical. */
gboolean hecto_event_has_field (const HectoEvent *self, const char *name);
guint64 hecto_event_get_number (const HectoEvent *self, const char *name);
HectoBytes hecto_event_get_bytes (const HectoEvent *self, const char *name);

typedef struct
{
  guint64 number;
  HectoBytes bytes;
} HectoValue;

/* Decodes all fields, in the order of the layout. The event must be of a known type. */
void hecto_event_get_values (const HectoEvent *self, HectoValue values[HECTO_MAX_FIELDS]);

/* Returns whether the event's first field is the thread that it is about. */
static inline gboolean
hecto_event_names_thread (const HectoEvent *self)
{
  return self->tag != HECTO_EVENT_UNKNOWN
         && self->type->layout->fields[0].role == HECTO_ROLE_THREAD;
}

/* Returns the thread that the event names, or else the one that was running, or HECTO_NO_THREAD. */
HectoThreadId hecto_event_get_thread (const HectoEvent *self);

/* Returns a hash of @n_bits bits, for caches of what follows from an event's type and payload. It
 * takes the first and last bytes of the payload, which overlap if that is short. */
static inline guint
hecto_event_hash (const HectoEvent *self, guint n_bits)
{
  const guint8 *end = self->payload + self->size;
  guint64 hash = self->tag;

  if (self->size >= sizeof (guint64))
    hash += hecto_read_u64 (self->payload) * 31 + (hecto_read_u64 (end - sizeof (guint64)) << 8);
  else if (self->size >= sizeof (guint32))
    hash += ((guint64) hecto_read_u32 (self->payload) << 32)
            + ((guint64) hecto_read_u32 (end - sizeof (guint32)) << 8);

  return (guint) ((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> (64 - n_bits));
}

/* The two functions below read a HECTO_EVENT_STOP_THREAD, whose info is a black hole's owner, a
 * stack's size or 0. They are inline and read by offset, because a quarter of a log's events are
 * stops. */

#define HECTO_STOP_STATUS_OFFSET 4
#define HECTO_STOP_INFO_OFFSET 6

static inline HectoStopStatus
hecto_event_get_stop_status (const HectoEvent *self)
{
  guint status = hecto_read_u16 (self->payload + HECTO_STOP_STATUS_OFFSET);

  /* GHC 7.8.1 and 7.8.2 put readMVar in the middle of the list. */
  if (G_UNLIKELY (status >= 8 && status <= 19 && self->type->has_ghc_782_statuses))
    status = status == 8 ? HECTO_STOP_MVAR_READ : status - 1;

  return (HectoStopStatus) MIN (status, (guint) HECTO_STOP_UNKNOWN);
}

static inline guint32
hecto_event_get_stop_info (const HectoEvent *self)
{
  if (self->size < HECTO_STOP_INFO_OFFSET + sizeof (guint32))
    return 0;

  return hecto_read_u32 (self->payload + HECTO_STOP_INFO_OFFSET);
}

/* Returns the size of the stack that a stop event says has overflowed, or else 0. The runtime
 * counts words, which are taken to have eight bytes. */
static inline guint64
hecto_event_get_stack_bytes (const HectoEvent *self)
{
  return hecto_event_get_stop_status (self) == HECTO_STOP_STACK_OVERFLOW
             ? (guint64) hecto_event_get_stop_info (self) * 8
             : 0;
}
