/* Reads and writes the marker that begins each block. It has its id, its time, the block's size,
 * the block's last time and its capability. */

#pragma once

#include "eventlog/format/hecto-event.h"

typedef struct
{
  HectoRange times;
  guint32 size; /* from the marker's first byte; 0 if it was never filled in */
  HectoCap cap;
} HectoBlockMarker;

/* Both functions take HECTO_BLOCK_MARKER_SIZE bytes. */
static inline HectoBlockMarker
hecto_block_marker_read (const guint8 *bytes)
{
  const guint8 *payload = bytes + HECTO_EVENT_HEAD_SIZE;
  HectoBlockMarker self = {
    .times = { hecto_read_u64 (bytes + HECTO_ID_SIZE), hecto_read_u64 (payload + 4) },
    .size = hecto_read_u32 (payload),
    .cap = hecto_read_u16 (payload + 12),
  };

  if (self.size < HECTO_BLOCK_MARKER_SIZE)
    self.size = 0;

  return self;
}

static inline void
hecto_block_marker_write (HectoBlockMarker self, guint8 *bytes)
{
  bytes = hecto_write_number (bytes, HECTO_EVENT_BLOCK_MARKER, HECTO_ID_SIZE);
  bytes = hecto_write_number (bytes, self.times.from, sizeof self.times.from);
  bytes = hecto_write_number (bytes, self.size, sizeof self.size);
  bytes = hecto_write_number (bytes, self.times.to, sizeof self.times.to);
  hecto_write_number (bytes, self.cap, sizeof self.cap);
}
