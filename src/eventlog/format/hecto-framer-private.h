#pragma once

#include "eventlog/format/hecto-block-marker.h"
#include "eventlog/format/hecto-framer.h"
#include "eventlog/format/hecto-wire.h"

/* GHC's blocks are at most 2 MiB. The framer walks a much larger one, and so gives it in parts. */
#define MAX_HOP ((guint64) 16 << 20)

/* A peek reads ahead eight times what was asked for: little when hopping, much when walking. */
#define READ_AHEAD 8
#define HOP_PEEK ((gsize) 64)
#define WALK_PEEK HECTO_MAX_HEADER_SIZE
#define MAGIC_SIZE (sizeof HECTO_HEADER_MAGIC - 1)

typedef struct
{
  const guint8 *data;
  gsize size;
} View;

struct _HectoFramer
{
  HectoSource *source;
  guint64 size;
  gboolean final;
  guint64 offset;
  GError *error;

  GPtrArray *headers;
  HectoHeader *header;

  /* The block that is being walked. */
  gboolean in_block;
  HectoBlockMarker block;
  guint64 block_end;
  gboolean has_seen_block;
  gboolean has_seen_size;

  /* A block that the next marker cut off before its stated end. Its rest may still come. */
  gboolean has_split_block;
  HectoCap split_cap;

  /* Damage whose end has not been found yet. */
  gboolean is_in_damage;
  HectoPiece damage;

  guint8 *window;
  guint64 window_offset;
  gsize window_size;
};

static inline View
skip (View view, gsize size)
{
  size = MIN (size, view.size);
  return (View){ view.data + size, view.size - size };
}

static inline gboolean
starts_with_id (View view, guint id)
{
  return view.size >= HECTO_ID_SIZE && hecto_read_u16 (view.data) == id;
}

/* Returns whether @view starts with the magic of a header, or ends inside that magic. */
static inline gboolean
starts_with_header (View view)
{
  return view.size > 0 && memcmp (view.data, HECTO_HEADER_MAGIC, MIN (view.size, MAGIC_SIZE)) == 0;
}

/* When GHC 9.0 restarts a log it puts a block marker before the header. */
static inline gboolean
starts_with_wrapped_header (View view)
{
  return starts_with_id (view, HECTO_EVENT_BLOCK_MARKER)
         && starts_with_header (skip (view, HECTO_BLOCK_MARKER_SIZE));
}

static inline gsize
get_marker_size (const HectoFramer *self)
{
  const HectoEventType *type = hecto_header_find_type (self->header, HECTO_EVENT_BLOCK_MARKER);

  return type != NULL && type->layout != NULL ? HECTO_EVENT_HEAD_SIZE + (gsize) type->size
                                              : HECTO_BLOCK_MARKER_SIZE;
}

static inline gboolean
is_valid_cap (HectoCap cap)
{
  return cap < HECTO_MAX_CAPS || cap == HECTO_NO_CAP;
}

/* Returns whether @view starts with something that can follow a block. The framer trusts a block's
 * size only if it leads to such a place. */
gboolean hecto_framer_can_follow_block (View view);

/* Returns the position in @view of the first certain marker or header that starts from @from to
 * before @to, or else @to. @view must lie at the offset of the framer. */
gsize hecto_framer_find_certain_marker (const HectoFramer *self, View view, gsize from, gsize to);

/* Returns whether later bytes can no longer change how @view is walked. @view must lie at the
 * offset of the framer. */
gboolean hecto_framer_is_settled (const HectoFramer *self, View view);

/* Returns whether framing can go on at @view after damage. */
gboolean hecto_framer_is_resync_point (const HectoFramer *self, View view);
