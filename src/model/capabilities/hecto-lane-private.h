#pragma once

/* The duration tree. A change of state takes four bytes: the new state, and the nanoseconds
 * since the change before. Up to 32 changes make a leaf, which knows when it starts and the
 * exact sums of all time before it. The sums up to any time are so one search and half a leaf
 * away, and those of a pixel are the difference between its two edges. Thread numbers, which
 * only a close zoom needs, lie apart as varints. All in all a change takes about six bytes.
 *
 * The changes hold what the capability's own events say. What the rest of the log says otherwise
 * lies beside them as corrections: sets of times that move from one activity to another. */

#include "base/containers/hecto-series.h"
#include "model/capabilities/hecto-lane.h"

/* A state below these is idleness after a stop with that HectoStopStatus. */
typedef enum
{
  HECTO_STATE_IDLE = HECTO_STOP_UNKNOWN + 1,
  HECTO_STATE_RUNNING,
  HECTO_STATE_GC_WORK,
  HECTO_STATE_GC_SYNC,
  HECTO_STATE_GC_START,
  HECTO_STATE_GC_IDLE,
  HECTO_STATE_GC_DONE,

  /* Never stored: it marks the capability that leads a collection. */
  HECTO_STATE_GC_STATS,
} HectoState;

typedef guint32 HectoChange;

#define HECTO_STATE_BITS 5
#define HECTO_N_STATES (1 << HECTO_STATE_BITS)
#define HECTO_MAX_DELTA ((HectoTime) G_MAXUINT32 >> HECTO_STATE_BITS)
#define HECTO_LEAF_SIZE 32

/* The corrections of a lane, in the order in which they are applied. */
typedef enum
{
  HECTO_CORRECTION_STRAY_WORK, /* these two lie outside their collection, and are idle time */
  HECTO_CORRECTION_STRAY_WAIT,
  HECTO_CORRECTION_CENSUS_WORK,
  HECTO_CORRECTION_CENSUS_WAIT,
  HECTO_CORRECTION_DISABLED,
  HECTO_N_CORRECTIONS,
} HectoCorrection;

/* A capability's part in a collection that another one leads, by its own events. */
typedef struct
{
  HectoTime to; /* the key */
  HectoTime from;
  HectoTime done; /* from here on it only waits for the end */
} HectoFollowing;

typedef struct
{
  HectoTime before[HECTO_ACTIVITY_GC_WAIT + 1];
  gsize first_change;
  gsize first_detail;
} HectoLeaf;

struct _HectoLane
{
  HectoSeries leaf_starts; /* apart from the leaves, so that a search touches little memory */
  HectoSeries leaves;
  HectoSeries changes;
  HectoSeries details;
  HectoTime end; /* the last state lasts until here */

  HectoSeries followings;
  HectoFollowing open_following; /* one that the last event does not end; or else empty */
  HectoSeries corrections[HECTO_N_CORRECTIONS]; /* of HectoExtent */

  /* The threads whose foreign calls only wait for events, and so count as plain idleness. */
  HectoSeries io_managers;
};

/* The HectoActivity of each state. */
extern const guint8 hecto_state_activities[HECTO_N_STATES];

/* Whether a change to @state has a detail: the thread, or the owner of the black hole. */
static inline gboolean
hecto_state_has_detail (guint state)
{
  return (1U << HECTO_STATE_RUNNING | 1U << HECTO_STOP_FOREIGN_CALL | 1U << HECTO_STOP_BLACK_HOLE)
             >> state
         & 1;
}

void hecto_lane_init (HectoLane *self);
void hecto_lane_clear (HectoLane *self);

/* The snapshot has no corrections. */
HectoLane hecto_lane_snapshot (const HectoLane *self);

/* The first following that ends after @time, or else the open one, or NULL. */
const HectoFollowing *hecto_lane_find_following (const HectoLane *self, HectoTime time);
