/* The helpers that all parallel work shares. */

#include <stdatomic.h>

#include "base/hecto-ordered-map.h"
#include "base/hecto-parallel.h"

#define N_PIECES 64
#define N_ROUNDS 50

typedef struct
{
  guint depth; /* of the work that each piece calls for in turn */
  _Atomic guint next;
  _Atomic guint n_workers;
  guint64 done[N_PIECES]; /* not atomic, so that ThreadSanitizer sees a wait that is missing */
} Job;

static guint64 run_job (guint depth, guint64 max_workers);

static gpointer
work (gpointer data)
{
  Job *job = data;

  job->n_workers++;
  for (guint i; (i = job->next++) < N_PIECES;)
    job->done[i] += job->depth > 0 ? run_job (job->depth - 1, i) : 1;

  return NULL;
}

static guint64
run_job (guint depth, guint64 max_workers)
{
  Job job = { depth };
  guint64 sum = 0;

  hecto_run_in_parallel (work, &job, max_workers);
  g_assert_cmpuint (job.n_workers, <=, MAX (max_workers, 1));

  for (guint i = 0; i < N_PIECES; i++)
    sum += job.done[i];
  return sum;
}

static void
test_nested (void)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    g_assert_cmpuint (run_job (1, round), ==, (guint64) N_PIECES * N_PIECES);
}

typedef struct
{
  _Atomic guint n_held;
  _Atomic gboolean is_open;
  _Atomic guint n_passed;
} Gate;

static gpointer
wait_at_gate (gpointer data)
{
  Gate *gate = data;

  gate->n_held++;
  while (!gate->is_open)
    g_usleep (100);
  g_usleep (1000);
  gate->n_passed++;

  return NULL;
}

/* As a frame must not wait for a long pass. */
static void
test_busy_helpers (void)
{
  Gate gate = { 0 };
  HectoParallelJob parallel_job;

  if (g_get_num_processors () == 1)
    {
      g_test_skip ("One core has no helpers");
      return;
    }

  hecto_parallel_job_start (&parallel_job, wait_at_gate, &gate, G_MAXUINT64);
  while (gate.n_held == 0)
    g_usleep (100);

  g_assert_cmpuint (run_job (0, G_MAXUINT64), ==, N_PIECES);
  g_assert_cmpuint (gate.n_passed, ==, 0);

  gate.is_open = TRUE;
  hecto_parallel_job_join (&parallel_job);
  g_assert_cmpuint (gate.n_passed, ==, gate.n_held);
  g_assert_cmpuint (gate.n_held, <, g_get_num_processors ());
  hecto_parallel_job_join (&parallel_job);
}

#define N_STAGES 3

typedef struct
{
  guint failing_item;
  guint n_taken;
  guint n_committed[N_STAGES];
} Items;

typedef struct
{
  Items *items;
  guint item;
} Worker;

static gpointer
worker_new (gpointer items)
{
  return g_memdup2 (&(Worker){ items }, sizeof (Worker));
}

static gboolean
take_item (gpointer data, GError **error)
{
  Worker *worker = data;

  worker->item = worker->items->n_taken++;
  return worker->item < N_PIECES;
}

/* Even items are slow, so that later items overtake them. */
static gboolean
map_item (gpointer data, GError **error)
{
  const Worker *worker = data;

  g_usleep (worker->item % 2 == 0 ? 500 : 0);
  if (worker->item == worker->items->failing_item)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Failed");

  return *error == NULL;
}

static gboolean
commit_item (gpointer data, guint stage, GError **error)
{
  const Worker *worker = data;

  g_assert_cmpuint (worker->item, ==, worker->items->n_committed[stage]++);
  g_usleep (worker->item % N_STAGES == stage ? 200 : 0);
  return TRUE;
}

static void
test_ordered_map (void)
{
  static const HectoOrderedMapClass class = { worker_new, take_item, map_item, commit_item,
                                              g_free };
  Items whole = { G_MAXUINT };
  Items failing = { 10 };
  g_autoptr (GError) error = NULL;

  g_assert_true (hecto_map_in_order (&class, &whole, N_STAGES, N_PIECES, NULL, NULL));
  g_assert_false (hecto_map_in_order (&class, &failing, N_STAGES, N_PIECES, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_FAILED);

  for (guint stage = 0; stage < N_STAGES; stage++)
    {
      g_assert_cmpuint (whole.n_committed[stage], ==, N_PIECES);
      g_assert_cmpuint (failing.n_committed[stage], ==, failing.failing_item);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parallel/nested", test_nested);
  g_test_add_func ("/parallel/busy-helpers", test_busy_helpers);
  g_test_add_func ("/parallel/ordered-map", test_ordered_map);
  return g_test_run ();
}
