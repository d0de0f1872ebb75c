/* A pool of helper threads that all parallel work shares. Unlike GThreadPool, it lets a caller
 * withdraw work that no helper has begun, so a caller never waits for a busy pool. */

#include "base/hecto-parallel.h"

#include <pthread.h>

/* With more workers, memory bandwidth is the limit, and their buffers only cost memory. */
#define MAX_WORKERS 16

/* The pool uses pthreads, because ThreadSanitizer cannot see GLib's locks. */
static pthread_once_t helpers_started = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t job_waiting = PTHREAD_COND_INITIALIZER;
static pthread_cond_t helper_returned = PTHREAD_COND_INITIALIZER;

/* The jobs that want more helpers. The newest is first, so that drawing a frame goes before a long
 * pass. */
static GQueue waiting_jobs = G_QUEUE_INIT;

static void
want_at_most (HectoParallelJob *job, guint n_helpers)
{
  if (job->n_wanted > 0 && n_helpers == 0)
    g_queue_unlink (&waiting_jobs, &job->link);
  job->n_wanted = n_helpers;
}

static void
help_next_job (void)
{
  HectoParallelJob *job;

  pthread_mutex_lock (&lock);
  while ((job = g_queue_peek_head (&waiting_jobs)) == NULL)
    pthread_cond_wait (&job_waiting, &lock);
  want_at_most (job, job->n_wanted - 1);
  job->n_working++;
  pthread_mutex_unlock (&lock);

  job->work (job->data);

  pthread_mutex_lock (&lock);
  want_at_most (job, 0);
  if (--job->n_working == 0)
    pthread_cond_broadcast (&helper_returned);
  pthread_mutex_unlock (&lock);
}

G_GNUC_NORETURN static gpointer
run_helper (gpointer unused)
{
  for (;;)
    help_next_job ();
}

static void
start_helpers (void)
{
  guint n_workers = MIN (g_get_num_processors (), MAX_WORKERS);
  pthread_t helper;

  for (guint i = 1; i < n_workers && pthread_create (&helper, NULL, run_helper, NULL) == 0; i++)
    pthread_detach (helper);
}

void
hecto_parallel_job_start (HectoParallelJob *self, GThreadFunc work, gpointer data,
                          guint64 max_helpers)
{
  guint n_wanted = (guint) MIN (max_helpers, MAX_WORKERS - 1);

  *self = (HectoParallelJob){ work, data, n_wanted, .link.data = self };
  if (n_wanted == 0)
    return;

  pthread_once (&helpers_started, start_helpers);
  pthread_mutex_lock (&lock);
  g_queue_push_head_link (&waiting_jobs, &self->link);
  pthread_mutex_unlock (&lock);

  for (guint i = 0; i < n_wanted; i++)
    pthread_cond_signal (&job_waiting);
}

void
hecto_parallel_job_join (HectoParallelJob *self)
{
  pthread_mutex_lock (&lock);
  want_at_most (self, 0);
  while (self->n_working > 0)
    pthread_cond_wait (&helper_returned, &lock);
  pthread_mutex_unlock (&lock);
}

void
hecto_run_in_parallel (GThreadFunc work, gpointer data, guint64 max_workers)
{
  HectoParallelJob others;

  hecto_parallel_job_start (&others, work, data, MAX (max_workers, 1) - 1);
  work (data);
  hecto_parallel_job_join (&others);
}
