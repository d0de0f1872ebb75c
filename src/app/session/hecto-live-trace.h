#pragma once

#include "app/session/hecto-session.h"
#include "model/load/hecto-follower.h"

G_BEGIN_DECLS

/* Follows a log, and delivers its snapshots no faster than a window can show them. It emits
 * "changed" (HectoLiveTraceChange), and its state and trace change only just before that signal. */
#define HECTO_TYPE_LIVE_TRACE (hecto_live_trace_get_type ())
G_DECLARE_FINAL_TYPE (HectoLiveTrace, hecto_live_trace, HECTO, LIVE_TRACE, GObject)

typedef enum
{
  HECTO_LIVE_TRACE_STATE, /* only the state may have changed */
  HECTO_LIVE_TRACE_FIRST,
  HECTO_LIVE_TRACE_GROWN,
  HECTO_LIVE_TRACE_RERUN,
} HectoLiveTraceChange;

/* Each later snapshot comes with the derived data that the tracks of @session need. */
HectoLiveTrace *hecto_live_trace_new (HectoInput *input, const char *executable,
                                      HectoSession *session);

HectoFollowState hecto_live_trace_get_state (HectoLiveTrace *self);

/* Returns the last snapshot that was delivered, or NULL until there is something to show. */
HectoTrace *hecto_live_trace_get_trace (HectoLiveTrace *self);

/* Returns the newest snapshot of the same run, which may not have been delivered yet. */
HectoTrace *hecto_live_trace_get_newest (HectoLiveTrace *self);

/* While it is paused, a live trace emits nothing but goes on reading, so that the writer is not
 * blocked. */
gboolean hecto_live_trace_is_paused (HectoLiveTrace *self);
void hecto_live_trace_set_paused (HectoLiveTrace *self, gboolean is_paused);

/* Returns the follower, which has the progress and the error. */
HectoFollower *hecto_live_trace_get_follower (HectoLiveTrace *self);

G_END_DECLS
