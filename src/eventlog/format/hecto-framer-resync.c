/* Tells real block markers from bytes that only look like them, so that the framer can find its
 * place again after damage. */

#include "eventlog/format/hecto-framer-private.h"

#include "eventlog/format/hecto-reader.h"

/* A marker is real if this many events after it lie within its times. The framer reads PROOF_SIZE
 * bytes to find them. */
#define N_PROVING_EVENTS 4
#define PROOF_SIZE 4096

/* This is about a year. Bytes that only look like a marker mostly state a span of centuries, which
 * any event would fit. */
#define MAX_PROVING_SPAN ((HectoTime) 1 << 55)

/* Returns whether bytes that a search found are plausible as a block marker. */
static gboolean
is_convincing_marker (const HectoFramer *self, View view)
{
  View first = skip (view, get_marker_size (self));
  HectoBlockMarker block = hecto_block_marker_read (view.data);
  gboolean has_event = first.size >= HECTO_EVENT_HEAD_SIZE
                       && hecto_header_find_type (self->header, hecto_read_u16 (first.data));
  HectoTime first_time = has_event ? hecto_read_u64 (first.data + HECTO_ID_SIZE) : 0;

  if (!is_valid_cap (block.cap) || !has_event || first_time < block.times.from)
    return FALSE;

  /* Zeros are too common to convince, unless this log leaves its markers so. */
  if (block.size == 0)
    return self->has_seen_block && self->block.size == 0 && block.times.to == 0;

  return block.size <= MAX_HOP && first_time <= block.times.to && block.times.to < HECTO_TIME_MAX;
}

gboolean
hecto_framer_can_follow_block (View view)
{
  if (starts_with_id (view, HECTO_END_OF_DATA))
    view = skip (view, HECTO_ID_SIZE);

  if (starts_with_id (view, HECTO_EVENT_BLOCK_MARKER) && view.size >= HECTO_BLOCK_MARKER_SIZE)
    {
      HectoBlockMarker next = hecto_block_marker_read (view.data);

      return next.size > 0 && next.size <= MAX_HOP && is_valid_cap (next.cap);
    }

  return view.size == 0 || (view.size >= MAGIC_SIZE && starts_with_header (view));
}

/* Returns whether the block whose marker is at @offset begins with events within its stated
 * times. */
static gboolean
opens_with_own_events (const HectoFramer *self, HectoBlockMarker block, guint64 offset)
{
  guint8 bytes[PROOF_SIZE];
  gsize marker_size = get_marker_size (self);
  gsize n_event_bytes = block.size - MIN (block.size, marker_size);
  gsize size = MIN (n_event_bytes, sizeof bytes);
  HectoReader reader = hecto_reader_make (self->header, bytes, size, 0, block.cap);
  HectoEvent event;

  if (size == 0 || hecto_range_length (block.times) > MAX_PROVING_SPAN
      || !hecto_source_read (self->source, offset + marker_size, bytes, size, NULL))
    return FALSE;

  for (guint i = 0; i < N_PROVING_EVENTS && hecto_reader_get_offset (&reader) < n_event_bytes; i++)
    {
      if (hecto_reader_next (&reader, &event) == NULL || event.time < block.times.from
          || event.time > block.times.to)
        return FALSE;
    }

  return TRUE;
}

/* Returns whether @view is so surely a marker that it outranks an earlier event which claims to
 * reach over it. */
static gboolean
is_certain_marker (const HectoFramer *self, View view, guint64 offset)
{
  guint8 next[HOP_PEEK];
  guint64 end;
  gsize n_next;

  if (view.size < HECTO_BLOCK_MARKER_SIZE || !is_convincing_marker (self, view))
    return FALSE;

  end = offset + hecto_block_marker_read (view.data).size;
  n_next = MIN (self->size - end, sizeof next);
  if (end == offset || end > self->size)
    return FALSE;

  /* A block that lies inside another is followed by the rest of that one, and not by a marker. */
  return (hecto_source_read (self->source, end, next, n_next, NULL)
          && hecto_framer_can_follow_block ((View){ next, n_next }))
         || opens_with_own_events (self, hecto_block_marker_read (view.data), offset);
}

/* A log that was cut in the middle of an event may be followed by another, joined on with cat. No
 * text holds these bytes, because they end with a zero. */
static inline gboolean
is_certain_header (View view)
{
  static const char opening[] = HECTO_HEADER_MAGIC "hetbetb";

  return view.size >= sizeof opening && memcmp (view.data, opening, sizeof opening) == 0;
}

gsize
hecto_framer_find_certain_marker (const HectoFramer *self, View view, gsize from, gsize to)
{
  while (from < to && !is_certain_header (skip (view, from))
         && !(starts_with_id (skip (view, from), HECTO_EVENT_BLOCK_MARKER)
              && is_certain_marker (self, skip (view, from), self->offset + from)))
    from++;

  return from;
}

/* Returns whether @view ends with a real end marker. Nothing else tells that a file is finished,
 * and the last bytes of an event may look like that marker. */
static gboolean
seems_to_end_log (const HectoFramer *self, View view)
{
  HectoReader reader = hecto_reader_make (self->header, view.data, view.size, 0, HECTO_NO_CAP);
  HectoEvent event;
  HectoHalt halt;

  if (!starts_with_id (skip (view, view.size - HECTO_ID_SIZE), HECTO_END_OF_DATA))
    return FALSE;

  while (hecto_reader_next (&reader, &event) != NULL)
    continue;

  halt = hecto_reader_get_halt (reader);
  return halt != HECTO_HALT_CUT && halt != HECTO_HALT_EXHAUSTED;
}

gboolean
hecto_framer_is_settled (const HectoFramer *self, View view)
{
  for (View rest = view; rest.size >= HECTO_BLOCK_MARKER_SIZE; rest = skip (rest, 1))
    {
      guint64 offset = self->offset + (view.size - rest.size);

      if (!starts_with_id (rest, HECTO_EVENT_BLOCK_MARKER) || !is_convincing_marker (self, rest))
        continue;
      if (is_certain_marker (self, rest, offset))
        return TRUE;
      if (offset + hecto_block_marker_read (rest.data).size + HOP_PEEK > self->size)
        return seems_to_end_log (self, view);
    }

  return view.size == WALK_PEEK || seems_to_end_log (self, view);
}

gboolean
hecto_framer_is_resync_point (const HectoFramer *self, View view)
{
  if (view.size < HECTO_BLOCK_MARKER_SIZE)
    return FALSE;

  return starts_with_id (view, HECTO_EVENT_BLOCK_MARKER) ? is_convincing_marker (self, view)
                                                         : starts_with_header (view);
}
