/* Checks who computes derived data, what it builds on, and when and where it is freed. */

#include <pthread.h>

#include "analysis/hecto-derived.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

#define TOTAL 7

static _Atomic guint n_started;
static _Atomic guint n_freed;
static _Atomic gboolean may_finish;

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  n_started++;
  hecto_progress_start (job->progress, TOTAL);

  while (!g_cancellable_set_error_if_cancelled (job->cancellable, error))
    {
      if (may_finish)
        return g_strdup ("result");
      g_usleep (100);
    }

  return NULL;
}

static void
free_result (gpointer data)
{
  n_freed++;
  g_free (data);
}

static const HectoDerivation derivation = { compute, free_result };

typedef struct
{
  HectoTrace *trace;
  HectoProgress progress;
  GCancellable *cancellable;
  pthread_t thread;
  gconstpointer result;
} Asker;

static gpointer
ask (gpointer data)
{
  Asker *asker = data;
  g_autoptr (GError) error = NULL;

  asker->result =
      hecto_derived_get (&derivation, asker->trace, &asker->progress, asker->cancellable, &error);
  if (asker->result == NULL)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  return NULL;
}

/* Returns when it sees progress: its own, or that of the one it waits for. */
static void
start (Asker *asker, HectoTrace *trace)
{
  *asker = (Asker){ .trace = trace, .cancellable = g_cancellable_new () };
  g_assert_cmpint (pthread_create (&asker->thread, NULL, ask, asker), ==, 0);
  while (asker->progress.total != TOTAL)
    g_usleep (100);
}

static gconstpointer
finish (Asker *asker)
{
  pthread_join (asker->thread, NULL);
  g_object_unref (asker->cancellable);
  return asker->result;
}

static gconstpointer
cancel (Asker *asker)
{
  g_cancellable_cancel (asker->cancellable);
  return finish (asker);
}

typedef struct
{
  HectoTrace *trace;
  Asker first;
  Asker second;
} Fixture;

static void
set_up (Fixture *self, gconstpointer unused)
{
  n_started = n_freed = 0;
  may_finish = FALSE;
  self->trace = hecto_test_load_fixture ("equal-times.eventlog");
  start (&self->first, self->trace);
  start (&self->second, self->trace);
  g_assert_null (hecto_derived_peek (&derivation, self->trace));
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_assert_cmpstr (hecto_derived_peek (&derivation, self->trace), ==, "result");
  g_assert_cmpuint (n_freed, ==, 0);
  g_object_unref (self->trace);
  g_assert_cmpuint (n_freed, ==, 1);
}

static void
test_computed_once (Fixture *self, gconstpointer unused)
{
  gconstpointer result;

  may_finish = TRUE;
  result = finish (&self->first);
  g_assert_true (finish (&self->second) == result);
  g_assert_true (hecto_derived_get (&derivation, self->trace, NULL, NULL, NULL) == result);
  g_assert_cmpuint (n_started, ==, 1);
}

static void
test_first_gives_up (Fixture *self, gconstpointer unused)
{
  g_assert_null (cancel (&self->first));
  may_finish = TRUE;
  g_assert_cmpstr (finish (&self->second), ==, "result");
  g_assert_cmpuint (n_started, ==, 2);
}

static void
test_second_gives_up (Fixture *self, gconstpointer unused)
{
  g_assert_null (cancel (&self->second));
  may_finish = TRUE;
  g_assert_cmpstr (finish (&self->first), ==, "result");
  g_assert_cmpuint (n_started, ==, 1);
}

static HectoDerivedScope *
get_in_new_scope (const HectoDerivation *wanted, HectoTrace *trace)
{
  HectoDerivedScope *scope = hecto_derived_scope_new ();

  hecto_derived_scope_enter (scope);
  g_assert_cmpstr (hecto_derived_get (wanted, trace, NULL, NULL, NULL), ==, "result");
  hecto_derived_scope_enter (NULL);
  return scope;
}

static gpointer
copy_result (const HectoDerivedJob *job, GError **error)
{
  return g_strdup (hecto_derived_get (&derivation, job->trace, NULL, NULL, error));
}

static void
test_freed_with_last_holder (void)
{
  static const HectoDerivation dependent = { copy_result, g_free };
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("equal-times.eventlog");

  n_started = n_freed = 0;
  may_finish = TRUE;

  HectoDerivedScope *direct = get_in_new_scope (&derivation, trace);
  HectoDerivedScope *indirect = get_in_new_scope (&dependent, trace);

  hecto_derived_scope_unref (direct);
  g_assert_cmpuint (n_started, ==, 1);
  g_assert_cmpuint (n_freed, ==, 0);

  hecto_derived_scope_unref (indirect);
  g_assert_cmpuint (n_freed, ==, 1);
  g_assert_null (hecto_derived_peek (&derivation, trace));
}

static _Atomic (GThread *) freeing_thread;

/* It takes the lock, and so would hang if that were held. */
static void
note_freeing_thread (gpointer trace)
{
  g_assert_null (hecto_derived_peek (&derivation, trace));
  freeing_thread = g_thread_self ();
  g_main_context_wakeup (NULL);
}

static gpointer
get_trace (const HectoDerivedJob *job, GError **error)
{
  return job->trace;
}

static void
test_main_loop_does_not_free (void)
{
  static const HectoDerivation noted = { get_trace, note_freeing_thread };
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("equal-times.eventlog");
  HectoDerivedScope *scope = hecto_derived_scope_new ();

  hecto_derived_scope_enter (scope);
  hecto_derived_get (&noted, trace, NULL, NULL, NULL);
  hecto_derived_scope_enter (NULL);

  g_idle_add_once ((GSourceOnceFunc) hecto_derived_scope_unref, scope);
  while (freeing_thread == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (freeing_thread != g_thread_self ());
}

/* Tells what it was given to build on. */
static gpointer
describe_job (const HectoDerivedJob *job, GError **error)
{
  return g_strdup_printf ("%s(%s)%" G_GUINT64_FORMAT, job->variant,
                          job->earlier != NULL ? (const char *) job->earlier : "",
                          job->unchanged_before);
}

static void
test_growing_log (void)
{
  static const HectoDerivation described = { describe_job, g_free };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoDerivedScope) scope = hecto_derived_scope_new ();
  HectoTrace *first = NULL;

  for (HectoTime time = 0; time < 1000; time++)
    hecto_test_log_add (log, 0, time, CREATE_THREAD, { time });

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  guint64 first_new_time = 0;

  for (guint64 left = 3; left-- > 0;)
    {
      g_autoptr (HectoTrace) earlier = trace;

      g_assert_true (hecto_pipeline_feed (pipeline, g_bytes_get_size (bytes) - 4000 * left,
                                          left == 0, &(HectoProgress){ 0 }, NULL, NULL));
      trace = hecto_pipeline_snapshot (pipeline);
      if (earlier != NULL)
        {
          hecto_derived_inherit (trace, earlier);
          continue;
        }

      g_set_weak_pointer (&first, trace);
      first_new_time = hecto_trace_get_n_events (trace);
      hecto_derived_scope_enter (scope);
      g_assert_cmpstr (hecto_derived_get_variant (&described, "a", trace, NULL, NULL, NULL), ==,
                       "a()0");
      hecto_derived_get_variant (&described, "unasked", trace, NULL, NULL, NULL);
      hecto_derived_scope_enter (NULL);
    }

  g_autofree char *expected = g_strdup_printf ("a(a()0)%" G_GUINT64_FORMAT, first_new_time);

  g_assert_nonnull (first);
  g_assert_cmpstr (hecto_derived_get_variant (&described, "b", trace, NULL, NULL, NULL), ==,
                   "b()0");
  g_assert_cmpstr (hecto_derived_get_variant (&described, "a", trace, NULL, NULL, NULL), ==,
                   expected);

  /* A result that is never asked for again does not keep its snapshot. */
  g_clear_pointer (&scope, hecto_derived_scope_unref);
  g_assert_null (first);
  g_file_delete (file, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/derived/computed-once", Fixture, NULL, set_up, test_computed_once, tear_down);
  g_test_add ("/derived/first-gives-up", Fixture, NULL, set_up, test_first_gives_up, tear_down);
  g_test_add ("/derived/second-gives-up", Fixture, NULL, set_up, test_second_gives_up, tear_down);
  g_test_add_func ("/derived/growing-log", test_growing_log);
  g_test_add_func ("/derived/freed-with-last-holder", test_freed_with_last_holder);
  g_test_add_func ("/derived/main-loop-does-not-free", test_main_loop_does_not_free);
  return g_test_run ();
}
