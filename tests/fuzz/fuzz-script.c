/* From the text of an `analyze` script to its reports on a small log. */

#include "hecto-fuzz.h"
#include "support/hecto-test-log.h"

static HectoTrace *
make_trace (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);

  for (guint64 thread = 1; thread <= 3; thread++)
    {
      HectoTime time = 100 * thread;

      hecto_test_log_add (log, 0, time, CREATE_THREAD, { thread });
      hecto_test_log_add (log, 0, time + 1, RUN_THREAD, { thread });
      hecto_test_log_add (log, 0, time + 2, USER_MSG, HECTO_TEST_TEXT ("START a"));
      hecto_test_log_add (log, 0, time + 30, USER_MSG, HECTO_TEST_TEXT ("STOP a"));
      hecto_test_log_add (log, 0, time + 40, STOP_THREAD, { thread }, { HECTO_STOP_YIELDING });
      hecto_test_log_add (log, 0, time + 50, GC_START, { 0 });
      hecto_test_log_add (log, 0, time + 60, GC_END, { 0 });
    }
  hecto_test_log_add (log, 0, 400, THREAD_LABEL, { 2 }, HECTO_TEST_TEXT ("worker λ"));

  return hecto_test_log_load (log);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static HectoTrace *trace;
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoScript) script = hecto_script_parse ((const char *) data, size, &error);

  if (trace == NULL)
    trace = make_trace ();

  g_autoptr (HectoAnalyzeIndex) analyze_index =
      hecto_analyze_index_new (trace, "START ", "STOP ", NULL, NULL);

  g_assert_true ((script == NULL) == (error != NULL));
  if (script != NULL)
    hecto_fuzz_report (analyze_index, NULL, script);
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL));

  return 0;
}
