/* A table with one place for each event, found from its payload and its capability. */

#include "cli/events/hecto-line-cache.h"

#define N_BITS 11
#define MAX_PAYLOAD 20
#define MAX_TEXT 64

typedef struct
{
  const HectoEventType *type;
  HectoCap cap;
  guint8 payload_size;
  guint8 text_length;
  char payload[MAX_PAYLOAD];
  char text[MAX_TEXT];
} Line;

struct _HectoLineCache
{
  HectoTextFlags flags;
  Line lines[1 << N_BITS];
};

HectoLineCache *
hecto_line_cache_new (HectoTextFlags flags)
{
  HectoLineCache *self = g_new0 (HectoLineCache, 1);

  self->flags = flags;
  return self;
}

void
hecto_line_cache_append_after_time (HectoLineCache *self, const HectoEvent *event, GString *out)
{
  Line *line = &self->lines[(hecto_event_hash (event, N_BITS) + event->cap) % (1 << N_BITS)];
  gsize start = out->len;

  if (line->type == event->type && line->cap == event->cap && line->payload_size == event->size
      && memcmp (line->payload, event->payload, event->size) == 0)
    {
      hecto_text_append (out, line->text, line->text_length);
      return;
    }

  hecto_event_append_after_time (event, out, self->flags);
  if (event->size > MAX_PAYLOAD || out->len - start > MAX_TEXT)
    return;

  *line = (Line){ event->type, event->cap, (guint8) event->size, (guint8) (out->len - start) };
  memcpy (line->payload, event->payload, event->size);
  memcpy (line->text, out->str + start, line->text_length);
}
