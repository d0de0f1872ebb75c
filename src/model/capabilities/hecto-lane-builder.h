#pragma once

#include "model/capabilities/hecto-lane-private.h"

/* An event that may change a capability's state. Whether it does depends on the state before,
 * which a worker that sees only one block cannot know. */
typedef struct
{
  HectoTime time;
  guint32 detail; /* see hecto_state_has_detail(); for HECTO_STATE_GC_STATS, the GC threads */
  guint16 state;  /* HectoState, or the HectoStopStatus of a stop */
} HectoTransition;

/* What a capability does in the collection under way. */
typedef enum
{
  HECTO_GC_ROLE_NONE,
  HECTO_GC_ROLE_FOLLOWER,
  HECTO_GC_ROLE_LEADER,
  HECTO_GC_ROLE_ALONE,
} HectoGcRole;

/* The state machine that turns one capability's transitions into its lane. */
typedef struct
{
  HectoLane lane;
  HectoTime time; /* of the last change */
  HectoTime sums[HECTO_ACTIVITY_IDLE + 1];
  guint room_in_leaf;
  guint16 state;
  HectoGcRole role;
  gboolean is_following;
  HectoTime following_from;
} HectoLaneBuilder;

void hecto_lane_builder_init (HectoLaneBuilder *self);
void hecto_lane_builder_clear (HectoLaneBuilder *self);

/* Adds a block's transitions, in file order; @end is the time of its last event. Logs from
 * before GHC 7.2 do not have @gc_phases, and all their GC time counts as work. */
void hecto_lane_builder_add (HectoLaneBuilder *self, const HectoTransition *transitions,
                             gsize n_transitions, HectoTime end, gboolean gc_phases);

/* Ends the current state at the last event, because those after it are lost. */
void hecto_lane_builder_interrupt (HectoLaneBuilder *self);
