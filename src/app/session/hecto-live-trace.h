#pragma once

#include "app/session/hecto-session.h"
#include "model/load/hecto-follower.h"

G_BEGIN_DECLS

/* A followed log, at the pace at which a window can take it. A trace that continues the one before
 * comes with the passes made that the tracks need, so that none of them blinks. It emits "changed"
 * (HectoLiveTraceChange), and what the getters give changes only just before. */
#define HECTO_TYPE_LIVE_TRACE (hecto_live_trace_get_type ())
G_DECLARE_FINAL_TYPE (HectoLiveTrace, hecto_live_trace, HECTO, LIVE_TRACE, GObject)

typedef enum
{
  HECTO_LIVE_TRACE_STATE, /* the trace is as it was */
  HECTO_LIVE_TRACE_FIRST,
  HECTO_LIVE_TRACE_GROWN,
  HECTO_LIVE_TRACE_RERUN,
} HectoLiveTraceChange;

/* The passes are those that the tracks of @session need. */
HectoLiveTrace *hecto_live_trace_new (HectoInput *input, HectoSession *session);

HectoFollowState hecto_live_trace_get_state (HectoLiveTrace *self);

/* NULL until there is something to show. */
HectoTrace *hecto_live_trace_get_trace (HectoLiveTrace *self);

/* All that has been read of the same run, which may be more. */
HectoTrace *hecto_live_trace_get_newest (HectoLiveTrace *self);

/* A paused feed has no news, but goes on reading, so that the writer is not stalled. */
gboolean hecto_live_trace_is_paused (HectoLiveTrace *self);
void hecto_live_trace_set_paused (HectoLiveTrace *self, gboolean is_paused);

/* For its progress and its error. */
HectoFollower *hecto_live_trace_get_follower (HectoLiveTrace *self);

G_END_DECLS
