/* Keeps a session's bookmarks equal to the bookmark file of its log. Reads and edits wait in one
 * queue and run on a worker in order, and a file monitor brings in the edits of other windows. */

#include "app/bookmarks/hecto-bookmark-sync.h"

typedef struct
{
  char *path;
  HectoBookmarkEdit edit;
  GArray *edited; /* NULL for a job that only reads */
} Job;

struct _HectoBookmarkSync
{
  GObject parent_instance;

  HectoSession *session;
  char *path; /* NULL while there is no trace */
  char *problem;
  GFileMonitor *monitor;
  GQueue jobs; /* the first is running */
};

enum
{
  SIGNAL_LOG_CHANGED,
  SIGNAL_PROBLEM_CHANGED,
  SIGNAL_EDITED,
  SIGNAL_FAILED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HectoBookmarkSync, hecto_bookmark_sync, G_TYPE_OBJECT)

static void start_first_job (HectoBookmarkSync *self);

static void
job_free (Job *job)
{
  g_clear_pointer (&job->edited, g_array_unref);
  g_free (job->path);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static void
queue_job (HectoBookmarkSync *self, Job job)
{
  job.path = g_strdup (self->path);
  g_queue_push_tail (&self->jobs, g_memdup2 (&job, sizeof job));
  if (self->jobs.length == 1)
    start_first_job (self);
}

static void
queue_read (HectoBookmarkSync *self)
{
  const Job *last = g_queue_peek_tail (&self->jobs);

  if (self->jobs.length < 2 || last->edited != NULL || !g_str_equal (last->path, self->path))
    queue_job (self, (Job){ 0 });
}

static void
set_problem (HectoBookmarkSync *self, const char *problem)
{
  if (g_strcmp0 (self->problem, problem) == 0)
    return;

  g_free (self->problem);
  self->problem = g_strdup (problem);
  g_signal_emit (self, signals[SIGNAL_PROBLEM_CHANGED], 0);
}

/* Call this only once the folder exists, because GIO merely polls for a missing folder. */
static void
watch_file (HectoBookmarkSync *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor == NULL)
    return;

  g_signal_connect_object (self->monitor, "changed", G_CALLBACK (queue_read), self,
                           G_CONNECT_SWAPPED);

  /* The file may have changed between the last read and the start of the monitor. */
  queue_read (self);
}

static void
stop_watching (HectoBookmarkSync *self)
{
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GArray *bookmarks = NULL;
  GError *error = NULL;

  if (job->edited != NULL)
    bookmarks = hecto_bookmark_store_edit (job->path, job->edit, job->edited, &error);
  else if (hecto_bookmark_store_prepare (job->path, &error))
    bookmarks = hecto_bookmark_store_read (job->path, &error);

  if (bookmarks != NULL)
    g_task_return_pointer (task, bookmarks, (GDestroyNotify) g_array_unref);
  else
    g_task_return_error (task, error);
}

static void
job_done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HectoBookmarkSync) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) bookmarks = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (Job) job = g_queue_pop_head (&self->jobs);

  if (self->jobs.length > 0)
    start_first_job (self);
  g_application_release (g_application_get_default ());

  if (job->edited != NULL && error != NULL)
    g_signal_emit (self, signals[SIGNAL_FAILED], 0, error->message);

  if (g_strcmp0 (job->path, self->path) != 0)
    return;

  if (bookmarks != NULL)
    hecto_session_set_bookmarks (self->session, bookmarks);

  if (job->edited == NULL)
    set_problem (self, error != NULL ? error->message : NULL);
  else if (bookmarks != NULL)
    g_signal_emit (self, signals[SIGNAL_EDITED], 0, job->edit, job->edited);

  if (self->monitor == NULL)
    watch_file (self);
}

static void
start_first_job (HectoBookmarkSync *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, job_done_cb, g_object_ref (self));

  /* The program must not quit before an edit is saved. */
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, g_queue_peek_head (&self->jobs), NULL);
  g_task_run_in_thread (task, run_job);
}

static void
trace_changed_cb (HectoBookmarkSync *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);
  g_autofree char *path = trace != NULL ? hecto_bookmark_store_dup_path (trace) : NULL;

  if (g_strcmp0 (path, self->path) != 0)
    {
      g_autoptr (GArray) none = hecto_bookmarks_new ();

      stop_watching (self);
      g_free (self->path);
      self->path = g_steal_pointer (&path);
      hecto_session_set_bookmarks (self->session, none);
      set_problem (self, NULL);
      g_signal_emit (self, signals[SIGNAL_LOG_CHANGED], 0);
    }
  else if (hecto_session_has_grown (self->session))
    return;

  if (self->path != NULL)
    queue_read (self);
}

static void
hecto_bookmark_sync_finalize (GObject *object)
{
  HectoBookmarkSync *self = HECTO_BOOKMARK_SYNC (object);

  stop_watching (self);
  g_free (self->problem);
  g_free (self->path);
  g_object_unref (self->session);

  G_OBJECT_CLASS (hecto_bookmark_sync_parent_class)->finalize (object);
}

static void
hecto_bookmark_sync_class_init (HectoBookmarkSyncClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_bookmark_sync_finalize;

  signals[SIGNAL_LOG_CHANGED] =
      g_signal_new ("log-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SIGNAL_PROBLEM_CHANGED] = g_signal_new ("problem-changed", type, G_SIGNAL_RUN_LAST, 0,
                                                  NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SIGNAL_EDITED] = g_signal_new ("edited", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                         G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_ARRAY);
  signals[SIGNAL_FAILED] = g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                         G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
hecto_bookmark_sync_init (HectoBookmarkSync *self)
{
  g_queue_init (&self->jobs);
}

HectoBookmarkSync *
hecto_bookmark_sync_new (HectoSession *session)
{
  HectoBookmarkSync *self = g_object_new (HECTO_TYPE_BOOKMARK_SYNC, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "notify::trace", G_CALLBACK (trace_changed_cb), self,
                           G_CONNECT_SWAPPED);
  trace_changed_cb (self);
  return self;
}

void
hecto_bookmark_sync_edit (HectoBookmarkSync *self, HectoBookmarkEdit edit, GArray *edited)
{
  g_return_if_fail (HECTO_IS_BOOKMARK_SYNC (self) && self->path != NULL);

  if (edited->len > 0)
    queue_job (self, (Job){ .edit = edit, .edited = g_array_ref (edited) });
}

const char *
hecto_bookmark_sync_get_problem (HectoBookmarkSync *self)
{
  g_return_val_if_fail (HECTO_IS_BOOKMARK_SYNC (self), NULL);

  return self->problem;
}
