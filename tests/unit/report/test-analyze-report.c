#include "base/hecto-error.h"
#include "report/analyze/hecto-analyze-files.h"
#include "support/hecto-test-log.h"

#define MS HECTO_MILLISECOND

static void
say (HectoTestLog *log, HectoCap cap, HectoTime time, const char *text)
{
  hecto_test_log_add (log, cap, time, USER_MSG, HECTO_TEST_TEXT (text));
}

static void
run (HectoTestLog *log, HectoCap cap, HectoThreadId thread, HectoTime from, HectoTime to)
{
  hecto_test_log_add (log, cap, from, RUN_THREAD, { thread });
  hecto_test_log_add (log, cap, to, STOP_THREAD, { thread }, { HECTO_STOP_YIELDING });
}

static void
collect (HectoTestLog *log, HectoCap cap, HectoTime from, HectoTime to, gboolean leads)
{
  hecto_test_log_add (log, cap, from, GC_START, { 0 });
  if (leads)
    hecto_test_log_add (log, cap, to, GC_STATS, { 0 });
  hecto_test_log_add (log, cap, to, GC_END, { 0 });
}

static HectoTestLog *
begin_log (HectoTime end)
{
  HectoTestLog *log = hecto_test_log_new (4096);

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_CREATE, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, end, CAP_DELETE, { 0 });
  return log;
}

static HectoAnalyzeIndex *
end_log (HectoTestLog *log)
{
  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

  return hecto_analyze_index_new (trace, "START ", "STOP ", NULL, NULL);
}

/* Of all periods, one after the other: the totals if @n_buckets is 0, or else the cells. */
static void
assert_report (const HectoAnalyzeIndex *analyze_index, const char *window, const char *source,
               guint n_buckets, const char *expected)
{
  g_autoptr (HectoScript) script = hecto_script_parse (source, strlen (source), NULL);
  g_autoptr (GArray) periods = hecto_analyze_index_divide (analyze_index, window);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  for (guint i = 0; i < periods->len; i++)
    {
      g_autoptr (HectoAnalyzeReport) analyze_report = hecto_analyze_report_new (
          analyze_index, &g_array_index (periods, HectoPeriod, i), script, n_buckets, NULL);

      g_assert_true (n_buckets > 0
                         ? hecto_analyze_report_write_cells (analyze_report, stream, NULL)
                         : hecto_analyze_report_write_totals (analyze_report, stream, NULL));
    }

  g_output_stream_write (stream, "", 1, NULL, NULL);
  g_assert_cmpstr (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)), ==, expected);
}

/* A log from before GHC 7.6 does not tell who leads a collection. */
static void
test_layouts (gconstpointer has_leader)
{
  g_autoptr (HectoTestLog) log = begin_log (100 * MS);
  g_autoptr (HectoAnalyzeIndex) analyze_index = NULL;

  run (log, 0, 1, 0, 90 * MS);
  say (log, 1, 10 * MS, "START job");
  say (log, 1, 50 * MS, "STOP job");
  collect (log, 2, 30 * MS, 40 * MS, has_leader != NULL);
  analyze_index = end_log (log);

  assert_report (analyze_index, NULL, hecto_default_totals_script, 0,
                 "GC      10000000ns   0.010s\n"
                 "\nUSER EVENTS (user events are corrected for GC)\n"
                 "job     30000000ns   0.030s\n"
                 "TOTAL   30000000ns   0.030s\n"
                 "\nTHREAD EVENTS\n"
                 "1       90000000ns   0.090s\n"
                 "TOTAL   90000000ns   0.090s\n");
  assert_report (analyze_index, NULL, "GC all user 1 7 sum thread \"none\" as \"no\"", 5,
                 "GC  0.00 0.50 0.00\n"
                 "job 0.50 0.50 0.50\n"
                 "1   1.00 1.00 1.00 1.00 0.50\n"
                 "7\n"
                 "no\n");
}

static void
test_true_pauses (void)
{
  g_autoptr (HectoTestLog) log = begin_log (100);
  g_autoptr (HectoAnalyzeIndex) analyze_index = NULL;

  say (log, 0, 10, "START ends in a pause");
  say (log, 0, 10, "START never ends");
  say (log, 0, 35, "STOP ends in a pause");
  say (log, 0, 36, "STOP never began");
  collect (log, 1, 30, 40, TRUE);
  collect (log, 1, 60, 65, TRUE);
  collect (log, 2, 30, 95, FALSE);
  analyze_index = end_log (log);

  assert_report (analyze_index, NULL, "GC all user", 0,
                 "GC                15ns   0.000s\n"
                 "ends in a pause   20ns   0.000s\n"
                 "never ends        40ns   0.000s\n");
  g_assert_cmpuint (hecto_analyze_index_get_unclosed (analyze_index).count, ==, 1);
  g_assert_cmpstr (hecto_analyze_index_get_unclosed (analyze_index).example, ==, "never ends");
  g_assert_cmpuint (hecto_analyze_index_get_unopened (analyze_index).count, ==, 1);
  g_assert_cmpstr (hecto_analyze_index_get_unopened (analyze_index).example, ==, "never began");
}

static void
test_subscripts_and_sums (void)
{
  g_autoptr (HectoTestLog) log = begin_log (100);
  g_autoptr (HectoAnalyzeIndex) analyze_index = NULL;

  for (int i = 0; i < 12; i++)
    {
      g_autofree char *start = g_strdup_printf ("START %+d  é", i - 1);
      g_autofree char *stop = g_strdup_printf ("STOP %dé", i - 1);

      say (log, 0, 0, start);
      say (log, 1, i == 1 ? 75 : 50, stop);
    }
  analyze_index = end_log (log);

  assert_report (analyze_index, NULL, "\"é\" sum [user, \"é\"]", 2,
                 "é      1.00 0.50\n"
                 "TOTAL 12.00 0.50\n");
}

static void
test_threads_in_windows (void)
{
  g_autoptr (HectoTestLog) log = begin_log (100);
  g_autoptr (HectoAnalyzeIndex) analyze_index = NULL;

  hecto_test_log_add (log, 0, 1, THREAD_LABEL, { 10 }, HECTO_TEST_TEXT ("old"));
  hecto_test_log_add (log, 0, 2, THREAD_LABEL, { 10 }, HECTO_TEST_TEXT ("old"));
  hecto_test_log_add (log, 0, 45, THREAD_LABEL, { 10 }, HECTO_TEST_TEXT ("new"));
  run (log, 1, 10, 5, 55);
  hecto_test_log_add (log, 2, 12, RUN_THREAD, { 9 }); /* its stop is lost */
  run (log, 2, 8, 14, 17);
  say (log, 3, 10, "START w");
  say (log, 3, 20, "STOP w");
  say (log, 3, 50, "START w");
  say (log, 3, 60, "STOP w");
  say (log, 3, 70, "START w");
  say (log, 4, 53, "START only");
  analyze_index = end_log (log);

  assert_report (analyze_index, "w", "all [thread, user] by start", 0,
                 "old:10   10ns   0.000s\n"
                 "9         2ns   0.000s\n"
                 "8         3ns   0.000s\n"
                 "new:old:10   5ns   0.000s\n");
  assert_report (analyze_index, "only", "10", 0, "new:old:10   2ns   0.000s\n");
  assert_report (analyze_index, "unknown", "GC", 0, "");
  assert_report (analyze_index, NULL, "all thread \"-^old$\" by total all thread \"9|^1\" by name",
                 0,
                 "8             3ns   0.000s\n"
                 "9             2ns   0.000s\n"
                 "9             2ns   0.000s\n"
                 "new:old:10   50ns   0.000s\n");
}

static void
test_too_many_cells (void)
{
  g_autoptr (HectoTestLog) log = begin_log (100);
  g_autoptr (HectoAnalyzeIndex) analyze_index = end_log (log);
  g_autoptr (GArray) periods = hecto_analyze_index_divide (analyze_index, NULL);
  g_autoptr (GString) source = g_string_new (NULL);
  g_autoptr (HectoScript) script = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i <= HECTO_ANALYZE_REPORT_MAX_CELLS / HECTO_ANALYZE_REPORT_MAX_BUCKETS; i++)
    g_string_append (source, "GC ");
  script = hecto_script_parse (source->str, source->len, NULL);

  g_assert_null (hecto_analyze_report_new (analyze_index, (gconstpointer) periods->data, script,
                                           HECTO_ANALYZE_REPORT_MAX_BUCKETS, &error));
  g_assert_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT);
}

/* The rows of the random test, each with whether it was active in every nanosecond. */
#define RANDOM_SCRIPT "GC \"a\" \"b\" 3 4"
#define N_ROWS 5
#define LENGTH 3000

typedef gboolean Activity[N_ROWS][LENGTH];

static HectoRange
mark_random_span (gboolean *is_active, HectoTime after, HectoTime longest)
{
  HectoTime from = after + hecto_test_random (200);
  HectoTime to = from + hecto_test_random (longest);
  HectoRange span = { MIN (from, LENGTH), MIN (to, LENGTH) };

  for (HectoTime time = span.from; time < span.to; time++)
    is_active[time] = TRUE;

  return span;
}

static HectoAnalyzeIndex *
make_random_log (Activity activity)
{
  g_autoptr (HectoTestLog) log = begin_log (LENGTH);
  gboolean in_window[LENGTH];

  for (HectoRange span = { 0 }; span.to < LENGTH;)
    {
      span = mark_random_span (activity[0], span.to, 60);
      collect (log, 0, span.from, span.to, TRUE);
    }

  /* Two capabilities use each label, so that its uses overlap. */
  for (HectoCap cap = 1; cap <= 7; cap++)
    for (HectoRange span = { 0 }; span.to < LENGTH;)
      {
        guint row = cap <= 4 ? 1 + cap % 2 : cap - 2;
        static const char *const starts[] = { [1] = "START a", "START b", [5] = "START w" };
        static const char *const stops[] = { [1] = "STOP a", "STOP b", [5] = "STOP w" };

        span = mark_random_span (row < N_ROWS ? activity[row] : in_window, span.to, 150);
        if (starts[row] == NULL)
          run (log, cap, row, span.from, span.to);
        else
          {
            say (log, cap, span.from, starts[row]);
            say (log, cap, span.to, stops[row]);
          }
      }

  for (HectoTime time = 0; time < LENGTH; time++)
    if (activity[0][time])
      activity[1][time] = activity[2][time] = FALSE;

  return end_log (log);
}

static void
assert_row_is_exact (const HectoAnalyzeReport *analyze_report, guint index,
                     const gboolean *is_active)
{
  const HectoAnalyzeReportRow *row =
      &hecto_series_index (&analyze_report->rows, HectoAnalyzeReportRow, index);
  g_autofree double *cells = g_new0 (double, analyze_report->n_columns);
  g_autofree double *expected = g_new0 (double, analyze_report->n_columns);
  HectoTime total = 0;

  for (HectoTime time = analyze_report->range.from; time < analyze_report->range.to; time++)
    if (is_active[time])
      {
        expected[(time - analyze_report->range.from) / analyze_report->bucket_size]++;
        total++;
      }

  hecto_analyze_report_fill_cells (analyze_report, row, cells);
  g_assert_cmpuint (row->total, ==, total);
  for (gsize i = 0; i < analyze_report->n_columns; i++)
    g_assert_cmpfloat (cells[i], ==, expected[i]);
}

static void
test_against_counting (void)
{
  g_autoptr (HectoScript) script = hecto_script_parse (RANDOM_SCRIPT, strlen (RANDOM_SCRIPT), NULL);

  for (guint round = 0; round < 40; round++)
    {
      Activity activity = { 0 };
      g_autoptr (HectoAnalyzeIndex) analyze_index = make_random_log (activity);
      g_autoptr (GArray) periods =
          hecto_analyze_index_divide (analyze_index, round % 2 == 0 ? "w" : NULL);

      g_assert_cmpuint (periods->len, >, 0);
      for (guint i = 0; i < periods->len; i++)
        {
          g_autoptr (HectoAnalyzeReport) analyze_report =
              hecto_analyze_report_new (analyze_index, &g_array_index (periods, HectoPeriod, i),
                                        script, 1 + (guint) hecto_test_random (200), NULL);

          for (guint row = 0; row < N_ROWS; row++)
            assert_row_is_exact (analyze_report, row, activity[row]);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/analyze-report/layouts", "leader", test_layouts);
  g_test_add_data_func ("/analyze-report/layouts-of-old-log", NULL, test_layouts);
  g_test_add_func ("/analyze-report/true-pauses", test_true_pauses);
  g_test_add_func ("/analyze-report/subscripts-and-sums", test_subscripts_and_sums);
  g_test_add_func ("/analyze-report/threads-in-windows", test_threads_in_windows);
  g_test_add_func ("/analyze-report/too-many-cells", test_too_many_cells);
  g_test_add_func ("/analyze-report/against-counting", test_against_counting);
  return g_test_run ();
}
