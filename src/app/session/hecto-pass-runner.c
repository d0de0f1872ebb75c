#include "app/session/hecto-pass-runner.h"

#include "app/session/hecto-latest-task.h"
#include "render/timeline/hecto-track.h"

struct _HectoPreparer
{
  HectoSession *session;
  HectoChoices *choices; /* that it is preparing for */
  HectoWorker *worker;
  guint start_source;
};

typedef struct
{
  HectoTrace *trace;
  HectoChoices *choices;
  const HectoGroupType *const *group;
} Job;

static void submit_from (HectoPreparer *self, const HectoGroupType *const *group);

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  const Job *job = data;

  return (*job->group)->prepare (job->trace, job->choices, progress, cancellable, error);
}

/* A pass fails only if the file has changed, which the window reports in its own way. */
static void
job_done (gpointer owner, gpointer data, const GError *error)
{
  HectoPreparer *self = owner;

  submit_from (self, ((const Job *) data)->group + 1);
  g_signal_emit_by_name (self->session, "prepared");
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->choices);
  g_object_unref (job->trace);
  g_free (job);
}

static void
submit_from (HectoPreparer *self, const HectoGroupType *const *group)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  Job *job;

  while (*group != NULL && (*group)->prepare == NULL)
    group++;
  if (*group == NULL)
    return;

  job = g_new (Job, 1);
  *job = (Job){ g_object_ref (hecto_session_get_trace (self->session)),
                g_object_ref (self->choices), group };
  hecto_worker_submit (self->worker, &class, job);
}

static void
start_cb (gpointer data)
{
  HectoPreparer *self = data;

  self->start_source = 0;
  submit_from (self, hecto_group_types);
}

static void
restart (HectoPreparer *self)
{
  hecto_worker_cancel (self->worker);
  g_clear_handle_id (&self->start_source, g_source_remove);
  g_clear_object (&self->choices);

  self->choices = hecto_choices_copy (hecto_session_get_choices (self->session));

  /* Idle work waits for the first frame. */
  if (hecto_session_get_trace (self->session) != NULL)
    self->start_source = g_idle_add_once (start_cb, self);
}

/* A log that grows is prepared before it is shown: see hecto-feed.h. */
static void
trace_changed_cb (HectoPreparer *self)
{
  if (!hecto_session_has_grown (self->session))
    restart (self);
}

static void
choices_changed_cb (HectoPreparer *self)
{
  if (!hecto_choices_need_same_passes (self->choices, hecto_session_get_choices (self->session)))
    restart (self);
}

HectoPreparer *
hecto_preparer_new (HectoSession *session)
{
  HectoPreparer *self = g_new0 (HectoPreparer, 1);

  self->session = g_object_ref (session);
  self->worker = hecto_worker_new (self);
  g_signal_connect_swapped (session, "notify::trace", G_CALLBACK (trace_changed_cb), self);
  g_signal_connect_swapped (hecto_session_get_choices (session), "notify",
                            G_CALLBACK (choices_changed_cb), self);
  restart (self);

  return self;
}

void
hecto_preparer_free (HectoPreparer *self)
{
  g_signal_handlers_disconnect_by_data (hecto_session_get_choices (self->session), self);
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_handle_id (&self->start_source, g_source_remove);
  hecto_worker_free (self->worker);
  g_object_unref (self->choices);
  g_object_unref (self->session);
  g_free (self);
}
