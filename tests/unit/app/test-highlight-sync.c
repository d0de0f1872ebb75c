/* What is singled out in one run of a comparison is singled out in the other, by name. */

#include "app/compare/hecto-baseline-session.h"
#include "app/compare/hecto-highlight-sync.h"
#include "app/session/hecto-latest-task.h"
#include "support/hecto-test-log.h"

/* Bands are numbered as they come in @labels. */
static HectoTrace *
make_profile (const char *labels)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);

  hecto_test_log_add (log, HECTO_NO_CAP, 10, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  for (; *labels != '\0'; labels++)
    {
      const char label[] = { *labels, '\0' };

      hecto_test_log_add (log, HECTO_NO_CAP, 10, HEAP_PROF_SAMPLE_STRING, { 0 }, { 64 },
                          HECTO_TEST_TEXT (label));
    }
  hecto_test_log_add (log, HECTO_NO_CAP, 20, HEAP_PROF_SAMPLE_END, { 0 });
  return hecto_test_log_load (log);
}

static void
test_bands (void)
{
  g_autoptr (HectoTrace) old_run = make_profile ("ABC");
  g_autoptr (HectoTrace) new_run = make_profile ("CDA");
  g_autoptr (HectoSession) after = hecto_session_new ();
  g_autoptr (HectoSession) before = hecto_baseline_session_new (after);
  g_autoptr (HectoHighlightSync) link = hecto_highlight_sync_new (before, after);
  HectoViewOptions *above = hecto_session_get_view_options (before);
  HectoViewOptions *below = hecto_session_get_view_options (after);

  hecto_session_open_trace (after, new_run);
  g_object_set (below, "isolated-bands", "0,1", NULL);
  hecto_session_set_baseline (after, old_run);
  while (hecto_latest_tasks_are_busy (link))
    g_main_context_iteration (NULL, TRUE);
  hecto_test_assert_property (above, "isolated-bands", "2");
  hecto_test_assert_property (below, "isolated-bands", "0,1");

  g_object_set (above, "highlighted-bands", "0", NULL);
  hecto_test_assert_property (below, "highlighted-bands", "2");
  g_object_set (above, "highlighted-bands", "1", NULL);
  hecto_test_assert_property (above, "highlighted-bands", "1");
  hecto_test_assert_property (below, "highlighted-bands", "");

  /* The other run has no cost centre of that name, whatever its ids. */
  g_object_set (below, "highlighted-centre", "7", NULL);
  hecto_test_assert_property (above, "highlighted-centre", "");

  hecto_session_set_baseline (after, NULL);
  hecto_test_assert_property (below, "isolated-bands", "0,1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/name-link/bands", test_bands);
  return g_test_run ();
}
