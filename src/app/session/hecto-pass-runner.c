/* Runs the passes that a session's tracks need, and holds their results while they need them. */

#include "app/session/hecto-pass-runner.h"

#include "analysis/hecto-derived.h"
#include "app/session/hecto-latest-task.h"

struct _HectoPassRunner
{
  HectoSession *session;
  HectoLatestTask *latest_task;
  guint start_source;

  /* These say what the current passes are for. */
  HectoViewOptions *view_options;
  HectoGroupSet groups;

  /* The last scope is for the current passes. Those before it stay until the passes are done, so
   * that a result which is still needed is not computed again. */
  GPtrArray *scopes;
};

typedef struct
{
  HectoTrace *trace;
  HectoViewOptions *view_options;
  HectoDerivedScope *scope;
  guint group;
} Job;

static void submit_from (HectoPassRunner *self, guint group);

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  const Job *job = data;

  hecto_groups_prepare (1U << job->group, job->trace, job->view_options, job->scope, cancellable);
  return TRUE;
}

static void
job_done (gpointer owner, gpointer data, const GError *error)
{
  HectoPassRunner *self = owner;

  submit_from (self, ((const Job *) data)->group + 1);
  g_signal_emit_by_name (self->session, "prepared");
}

static void
job_free (gpointer data)
{
  Job *job = data;

  hecto_derived_scope_unref (job->scope);
  g_object_unref (job->view_options);
  g_object_unref (job->trace);
  g_free (job);
}

static void
release_older_scopes (HectoPassRunner *self)
{
  g_ptr_array_remove_range (self->scopes, 0, self->scopes->len - 1);
}

static void
submit_from (HectoPassRunner *self, guint group)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  int next = g_bit_nth_lsf (self->groups, (int) group - 1);
  Job *job;

  if (next < 0)
    {
      release_older_scopes (self);
      return;
    }

  job = g_new (Job, 1);
  *job = (Job){ g_object_ref (hecto_session_get_trace (self->session)),
                g_object_ref (self->view_options),
                hecto_derived_scope_ref (self->scopes->pdata[self->scopes->len - 1]), next };
  hecto_latest_task_submit (self->latest_task, &class, job);
}

static void
start_cb (gpointer data)
{
  HectoPassRunner *self = data;

  self->start_source = 0;
  submit_from (self, 0);
}

static void
restart (HectoPassRunner *self)
{
  hecto_latest_task_cancel (self->latest_task);
  g_clear_handle_id (&self->start_source, g_source_remove);
  g_clear_object (&self->view_options);

  self->view_options = hecto_view_options_copy (hecto_session_get_view_options (self->session));
  self->groups = hecto_session_get_needed_groups (self->session);
  g_ptr_array_add (self->scopes, hecto_derived_scope_new ());

  /* An idle callback runs after the first frame has been drawn. */
  if (hecto_session_get_trace (self->session) != NULL)
    self->start_source = g_idle_add_once (start_cb, self);
}

static void
trace_changed_cb (HectoPassRunner *self)
{
  restart (self);
  release_older_scopes (self);

  /* HectoLiveTrace runs the passes over a log that has grown before the session gets it. */
  if (hecto_session_has_grown (self->session))
    {
      g_clear_handle_id (&self->start_source, g_source_remove);
      hecto_derived_scope_hold_all (self->scopes->pdata[0],
                                    hecto_session_get_trace (self->session));
    }
}

static void
needs_changed_cb (HectoPassRunner *self)
{
  if (self->groups != hecto_session_get_needed_groups (self->session)
      || !hecto_view_options_need_same_passes (self->view_options,
                                               hecto_session_get_view_options (self->session)))
    restart (self);
}

HectoPassRunner *
hecto_pass_runner_new (HectoSession *session)
{
  HectoPassRunner *self = g_new0 (HectoPassRunner, 1);

  self->session = g_object_ref (session);
  self->latest_task = hecto_latest_task_new (self);
  self->scopes = g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_derived_scope_unref);
  g_signal_connect_swapped (session, "notify::trace", G_CALLBACK (trace_changed_cb), self);
  g_signal_connect_swapped (session, "folds-changed", G_CALLBACK (needs_changed_cb), self);
  g_signal_connect_swapped (hecto_session_get_view_options (session), "notify",
                            G_CALLBACK (needs_changed_cb), self);
  restart (self);

  return self;
}

void
hecto_pass_runner_free (HectoPassRunner *self)
{
  g_signal_handlers_disconnect_by_data (hecto_session_get_view_options (self->session), self);
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_handle_id (&self->start_source, g_source_remove);
  hecto_latest_task_free (self->latest_task);
  g_ptr_array_unref (self->scopes);
  g_object_unref (self->view_options);
  g_object_unref (self->session);
  g_free (self);
}
