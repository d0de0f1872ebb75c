/* Gauges and spark trees against plain loops over their samples. */

#include "model/series/hecto-gauge-private.h"
#include "support/hecto-test-log.h"

#define N_SAMPLES 6000
#define N_COLUMNS 20
#define MAX_STEP 1000

static HectoSample samples[N_SAMPLES];

static HectoTime
get_step_end (gsize index)
{
  return index + 1 < N_SAMPLES ? samples[index + 1].time : HECTO_TIME_MAX;
}

static HectoLevel
level_naively (HectoRange range)
{
  HectoLevel level = { range.from < samples[0].time ? 0 : G_MAXUINT64 };

  for (gsize i = 0; i < N_SAMPLES; i++)
    {
      HectoTime overlap = hecto_range_length (
          hecto_range_intersect (range, (HectoRange){ samples[i].time, get_step_end (i) }));

      if (overlap > 0)
        {
          level.min = MIN (level.min, samples[i].value);
          level.max = MAX (level.max, samples[i].value);
          level.mean += (double) (samples[i].value * overlap) / (double) hecto_range_length (range);
        }
    }

  return level;
}

static double
growth_naively (HectoRange range)
{
  double growth = 0;

  for (gsize i = 0; i + 1 < N_SAMPLES; i++)
    {
      HectoRange step = { samples[i].time, samples[i + 1].time };

      growth += (double) ((samples[i + 1].value - samples[i].value)
                          * hecto_range_length (hecto_range_intersect (range, step)))
                / (double) hecto_range_length (step);
    }

  return growth;
}

static void
make_edges (HectoTime edges[N_COLUMNS + 1])
{
  HectoTime longest = (HectoTime) 1 << hecto_test_random (22);

  edges[0] = hecto_test_random (samples[N_SAMPLES - 1].time >> hecto_test_random (10));
  for (gsize i = 1; i <= N_COLUMNS; i++)
    edges[i] = edges[i - 1] + 1 + hecto_test_random (longest);
}

static void
check_levels (const HectoGauge *gauge)
{
  for (guint round = 0; round < 60; round++)
    {
      HectoTime edges[N_COLUMNS + 1];
      HectoLevel columns[N_COLUMNS];

      make_edges (edges);
      hecto_gauge_summarize (gauge, edges, N_COLUMNS, columns);

      for (gsize i = 0; i < N_COLUMNS; i++)
        {
          HectoLevel expected = level_naively ((HectoRange){ edges[i], edges[i + 1] });

          g_assert_cmpuint (columns[i].min, ==, expected.min);
          g_assert_cmpuint (columns[i].max, ==, expected.max);
          g_assert_cmpfloat_with_epsilon (columns[i].mean, expected.mean, 1e-4);
        }
    }
}

static void
make_samples (gboolean is_total)
{
  HectoSample sample = { 0 };

  for (gsize i = 0; i < N_SAMPLES; i++)
    {
      sample.time += 1 + hecto_test_random (MAX_STEP);
      if (g_test_rand_bit ())
        sample.value = (is_total ? sample.value : 0) + hecto_test_random (100000);
      samples[i] = sample;
    }
}

static void
test_spark_pool (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (5000);
  g_autoptr (HectoTrace) trace = NULL;

  make_samples (FALSE);
  for (gsize i = 0; i < N_SAMPLES; i++)
    hecto_test_log_add (log, 0, samples[i].time, SPARK_COUNTERS, [6] = { samples[i].value });

  trace = hecto_test_log_load (log);
  check_levels (hecto_spark_tree_get_pool (hecto_trace_get_sparks (trace, 0)));
}

static void
test_spark_counters (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (5000);
  g_autoptr (HectoTrace) trace = NULL;
  const HectoSparkTree *tree;

  make_samples (TRUE);
  for (gsize i = 0; i < N_SAMPLES; i++)
    hecto_test_log_add (log, 0, samples[i].time, SPARK_COUNTERS, [4] = { samples[i].value });

  trace = hecto_test_log_load (log);
  tree = hecto_trace_get_sparks (trace, 0);
  g_assert_cmpuint (hecto_spark_tree_count (tree, HECTO_SPARK_FIZZLED, HECTO_RANGE_ALL), ==, 0);

  for (guint round = 0; round < 60; round++)
    {
      gsize first = 1 + hecto_test_random (N_SAMPLES - 1);
      gsize last = first + hecto_test_random (N_SAMPLES - first);
      HectoRange range = { samples[first].time, samples[last].time + 1 };
      HectoTime edges[N_COLUMNS + 1];
      double columns[N_COLUMNS];

      g_assert_cmpuint (hecto_spark_tree_count (tree, HECTO_SPARK_GCD, range), ==,
                        samples[last].value - samples[first - 1].value);

      make_edges (edges);
      hecto_gauge_summarize_growth (hecto_spark_tree_get_counter (tree, HECTO_SPARK_GCD), edges,
                                    N_COLUMNS, columns);
      for (gsize i = 0; i < N_COLUMNS; i++)
        g_assert_cmpfloat_with_epsilon (
            columns[i], growth_naively ((HectoRange){ edges[i], edges[i + 1] }), 1e-4);
    }
}

/* Any capability may lead a collection, so the file has these out of order. */
static void
test_heap_size (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (5000);
  g_autoptr (HectoTrace) trace = NULL;
  const HectoGauge *gauge;

  make_samples (FALSE);
  for (gsize i = 0; i < N_SAMPLES; i++)
    hecto_test_log_add (log, (HectoCap) hecto_test_random (4), samples[i].time, HEAP_SIZE, { 0 },
                        { samples[i].value });

  trace = hecto_test_log_load (log);
  gauge = hecto_trace_get_memory (trace, HECTO_MEMORY_HEAP_SIZE);
  check_levels (gauge);

  for (guint round = 0; round < 200; round++)
    {
      gsize first = hecto_test_random (N_SAMPLES);
      gsize last = first + (hecto_test_random (N_SAMPLES - first) >> hecto_test_random (10));
      HectoRange range = { samples[first].time, samples[last].time + 1 };
      HectoTime edges[N_COLUMNS + 1];
      guint64 peaks[N_COLUMNS];

      g_assert_cmpuint (hecto_gauge_get_peak (gauge, range), ==, level_naively (range).max);

      make_edges (edges);
      hecto_gauge_summarize_peaks (gauge, edges, N_COLUMNS, peaks);
      for (gsize i = 0; i < N_COLUMNS; i++)
        g_assert_cmpuint (peaks[i], ==,
                          hecto_gauge_get_peak (gauge, (HectoRange){ edges[i], edges[i + 1] }));
    }
}

/* In a followed log, a capability may write its samples long after the others have. */
static void
test_late_samples (void)
{
  HectoGauge gauge;
  HectoGauge snapshot;

  make_samples (FALSE);
  hecto_gauge_init (&gauge);
  for (gsize i = 0; i < N_SAMPLES; i += 2)
    hecto_gauge_add (&gauge, samples[i]);
  snapshot = hecto_gauge_snapshot (&gauge);
  hecto_gauge_clear (&snapshot);

  for (gsize i = 1; i < N_SAMPLES; i += 2)
    hecto_gauge_add (&gauge, samples[i]);
  snapshot = hecto_gauge_snapshot (&gauge);
  check_levels (&snapshot);
  hecto_gauge_clear (&snapshot);
  hecto_gauge_clear (&gauge);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gauge/spark-pool", test_spark_pool);
  g_test_add_func ("/gauge/spark-counters", test_spark_counters);
  g_test_add_func ("/gauge/heap-size", test_heap_size);
  g_test_add_func ("/gauge/late-samples", test_late_samples);
  return g_test_run ();
}
