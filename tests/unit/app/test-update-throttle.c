#include "app/session/hecto-latest-task.h"
#include "app/session/hecto-update-throttle.h"

typedef struct
{
  HectoLatestTask *latest_task;
  GAsyncQueue *gate; /* a job ends when it gets something from here */
  guint n_begun;
  guint n_done;
} View;

static gboolean
job_run (gpointer gate, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_async_queue_pop (gate);
  return TRUE;
}

static void
job_done (gpointer owner, gpointer job, const GError *error)
{
  ((View *) owner)->n_done++;
}

static void
update_cb (gpointer owner)
{
  static const HectoJobClass class = { job_run, job_done, (GDestroyNotify) g_async_queue_unref };
  View *view = owner;

  g_assert_cmpuint (view->n_done, ==, view->n_begun);
  view->n_begun++;
  hecto_latest_task_submit (view->latest_task, &class, g_async_queue_ref (view->gate));
}

static void
finish_job (View *view)
{
  guint expected = view->n_done + 1;

  g_async_queue_push (view->gate, view);
  while (view->n_done < expected)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_lets_work_finish (void)
{
  View view = { hecto_latest_task_new (&view), g_async_queue_new () };
  HectoUpdateThrottle *update_throttle = hecto_update_throttle_new (update_cb, &view);

  /* Each turn is one of the pacer's own timers. */
  for (guint i = 0; i < 6; i++)
    {
      hecto_update_throttle_request (update_throttle);
      g_main_context_iteration (NULL, TRUE);
    }
  g_assert_cmpuint (view.n_begun, ==, 1);

  /* The requests that came meanwhile are not forgotten. */
  finish_job (&view);
  while (view.n_begun < 2)
    g_main_context_iteration (NULL, TRUE);
  finish_job (&view);

  hecto_update_throttle_free (update_throttle);
  hecto_latest_task_free (view.latest_task);
  g_async_queue_unref (view.gate);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/update-throttle/lets-work-finish", test_lets_work_finish);
  return g_test_run ();
}
