#include "model/hecto-lane-builder.h"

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
      gsize length = lane->details.length;

      for (; detail >= 0x80; detail >>= 7)
        details[length++] = (guint8) (detail | 0x80);
      details[length++] = (guint8) detail;
      lane->details.length = length;
    }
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
      self->role = HECTO_GC_ROLE_NONE;
      break;
    case HECTO_STATE_GC_SYNC:
      self->role = HECTO_GC_ROLE_NONE;
      break;
    case HECTO_STATE_GC_START:
      self->role = gc_phases ? find_role (self, transition, end) : HECTO_GC_ROLE_ALONE;
      state = interpret_gc_state (state, self->role);
      break;
    default:
      if (self->role == HECTO_GC_ROLE_NONE)
        return;
      state = interpret_gc_state (state, self->role);
      break;
    }

  if (state != self->state)
    change_state (self, transition->time, state, 0);
}

void
hecto_lane_builder_add (HectoLaneBuilder *self, const HectoTransition *transitions,
                        gsize n_transitions, HectoTime end, gboolean gc_phases)
{
  for (gsize i = 0; i < n_transitions; i++)
    {
      const HectoTransition *next = &transitions[i];

      /* Only a stop or another run ends a run, and a stop ends nothing else. */
      if (next->state == HECTO_STATE_RUNNING
          || (next->state < HECTO_STATE_IDLE && self->state == HECTO_STATE_RUNNING))
        {
          self->role = HECTO_GC_ROLE_NONE;
          change_state (self, next->time, next->state, next->detail);
        }
      else if (next->state >= HECTO_STATE_IDLE && self->state != HECTO_STATE_RUNNING)
        {
          add_gc_transition (self, next, transitions + n_transitions, gc_phases);
        }
    }

  self->lane.end = MAX (self->lane.end, end);
}

void
hecto_lane_builder_interrupt (HectoLaneBuilder *self)
{
  self->role = HECTO_GC_ROLE_NONE;
  if (self->state != HECTO_STATE_IDLE)
    change_state (self, self->lane.end, HECTO_STATE_IDLE, 0);
}
