#include "model/hecto-parallel.h"

#include <pthread.h>

/* Past this, memory bandwidth is the limit, and each worker's buffers only cost memory. */
#define MAX_WORKERS 16

void
hecto_run_in_parallel (GThreadFunc work, gpointer data, guint64 max_workers)
{
  guint64 n_workers = MIN (MIN (g_get_num_processors (), MAX_WORKERS), max_workers);
  pthread_t others[MAX_WORKERS];
  guint n_others = 0;

  /* Plain pthreads, because ThreadSanitizer cannot see GLib's locks. */
  while (n_others + 1 < n_workers && pthread_create (&others[n_others], NULL, work, data) == 0)
    n_others++;

  work (data);

  for (guint i = 0; i < n_others; i++)
    pthread_join (others[i], NULL);
}
