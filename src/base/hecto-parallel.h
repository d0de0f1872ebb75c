#pragma once

#include <glib.h>

/* The program has one helper thread for each core but one. A job goes to the helpers that are free
 * or become free, and may itself start jobs. Its function must take pieces of the work until none
 * is left, because it may run on any number of threads, even on only one. */

typedef struct
{
  /*< private >*/
  GThreadFunc work;
  gpointer data;
  guint n_wanted;
  guint n_working;
  GList link;
} HectoParallelJob;

/* Lets up to @max_helpers helpers call @work while the caller goes on. It may be that none does. */
void hecto_parallel_job_start (HectoParallelJob *self, GThreadFunc work, gpointer data,
                               guint64 max_helpers);

/* Keeps further helpers from starting the job, and waits for those that have. Calling this twice is
 * harmless. */
void hecto_parallel_job_join (HectoParallelJob *self);

/* Calls @work at most @max_workers times, once on the calling thread, and waits for them all. */
void hecto_run_in_parallel (GThreadFunc work, gpointer data, guint64 max_workers);
