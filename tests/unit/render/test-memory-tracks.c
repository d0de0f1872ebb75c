#include <math.h>

#include "render/timeline/hecto-chart.h"
#include "render/timeline/hecto-columns.h"
#include "report/hecto-units.h"
#include "support/hecto-test-hover.h"
#include "support/hecto-test-log.h"

#define MS HECTO_MILLISECOND
#define MIB ((guint64) 1 << 20)
#define WIDTH 800
#define N_SAMPLES 300

static const HectoRange second = { 0, HECTO_SECOND };

static HectoTimeline *
open_memory (HectoTrace *trace, const char *hidden)
{
  g_autoptr (HectoViewOptions) view_options =
      g_object_new (HECTO_TYPE_VIEW_OPTIONS, "hidden-tracks", hidden, NULL);
  HectoTimeline *timeline = hecto_timeline_new (trace);

  hecto_timeline_set_view_options (timeline, view_options);
  hecto_timeline_keep_groups (timeline, (const char *const[]){ "memory", NULL });
  return timeline;
}

/* Hovers over the name of the first chart that is not @hidden, with the whole run in view. */
static void
assert_whole_run (HectoTrace *trace, const char *hidden, const char *format, guint64 bytes)
{
  g_autoptr (HectoTimeline) timeline = open_memory (trace, hidden);
  HectoViewport viewport = { hecto_timeline_get_extent (timeline), WIDTH, 1,
                             hecto_palette_get (HECTO_PALETTE_LIGHT) };
  g_autoptr (HectoTip) tip = NULL;
  g_autofree char *body = NULL;
  g_autofree char *size = hecto_format_bytes (bytes);
  g_autoptr (GString) pattern = g_string_new (format);
  int y;
  int height;

  hecto_timeline_get_group_heading (timeline, 0, &y, &height);
  tip = hecto_timeline_explain (timeline, &viewport, HECTO_TIMELINE_BODY, 30, y + height + 8);
  body = hecto_tip_dup_body (tip);
  g_string_replace (pattern, "SIZE", size, 1);
  if (!g_pattern_match_simple (pattern->str, body))
    g_assert_cmpstr (body, ==, pattern->str);
}

/* The number that +RTS -s printed before @words. */
static guint64
read_stat (const char *fixture, const char *words)
{
  g_autoptr (GBytes) bytes = hecto_test_read_fixture (fixture);
  g_autoptr (GString) text =
      g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));

  g_string_replace (text, ",", "", 0);
  g_assert_nonnull (strstr (text->str, words));
  g_string_truncate (text, (gsize) (strstr (text->str, words) - text->str));
  return g_ascii_strtoull (strrchr (text->str, '\n'), NULL, 10);
}

static void
test_stats (gconstpointer name)
{
  g_autofree char *log = g_strconcat (name, ".eventlog", NULL);
  g_autofree char *stats = g_strconcat (name, ".stats", NULL);
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture (log);
  guint64 allocated = read_stat (stats, "bytes allocated");

  assert_whole_run (trace, "", "*Heap size: *SIZE (what*", read_stat (stats, "MiB total") * MIB);
  assert_whole_run (trace, "", "*Live: *SIZE (the data*", read_stat (stats, "bytes maximum res"));

  /* What came before a capability's first count has no rate. */
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    allocated -= hecto_gauge_get_samples (hecto_trace_get_allocation (trace, (HectoCap) cap),
                                          HECTO_RANGE_ALL, &(gsize){ 0 })
                     ->value;
  assert_whole_run (trace, "memory-size,memory-returned", "*about SIZE in*", allocated);
}

static void
test_levels_match_naive (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
  g_autoptr (HectoTrace) trace = NULL;
  guint64 values[N_SAMPLES * 10] = { 0 }; /* for each nanosecond; 0 where unknown */

  for (gsize t = 100; t < G_N_ELEMENTS (values); t++)
    {
      values[t] = values[t - 1];
      if (hecto_test_random (10) > 0)
        continue;

      values[t] = 1 + hecto_test_random (1000);
      hecto_test_log_add (log, (HectoCap) hecto_test_random (3), t, HEAP_LIVE, { 0 },
                          { values[t] });
    }
  trace = hecto_test_log_load (log);

  for (guint round = 0; round < 200; round++)
    {
      HectoTime from = hecto_test_random (200);
      HectoRange range = { from, from + 1 + hecto_test_random (round % 2 ? 40 : 2500) };
      g_auto (HectoColumns) columns = hecto_columns_make (range, 1 + hecto_test_random (64));
      HectoLevel levels[64];
      gsize first = hecto_columns_get_levels (
          &columns, hecto_trace_get_memory (trace, HECTO_MEMORY_LIVE), levels);

      for (gsize x = 0; x < columns.n_columns; x++)
        {
          HectoLevel naive = { 0 };
          guint n_known = 0;

          for (HectoTime t = columns.edges[x]; t < MAX (columns.edges[x + 1], columns.edges[x] + 1);
               t++)
            if (values[t] > 0)
              naive = (HectoLevel){ n_known++ > 0 ? MIN (naive.min, values[t]) : values[t],
                                    MAX (naive.max, values[t]), naive.mean + (double) values[t] };

          g_assert_cmpint (x >= first, ==, n_known > 0);
          g_assert_cmpuint (levels[x].min, ==, naive.min);
          g_assert_cmpuint (levels[x].max, ==, naive.max);
          g_assert_cmpfloat_with_epsilon (levels[x].mean, naive.mean / MAX (n_known, 1), 1e-6);
        }
    }
}

static void
test_returns_add_up (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
  g_autoptr (HectoTrace) trace = NULL;
  guint64 total = 0;

  for (guint i = 0; i < N_SAMPLES; i++)
    {
      guint64 returned = hecto_test_random (4);

      hecto_test_log_add (log, (HectoCap) (i % 3), i * MS, MEM_RETURN, { 0 }, { 9 }, { 1 },
                          { returned });
      total += returned * MIB;
    }
  hecto_test_log_add (log, 0, HECTO_SECOND, GC_END, { 0 });
  trace = hecto_test_log_load (log);

  assert_whole_run (trace, "", "*system: SIZE\nThe most at once: 3.0*MiB", total);
}

/* How many pixels of the first chart's column at @time differ from those of its first column. */
static int
count_ink (HectoTrace *trace, HectoTime time)
{
  g_autoptr (HectoTimeline) timeline = open_memory (trace, "");
  HectoViewport viewport = { second, WIDTH, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) };
  int height = hecto_timeline_get_body_height (timeline);
  int x = (int) hecto_timeline_time_to_x (timeline, &viewport, time);
  int blank_x = (int) hecto_timeline_time_to_x (timeline, &viewport, 0) + 5;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, height);
  cairo_t *cr = cairo_create (surface);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  int count = 0;
  int top;
  int heading;

  hecto_timeline_draw_body (timeline, cr, &viewport, 0, height);
  cairo_surface_flush (surface);
  hecto_timeline_get_group_heading (timeline, 0, &top, &heading);
  for (int y = top + heading; y < height; y++)
    count += pixels[y * WIDTH + x] != pixels[y * WIDTH + blank_x];

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return count;
}

/* A nanosecond's peak shows in a view of a second, and no line runs up to the first sample. */
/* So many samples are shared out among the cores. */
static void
test_rates_of_many_samples (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);
  g_autoptr (GPtrArray) totals = g_ptr_array_new ();
  g_auto (HectoColumns) columns = hecto_columns_make (second, WIDTH);
  float rates[WIDTH] = { 0 };

  /* Both capabilities allocate as many bytes a microsecond as the column's number. */
  for (guint64 time = 0, bytes = 0; time <= HECTO_SECOND; time += 10000)
    {
      for (HectoCap cap = 0; cap < 2; cap++)
        hecto_test_log_add (log, cap, time, HEAP_ALLOCATED, { 0 }, { bytes });
      bytes += 10 * (time * WIDTH / HECTO_SECOND);
    }

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

  for (HectoCap cap = 0; cap < 2; cap++)
    g_ptr_array_add (totals, (gpointer) hecto_trace_get_allocation (trace, cap));

  hecto_columns_add_rates (&columns, totals, rates, 1);
  for (gsize x = 0; x < WIDTH; x++)
    g_assert_cmpfloat_with_epsilon (rates[x] / 1e6, 2 * (double) x, 0.01);
}

static void
test_peaks_show (void)
{
  static const HectoEventTag tags[] = { HECTO_EVENT_HEAP_SIZE, HECTO_EVENT_BLOCKS_SIZE,
                                        HECTO_EVENT_HEAP_LIVE, HECTO_EVENT_NONMOVING_HEAP_CENSUS };
  static const HectoSample samples[] = { { 330 * MS, 1 }, { 555 * MS, 64 }, { 555 * MS + 1, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
      g_autoptr (HectoTrace) trace = NULL;

      for (gsize j = 0; j < G_N_ELEMENTS (samples); j++)
        hecto_writer_add (log->writer, 0, samples[j].time, tags[i],
                          (const HectoValue[HECTO_MAX_FIELDS]){
                              { 8 }, { samples[j].value }, { 0 }, { samples[j].value } });
      trace = hecto_test_log_load (log);

      g_assert_cmpint (count_ink (trace, 255 * MS), ==, 0);
      g_assert_cmpint (count_ink (trace, 455 * MS), >, 0);
      g_assert_cmpint (count_ink (trace, 455 * MS), <, 4);
      g_assert_cmpint (count_ink (trace, 555 * MS), >, 25);
    }
}

static void
test_size_hover (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
  g_autoptr (HectoTrace) trace = NULL;

  hecto_test_log_add (log, 0, 100 * MS, HEAP_SIZE, { 0 }, { 900 });
  hecto_test_log_add (log, 0, 100 * MS, BLOCKS_SIZE, { 0 }, { 800 });
  hecto_test_log_add (log, 0, 500 * MS, HEAP_LIVE, { 0 }, { 70 });
  trace = hecto_test_log_load (log);

  hecto_test_assert_hover (trace, "memory", second, 200 * MS,
                           "*Heap size: 900 bytes*Blocks: 800 bytes*Live: not measured yet*");
  hecto_test_assert_hover (trace, "memory", second, 600 * MS, "*Live: 70 bytes*fragmentation");
}

static void
assert_census (HectoTrace *trace)
{
  hecto_test_assert_hover (trace, "memory", second, 50 * MS, "*No census yet");
  hecto_test_assert_hover (trace, "memory", second, 200 * MS,
                           "*at 0.100000 s: 672 bytes live\n"
                           "512 B blocks: 1 live (512 bytes); segments: 1 active, 0 filled\n"
                           "16 B blocks: 10 live (160 bytes); segments: 2 active, 3 filled");
  hecto_test_assert_hover (trace, "memory", second, 600 * MS,
                           "*at 0.500000 s: 64 bytes live\n16 B blocks: 4 live*1 filled\n"
                           "Empty segments: 5 released, 8 kept for reuse");
}

static void
add_censuses (HectoTestLog *log, guint64 size_16, guint64 size_512, guint64 impossible)
{
  hecto_test_log_add (log, HECTO_NO_CAP, 100 * MS, NONMOVING_HEAP_CENSUS, { size_16 }, { 2 }, { 3 },
                      { 10 });
  hecto_test_log_add (log, HECTO_NO_CAP, 101 * MS, NONMOVING_HEAP_CENSUS, { size_512 }, { 1 },
                      { 0 }, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 102 * MS, NONMOVING_HEAP_CENSUS, { impossible }, { 1 },
                      { 1 }, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 499 * MS, NONMOVING_PRUNED_SEGMENTS, { 5 }, { 8 });
  hecto_test_log_add (log, HECTO_NO_CAP, 500 * MS, NONMOVING_HEAP_CENSUS, { size_16 }, { 0 }, { 1 },
                      { 4 });
  hecto_test_log_add (log, HECTO_NO_CAP, 501 * MS, NONMOVING_HEAP_CENSUS, { size_512 });
}

static void
test_census (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
  g_autoptr (HectoTrace) trace = NULL;
  const HectoSegments *segments;

  add_censuses (log, 16, 512, 0);
  trace = hecto_test_log_load (log);
  segments = hecto_trace_get_segments (trace);

  assert_census (trace);
  for (guint i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    g_assert_cmpuint (hecto_gauge_get_before (hecto_segments_get_class (segments, i), 200 * MS), ==,
                      ((const guint64[]){ 160, 0, 512 })[i]);
}

/* Until GHC 9.6 the size is a logarithm, in an event that is a byte shorter. */
static void
test_old_census (void)
{
  static const guint8 declaration[] = { 'e', 't', 'b', 0, 0, HECTO_EVENT_NONMOVING_HEAP_CENSUS };
  g_autoptr (HectoTestLog) log = g_new (HectoTestLog, 1);
  g_autoptr (HectoHeader) newest = hecto_writer_make_header ();
  g_autoptr (HectoHeader) header = NULL;
  g_autoptr (HectoTrace) trace = NULL;
  gsize size = g_bytes_get_size (newest->bytes);
  g_autofree guint8 *bytes = g_memdup2 (g_bytes_get_data (newest->bytes, NULL), size);

  for (gsize i = 0; i + sizeof declaration + 2 <= size; i++)
    if (memcmp (bytes + i, declaration, sizeof declaration) == 0)
      bytes[i + sizeof declaration + 1]--;

  header = hecto_header_parse (bytes, size, 0, NULL);
  log->stream = g_memory_output_stream_new_resizable ();
  log->writer = hecto_writer_new (log->stream, header, 512);
  add_censuses (log, 4, 9, 200);
  trace = hecto_test_log_load (log);

  assert_census (trace);
}

static void
test_empty_axis (void)
{
  g_assert_cmpuint (hecto_chart_fit_axis (0, TRUE), ==, 1 << 20);
  g_assert_cmpuint (hecto_chart_fit_axis (8, TRUE), ==, 8);
  g_assert_cmpuint (hecto_chart_fit_axis (0, FALSE), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/memory/stats/9.0", "ghc9.0-server", test_stats);
  g_test_add_data_func ("/memory/stats/9.10", "ghc9.10-server", test_stats);
  g_test_add_data_func ("/memory/stats/leak", "ghc9.10-leak-hi", test_stats);
  g_test_add_func ("/memory/levels-match-naive", test_levels_match_naive);
  g_test_add_func ("/memory/returns-add-up", test_returns_add_up);
  g_test_add_func ("/memory/rates-of-many-samples", test_rates_of_many_samples);
  g_test_add_func ("/memory/empty-axis", test_empty_axis);
  g_test_add_func ("/memory/peaks-show", test_peaks_show);
  g_test_add_func ("/memory/size-hover", test_size_hover);
  g_test_add_func ("/memory/census", test_census);
  g_test_add_func ("/memory/old-census", test_old_census);

  return g_test_run ();
}
