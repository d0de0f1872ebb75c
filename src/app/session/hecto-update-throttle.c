/* Limits how often a view updates while its log grows. It times each update, including the
 * background jobs and the frame that follow it, and then waits a multiple of that time. */

#include "app/session/hecto-update-throttle.h"

#include "app/session/hecto-latest-task.h"

#define POLL_MSEC 20

/* The pause after an update, as a multiple of the time that the update took. */
#define REST_FACTOR 3

typedef enum
{
  PHASE_READY,
  PHASE_WORKING,
  PHASE_DRAWING, /* the frame that shows the result is part of the cost */
  PHASE_RESTING,
} Phase;

struct _HectoUpdateThrottle
{
  HectoUpdateFunc update;
  gpointer owner;

  Phase phase;
  gboolean is_requested;
  gint64 began;
  GTimeSpan last_cost;
  guint timer;
  gconstpointer other_owner; /* or NULL */
};

static gboolean advance_cb (gpointer data);

/* The low priority lets input and drawing go first. */
static void
enter (HectoUpdateThrottle *self, Phase phase, guint msec)
{
  self->phase = phase;
  self->timer = g_timeout_add_full (G_PRIORITY_LOW, msec, advance_cb, self, NULL);
}

static void
begin_update (HectoUpdateThrottle *self)
{
  self->is_requested = FALSE;
  self->began = g_get_monotonic_time ();
  enter (self, PHASE_WORKING, POLL_MSEC);
  self->update (self->owner);
}

static gboolean
advance_cb (gpointer data)
{
  HectoUpdateThrottle *self = data;
  gboolean is_busy =
      hecto_latest_tasks_are_busy (self->owner)
      || (self->other_owner != NULL && hecto_latest_tasks_are_busy (self->other_owner));

  self->timer = 0;
  switch (self->phase)
    {
    case PHASE_WORKING:
      enter (self, is_busy ? PHASE_WORKING : PHASE_DRAWING, POLL_MSEC);
      break;
    case PHASE_DRAWING:
      self->last_cost = g_get_monotonic_time () - self->began;
      enter (self, PHASE_RESTING,
             (guint) (REST_FACTOR * self->last_cost / G_TIME_SPAN_MILLISECOND));
      break;
    case PHASE_RESTING:
    case PHASE_READY:
      if (!self->is_requested)
        self->phase = PHASE_READY;
      else if (is_busy)
        enter (self, PHASE_READY, POLL_MSEC);
      else
        begin_update (self);
      break;
    }

  return G_SOURCE_REMOVE;
}

HectoUpdateThrottle *
hecto_update_throttle_new (HectoUpdateFunc update, gpointer owner)
{
  HectoUpdateThrottle *self = g_new (HectoUpdateThrottle, 1);

  *self = (HectoUpdateThrottle){ update, owner, PHASE_READY };
  return self;
}

void
hecto_update_throttle_free (HectoUpdateThrottle *self)
{
  hecto_update_throttle_reset (self);
  g_free (self);
}

void
hecto_update_throttle_wait_for (HectoUpdateThrottle *self, gconstpointer other_owner)
{
  self->other_owner = other_owner;
}

void
hecto_update_throttle_request (HectoUpdateThrottle *self)
{
  self->is_requested = TRUE;
  if (self->timer == 0)
    enter (self, PHASE_READY, 0);
}

void
hecto_update_throttle_reset (HectoUpdateThrottle *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->phase = PHASE_READY;
  self->is_requested = FALSE;
  self->last_cost = 0;
}

GTimeSpan
hecto_update_throttle_get_last_cost (const HectoUpdateThrottle *self)
{
  return self->last_cost;
}
