#include "analysis/summary/hecto-summary.h"
#include "support/hecto-test-hover.h"
#include "support/hecto-test-log.h"

static void
add_follower (HectoTestLog *log, HectoCap cap, gboolean works)
{
  hecto_test_log_add (log, cap, 950, GC_START, { 0 });
  if (works)
    {
      hecto_test_log_add (log, cap, 1100, GC_WORK, { 0 });
      hecto_test_log_add (log, cap, 1500, GC_IDLE, { 0 });
      hecto_test_log_add (log, cap, 1600, GC_DONE, { 0 });
    }
  hecto_test_log_add (log, cap, 2100, GC_END, { 0 });
}

static void
test_who_took_part (void)
{
  static const char expected[] = "*Major collection (generation 1), a pause of 1.00 µs\n"
                                 "Copied 2.0?KiB\n"
                                 "Waited 100 ns for all capabilities to stop\n"
                                 "Led by capability 2\n"
                                 "5 capabilities worked: 0–3, 7\n"
                                 "122 capabilities only waited: 4–6, 8, 10–127";
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  hecto_test_log_add (log, 2, 100, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 2, 800, STOP_THREAD, { 1 }, { 1 });
  hecto_test_log_add (log, 2, 900, REQUEST_PAR_GC, { 0 });
  hecto_test_log_add (log, 2, 1000, GC_START, { 0 });
  hecto_test_log_add (log, 2, 2000, GC_STATS, { 0 }, { 1 }, { 2048 }, { 0 }, { 0 }, { 128 });
  hecto_test_log_add (log, 2, 2000, GC_END, { 0 });
  for (HectoCap cap = 0; cap < 128; cap++)
    if (cap != 2 && cap != 9)
      add_follower (log, cap, cap < 4 || cap == 7);
  trace = hecto_test_log_load (log);

  hecto_test_assert_hover (trace, "activity", (HectoRange){ 0, 3000 }, 1300, expected);
  hecto_test_assert_hover (trace, "capabilities", (HectoRange){ 0, 3000 }, 1300, expected);
}

/* As the runtime logs it, with the sync doubled; then a mark that never ends. */
static HectoTrace *
load_cycle (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);

  hecto_test_log_add (log, HECTO_NO_CAP, 50, CONC_SWEEP_END, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 100, CONC_MARK_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 400, CONC_MARK_END, { 70 });
  hecto_test_log_add (log, HECTO_NO_CAP, 500, CONC_SYNC_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 501, CONC_SYNC_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 520, CONC_MARK_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 560, CONC_MARK_END, { 5 });
  hecto_test_log_add (log, HECTO_NO_CAP, 600, CONC_SYNC_END, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 601, CONC_SYNC_END, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 700, CONC_SWEEP_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 900, CONC_SWEEP_END, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 950, CONC_MARK_BEGIN, { 0 });
  return hecto_test_log_load (log);
}

static void
test_nonmoving_hover (void)
{
  g_autoptr (HectoTrace) trace = load_cycle ();
  HectoRange near = { 0, 1000 };

  hecto_test_assert_hover (trace, "nonmoving", near, 200, "Mark, 300 ns\n*Marked 70 objects");
  hecto_test_assert_hover (trace, "nonmoving", near, 540, "Sync, 100 ns\n*Marked 5 objects");
  hecto_test_assert_hover (trace, "nonmoving", near, 800, "Sweep, 200 ns\n*");
  hecto_test_assert_hover (trace, "nonmoving", near, 970, "*\nIdle");
  hecto_test_assert_hover (trace, "nonmoving", (HectoRange){ 0, HECTO_SECOND }, 500,
                           "*\nMark: 300 ns (<1%)\nSync: 100 ns (<1%)\nSweep: 200 ns (<1%)");
}

static void
test_nonmoving_summary (void)
{
  g_autoptr (HectoTrace) trace = load_cycle ();
  g_autoptr (HectoSummary) early = hecto_summary_new (trace, (HectoRange){ 0, 550 });
  g_autoptr (HectoSummary) late = hecto_summary_new (trace, (HectoRange){ 550, 1000 });

  g_assert_cmpuint (early->nonmoving[HECTO_NONMOVING_MARK].count, ==, 1);
  g_assert_cmpuint (early->nonmoving[HECTO_NONMOVING_SYNC].count, ==, 1);
  g_assert_cmpuint (early->nonmoving[HECTO_NONMOVING_SYNC].total, ==, 100);
  g_assert_cmpuint (late->nonmoving[HECTO_NONMOVING_MARK].count, ==, 0);
  g_assert_cmpuint (late->nonmoving[HECTO_NONMOVING_SYNC].total, ==, 0);
  g_assert_cmpuint (late->nonmoving[HECTO_NONMOVING_SWEEP].max, ==, 200);
}

static void
test_nonmoving_sums (void)
{
  static const HectoEventTag tags[HECTO_N_NONMOVING_PHASES][2] = {
    [HECTO_NONMOVING_MARK] = { HECTO_EVENT_CONC_MARK_BEGIN, HECTO_EVENT_CONC_MARK_END },
    [HECTO_NONMOVING_SYNC] = { HECTO_EVENT_CONC_SYNC_BEGIN, HECTO_EVENT_CONC_SYNC_END },
    [HECTO_NONMOVING_SWEEP] = { HECTO_EVENT_CONC_SWEEP_BEGIN, HECTO_EVENT_CONC_SWEEP_END },
  };
  const HectoValue no_fields[HECTO_MAX_FIELDS] = { 0 };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
  g_autoptr (HectoTrace) trace = NULL;
  HectoNonmovingSpan spans[500];
  HectoTime time = 1;

  for (guint i = 0; i < G_N_ELEMENTS (spans); i++)
    {
      spans[i].phase = (HectoNonmovingPhase) hecto_test_random (HECTO_N_NONMOVING_PHASES);
      spans[i].range.from = time += hecto_test_random (10);
      spans[i].range.to = time += hecto_test_random (10);
      hecto_writer_add (log->writer, HECTO_NO_CAP, spans[i].range.from, tags[spans[i].phase][0],
                        no_fields);
      hecto_writer_add (log->writer, HECTO_NO_CAP, time, tags[spans[i].phase][1], no_fields);
    }
  trace = hecto_test_log_load (log);

  for (guint round = 0; round < 1000; round++)
    {
      HectoTime from = hecto_test_random (time);
      HectoRange range = { from, from + hecto_test_random (200) };
      HectoNonmovingSums sums = hecto_nonmoving_sum (hecto_trace_get_nonmoving (trace), range);
      HectoNonmovingSums naive = { 0 };

      for (guint i = 0; i < G_N_ELEMENTS (spans); i++)
        naive.times[spans[i].phase] +=
            hecto_range_length (hecto_range_intersect (spans[i].range, range));

      g_assert_cmpmem (&sums, sizeof sums, &naive, sizeof naive);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gc/who-took-part", test_who_took_part);
  g_test_add_func ("/gc/nonmoving-hover", test_nonmoving_hover);
  g_test_add_func ("/gc/nonmoving-summary", test_nonmoving_summary);
  g_test_add_func ("/gc/nonmoving-sums", test_nonmoving_sums);
  return g_test_run ();
}
