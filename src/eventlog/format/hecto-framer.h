#pragma once

#include "eventlog/format/hecto-damage.h"
#include "eventlog/format/hecto-header.h"
#include "eventlog/input/hecto-source.h"

/* A stream that restarts with this many different headers is refused. */
#define HECTO_MAX_HEADERS 256

typedef enum
{
  HECTO_PIECE_NONE,   /* there is nothing more, or nothing more yet */
  HECTO_PIECE_HEADER, /* the log starts or restarts */
  HECTO_PIECE_EVENTS,
  HECTO_PIECE_END_OF_DATA,
  HECTO_PIECE_DAMAGE,
} HectoPieceType;

/* A piece is a part of a log that can be decoded on its own: usually the events of one block. */
typedef struct
{
  HectoPieceType type;
  HectoHeader *header; /* borrowed from the framer */
  guint64 offset;
  guint64 size;
  HectoCap cap;
  HectoRange block_times; /* as its marker gives them; empty if that does not */
  HectoDamageCause cause;
} HectoPiece;

/* Cuts a log into pieces by hopping from block marker to block marker. It reads events only
 * where the markers cannot be trusted, and after damage it searches for the next block. */
typedef struct _HectoFramer HectoFramer;

HectoFramer *hecto_framer_new (HectoSource *source);

/* Returns a framer that cuts up @piece alone, if the markers of other blocks lie in it. Otherwise
 * returns NULL. */
HectoFramer *hecto_framer_new_within (HectoSource *source, const HectoPiece *piece);
void hecto_framer_free (HectoFramer *self);

/* Lets the framer read the first @size bytes. Unless that size is @final, the framer waits for
 * whole blocks. */
void hecto_framer_set_size (HectoFramer *self, guint64 size, gboolean final);

/* Gives the next piece. Fails if the file cannot be read or does not begin with a header. */
gboolean hecto_framer_next (HectoFramer *self, HectoPiece *piece, GError **error);

/* Returns how many bytes of the log the pieces so far cover. */
guint64 hecto_framer_get_offset (const HectoFramer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoFramer, hecto_framer_free)
