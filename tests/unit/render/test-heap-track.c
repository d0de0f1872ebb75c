#include "analysis/events/hecto-marker-filter.h"
#include "analysis/heap/hecto-bands.h"
#include "render/heap/hecto-band-colors.h"
#include "render/heap/hecto-heap-samples.h"
#include "render/timeline/hecto-timeline.h"
#include "support/hecto-test-log.h"

#define WIDTH 900
#define ROOM 400

static const char *const labels[] = { "first", "second", "third", "fourth", "fifth" };

static void
add_census (HectoTestLog *log, HectoTime time, const guint64 bytes[G_N_ELEMENTS (labels)])
{
  hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (bytes[i] > 0)
      hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_STRING, { 0 }, { bytes[i] },
                          HECTO_TEST_TEXT (labels[i]));
  hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_END, { 0 });
}

#define CENSUS(log, time, ...)                                                                     \
  add_census (log, time, (const guint64[G_N_ELEMENTS (labels)]){ __VA_ARGS__ })

/* Every census has 1,024 bytes. The fifth band takes over at the end. */
static HectoTrace *
load_profile (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);

  CENSUS (log, 1000, 512, 256, 128, 96, 32);
  CENSUS (log, 8000, 512, 256, 128, 96, 32);
  CENSUS (log, 8500, 8, 8, 8, 8, 992);
  CENSUS (log, 9000, 8, 8, 8, 8, 992);
  return hecto_test_log_load (log);
}

typedef struct
{
  HectoTimeline *timeline;
  HectoViewOptions *view_options;
  HectoViewport viewport;
  HectoTrace *trace;
} View;

static void
view_options_changed_cb (HectoViewOptions *view_options, GParamSpec *pspec, HectoTimeline *timeline)
{
  hecto_timeline_set_view_options (timeline, view_options);
}

static View
open_view (HectoTrace *trace)
{
  View view = { hecto_timeline_new (trace),
                hecto_view_options_new (),
                { { 0, 10000 }, WIDTH, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) },
                trace };

  hecto_timeline_set_room (view.timeline, ROOM);
  g_signal_connect (view.view_options, "notify", G_CALLBACK (view_options_changed_cb),
                    view.timeline);
  g_object_unref (trace);
  return view;
}

static void
clear_view (View *view)
{
  g_object_unref (view->view_options);
  g_object_unref (view->timeline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (View, clear_view)

static double
find_x (const View *view, HectoTime time)
{
  return hecto_timeline_time_to_x (view->timeline, &view->viewport, time);
}

static HectoTip *
explain (const View *view, double x, double y)
{
  return hecto_timeline_explain (view->timeline, &view->viewport, HECTO_TIMELINE_BODY, x, y);
}

/* The titles that hovering gives at @time, from the bottom of the chart up. */
static void
assert_stack (const View *view, HectoTime time, const char *expected)
{
  g_autoptr (GString) titles = g_string_new (NULL);

  for (int y = ROOM; y > 0; y--)
    {
      g_autoptr (HectoTip) tip = explain (view, find_x (view, time), y);

      if (tip != NULL && tip->lines->len > 0
          && strstr (tip->lines->pdata[0], ", in the census") != NULL
          && !g_str_has_suffix (titles->str, tip->title))
        g_string_append_printf (titles, "%s%s", titles->len > 0 ? ", " : "", tip->title);
    }

  g_assert_cmpstr (titles->str, ==, expected);
}

/* The lowest place that is explained by @title, which is in the legend if that has it. */
static void
find (const View *view, const char *title, double *x, double *y)
{
  for (int row = ROOM; row > 0; row -= 4)
    for (int column = 0; column < WIDTH; column += 10)
      {
        g_autoptr (HectoTip) tip = explain (view, *x = column, *y = row);

        if (tip != NULL && g_str_equal (tip->title, title))
          return;
      }

  g_error ("Nothing is called %s", title);
}

static void
click (const View *view, const char *title, gboolean adds)
{
  double x, y;

  find (view, title, &x, &y);
  g_assert_true (
      hecto_timeline_activate (view->timeline, &view->viewport, x, y, adds, view->view_options));
}

static HectoColor
get_color (const View *view, const char *label)
{
  HectoBandId band = 0;

  while (!g_str_equal (
      hecto_heap_profile_get_band (hecto_trace_get_heap (view->trace), band)->label, label))
    band++;

  return hecto_band_color_id_get_color (hecto_band_get_color_id (view->trace, band),
                                        view->viewport.palette);
}

/* How many pixels from @from to @to have the colour of a band, above the legend. */
static guint
count_pixels (const View *view, const char *label, HectoTime from, HectoTime to)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, ROOM);
  cairo_t *cr = cairo_create (surface);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  guint count = 0;

  hecto_timeline_draw_body (view->timeline, cr, &view->viewport, 0, ROOM);
  hecto_color_set_source (get_color (view, label), cr);
  cairo_rectangle (cr, 0, 0, 1, 1);
  cairo_fill (cr);
  cairo_surface_flush (surface);

  for (int y = 0; y < ROOM * 3 / 4; y++)
    for (int x = (int) find_x (view, from); x < find_x (view, to); x++)
      count += pixels[y * WIDTH + x] == pixels[0];

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return count;
}

static void
test_fills_timeline (void)
{
  g_auto (View) view = open_view (load_profile ());

  g_assert_cmpuint (hecto_timeline_get_n_groups (view.timeline), ==, 1);
  g_assert_cmpstr (hecto_timeline_get_group_id (view.timeline, 0), ==, "heap");
  g_assert_cmpint (hecto_timeline_get_body_height (view.timeline), ==, ROOM);
}

static void
test_only_what_was_measured (void)
{
  g_auto (View) view = open_view (load_profile ());

  for (HectoHeapForm form = HECTO_HEAP_STACKED; form < HECTO_HEAP_LINES; form++)
    {
      g_object_set (view.view_options, "heap-form", hecto_heap_form_names[form], NULL);
      g_assert_cmpuint (count_pixels (&view, "first", 0, 980), ==, 0);
      g_assert_cmpuint (count_pixels (&view, "first", 1000, 1100), >, 0);
      g_assert_cmpuint (count_pixels (&view, "fifth", 8900, 9000), >, 0);
      g_assert_cmpuint (count_pixels (&view, "fifth", 9020, 10000), ==, 0);
    }

  view.viewport.visible = (HectoRange){ 4000, 4010 };
  g_object_set (view.view_options, "heap-form", "stacked", "heap-bands", 1, NULL);
  assert_stack (&view, 4005, "first, 4 others");
}

static void
test_lone_census (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);

  CENSUS (log, 5000, 100);

  g_auto (View) view = open_view (hecto_test_log_load (log));

  g_assert_cmpuint (count_pixels (&view, "first", 4900, 5100), >, ROOM);
  assert_stack (&view, 5000, "first");
}

static void
test_ranking (void)
{
  g_auto (View) view = open_view (load_profile ());

  g_object_set (view.view_options, "heap-bands", 1, NULL);
  assert_stack (&view, 4000, "first, 4 others");

  g_assert_true (hecto_timeline_set_selection (view.timeline, (HectoRange){ 8500, 9000 }));
  assert_stack (&view, 4000, "fifth, 4 others");

  hecto_timeline_set_selection (view.timeline, (HectoRange){ 0 });
  view.viewport.visible = (HectoRange){ 8500, 9000 };
  assert_stack (&view, 8700, "fifth, 4 others");

  hecto_timeline_set_group_folded (view.timeline, 0, TRUE);
  g_assert_false (hecto_timeline_set_selection (view.timeline, (HectoRange){ 1, 2 }));
}

static void
test_hover (void)
{
  g_auto (View) view = open_view (load_profile ());
  g_autoptr (HectoTip) tip = explain (&view, find_x (&view, 2000), ROOM * 0.7);

  g_assert_cmpstr (tip->title, ==, "first");
  g_assert_true (g_pattern_match_simple ("512?bytes, 50% of 1.0?KiB, in the census at *",
                                         tip->lines->pdata[0]));
}

static void
test_isolate (void)
{
  g_auto (View) view = open_view (load_profile ());

  click (&view, "second", FALSE);
  assert_stack (&view, 4000, "second");
  click (&view, "fourth", TRUE);
  hecto_test_assert_property (view.view_options, "isolated-bands", "1,3");
  assert_stack (&view, 4000, "second, fourth");
  click (&view, "second", TRUE);
  assert_stack (&view, 4000, "fourth");
  click (&view, "fourth", FALSE);
  hecto_test_assert_property (view.view_options, "isolated-bands", "");

  g_object_set (view.view_options, "heap-bands", 1, "isolated-bands", "3,4000000000", NULL);
  assert_stack (&view, 4000, "fourth");
}

static guint
measure_band (const View *view, const char *title)
{
  guint height = 0;

  for (int y = 0; y < ROOM; y++)
    {
      g_autoptr (HectoTip) tip = explain (view, find_x (view, 4000), y);

      height += tip != NULL && g_str_equal (tip->title, title);
    }

  return height;
}

/* The other run has four times as much of it, under another id, and yet more of something else. */
static void
test_isolated_band_shares_its_axis (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_auto (View) view = open_view (load_profile ());

  CENSUS (log, 1000, 0, 1024, 50000);
  CENSUS (log, 9000, 0, 1024, 50000);

  g_autoptr (HectoTrace) before = hecto_test_log_load (log);
  HectoBaseline baseline = { HECTO_AFTER, before };

  click (&view, "second", FALSE);

  guint alone = measure_band (&view, "second");

  hecto_alignment_init (&baseline.alignment, (HectoTrace *[]){ before, view.trace }, NULL);
  hecto_timeline_set_baseline (view.timeline, &baseline);
  g_assert_cmpuint (alone, >, ROOM / 2);
  g_assert_cmpfloat_with_epsilon (measure_band (&view, "second"), alone / 4.0, 15);
}

static void
test_open_others (void)
{
  g_auto (View) view = open_view (load_profile ());

  g_object_set (view.view_options, "heap-bands", 1, NULL);
  click (&view, "4 others", FALSE);
  assert_stack (&view, 4000, "second, 3 others");
  click (&view, "‹ 1 larger", FALSE);
  assert_stack (&view, 4000, "first, 4 others");

  g_object_set (view.view_options, "heap-skipped", G_MAXUINT, NULL);
  assert_stack (&view, 4000, "fourth");
}

static void
test_highlight (void)
{
  g_auto (View) view = open_view (load_profile ());
  double x, y;

  find (&view, "second", &x, &y);
  hecto_timeline_point (view.timeline, &view.viewport, x, y, view.view_options);
  hecto_test_assert_property (view.view_options, "highlighted-bands", "1");
  g_assert_cmpuint (count_pixels (&view, "first", 2000, 3000), ==, 0);
  hecto_timeline_leave (view.timeline, view.view_options);
  hecto_test_assert_property (view.view_options, "highlighted-bands", "");

  /* What another view highlights is not the timeline's to clear. */
  g_object_set (view.view_options, "heap-bands", 1, "highlighted-bands", "3", NULL);
  hecto_timeline_leave (view.timeline, view.view_options);
  assert_stack (&view, 4000, "first, fourth, 4 others");
  g_assert_cmpuint (count_pixels (&view, "fourth", 2000, 3000), >, 0);

  g_assert_false (hecto_timeline_set_view_options (view.timeline, view.view_options));
}

static void
test_peaks_survive (void)
{
  enum
  {
    N_CENSUSES = 5000,
    N_COLUMNS = 50
  };
  static const HectoHeapSlot by_band[] = { 0, 1, HECTO_NO_SLOT };
  g_autoptr (GBytes) slots = g_bytes_new_static (by_band, sizeof by_band);
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;
  guint64 sums[N_COLUMNS] = { 0 };
  guint64 firsts[N_COLUMNS] = { 0 };

  for (gsize i = 0; i < N_CENSUSES; i++)
    {
      gsize column = i * N_COLUMNS / N_CENSUSES;
      guint64 first = 1 + hecto_test_random (100000);
      guint64 second = 1 + hecto_test_random (100000);

      CENSUS (log, 2 * i + 1, first, second, 1 + hecto_test_random (1000000));
      sums[column] = MAX (sums[column], first + second);
      firsts[column] = MAX (firsts[column], first);
    }
  trace = hecto_test_log_load (log);

  for (int apart = 0; apart < 2; apart++)
    {
      HectoDrawContext context = { .trace = trace,
                                   .axis = { { 0, (HectoTime) 2 * N_CENSUSES }, 0, N_COLUMNS } };
      g_autoptr (HectoHeapSamples) samples = hecto_heap_samples_new (&context, slots, 2, apart);
      guint64 peaks[N_COLUMNS] = { 0 };

      g_assert_cmpuint (samples->points->len, <=, N_COLUMNS + 2);
      for (gsize i = 0; i < samples->points->len; i++)
        {
          gsize column = (gsize) hecto_heap_samples_get_point (samples, i)->x;
          guint64 bytes =
              (guint64) (samples->bytes[2 * i] + (apart ? 0 : samples->bytes[2 * i + 1]));

          peaks[column] = MAX (peaks[column], bytes);
        }
      g_assert_cmpmem (peaks, sizeof peaks, apart ? firsts : sums, sizeof peaks);
    }
}

/* With many censuses the chart is written as pixels, and must cover what its outlines would. */
static void
test_pixels_match_outlines (void)
{
  guint counts[2][2];

  for (guint dense = 0; dense < 2; dense++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);

      for (HectoTime time = 1000; time <= 9000; time += dense ? 10 : 8000)
        CENSUS (log, time, time, 20000 - 2 * time);

      g_auto (View) view = open_view (hecto_test_log_load (log));

      for (guint band = 0; band < 2; band++)
        counts[dense][band] = count_pixels (&view, labels[band], 0, 10000);

      g_object_set (view.view_options, "heap-form", "lines", "isolated-bands", "0",
                    "highlighted-bands", "0", NULL);
      g_assert_cmpuint (count_pixels (&view, "first", 8000, 9000), >, 70);
      g_assert_cmpuint (count_pixels (&view, "first", 9030, 10000), ==, 0);
    }

  for (guint band = 0; band < 2; band++)
    {
      g_assert_cmpuint (counts[0][band], >, 10000);
      g_assert_cmpfloat_with_epsilon ((double) counts[1][band] / counts[0][band], 1, 0.02);
    }
}

static void
test_neighbours_differ (void)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("ghc9.10-leak-hi.eventlog");
  g_autoptr (HectoViewOptions) view_options =
      g_object_new (HECTO_TYPE_VIEW_OPTIONS, "heap-bands", 0, NULL);
  const HectoPalette *palette = hecto_palette_get (HECTO_PALETTE_LIGHT);
  HectoDrawContext context = { .trace = trace,
                               .view_options = view_options,
                               .canvas.palette = palette,
                               .axis.range = hecto_trace_get_span (trace) };
  HectoHeapLayers *layers = hecto_heap_layers_new (&context);

  /* The last few have none left to change places with. */
  g_assert_cmpuint (layers->stack->len, >, 40);
  for (guint i = 1; i < 40; i++)
    g_assert_true (
        hecto_band_colors_differ (hecto_heap_layer_get_color (layers->stack->pdata[i - 1], palette),
                                  hecto_heap_layer_get_color (layers->stack->pdata[i], palette)));

  hecto_heap_layers_free (layers);
}

static void
test_largest_differ (gconstpointer fixture)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture (fixture);
  g_autoptr (GArray) ranked = hecto_bands_rank (trace, HECTO_RANGE_ALL, 15, NULL);
  const HectoPalette *palette = hecto_palette_get (HECTO_PALETTE_DARK);

  g_assert_cmpuint (ranked->len, >, 7);
  for (guint i = 0; i < ranked->len; i++)
    for (guint j = 0; j < i; j++)
      {
        HectoBandColorId a =
            hecto_band_get_color_id (trace, g_array_index (ranked, HectoBandId, i));
        HectoBandColorId b =
            hecto_band_get_color_id (trace, g_array_index (ranked, HectoBandId, j));

        g_assert_cmpuint (a, !=, b);
        if (i < 7)
          g_assert_true (hecto_band_colors_differ (hecto_band_color_id_get_color (a, palette),
                                                   hecto_band_color_id_get_color (b, palette)));
      }
}

static void
test_address_and_omitted_bands_are_explained (void)
{
  g_auto (View) view = open_view (hecto_test_load_fixture ("ghc9.10-leak-hi.eventlog"));
  g_autoptr (HectoTip) address = NULL;
  g_autoptr (HectoTip) omitted = NULL;
  double x, y;

  view.viewport.visible = hecto_trace_get_span (view.trace);
  g_object_set (view.view_options, "hidden-tracks", "activity,memory", "heap-bands", 20, NULL);
  find (&view, "0x4806e8", &x, &y);
  address = explain (&view, x, y);
  g_assert_nonnull (strstr (address->lines->pdata[0], "-finfo-table-map"));

  find (&view, "Bands with no room in the legend", &x, &y);
  omitted = explain (&view, x, y);
  g_assert_true (g_ptr_array_find_with_equal_func (omitted->lines, "0x4abf10", g_str_equal, NULL));
}

static void
test_short_labels (void)
{
  g_assert_cmpstr (hecto_band_shorten_label ("containers-0.7-inplace:Data.Map.Bin"), ==,
                   "Data.Map.Bin");
  g_assert_cmpstr (hecto_band_shorten_label ("ghc-prim:GHC.Types.:"), ==, "GHC.Types.:");
  g_assert_cmpstr (hecto_band_shorten_label (": (Leak.hs:19:50)"), ==, ": (Leak.hs:19:50)");
}

static void
assert_markers (HectoTrace *trace, HectoMarkerFilter filter, const char *expected)
{
  g_autoptr (GArray) markers = hecto_marker_filter_apply (&filter, trace, HECTO_RANGE_ALL, NULL);
  g_autoptr (GString) texts = g_string_new (NULL);

  for (guint i = 0; i < markers->len; i++)
    g_string_append_printf (texts, "%s;", g_array_index (markers, HectoMarker, i).text);
  g_assert_cmpstr (texts->str, ==, expected);
}

static void
test_marker_filter (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;
  char *load[] = { (char *) "load", NULL };
  char *one[] = { (char *) "1", (char *) "SAVE", NULL };

  hecto_test_log_add (log, 0, 10, USER_MARKER, HECTO_TEST_TEXT ("load 1"));
  hecto_test_log_add (log, 1, 20, USER_MSG, HECTO_TEST_TEXT ("note"));
  hecto_test_log_add (log, 0, 30, USER_MARKER, HECTO_TEST_TEXT ("load 2"));
  hecto_test_log_add (log, 0, 40, USER_MARKER, HECTO_TEST_TEXT ("save"));
  trace = hecto_test_log_load (log);

  assert_markers (trace, (HectoMarkerFilter){ .include = one }, "load 1;");
  assert_markers (trace, (HectoMarkerFilter){ .exclude = load }, "save;");
  assert_markers (trace, (HectoMarkerFilter){ one, load }, "load 1;save;");
  assert_markers (trace, (HectoMarkerFilter){ .keeps_none = TRUE }, "");
  assert_markers (trace, (HectoMarkerFilter){ .adds_messages = TRUE }, "load 1;note;load 2;save;");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/heap-track/fills-timeline", test_fills_timeline);
  g_test_add_func ("/heap-track/only-what-was-measured", test_only_what_was_measured);
  g_test_add_func ("/heap-track/lone-census", test_lone_census);
  g_test_add_func ("/heap-track/ranking", test_ranking);
  g_test_add_func ("/heap-track/hover", test_hover);
  g_test_add_func ("/heap-track/isolate", test_isolate);
  g_test_add_func ("/heap-track/isolated-band-shares-its-axis", test_isolated_band_shares_its_axis);
  g_test_add_func ("/heap-track/open-others", test_open_others);
  g_test_add_func ("/heap-track/highlight", test_highlight);
  g_test_add_func ("/heap-track/peaks-survive", test_peaks_survive);
  g_test_add_func ("/heap-track/pixels-match-outlines", test_pixels_match_outlines);
  g_test_add_func ("/heap-track/neighbours-differ", test_neighbours_differ);
  g_test_add_data_func ("/heap-track/largest-differ/hi", "ghc9.10-leak-hi.eventlog",
                        test_largest_differ);
  g_test_add_data_func ("/heap-track/largest-differ/hc", "heap/ghc9.0-leak-hc.eventlog.xz",
                        test_largest_differ);
  g_test_add_func ("/heap-track/explained", test_address_and_omitted_bands_are_explained);
  g_test_add_func ("/heap-track/short-labels", test_short_labels);
  g_test_add_func ("/heap-track/marker-filter", test_marker_filter);
  return g_test_run ();
}
