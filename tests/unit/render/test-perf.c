#include "support/hecto-test-hover.h"
#include "support/hecto-test-log.h"

static void
test_counter_hover (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  hecto_test_log_add (log, HECTO_NO_CAP, 100, PERF_COUNTER, { G_MAXUINT32 }, { 42 }, { 99 });
  hecto_test_log_add (log, HECTO_NO_CAP, 500, PERF_COUNTER, { G_MAXUINT32 }, { 42 }, { 9 });
  hecto_test_log_add (log, HECTO_NO_CAP, 501, PERF_COUNTER, { G_MAXUINT32 }, { 43 }, { 19 });
  hecto_test_log_add (log, HECTO_NO_CAP, 600, PERF_NAME, { G_MAXUINT32 },
                      HECTO_TEST_TEXT ("cycles"));
  trace = hecto_test_log_load (log);

  hecto_test_assert_hover (trace, "perf", (HectoRange){ 0, 1000 }, 100,
                           "cycles\n0.000000100 s\n1 sample, counting 100\nIn OS thread 42");
  hecto_test_assert_hover (trace, "perf", (HectoRange){ 0, 1000 }, 500,
                           "cycles\n*\n2 samples, counting 30");
}

static void
test_too_many_tracepoints (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  for (guint i = 0; i <= HECTO_MAX_PROBES; i++)
    hecto_test_log_add (log, HECTO_NO_CAP, 100 + i, PERF_TRACEPOINT, { 7 + i }, { 42 });
  trace = hecto_test_log_load (log);

  g_assert_cmpuint (hecto_perf_get_n_probes (hecto_trace_get_perf (trace)), ==, HECTO_MAX_PROBES);
  g_assert_true (hecto_perf_has_more (hecto_trace_get_perf (trace)));
  hecto_test_assert_hover (trace, "perf", (HectoRange){ 0, 1000 }, 100,
                           "Perf event 7\n*\n1 event\nIn OS thread 42");
}

static void
test_last_event_is_shown (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  hecto_test_log_add (log, HECTO_NO_CAP, 100, PERF_TRACEPOINT, { 1 }, { 42 });
  hecto_test_log_add (log, HECTO_NO_CAP, 2000, PERF_TRACEPOINT, { 1 }, { 43 });
  trace = hecto_test_log_load (log);

  hecto_test_assert_hover (trace, "perf", hecto_trace_get_span (trace), 1998, "*In OS thread 43");
}

/* The blocks of several capabilities put the hits out of order in the file. */
static void
test_sums (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
  g_autoptr (HectoTrace) trace = NULL;
  const HectoProbe *probe;
  HectoProbeHit hits[1000];
  HectoTime time = 1;

  for (guint i = 0; i < G_N_ELEMENTS (hits); i++)
    {
      time += hecto_test_random (5);
      hits[i] = (HectoProbeHit){ .time = time, .increment = 1 + hecto_test_random (1000) };
      hecto_test_log_add (log, (HectoCap) hecto_test_random (4), time, PERF_COUNTER, { 1 }, { 42 },
                          { hits[i].increment - 1 });
    }
  trace = hecto_test_log_load (log);
  probe = hecto_perf_get_probe (hecto_trace_get_perf (trace), 0);

  for (guint round = 0; round < 500; round++)
    {
      HectoTime from = hecto_test_random (time);
      HectoRange range = { from, from + hecto_test_random (200) };
      guint64 sum = 0;

      for (guint i = 0; i < G_N_ELEMENTS (hits); i++)
        sum += hecto_range_contains (range, hits[i].time) ? hits[i].increment : 0;

      g_assert_cmpuint (hecto_probe_sum (probe, range), ==, sum);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/perf/counter-hover", test_counter_hover);
  g_test_add_func ("/perf/too-many-tracepoints", test_too_many_tracepoints);
  g_test_add_func ("/perf/last-event-is-shown", test_last_event_is_shown);
  g_test_add_func ("/perf/sums", test_sums);
  return g_test_run ();
}
