#pragma once

#include "render/timeline/hecto-track.h"

/* Runs the queries of a frame's tracks on the other cores, while the rows above are painted. */
typedef struct _HectoLookahead HectoLookahead;

/* @tracks are in the order in which they will be drawn, and must outlive it. */
HectoLookahead *hecto_lookahead_start (const GPtrArray *tracks, const HectoFrame *frame);
void hecto_lookahead_free (HectoLookahead *self);

/* What the query of the track at @index returned, or NULL if it has none. Take each once. */
gpointer hecto_lookahead_take (HectoLookahead *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoLookahead, hecto_lookahead_free)
