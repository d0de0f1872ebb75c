/* Runs a view's background jobs one at a time. A new job cancels the running one and replaces
 * any that is waiting, so only the result of the latest job is delivered. It also holds the derived
 * data that the jobs used. */

#include "app/session/hecto-latest-task.h"

#include "analysis/hecto-derived.h"

#define PART_INTERVAL_MSEC 100

typedef struct
{
  HectoLatestTask *latest_task; /* NULL once the HectoLatestTask is freed */
  const HectoJobClass *class;
  gpointer job;
  HectoProgress progress;
  GCancellable *cancellable;
  HectoDerivedScope *scope;
  _Atomic gpointer part; /* the last that was posted and not yet delivered */
  guint part_source;
} Run;

struct _HectoLatestTask
{
  gpointer owner;
  Run *running;
  Run *waiting;

  /* These hold the derived data of the last job that succeeded, and of all jobs since, so that the
   * next job finds it. */
  HectoDerivedScope *last_scope;
  HectoDerivedScope *scope;
};

static GSList *all_latest_tasks;
static _Thread_local Run *current_run;

static void start_waiting (HectoLatestTask *self);

static void
run_free (Run *run)
{
  g_clear_handle_id (&run->part_source, g_source_remove);
  if (run->part != NULL)
    run->class->free_part (run->part);
  run->class->free (run->job);
  g_object_unref (run->cancellable);
  g_clear_pointer (&run->scope, hecto_derived_scope_unref);
  g_free (run);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Run, run_free)

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Run *run = data;
  GError *error = NULL;
  HectoDerivedScope *outer = hecto_derived_scope_enter (run->scope);

  current_run = run;

  gboolean has_succeeded = run->class->run (run->job, &run->progress, cancellable, &error);

  hecto_derived_scope_enter (outer);
  if (has_succeeded)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
hecto_latest_task_post (gpointer part)
{
  gpointer overtaken = atomic_exchange (&current_run->part, part);

  if (overtaken != NULL)
    current_run->class->free_part (overtaken);
}

static gboolean
deliver_part_cb (gpointer data)
{
  Run *run = data;

  if (run->part != NULL && !g_cancellable_is_cancelled (run->cancellable))
    run->class->take_part (run->latest_task->owner, run->job, atomic_exchange (&run->part, NULL));

  return G_SOURCE_CONTINUE;
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Run) run = user_data;
  g_autoptr (GError) error = NULL;
  HectoDerivedScope *outdated = NULL;
  HectoLatestTask *self = run->latest_task;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (self == NULL)
    return;

  if (error == NULL)
    {
      outdated = self->last_scope;
      self->last_scope = g_steal_pointer (&self->scope);
    }

  self->running = NULL;
  start_waiting (self);
  if (!g_cancellable_is_cancelled (run->cancellable))
    run->class->done (self->owner, run->job, error);

  /* Until done() had run, the owner could still point into this data. */
  g_clear_pointer (&outdated, hecto_derived_scope_unref);
}

static void
start_waiting (HectoLatestTask *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->running != NULL || self->waiting == NULL)
    return;

  if (self->scope == NULL)
    self->scope = hecto_derived_scope_new ();

  self->running = g_steal_pointer (&self->waiting);
  self->running->scope = hecto_derived_scope_ref (self->scope);
  if (self->running->class->take_part != NULL)
    self->running->part_source = g_timeout_add (PART_INTERVAL_MSEC, deliver_part_cb, self->running);

  task = g_task_new (NULL, self->running->cancellable, finished_cb, self->running);
  g_task_set_task_data (task, self->running, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

HectoLatestTask *
hecto_latest_task_new (gpointer owner)
{
  HectoLatestTask *self = g_new0 (HectoLatestTask, 1);

  self->owner = owner;
  all_latest_tasks = g_slist_prepend (all_latest_tasks, self);
  return self;
}

static void
reset (HectoLatestTask *self)
{
  hecto_latest_task_cancel (self);
  g_clear_pointer (&self->last_scope, hecto_derived_scope_unref);
  g_clear_pointer (&self->scope, hecto_derived_scope_unref);
}

void
hecto_latest_task_free (HectoLatestTask *self)
{
  reset (self);
  if (self->running != NULL)
    self->running->latest_task = NULL;
  all_latest_tasks = g_slist_remove (all_latest_tasks, self);
  g_free (self);
}

void
hecto_latest_task_submit (HectoLatestTask *self, const HectoJobClass *class, gpointer job)
{
  hecto_latest_task_cancel (self);

  self->waiting = g_new0 (Run, 1);
  self->waiting->latest_task = self;
  self->waiting->class = class;
  self->waiting->job = job;
  self->waiting->cancellable = g_cancellable_new ();
  start_waiting (self);
}

void
hecto_latest_task_cancel (HectoLatestTask *self)
{
  g_clear_pointer (&self->waiting, run_free);
  if (self->running != NULL)
    g_cancellable_cancel (self->running->cancellable);
}

gboolean
hecto_latest_task_is_busy (const HectoLatestTask *self)
{
  return self->waiting != NULL
         || (self->running != NULL && !g_cancellable_is_cancelled (self->running->cancellable));
}

double
hecto_latest_task_get_fraction (const HectoLatestTask *self)
{
  return self->running != NULL && self->waiting == NULL
             ? hecto_progress_get_fraction (&self->running->progress)
             : 0;
}

gboolean
hecto_latest_tasks_are_busy (gconstpointer owner)
{
  for (const GSList *link = all_latest_tasks; link != NULL; link = link->next)
    if (((const HectoLatestTask *) link->data)->owner == owner
        && hecto_latest_task_is_busy (link->data))
      return TRUE;

  return FALSE;
}

void
hecto_latest_tasks_reset (gconstpointer owner)
{
  for (const GSList *link = all_latest_tasks; link != NULL; link = link->next)
    if (((const HectoLatestTask *) link->data)->owner == owner)
      reset (link->data);
}
