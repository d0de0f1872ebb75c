/* Turns one capability's run, stop and GC events into the packed changes of state of its lane. */

#include "model/capabilities/hecto-lane-builder.h"

#define MAX_VARINT_SIZE 5

void
hecto_lane_builder_init (HectoLaneBuilder *self)
{
  *self = (HectoLaneBuilder){ .state = HECTO_STATE_IDLE };
  hecto_lane_init (&self->lane);
}

void
hecto_lane_builder_clear (HectoLaneBuilder *self)
{
  hecto_lane_clear (&self->lane);
}

static void
begin_leaf (HectoLaneBuilder *self)
{
  HectoLane *lane = &self->lane;
  HectoLeaf leaf = {
    { self->sums[HECTO_ACTIVITY_RUNNING], self->sums[HECTO_ACTIVITY_GC_WORK],
      self->sums[HECTO_ACTIVITY_GC_WAIT] },
    lane->changes.length,
    lane->details.length,
  };

  hecto_series_append (&lane->leaf_starts, HectoTime, self->time);
  hecto_series_append (&lane->leaves, HectoLeaf, leaf);
  hecto_series_reserve (&lane->changes, HECTO_LEAF_SIZE);
  hecto_series_reserve (&lane->details, (gsize) HECTO_LEAF_SIZE * MAX_VARINT_SIZE);
  self->room_in_leaf = HECTO_LEAF_SIZE;
}

static inline guint8 *
write_detail (guint8 *out, guint32 detail)
{
  for (; detail >= 0x80; detail >>= 7)
    *out++ = (guint8) (detail | 0x80);
  *out++ = (guint8) detail;
  return out;
}

G_ALWAYS_INLINE static inline void
change_state (HectoLaneBuilder *self, HectoTime time, guint state, guint32 detail)
{
  HectoLane *lane = &self->lane;
  HectoTime delta = time > self->time ? time - self->time : 0;

  self->sums[hecto_state_activities[self->state]] += delta;
  self->time += delta;
  self->state = (guint8) state;

  if (G_UNLIKELY (self->room_in_leaf == 0 || delta > HECTO_MAX_DELTA))
    {
      begin_leaf (self);
      delta = 0;
    }

  self->room_in_leaf--;
  hecto_series_index (&lane->changes, HectoChange, lane->changes.length++) =
      (HectoChange) delta << HECTO_STATE_BITS | state;

  if (hecto_state_has_detail (state))
    {
      guint8 *details = lane->details.data;

      lane->details.length =
          (gsize) (write_detail (details + lane->details.length, detail) - details);
    }
}

/* Returns the capability's part in the current collection of another leader, as if it ended at
 * @time. */
static HectoFollowing
get_following (const HectoLaneBuilder *self, HectoTime time)
{
  HectoTime to = MAX (time, self->time);

  return (HectoFollowing){ to, self->following_from,
                           self->state == HECTO_STATE_GC_DONE ? self->time : to };
}

/* Call this before the change of state that ends the capability's part in a collection. */
static inline void
leave_collection (HectoLaneBuilder *self, HectoTime time)
{
  if (G_UNLIKELY (self->is_following))
    hecto_series_append (&self->lane.followings, HectoFollowing, get_following (self, time));

  self->is_following = FALSE;
  self->role = HECTO_GC_ROLE_NONE;
}

/* The leader is known by the statistics that it posts at the end, so this looks ahead. */
static HectoGcRole
find_role (const HectoLaneBuilder *self, const HectoTransition *start, const HectoTransition *end)
{
  for (const HectoTransition *next = start + 1; next < end; next++)
    {
      if (next->state == HECTO_STATE_GC_STATS)
        return next->detail > 1 ? HECTO_GC_ROLE_LEADER : HECTO_GC_ROLE_ALONE;
      if (next->state == HECTO_STATE_IDLE || next->state == HECTO_STATE_GC_START)
        break;
    }

  return self->state == HECTO_STATE_GC_SYNC ? HECTO_GC_ROLE_LEADER : HECTO_GC_ROLE_FOLLOWER;
}

/* Before and after the copying, the leader prepares, sweeps and takes censuses: that is work,
 * while the others only wait. */
static guint
interpret_gc_state (guint state, HectoGcRole role)
{
  if (role == HECTO_GC_ROLE_ALONE || (role == HECTO_GC_ROLE_LEADER && state != HECTO_STATE_GC_IDLE))
    return HECTO_STATE_GC_WORK;

  return state;
}

static void
add_gc_transition (HectoLaneBuilder *self, const HectoTransition *transition,
                   const HectoTransition *end, gboolean gc_phases)
{
  guint state = transition->state;

  switch (state)
    {
    case HECTO_STATE_GC_STATS:
      return;
    case HECTO_STATE_IDLE:
      if (self->role == HECTO_GC_ROLE_NONE)
        return;
      leave_collection (self, transition->time);
      break;
    case HECTO_STATE_GC_SYNC:
      leave_collection (self, transition->time);
      break;
    case HECTO_STATE_GC_START:
      leave_collection (self, transition->time);
      self->role = gc_phases ? find_role (self, transition, end) : HECTO_GC_ROLE_ALONE;
      self->is_following =
          gc_phases ? self->role == HECTO_GC_ROLE_FOLLOWER : self->state != HECTO_STATE_GC_SYNC;
      self->following_from = MAX (transition->time, self->time);
      state = interpret_gc_state (state, self->role);
      break;
    default:
      if (self->role == HECTO_GC_ROLE_NONE)
        return;
      state = interpret_gc_state (state, self->role);
      break;
    }

  /* A start is a change in any case, so that followings keep their order. */
  if (state != self->state || transition->state == HECTO_STATE_GC_START)
    change_state (self, transition->time, state, 0);
}

/* Only a stop or another run ends a run, and a stop ends nothing else. */
static inline gboolean
is_run_or_its_stop (guint state, guint before)
{
  return state == HECTO_STATE_RUNNING
         || (state < HECTO_STATE_IDLE && before == HECTO_STATE_RUNNING);
}

/* Nearly all transitions are runs and stops that fit into the open leaf. This does what
 * change_state() would for those, in registers, and returns the first that is something else. */
static const HectoTransition *
add_runs_to_leaf (HectoLaneBuilder *self, const HectoTransition *first, const HectoTransition *end)
{
  HectoLane *lane = &self->lane;
  const HectoTransition *at = first;
  HectoChange *change = (HectoChange *) lane->changes.data + lane->changes.length;
  guint8 *details = (guint8 *) lane->details.data + lane->details.length;
  HectoTime time = self->time;
  HectoTime running = 0;
  guint state = self->state;

  for (end = first + MIN ((gsize) (end - first), self->room_in_leaf); at < end; at++)
    {
      HectoTime delta = at->time - time;

      if (delta > HECTO_MAX_DELTA || !is_run_or_its_stop (at->state, state))
        break;

      running += state == HECTO_STATE_RUNNING ? delta : 0;
      time = at->time;
      state = at->state;
      *change++ = (HectoChange) delta << HECTO_STATE_BITS | state;
      if (hecto_state_has_detail (state))
        details = write_detail (details, at->detail);
    }

  self->sums[HECTO_ACTIVITY_RUNNING] += running;
  self->time = time;
  self->state = (guint16) state;
  self->room_in_leaf -= (guint) (at - first);
  lane->changes.length += (gsize) (at - first);
  lane->details.length = (gsize) (details - (guint8 *) lane->details.data);
  return at;
}

void
hecto_lane_builder_add (HectoLaneBuilder *self, const HectoTransition *transitions,
                        gsize n_transitions, HectoTime end, gboolean gc_phases)
{
  for (gsize i = 0; i < n_transitions;)
    {
      const HectoTransition *next = &transitions[i++];
      const HectoTransition *last = transitions + n_transitions;

      if (is_run_or_its_stop (next->state, self->state))
        {
          leave_collection (self, next->time);
          change_state (self, next->time, next->state, next->detail);
          i = (gsize) (add_runs_to_leaf (self, next + 1, last) - transitions);
        }
      else if (next->state >= HECTO_STATE_IDLE && self->state != HECTO_STATE_RUNNING)
        {
          add_gc_transition (self, next, last, gc_phases);
        }
    }

  self->lane.end = MAX (self->lane.end, end);
  self->lane.open_following =
      self->is_following ? get_following (self, self->lane.end) : (HectoFollowing){ 0 };
}

void
hecto_lane_builder_interrupt (HectoLaneBuilder *self)
{
  leave_collection (self, self->lane.end);
  self->lane.open_following = (HectoFollowing){ 0 };
  if (self->state != HECTO_STATE_IDLE)
    change_state (self, self->lane.end, HECTO_STATE_IDLE, 0);
}
