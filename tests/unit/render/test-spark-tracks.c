#include <math.h>

#include "render/timeline/hecto-columns.h"
#include "render/timeline/hecto-timeline.h"
#include "report/hecto-units.h"
#include "support/hecto-test-log.h"

#define MS HECTO_MILLISECOND
#define WIDTH 800

typedef enum
{
  CREATION,
  CONVERSION,
  POOL,
  N_CHARTS,
} Chart;

static const char *const spark_groups[] = { "sparks", "sparks-by-capability", NULL };

static void
add_counters (HectoTestLog *log, HectoCap cap, HectoTime time, guint64 created, guint64 converted,
              guint64 pool)
{
  hecto_test_log_add (log, cap, time, SPARK_COUNTERS, { created }, { 0 }, { 0 }, { converted },
                      { 0 }, { 0 }, { pool });
}

/* Capability 0 creates a million sparks a second for 10 ms, then 10,000 a second for 90 ms. */
static HectoTimeline *
open_burst (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;
  HectoTimeline *timeline;

  add_counters (log, 0, 0, 0, 0, 0);
  add_counters (log, 0, 10 * MS, 10000, 100, 40);
  add_counters (log, 0, 100 * MS, 10900, 100, 0);
  add_counters (log, 1, 0, 0, 0, 2);
  hecto_test_log_add (log, 1, 50 * MS, SPARK_STEAL, { 0 });
  add_counters (log, 1, 100 * MS, 0, 400, 2);

  trace = hecto_test_log_load (log);
  timeline = hecto_timeline_new (trace);
  hecto_timeline_keep_groups (timeline, spark_groups);
  return timeline;
}

static HectoViewport
view (HectoTime from, HectoTime to)
{
  return (HectoViewport){ { from, to }, WIDTH, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) };
}

/* The y at @share of the height of a chart of the first group. */
static int
find_y (HectoTimeline *timeline, Chart chart, double share)
{
  int top;
  int bottom;
  int heading;

  hecto_timeline_get_group_heading (timeline, 0, &top, &heading);
  hecto_timeline_get_group_heading (timeline, 1, &bottom, &heading);
  top += heading;

  return top + (int) ((chart + share) * (bottom - top) / N_CHARTS);
}

static void
assert_explains (HectoTimeline *timeline, HectoViewport viewport, double x, double y,
                 const char *expected)
{
  g_autoptr (HectoTip) tip =
      hecto_timeline_explain (timeline, &viewport, HECTO_TIMELINE_BODY, x, y);
  g_autofree char *body = hecto_tip_dup_body (tip);

  if (strstr (body, expected) == NULL)
    g_test_fail_printf ("“%s” is not in “%s”", expected, body);
}

/* How many pixels of the column at @time have @color. */
static int
count_pixels (HectoTimeline *timeline, HectoViewport viewport, HectoTime time, HectoColor color)
{
  int height = hecto_timeline_get_body_height (timeline);
  int x = (int) hecto_timeline_time_to_x (timeline, &viewport, time);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, height);
  cairo_t *cr = cairo_create (surface);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  long wanted = lroundf (color.red * 255) << 16 | lroundf (color.green * 255) << 8
                | lroundf (color.blue * 255);
  int count = 0;

  hecto_timeline_draw_body (timeline, cr, &viewport, 0, height);
  cairo_surface_flush (surface);
  for (int y = find_y (timeline, CREATION, 0); y < height; y++)
    count += (pixels[y * WIDTH + x] & 0xffffff) == wanted;

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return count;
}

static void
test_groups (void)
{
  g_autoptr (HectoTrace) without = hecto_test_load_fixture ("ghc9.0-server.eventlog");
  g_autoptr (HectoTrace) with = hecto_test_load_fixture ("ghc9.0-sparks-sampled.eventlog");
  g_autoptr (HectoTimeline) plain = hecto_timeline_new (without);
  g_autoptr (HectoTimeline) sparked = hecto_timeline_new (with);

  hecto_timeline_keep_groups (plain, spark_groups);
  hecto_timeline_keep_groups (sparked, spark_groups);

  g_assert_cmpuint (hecto_trace_count_events (without, HECTO_EVENT_SPARK_COUNTERS), >, 0);
  g_assert_cmpuint (hecto_timeline_get_n_groups (plain), ==, 0);
  g_assert_cmpuint (hecto_timeline_get_n_groups (sparked), ==, 2);
  g_assert_false (hecto_timeline_get_group_folded (sparked, 0));
  g_assert_true (hecto_timeline_get_group_folded (sparked, 1));
}

static void
test_hover (void)
{
  g_autoptr (HectoTimeline) timeline = open_burst ();
  HectoViewport all = view (0, 100 * MS);
  double early = hecto_timeline_time_to_x (timeline, &all, 5 * MS);
  double middle = hecto_timeline_time_to_x (timeline, &all, 50 * MS);

  assert_explains (timeline, all, early, find_y (timeline, CREATION, 0.5), "Created: 1M/s");
  assert_explains (timeline, all, middle, find_y (timeline, CREATION, 0.5), "Created: 10k/s");
  assert_explains (timeline, all, 0, find_y (timeline, CONVERSION, 0.5), "5k/s, about 500 ");
  assert_explains (timeline, all, middle, find_y (timeline, POOL, 0.5), "waiting: 42");
  assert_explains (timeline, all, 0, find_y (timeline, POOL, 0.5), "average: 38\n");
  assert_explains (timeline, all, 0, find_y (timeline, POOL, 0.5), "below 2 or above 42");
}

static void
test_axis_fits_the_view (void)
{
  g_autoptr (HectoTimeline) timeline = open_burst ();
  HectoViewport all = view (0, 100 * MS);
  HectoColor created = all.palette->sparks[HECTO_SPARK_CREATED];
  int full = count_pixels (timeline, all, 5 * MS, created);

  g_assert_cmpint (full, >, 30);
  g_assert_cmpint (count_pixels (timeline, all, 50 * MS, created), ==, 1);
  g_assert_cmpint (count_pixels (timeline, view (20 * MS, 80 * MS), 50 * MS, created), >=,
                   full * 4 / 5);
}

static void
test_steal (void)
{
  g_autoptr (HectoTimeline) timeline = open_burst ();
  HectoViewport near = view (49 * MS, 52 * MS);

  g_assert_cmpint (count_pixels (timeline, near, 50 * MS, near.palette->spark_steal), >, 0);
  g_assert_cmpint (count_pixels (timeline, near, 51 * MS, near.palette->spark_steal), ==, 0);
  assert_explains (timeline, near, hecto_timeline_time_to_x (timeline, &near, 50 * MS),
                   find_y (timeline, CONVERSION, 0.92),
                   "0.050000000 s: capability 1 stole from capability 0");
}

/* Against one value for each nanosecond, also where columns are shorter than that. */
static void
test_columns (void)
{
  enum
  {
    LENGTH = 300,
    N_CAPS = 3,
  };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;
  double growths[LENGTH] = { 0 };
  guint64 pools[LENGTH] = { 0 };

  for (guint cap = 0; cap < N_CAPS; cap++)
    {
      guint64 created = 0;

      for (HectoTime time = 0, next; time < LENGTH; time = next)
        {
          guint64 pool = hecto_test_random (50);
          guint64 growth = hecto_test_random (3) * hecto_test_random (100);

          next = time + 1 + hecto_test_random (MIN (20, LENGTH - time));
          add_counters (log, (HectoCap) cap, time, created, 0, pool);
          for (HectoTime t = time; t < next; t++)
            {
              growths[t] += (double) growth / (double) (next - time);
              pools[t] += pool;
            }
          created += growth;
        }
      add_counters (log, (HectoCap) cap, LENGTH, created, 0, 0);
    }
  trace = hecto_test_log_load (log);

  for (gsize n = 1; n < 1000; n = n * 3 + 1)
    {
      g_auto (HectoColumns) columns = hecto_columns_make ((HectoRange){ 0, LENGTH }, n);
      g_autofree float *rates = g_new0 (float, n);
      g_autofree HectoLevel *levels = g_new0 (HectoLevel, n);
      g_autoptr (GPtrArray) totals = g_ptr_array_new ();

      for (guint cap = 0; cap < N_CAPS; cap++)
        {
          const HectoSparkTree *tree = hecto_trace_get_sparks (trace, (HectoCap) cap);

          g_ptr_array_add (totals,
                           (gpointer) hecto_spark_tree_get_counter (tree, HECTO_SPARK_CREATED));
          hecto_columns_add_levels (&columns, hecto_spark_tree_get_pool (tree), levels);
        }
      hecto_columns_add_rates (&columns, totals, rates, 1);

      for (gsize i = 0; i < n; i++)
        {
          HectoTime from = columns.edges[i];
          HectoTime to = MAX (columns.edges[i + 1], from + 1);
          double growth = 0;
          double area = 0;

          for (HectoTime t = from; t < to; t++)
            {
              growth += growths[t];
              area += (double) pools[t];
              g_assert_cmpuint (levels[i].min, <=, pools[t]);
              g_assert_cmpuint (levels[i].max, >=, pools[t]);
            }
          g_assert_cmpfloat_with_epsilon (rates[i] / 1e9, growth / (double) (to - from), 1e-3);
          g_assert_cmpfloat_with_epsilon (levels[i].mean, area / (double) (to - from), 1e-6);
        }
    }
}

static void
test_rate_units (void)
{
  static const struct
  {
    double rate;
    const char *text;
  } cases[] = {
    { 0, "0" },        { 0.25, "0.25/s" },   { 999, "999/s" },
    { 999.7, "1k/s" }, { 40120, "40.1k/s" }, { 2.5e12, "2500G/s" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = hecto_format_rate (cases[i].rate);

      g_assert_cmpstr (text, ==, cases[i].text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spark-tracks/groups", test_groups);
  g_test_add_func ("/spark-tracks/hover", test_hover);
  g_test_add_func ("/spark-tracks/axis-fits-the-view", test_axis_fits_the_view);
  g_test_add_func ("/spark-tracks/steal", test_steal);
  g_test_add_func ("/spark-tracks/columns", test_columns);
  g_test_add_func ("/spark-tracks/rate-units", test_rate_units);

  return g_test_run ();
}
