#include "app/session/hecto-pass-runner.h"

#include "app/session/hecto-latest-task.h"
#include "render/timeline/hecto-track.h"

struct _HectoPassRunner
{
  HectoSession *session;
  HectoViewOptions *view_options; /* that it is preparing for */
  HectoLatestTask *latest_task;
  guint start_source;
};

typedef struct
{
  HectoTrace *trace;
  HectoViewOptions *view_options;
  const HectoGroupType *const *group;
} Job;

static void submit_from (HectoPassRunner *self, const HectoGroupType *const *group);

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  const Job *job = data;

  return (*job->group)->prepare (job->trace, job->view_options, progress, cancellable, error);
}

/* A pass fails only if the file has changed, which the window reports in its own way. */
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

  g_object_unref (job->view_options);
  g_object_unref (job->trace);
  g_free (job);
}

static void
submit_from (HectoPassRunner *self, const HectoGroupType *const *group)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  Job *job;

  while (*group != NULL && (*group)->prepare == NULL)
    group++;
  if (*group == NULL)
    return;

  job = g_new (Job, 1);
  *job = (Job){ g_object_ref (hecto_session_get_trace (self->session)),
                g_object_ref (self->view_options), group };
  hecto_latest_task_submit (self->latest_task, &class, job);
}

static void
start_cb (gpointer data)
{
  HectoPassRunner *self = data;

  self->start_source = 0;
  submit_from (self, hecto_group_types);
}

static void
restart (HectoPassRunner *self)
{
  hecto_latest_task_cancel (self->latest_task);
  g_clear_handle_id (&self->start_source, g_source_remove);
  g_clear_object (&self->view_options);

  self->view_options = hecto_view_options_copy (hecto_session_get_view_options (self->session));

  /* Idle work waits for the first frame. */
  if (hecto_session_get_trace (self->session) != NULL)
    self->start_source = g_idle_add_once (start_cb, self);
}

/* A log that grows is prepared before it is shown: see hecto-feed.h. */
static void
trace_changed_cb (HectoPassRunner *self)
{
  if (!hecto_session_has_grown (self->session))
    restart (self);
}

static void
view_options_changed_cb (HectoPassRunner *self)
{
  if (!hecto_view_options_need_same_passes (self->view_options,
                                            hecto_session_get_view_options (self->session)))
    restart (self);
}

HectoPassRunner *
hecto_pass_runner_new (HectoSession *session)
{
  HectoPassRunner *self = g_new0 (HectoPassRunner, 1);

  self->session = g_object_ref (session);
  self->latest_task = hecto_latest_task_new (self);
  g_signal_connect_swapped (session, "notify::trace", G_CALLBACK (trace_changed_cb), self);
  g_signal_connect_swapped (hecto_session_get_view_options (session), "notify",
                            G_CALLBACK (view_options_changed_cb), self);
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
  g_object_unref (self->view_options);
  g_object_unref (self->session);
  g_free (self);
}
