#pragma once

#include "eventlog/format/hecto-event.h"
#include "eventlog/format/hecto-header.h"
#include "eventlog/format/hecto-wire.h"

/* A reader steps over the events in a buffer. It is inline, so that a loop pays only for what it
 * uses. */
typedef struct
{
  const HectoHeader *header;
  const guint8 *start;
  const guint8 *at;
  const guint8 *end;
  guint64 offset; /* of start, in the log */
  HectoThreadId running;
  HectoCap cap;
} HectoReader;

/* Why a reader gives no more events. */
typedef enum
{
  HECTO_HALT_EXHAUSTED,
  HECTO_HALT_CUT, /* the buffer ends inside an event */
  HECTO_HALT_END_OF_DATA,
  HECTO_HALT_BLOCK_MARKER,
  HECTO_HALT_UNDECLARED_ID,
} HectoHalt;

static inline HectoReader
hecto_reader_make (const HectoHeader *header, const guint8 *data, gsize size, guint64 offset,
                   HectoCap cap)
{
  return (HectoReader){ header, data, data, data + size, offset, HECTO_NO_THREAD, cap };
}

/* Returns the offset in the log of the next event. */
static inline guint64
hecto_reader_get_offset (const HectoReader *self)
{
  return self->offset + (guint64) (self->at - self->start);
}

HectoHalt hecto_reader_get_halt (HectoReader self);

/* Returns the true size of an IPE event, for which GHC 9.6 and later declare one byte too many. */
gsize hecto_reader_measure_ipe (const guint8 *payload, gsize available, gsize declared) G_GNUC_PURE;

/* Fills @event with the next event, whose payload has been found, and steps over it. */
G_ALWAYS_INLINE static inline void
hecto_reader_take (HectoReader *self, const HectoFraming *framing, HectoEventTag tag,
                   const guint8 *payload, gsize size, HectoEvent *event)
{
  *event = (HectoEvent){
    .time = hecto_read_u64 (self->at + HECTO_ID_SIZE),
    .offset = hecto_reader_get_offset (self),
    .type = &self->header->types[framing->type],
    .payload = payload,
    .size = (guint32) size,
    .tag = tag,
    .running = self->running,
    .cap = self->cap,
  };

  if (tag == HECTO_EVENT_RUN_THREAD)
    self->running = hecto_read_u32 (payload);
  else if (tag == HECTO_EVENT_STOP_THREAD)
    self->running = HECTO_NO_THREAD;

  self->at = payload + size;
}

/* Reads the next event and returns how its type is framed, or NULL if it has to halt. */
G_ALWAYS_INLINE static inline const HectoFraming *
hecto_reader_next (HectoReader *self, HectoEvent *event)
{
  const guint8 *payload;
  const HectoFraming *framing;
  HectoEventTag tag;
  gsize size;
  guint id;

  if (G_UNLIKELY (self->end - self->at < HECTO_EVENT_HEAD_SIZE))
    return NULL;

  id = hecto_read_u16 (self->at);
  if (G_UNLIKELY (id >= self->header->n_ids || id == HECTO_EVENT_BLOCK_MARKER))
    return NULL;

  framing = &self->header->framing[id];
  if (G_UNLIKELY (framing->kind == HECTO_N_KINDS))
    return NULL;

  payload = self->at + HECTO_EVENT_HEAD_SIZE;
  size = framing->size;
  tag = framing->tag;

  if (size == HECTO_VARIABLE_SIZE)
    {
      if (G_UNLIKELY (self->end - payload < 2))
        return NULL;

      size = hecto_read_u16 (payload);
      payload += 2;
      if (G_UNLIKELY (tag == HECTO_EVENT_IPE))
        size = hecto_reader_measure_ipe (payload, (gsize) (self->end - payload), size);
      if (G_UNLIKELY (size < framing->min_size))
        tag = HECTO_EVENT_UNKNOWN;
    }

  if (G_UNLIKELY (size > (gsize) (self->end - payload)))
    return NULL;

  hecto_reader_take (self, framing, tag, payload, size, event);
  return framing;
}

/* Returns the next event's id if hecto_reader_next_usual() may be tried on it, and otherwise 0. A
 * loop that branches on this id runs about twice as fast as one that calls only the function above:
 * the processor guesses the branch, and so need not wait for the size to be looked up. */
G_ALWAYS_INLINE static inline guint
hecto_reader_peek_usual (const HectoReader *self)
{
  return G_LIKELY (self->header->has_usual_layouts
                   && self->end - self->at >= HECTO_EVENT_HEAD_SIZE + HECTO_MAX_USUAL_SIZE)
             ? hecto_read_u16 (self->at)
             : 0;
}

/* Reads the next event, whose id has been found to be @tag: a constant that has a usual size.
 * Returns FALSE if the buffer ends inside the event. */
G_ALWAYS_INLINE static inline gboolean
hecto_reader_next_usual (HectoReader *self, HectoEventTag tag, HectoEvent *event)
{
  const guint8 *payload = self->at + HECTO_EVENT_HEAD_SIZE;
  gsize size = hecto_usual_size (tag);

  if (size == HECTO_VARIABLE_SIZE)
    {
      size = hecto_read_u16 (payload);
      payload += 2;
      if (G_UNLIKELY (size > (gsize) (self->end - payload)))
        return FALSE;
    }

  hecto_reader_take (self, &self->header->framing[tag], tag, payload, size, event);
  return TRUE;
}
