/* Delivers the snapshots of a growing log to the window, at a limited rate. Before it announces
 * a snapshot, it computes the derived data that the tracks need on a worker, so that no track is
 * drawn empty between two updates. */

#include "app/session/hecto-live-trace.h"

#include "analysis/hecto-derived.h"
#include "app/session/hecto-latest-task.h"
#include "app/session/hecto-update-throttle.h"

struct _HectoLiveTrace
{
  GObject parent_instance;

  HectoFollower *follower;
  HectoSession *session;
  HectoUpdateThrottle *update_throttle;
  HectoLatestTask *latest_task;
  gboolean is_paused;

  /* These are the values that the last "changed" signal announced. */
  HectoFollowState state;
  HectoTrace *trace;
  guint run;
};

typedef struct
{
  HectoTrace *earlier;
  HectoTrace *trace;
  HectoViewOptions *view_options;
  HectoGroupSet groups;
  HectoDerivedScope *scope;
  HectoFollowState state;
} Job;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HectoLiveTrace, hecto_live_trace, G_TYPE_OBJECT)

/* A handler may drop the last reference to @self, so callers must not use @self afterwards. */
static void
emit_changed (HectoLiveTrace *self, HectoLiveTraceChange change, HectoTrace *trace,
              HectoFollowState state)
{
  g_set_object (&self->trace, trace);
  self->state = state;
  g_signal_emit (self, changed_signal, 0, change);
}

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  const Job *job = data;
  g_autoptr (HectoDerivedScope) basis = hecto_derived_scope_new ();

  /* The passes over the earlier snapshot may still be running. They are worth waiting for,
   * because the new snapshot builds on their results. */
  hecto_groups_prepare (job->groups, job->earlier, job->view_options, basis, cancellable);
  hecto_derived_inherit (job->trace, job->earlier);
  hecto_groups_prepare (job->groups, job->trace, job->view_options, job->scope, cancellable);
  return TRUE;
}

static void
job_done (gpointer owner, gpointer data, const GError *error)
{
  HectoLiveTrace *self = owner;
  const Job *job = data;

  if (job->groups == hecto_session_get_needed_groups (self->session)
      && hecto_view_options_need_same_passes (job->view_options,
                                              hecto_session_get_view_options (self->session)))
    emit_changed (self, HECTO_LIVE_TRACE_GROWN, job->trace, job->state);
  else
    hecto_update_throttle_request (self->update_throttle);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  hecto_derived_scope_unref (job->scope);
  g_object_unref (job->view_options);
  g_object_unref (job->trace);
  g_object_unref (job->earlier);
  g_free (job);
}

/* GHC writes its header at once, but the first events may come much later. */
static gboolean
is_worth_showing (HectoTrace *trace)
{
  return trace != NULL && (!hecto_trace_is_growing (trace) || hecto_trace_get_n_events (trace) > 0);
}

static void
update_cb (gpointer owner)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  HectoLiveTrace *self = owner;
  HectoTrace *trace = hecto_follower_get_trace (self->follower);
  HectoFollowState state = hecto_follower_get_state (self->follower);
  guint run = hecto_follower_get_run (self->follower);

  if (!is_worth_showing (trace))
    emit_changed (self, HECTO_LIVE_TRACE_STATE, self->trace,
                  state == HECTO_FOLLOW_FOLLOWING ? HECTO_FOLLOW_WAITING : state);
  else if (trace == self->trace)
    emit_changed (self, HECTO_LIVE_TRACE_STATE, trace, state);
  else if (self->trace == NULL || run != self->run)
    {
      self->run = run;
      emit_changed (self, self->trace == NULL ? HECTO_LIVE_TRACE_FIRST : HECTO_LIVE_TRACE_RERUN,
                    trace, state);
    }
  else
    {
      Job *job = g_new (Job, 1);

      *job = (Job){ g_object_ref (self->trace),
                    g_object_ref (trace),
                    hecto_view_options_copy (hecto_session_get_view_options (self->session)),
                    hecto_session_get_needed_groups (self->session),
                    hecto_derived_scope_new (),
                    state };
      hecto_latest_task_submit (self->latest_task, &class, job);
    }
}

static void
follower_changed_cb (HectoLiveTrace *self)
{
  if (!self->is_paused)
    hecto_update_throttle_request (self->update_throttle);
}

static void
hecto_live_trace_finalize (GObject *object)
{
  HectoLiveTrace *self = HECTO_LIVE_TRACE (object);

  hecto_update_throttle_free (self->update_throttle);
  hecto_latest_task_free (self->latest_task);
  g_object_unref (self->follower);
  g_object_unref (self->session);
  g_clear_object (&self->trace);

  G_OBJECT_CLASS (hecto_live_trace_parent_class)->finalize (object);
}

static void
hecto_live_trace_class_init (HectoLiveTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_live_trace_finalize;

  changed_signal = g_signal_new ("changed", HECTO_TYPE_LIVE_TRACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
hecto_live_trace_init (HectoLiveTrace *self)
{
  self->update_throttle = hecto_update_throttle_new (update_cb, self);
  self->latest_task = hecto_latest_task_new (self);
  self->state = HECTO_FOLLOW_WAITING;
}

HectoLiveTrace *
hecto_live_trace_new (HectoInput *input, const char *executable, HectoSession *session)
{
  HectoLiveTrace *self = g_object_new (HECTO_TYPE_LIVE_TRACE, NULL);

  self->session = g_object_ref (session);
  self->follower = hecto_follower_new (input, executable);
  g_signal_connect_object (self->follower, "changed", G_CALLBACK (follower_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

HectoFollowState
hecto_live_trace_get_state (HectoLiveTrace *self)
{
  return self->state;
}

HectoTrace *
hecto_live_trace_get_trace (HectoLiveTrace *self)
{
  return self->trace;
}

HectoTrace *
hecto_live_trace_get_newest (HectoLiveTrace *self)
{
  return hecto_follower_get_run (self->follower) == self->run
             ? hecto_follower_get_trace (self->follower)
             : self->trace;
}

gboolean
hecto_live_trace_is_paused (HectoLiveTrace *self)
{
  return self->is_paused;
}

void
hecto_live_trace_set_paused (HectoLiveTrace *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  hecto_latest_task_cancel (self->latest_task);
  hecto_update_throttle_reset (self->update_throttle);
  follower_changed_cb (self);
}

HectoFollower *
hecto_live_trace_get_follower (HectoLiveTrace *self)
{
  return self->follower;
}
