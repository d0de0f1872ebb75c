/* Cuts a log into pieces that can be decoded independently. Where block markers can be trusted, the
 * framer "hops" from one to the next by their sizes. Elsewhere it "walks": it steps over the events
 * one by one. After damage it searches for the next marker. */

#include "config.h"

#include "eventlog/format/hecto-framer-private.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "eventlog/format/hecto-reader.h"

HectoFramer *
hecto_framer_new (HectoSource *source)
{
  HectoFramer *self = g_new0 (HectoFramer, 1);

  self->source = hecto_source_ref (source);
  self->headers = g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_header_unref);
  self->window = g_malloc (WALK_PEEK * READ_AHEAD);
  return self;
}

void
hecto_framer_free (HectoFramer *self)
{
  hecto_source_unref (self->source);
  g_ptr_array_unref (self->headers);
  g_clear_error (&self->error);
  g_free (self->window);
  g_free (self);
}

void
hecto_framer_set_size (HectoFramer *self, guint64 size, gboolean final)
{
  g_return_if_fail (size >= self->size);

  self->size = size;
  self->final = final;
}

guint64
hecto_framer_get_offset (const HectoFramer *self)
{
  return self->offset;
}

/* Returns at least @wanted bytes at @offset, or all that are left. They are valid until the next
 * peek. After a read error the view is empty, which ends the framing as the end of the file
 * would. */
static View
peek (HectoFramer *self, guint64 offset, gsize wanted)
{
  guint64 left = self->size - offset;

  if (self->error == NULL
      && (offset < self->window_offset
          || offset + MIN (wanted, left) > self->window_offset + self->window_size))
    {
      self->window_offset = offset;
      self->window_size = MIN (wanted * READ_AHEAD, left);
      hecto_source_read (self->source, offset, self->window, self->window_size, &self->error);
    }

  if (self->error != NULL || left == 0)
    return (View){ self->window, 0 };

  return (View){ self->window + (offset - self->window_offset),
                 self->window_size - (offset - self->window_offset) };
}

static HectoPiece
take_piece (HectoFramer *self, HectoPieceType type, guint64 size)
{
  HectoPiece piece = { type, self->header, self->offset, size, HECTO_NO_CAP };

  if (self->in_block)
    {
      piece.cap = self->block.cap;
      if (self->block.times.from < self->block.times.to && self->block.times.to < HECTO_TIME_MAX)
        piece.block_times = self->block.times;
    }

  self->offset += size;
  return piece;
}

/* Searches for the end of the damage, and gives the damage once that is known. */
static HectoPiece
resynchronize (HectoFramer *self)
{
  gsize margin = get_marker_size (self) + HECTO_EVENT_HEAD_SIZE;

  while (self->is_in_damage)
    {
      View view = peek (self, self->offset, WALK_PEEK);
      gboolean reaches_end = self->final && self->offset + view.size == self->size;
      gsize searchable = reaches_end ? view.size : view.size - MIN (view.size, margin);
      gsize at = 0;

      if (searchable == 0 && !reaches_end)
        return (HectoPiece){ HECTO_PIECE_NONE };

      while (at < searchable && !hecto_framer_is_resync_point (self, skip (view, at)))
        at++;

      self->offset += at;
      self->is_in_damage = at == searchable && !reaches_end;
    }

  self->damage.size = self->offset - self->damage.offset;
  return self->damage;
}

static HectoPiece
skip_damage (HectoFramer *self, HectoDamageCause cause)
{
  self->damage = take_piece (self, HECTO_PIECE_DAMAGE, 1);
  self->damage.cause = cause;
  self->in_block = FALSE;
  self->is_in_damage = TRUE;
  return resynchronize (self);
}

static HectoPiece
frame_header (HectoFramer *self)
{
  View view = peek (self, self->offset, WALK_PEEK);
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoHeader) header = hecto_header_parse (view.data, view.size, self->offset, &error);

  self->in_block = self->has_split_block = FALSE;

  if (header == NULL)
    {
      gboolean is_cut = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);

      if (self->header != NULL && !is_cut)
        return skip_damage (self, HECTO_DAMAGE_HEADER);
      if (self->header == NULL && self->error == NULL && (self->final || !is_cut))
        self->error = g_steal_pointer (&error);
      return (HectoPiece){ HECTO_PIECE_NONE };
    }

  if (self->header == NULL || !g_bytes_equal (self->header->bytes, header->bytes))
    {
      self->header = g_steal_pointer (&header);
      g_ptr_array_add (self->headers, self->header);
    }

  if (self->headers->len > HECTO_MAX_HEADERS)
    g_set_error (&self->error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                 ngettext ("The log is past the limit of %d header.",
                           "The log is past the limit of %d different headers.", HECTO_MAX_HEADERS),
                 HECTO_MAX_HEADERS);

  return take_piece (self, HECTO_PIECE_HEADER, g_bytes_get_size (self->header->bytes));
}

/* Returns whether the framer is in a block of a log whose markers give no sizes. Any other reason
 * to walk hints at damage. */
static gboolean
is_unsized (const HectoFramer *self)
{
  return self->in_block && !self->has_seen_size;
}

/* Returns whether the framer is between blocks. Events are rare there, and what reads as one is
 * more likely the remains of a marker. */
static gboolean
is_stray (const HectoFramer *self)
{
  return !self->in_block && self->has_seen_block;
}

/* The framer checks times itself so that the loss is the same for a growing log as for a finished
 * one. The decoder would drop only the part of the block that had been written so far. */
static gboolean
is_impossible_time (const HectoFramer *self, HectoTime time)
{
  return (self->has_seen_block && time >= HECTO_TIME_MAX) || (is_stray (self) && time == 0);
}

/* Ends a walk that met damage after @size bytes of events. */
static HectoPiece
stop_at_damage (HectoFramer *self, gsize size, HectoDamageCause cause)
{
  return size == 0 || is_stray (self) ? skip_damage (self, cause)
                                      : take_piece (self, HECTO_PIECE_EVENTS, size);
}

/* Takes the whole events that come next, where no marker says how far they go. */
static HectoPiece
walk (HectoFramer *self)
{
  View view = peek (self, self->offset, WALK_PEEK);
  gboolean at_block_end = FALSE;
  HectoReader reader;
  HectoEvent event;
  HectoPiece piece;
  HectoHalt halt;
  gsize size = 0;

  /* What counts as lost must not depend on how much has been read ahead, or written yet. */
  view.size = MIN (view.size, WALK_PEEK);
  if (!self->final && !is_unsized (self) && !hecto_framer_is_settled (self, view))
    return (HectoPiece){ HECTO_PIECE_NONE };

  reader = hecto_reader_make (self->header, view.data, view.size, self->offset, HECTO_NO_CAP);
  while (!at_block_end && hecto_reader_next (&reader, &event) != NULL)
    {
      gsize end = (gsize) (reader.at - reader.start);

      /* What damage leaves may read as an event, which must not swallow the next block. */
      if (hecto_framer_find_certain_marker (self, view, size, end) < end)
        return stop_at_damage (self, size, HECTO_DAMAGE_OVERRUN);
      if (is_impossible_time (self, event.time))
        return stop_at_damage (self, size, HECTO_DAMAGE_TIME);

      size = end;
      at_block_end = self->in_block && hecto_reader_get_offset (&reader) == self->block_end;
    }

  halt = hecto_reader_get_halt (reader);
  if (halt == HECTO_HALT_UNDECLARED_ID && !at_block_end && !starts_with_header (skip (view, size)))
    return stop_at_damage (self, size, HECTO_DAMAGE_UNDECLARED_ID);
  if ((size == 0 || (is_stray (self) && halt == HECTO_HALT_CUT))
      && hecto_framer_find_certain_marker (self, view, size, view.size) < view.size)
    return skip_damage (self, HECTO_DAMAGE_OVERRUN);
  if (size == 0)
    return (HectoPiece){ HECTO_PIECE_NONE };

  piece = take_piece (self, HECTO_PIECE_EVENTS, size);
  self->in_block &= !at_block_end;
  return piece;
}

/* Returns whether the events from @offset on stop exactly at the last byte so far, or at an end
 * marker. */
static gboolean
reads_to_end (HectoFramer *self, guint64 offset)
{
  for (View view; (view = peek (self, offset, WALK_PEEK)).size > 0;)
    {
      HectoReader reader = hecto_reader_make (self->header, view.data, view.size, offset, 0);
      HectoEvent event;

      while (hecto_reader_next (&reader, &event) != NULL)
        continue;

      if (reader.at == reader.start)
        return starts_with_id (peek (self, self->size - HECTO_ID_SIZE, HOP_PEEK),
                               HECTO_END_OF_DATA);
      offset = hecto_reader_get_offset (&reader);
    }

  return TRUE;
}

static gboolean
may_come_to_follow_block (View view)
{
  return view.size < HECTO_ID_SIZE + HECTO_BLOCK_MARKER_SIZE
         && (view.size < HECTO_ID_SIZE || starts_with_id (view, HECTO_EVENT_BLOCK_MARKER)
             || starts_with_id (view, HECTO_END_OF_DATA) || starts_with_header (view));
}

/* Two threads of the runtime may write at once, and one's block then lands inside the other's. */
static void
notice_split_block (HectoFramer *self, HectoBlockMarker next)
{
  if (self->offset < self->block_end && !self->has_split_block)
    {
      self->has_split_block = TRUE;
      self->split_cap = self->block.cap;
    }

  self->has_split_block &= next.cap != self->split_cap;
}

/* Skips the rest of a block that another was written into. That rest may begin in the middle of an
 * event, and would then read as events that never happened. */
static HectoPiece
skip_rest_of_split_block (HectoFramer *self)
{
  self->has_split_block = FALSE;
  self->block = (HectoBlockMarker){ .cap = self->split_cap };
  self->in_block = TRUE;
  return skip_damage (self, HECTO_DAMAGE_INTERLEAVED);
}

static HectoPiece
frame_block (HectoFramer *self, View view)
{
  gsize marker_size = get_marker_size (self);
  gboolean can_hop;
  HectoPiece piece;
  HectoBlockMarker block;

  if (view.size < HECTO_BLOCK_MARKER_SIZE || marker_size > self->size - self->offset)
    return (HectoPiece){ HECTO_PIECE_NONE };

  self->in_block = FALSE;
  block = hecto_block_marker_read (view.data);
  if (!is_valid_cap (block.cap))
    return skip_damage (self, HECTO_DAMAGE_CAP_LIMIT);

  can_hop = block.size >= marker_size && block.size <= MAX_HOP;
  if (can_hop && block.size > self->size - self->offset)
    {
      if (!self->final)
        return (HectoPiece){ HECTO_PIECE_NONE };
      can_hop = FALSE;
    }

  if (can_hop)
    {
      View next = peek (self, self->offset + block.size, HOP_PEEK);

      /* An incomplete marker proves nothing, and a wrong size may lead to the end of the file by
       * chance. */
      can_hop = next.size > 0 || self->final ? hecto_framer_can_follow_block (next)
                                             : reads_to_end (self, self->offset + marker_size);
      if (!can_hop && !self->final && may_come_to_follow_block (next))
        return (HectoPiece){ HECTO_PIECE_NONE };
    }

  /* A marker may be cut short by the next one. But the times in a whole marker can look like one
   * too, so a marker whose size holds up is believed. */
  if (!can_hop
      && hecto_framer_find_certain_marker (self, peek (self, self->offset, HOP_PEEK), 1,
                                           HECTO_BLOCK_MARKER_SIZE)
             < HECTO_BLOCK_MARKER_SIZE)
    return skip_damage (self, HECTO_DAMAGE_OVERRUN);

  notice_split_block (self, block);
  self->has_seen_block = self->in_block = TRUE;
  self->has_seen_size |= block.size > 0;
  self->block = block;
  self->block_end = self->offset + block.size;
  self->offset += marker_size;

  /* Even with no events the piece tells that its capability exists. */
  piece = take_piece (self, HECTO_PIECE_EVENTS, can_hop ? self->block_end - self->offset : 0);
  self->in_block = self->offset != self->block_end;
  return piece;
}

static HectoPiece
refuse (HectoFramer *self, View view)
{
  gboolean could_become_header =
      view.size == 0 || (view.size <= HECTO_BLOCK_MARKER_SIZE && view.data[0] == 0 && !self->final);

  if (self->error == NULL && !could_become_header)
    g_set_error_literal (&self->error, HECTO_ERROR, HECTO_ERROR_NOT_A_LOG,
                         _ ("This is not a GHC eventlog or heap profile."));
  else if (self->error == NULL && self->final)
    g_set_error_literal (&self->error, HECTO_ERROR, HECTO_ERROR_EMPTY, _ ("The file is empty."));

  return (HectoPiece){ HECTO_PIECE_NONE };
}

static HectoPiece
frame_next_piece (HectoFramer *self)
{
  View view;

  if (self->is_in_damage)
    return resynchronize (self);

  view = peek (self, self->offset, HOP_PEEK);

  if (starts_with_wrapped_header (view))
    {
      self->offset += HECTO_BLOCK_MARKER_SIZE;
      return frame_header (self);
    }

  if (starts_with_header (view))
    return frame_header (self);
  if (self->header == NULL)
    return refuse (self, view);
  if (starts_with_id (view, HECTO_EVENT_BLOCK_MARKER))
    return frame_block (self, view);

  if (starts_with_id (view, HECTO_END_OF_DATA))
    {
      self->in_block = FALSE;
      return take_piece (self, HECTO_PIECE_END_OF_DATA, HECTO_ID_SIZE);
    }

  if (self->has_split_block && !self->in_block && view.size >= HECTO_ID_SIZE)
    return skip_rest_of_split_block (self);

  return walk (self);
}

HectoFramer *
hecto_framer_new_within (HectoSource *source, const HectoPiece *piece)
{
  g_autoptr (HectoFramer) self = NULL;

  if (piece->type != HECTO_PIECE_EVENTS)
    return NULL;

  self = hecto_framer_new (source);
  self->header = piece->header;
  self->offset = piece->offset;
  self->has_seen_block = self->in_block = TRUE;
  self->block = (HectoBlockMarker){ piece->block_times, (guint32) piece->size, piece->cap };
  self->block_end = piece->offset + piece->size;
  hecto_framer_set_size (self, self->block_end, TRUE);

  for (View view; (view = peek (self, self->offset, WALK_PEEK)).size > 0;)
    {
      gsize searchable = MIN (view.size, WALK_PEEK / 2);

      if (hecto_framer_find_certain_marker (self, view, 0, searchable) < searchable)
        {
          self->offset = piece->offset;
          return g_steal_pointer (&self);
        }
      self->offset += searchable;
    }

  return NULL;
}

gboolean
hecto_framer_next (HectoFramer *self, HectoPiece *piece, GError **error)
{
  *piece = frame_next_piece (self);

  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));

  return self->error == NULL;
}
