#include "app/session/hecto-live-trace.h"

#include "analysis/hecto-derived.h"
#include "app/session/hecto-latest-task.h"
#include "app/session/hecto-update-throttle.h"
#include "render/timeline/hecto-track.h"

struct _HectoFeed
{
  GObject parent_instance;

  HectoFollower *follower;
  HectoChoices *choices;
  HectoPacer *pacer;
  HectoWorker *worker;
  gboolean is_paused;

  /* As last told. */
  HectoFollowState state;
  HectoTrace *trace;
  guint run;
};

typedef struct
{
  HectoTrace *earlier;
  HectoTrace *trace;
  HectoChoices *choices;
  HectoFollowState state;
} Job;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HectoFeed, hecto_feed, G_TYPE_OBJECT)

/* The handler may drop the feed. */
static void
tell (HectoFeed *self, HectoFeedChange change, HectoTrace *trace, HectoFollowState state)
{
  g_set_object (&self->trace, trace);
  self->state = state;
  g_signal_emit (self, changed_signal, 0, change);
}

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  const Job *job = data;

  /* The window may still be at its first pass, which is worth waiting for to build on. */
  hecto_groups_prepare (job->earlier, job->choices, cancellable);
  hecto_derived_inherit (job->trace, job->earlier);
  hecto_groups_prepare (job->trace, job->choices, cancellable);
  return TRUE;
}

static void
job_done (gpointer owner, gpointer data, const GError *error)
{
  HectoFeed *self = owner;
  const Job *job = data;

  if (hecto_choices_need_same_passes (job->choices, self->choices))
    tell (self, HECTO_FEED_GROWN, job->trace, job->state);
  else
    hecto_pacer_request (self->pacer);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->choices);
  g_object_unref (job->trace);
  g_object_unref (job->earlier);
  g_free (job);
}

/* GHC writes its header at once, and may then be silent for long. */
static gboolean
is_worth_showing (HectoTrace *trace)
{
  return trace != NULL && (!hecto_trace_is_growing (trace) || hecto_trace_get_n_events (trace) > 0);
}

static void
update_cb (gpointer owner)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  HectoFeed *self = owner;
  HectoTrace *trace = hecto_follower_get_trace (self->follower);
  HectoFollowState state = hecto_follower_get_state (self->follower);
  guint run = hecto_follower_get_run (self->follower);

  if (!is_worth_showing (trace))
    tell (self, HECTO_FEED_STATE, self->trace,
          state == HECTO_FOLLOW_FOLLOWING ? HECTO_FOLLOW_WAITING : state);
  else if (trace == self->trace)
    tell (self, HECTO_FEED_STATE, trace, state);
  else if (self->trace == NULL || run != self->run)
    {
      self->run = run;
      tell (self, self->trace == NULL ? HECTO_FEED_FIRST : HECTO_FEED_RERUN, trace, state);
    }
  else
    {
      Job *job = g_new (Job, 1);

      *job = (Job){ g_object_ref (self->trace), g_object_ref (trace),
                    hecto_choices_copy (self->choices), state };
      hecto_worker_submit (self->worker, &class, job);
    }
}

static void
follower_changed_cb (HectoFeed *self)
{
  if (!self->is_paused)
    hecto_pacer_request (self->pacer);
}

static void
hecto_feed_finalize (GObject *object)
{
  HectoFeed *self = HECTO_FEED (object);

  hecto_pacer_free (self->pacer);
  hecto_worker_free (self->worker);
  g_object_unref (self->follower);
  g_object_unref (self->choices);
  g_clear_object (&self->trace);

  G_OBJECT_CLASS (hecto_feed_parent_class)->finalize (object);
}

static void
hecto_feed_class_init (HectoFeedClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_feed_finalize;

  changed_signal = g_signal_new ("changed", HECTO_TYPE_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
hecto_feed_init (HectoFeed *self)
{
  self->pacer = hecto_pacer_new (update_cb, self);
  self->worker = hecto_worker_new (self);
  self->state = HECTO_FOLLOW_WAITING;
}

HectoFeed *
hecto_feed_new (GFile *file, HectoChoices *choices)
{
  HectoFeed *self = g_object_new (HECTO_TYPE_FEED, NULL);

  self->choices = g_object_ref (choices);
  self->follower = hecto_follower_new (file);
  g_signal_connect_object (self->follower, "changed", G_CALLBACK (follower_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

HectoFollowState
hecto_feed_get_state (HectoFeed *self)
{
  return self->state;
}

HectoTrace *
hecto_feed_get_trace (HectoFeed *self)
{
  return self->trace;
}

HectoTrace *
hecto_feed_get_newest (HectoFeed *self)
{
  return hecto_follower_get_run (self->follower) == self->run
             ? hecto_follower_get_trace (self->follower)
             : self->trace;
}

gboolean
hecto_feed_is_paused (HectoFeed *self)
{
  return self->is_paused;
}

void
hecto_feed_set_paused (HectoFeed *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  hecto_worker_cancel (self->worker);
  hecto_pacer_reset (self->pacer);
  follower_changed_cb (self);
}

HectoFollower *
hecto_feed_get_follower (HectoFeed *self)
{
  return self->follower;
}
