#pragma once

#include <string.h>

#include "eventlog/format/hecto-event.h"

/* One band's bytes in a census. A large profile has millions, so they are decoded and hashed on
 * all cores, and only looked up in turn. It borrows its name. */
typedef struct
{
  const char *name; /* a label, or the bytes of a stack of cost centres */
  guint32 length;
  gboolean is_stack;
  guint64 hash; /* if the name fits in it, no other of that length has the same */
  guint64 bytes;
} HectoHeapSample;

/* This mixing is reversible, so it loses no bits. Addresses differ in few characters, which a
 * weaker hash would crowd together. */
static inline guint64
hecto_heap_sample_mix (guint64 word)
{
  word = (word ^ word >> 32) * 0x9e3779b97f4a7c15;
  return word ^ word >> 32;
}

static inline HectoHeapSample
hecto_heap_sample_make (HectoBytes name, gboolean is_stack, guint64 bytes)
{
  guint64 hash = 0;
  guint64 tail = 0;
  gsize i = 0;

  for (guint64 word; i + sizeof word <= name.length; i += sizeof word)
    {
      memcpy (&word, name.data + i, sizeof word);
      hash = hecto_heap_sample_mix (hash ^ word);
    }
  for (; i < name.length; i++)
    tail = tail << 8 | (guint8) name.data[i];

  return (HectoHeapSample){ name.data, (guint32) name.length, is_stack,
                            hecto_heap_sample_mix (hash ^ tail), bytes };
}

static inline gboolean
hecto_heap_samples_share_band (const HectoHeapSample *a, const HectoHeapSample *b)
{
  return a->hash == b->hash && a->length == b->length && a->is_stack == b->is_stack
         && (a->length <= sizeof a->hash || memcmp (a->name, b->name, a->length) == 0);
}

static inline gboolean
hecto_event_is_heap_sample (const HectoEvent *event)
{
  return event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_STRING
         || event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE;
}

static inline HectoHeapSample
hecto_event_get_heap_sample (const HectoEvent *event)
{
  const gsize bytes_offset = 1, name_offset = 9;
  const char *label = (const char *) event->payload + name_offset;
  guint64 bytes = hecto_read_u64 (event->payload + bytes_offset);

  if (event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE)
    return hecto_heap_sample_make (hecto_event_get_bytes (event, "stack"), TRUE, bytes);

  return hecto_heap_sample_make ((HectoBytes){ label, strnlen (label, event->size - name_offset) },
                                 FALSE, bytes);
}
