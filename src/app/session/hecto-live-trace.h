#pragma once

#include "model/load/hecto-follower.h"
#include "render/timeline/hecto-view-options.h"

G_BEGIN_DECLS

/* A followed log, at the pace at which a window can take it. A trace that continues the one before
 * comes with the passes made that the tracks need, so that none of them blinks. It emits "changed"
 * (HectoFeedChange), and what the getters give changes only just before. */
#define HECTO_TYPE_FEED (hecto_feed_get_type ())
G_DECLARE_FINAL_TYPE (HectoFeed, hecto_feed, HECTO, FEED, GObject)

typedef enum
{
  HECTO_FEED_STATE, /* the trace is as it was */
  HECTO_FEED_FIRST,
  HECTO_FEED_GROWN,
  HECTO_FEED_RERUN,
} HectoFeedChange;

HectoFeed *hecto_feed_new (GFile *file, HectoChoices *choices);

HectoFollowState hecto_feed_get_state (HectoFeed *self);

/* NULL until there is something to show. */
HectoTrace *hecto_feed_get_trace (HectoFeed *self);

/* All that has been read of the same run, which may be more. */
HectoTrace *hecto_feed_get_newest (HectoFeed *self);

/* A paused feed has no news, but goes on reading, so that the writer is not stalled. */
gboolean hecto_feed_is_paused (HectoFeed *self);
void hecto_feed_set_paused (HectoFeed *self, gboolean is_paused);

/* For its progress and its error. */
HectoFollower *hecto_feed_get_follower (HectoFeed *self);

G_END_DECLS
