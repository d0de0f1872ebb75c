/* Checks that the passes of a group of tracks run, and their results stay, only while the group is
 * on show. */

#include "analysis/intervals/hecto-interval-stacks.h"
#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-thread-index.h"
#include "app/session/hecto-latest-task.h"
#include "app/session/hecto-pass-runner.h"
#include "render/timeline/hecto-timeline.h"
#include "support/hecto-test-log.h"

typedef struct
{
  HectoTrace *trace;
  HectoSession *session;
  HectoViewOptions *view_options;
  HectoTimeline *timeline;
  HectoPassRunner *runner;
} Fixture;

/* Does what the window does after any change, and waits for the passes. */
static void
settle (Fixture *self)
{
  hecto_timeline_set_view_options (self->timeline, self->view_options);
  hecto_session_set_folded_groups (self->session,
                                   hecto_timeline_get_folded_groups (self->timeline));
  while (g_main_context_pending (NULL) || hecto_latest_tasks_are_busy (self->runner))
    g_main_context_iteration (NULL, TRUE);
  hecto_timeline_refresh (self->timeline);
}

static guint
find_group (Fixture *self, const char *id)
{
  guint group = 0;

  while (!g_str_equal (hecto_timeline_get_group_id (self->timeline, group), id))
    group++;

  return group;
}

static void
set_folded (Fixture *self, const char *id, gboolean folded)
{
  hecto_timeline_set_group_folded (self->timeline, find_group (self, id), folded);
  settle (self);
}

static void
set_up (Fixture *self, gconstpointer unused)
{
  self->trace = hecto_test_load_fixture ("ghc9.0-server.eventlog");
  self->session = hecto_session_new ();
  self->view_options = hecto_session_get_view_options (self->session);
  self->timeline = hecto_timeline_new (self->trace);
  self->runner = hecto_pass_runner_new (self->session);
  hecto_timeline_put_on_screen (self->timeline);
  hecto_session_update_trace (self->session, self->trace);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  hecto_pass_runner_free (self->runner);
  g_object_unref (self->timeline);
  g_object_unref (self->session);
  g_object_unref (self->trace);
}

static void
test_threads (Fixture *self, gconstpointer unused)
{
  settle (self);
  g_assert_null (hecto_thread_index_peek (self->trace));

  set_folded (self, "threads", FALSE);
  g_assert_nonnull (hecto_thread_index_peek (self->trace));

  /* The chosen thread is highlighted in the capabilities' lanes. */
  hecto_view_options_set_thread (self->view_options, 1);
  set_folded (self, "threads", TRUE);
  g_assert_nonnull (hecto_thread_index_peek (self->trace));

  hecto_view_options_set_thread (self->view_options, HECTO_NO_THREAD);
  settle (self);
  g_assert_null (hecto_thread_index_peek (self->trace));
}

static void
test_intervals (Fixture *self, gconstpointer unused)
{
  hecto_view_options_set_hidden (self->view_options, "intervals-by-thread", TRUE);
  hecto_view_options_set_hidden (self->view_options, "intervals", TRUE);
  settle (self);
  g_assert_null (hecto_intervals_peek (self->trace, HECTO_DEFAULT_PREFIXES));

  hecto_view_options_set_hidden (self->view_options, "intervals", FALSE);
  settle (self);
  g_assert_nonnull (hecto_intervals_peek (self->trace, HECTO_DEFAULT_PREFIXES));

  /* The heading must stay without the data, or the group could not be unfolded. */
  set_folded (self, "intervals", TRUE);
  g_assert_null (hecto_intervals_peek (self->trace, HECTO_DEFAULT_PREFIXES));
  set_folded (self, "intervals", FALSE);
  g_assert_nonnull (hecto_intervals_peek (self->trace, HECTO_DEFAULT_PREFIXES));

  g_object_set (self->view_options, "start-prefix", "BEGIN ", NULL);
  settle (self);
  g_assert_null (hecto_intervals_peek (self->trace, HECTO_DEFAULT_PREFIXES));
  g_assert_nonnull (
      hecto_intervals_peek (self->trace, hecto_view_options_get_prefixes (self->view_options)));
}

static void
test_intervals_by_thread (Fixture *self, gconstpointer unused)
{
  settle (self);
  g_assert_null (hecto_interval_stacks_peek (self->trace, HECTO_DEFAULT_PREFIXES));

  set_folded (self, "intervals-by-thread", FALSE);
  g_assert_nonnull (hecto_interval_stacks_peek (self->trace, HECTO_DEFAULT_PREFIXES));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/pass-runner/threads", Fixture, NULL, set_up, test_threads, tear_down);
  g_test_add ("/pass-runner/intervals", Fixture, NULL, set_up, test_intervals, tear_down);
  g_test_add ("/pass-runner/intervals-by-thread", Fixture, NULL, set_up, test_intervals_by_thread,
              tear_down);
  return g_test_run ();
}
