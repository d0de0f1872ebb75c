#pragma once

#include "render/timeline/hecto-track.h"

/* Runs the queries of a frame's tracks on the other cores, while the rows above are painted. */
typedef struct _HectoTrackPrefetch HectoTrackPrefetch;

/* @tracks must be in the order in which they will be drawn, and must outlive the prefetch. */
HectoTrackPrefetch *hecto_track_prefetch_start (const GPtrArray *tracks,
                                                const HectoDrawContext *context);
void hecto_track_prefetch_free (HectoTrackPrefetch *self);

/* What the query of the track at @index returned, or NULL if it has none. Take each once. */
gpointer hecto_track_prefetch_take (HectoTrackPrefetch *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTrackPrefetch, hecto_track_prefetch_free)
