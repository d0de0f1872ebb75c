#pragma once

#include "app/timeline/hecto-timeline-view.h"

G_BEGIN_DECLS

/* Shows the timeline of a session. While the session has a baseline, that run's timeline is
 * shown above it. */
#define HECTO_TYPE_TIMELINE_PAIR (hecto_timeline_pair_get_type ())
G_DECLARE_FINAL_TYPE (HectoTimelinePair, hecto_timeline_pair, HECTO, TIMELINE_PAIR, GtkBox)

/* This must be called exactly once. */
void hecto_timeline_pair_set_session (HectoTimelinePair *self, HectoSession *session);

HectoTimelineView *hecto_timeline_pair_get_view (HectoTimelinePair *self, HectoSide side);

/* Returns a picture of the timeline, or of both while comparing. Returns NULL while there is no
 * log. */
HectoPicture *hecto_timeline_pair_to_picture (HectoTimelinePair *self);

G_END_DECLS
