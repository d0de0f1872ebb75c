#pragma once

#include "app/timeline/hecto-timeline-view.h"

G_BEGIN_DECLS

/* The timeline of a session and, while that has a baseline, the baseline's above it. */
#define HECTO_TYPE_TIMELINE_PAIR (hecto_timeline_pair_get_type ())
G_DECLARE_FINAL_TYPE (HectoTimelinePair, hecto_timeline_pair, HECTO, TIMELINE_PAIR, GtkBox)

/* Call it once. */
void hecto_timeline_pair_set_session (HectoTimelinePair *self, HectoSession *session);

HectoTimelineView *hecto_timeline_pair_get_view (HectoTimelinePair *self, HectoSide side);

/* Of one timeline or both. NULL while there is no log. */
HectoPicture *hecto_timeline_pair_to_picture (HectoTimelinePair *self);

G_END_DECLS
