#pragma once

#include <glib.h>

/* The program has one helper thread for each core but one. Work goes to those that are free or
 * become so, and a helper may itself call for help. Each worker takes pieces of the work until none
 * is left, and any one of them can do it all. */

typedef struct
{
  /*< private >*/
  GThreadFunc work;
  gpointer data;
  guint n_wanted;
  guint n_working;
  GList link;
} HectoParallelJob;

/* Has at most @max_helpers call @work, maybe none, while the caller goes on. */
void hecto_parallel_job_start (HectoParallelJob *self, GThreadFunc work, gpointer data,
                               guint64 max_helpers);

/* Lets no more helpers begin, and waits for those that have. It may be called again. */
void hecto_parallel_job_join (HectoParallelJob *self);

/* Calls @work at most @max_workers times, once on the calling thread, and waits for them all. */
void hecto_run_in_parallel (GThreadFunc work, gpointer data, guint64 max_workers);
