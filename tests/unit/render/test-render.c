#include "model/load/hecto-loader.h"
#include "render/canvas/hecto-stacked-area.h"
#include "render/timeline/hecto-ruler.h"
#include "render/timeline/hecto-timeline.h"
#include "report/hecto-units.h"

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_units (void)
{
  assert_text (hecto_format_duration (999), "999 ns");
  assert_text (hecto_format_duration (999600), "1.00 ms");
  assert_text (hecto_format_duration (2400 * HECTO_MILLISECOND), "2.40 s");
  assert_text (hecto_format_duration (200 * HECTO_SECOND), "3 min 20 s");
  assert_text (hecto_format_time (1700000000123456789, 1), "1700000000.123456789 s");
  assert_text (hecto_format_range ((HectoRange){ 825000000, 1400000000 }), "0.825 s to 1.400 s");
  assert_text (hecto_format_short_amount (999), "999");
  assert_text (hecto_format_short_amount (662197), "662k");
  assert_text (hecto_format_short_amount (999600), "1M");
  assert_text (hecto_format_percent (0.001), "<1%");
  assert_text (hecto_format_percent (0.999), ">99%");
}

static void
test_ticks_a_week_in (void)
{
  HectoTime week = 604800 * HECTO_SECOND;
  HectoTimeAxis axis = { { week + 3, week + 13 }, 0, 1000 };
  HectoTicks ticks = hecto_ticks_choose (&axis, 80);

  g_assert_cmpuint (ticks.step, ==, 1);
  g_assert_cmpuint (ticks.base, ==, week);
  assert_text (hecto_ticks_dup_label (&ticks, ticks.first), "+3 ns");
  g_assert_cmpuint (hecto_time_axis_to_time (&axis, 450), ==, week + 7);
}

static int
count_pixels (cairo_surface_t *surface, int x, guint32 pixel)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  int count = 0;

  for (int y = 0; y < cairo_image_surface_get_height (surface); y++)
    count += pixels[y * cairo_image_surface_get_stride (surface) / 4 + x] == pixel;

  return count;
}

static void
test_stack_shares (void)
{
  static const HectoColor colors[] = { { 0, 1, 0, 1 }, { 1, 0, 0, 1 } };
  static const float values[] = { 0.5F, 0.25F, 1, 1e-9F };
  g_autoptr (HectoTypesetter) typesetter = hecto_typesetter_new (NULL);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2, 40);
  HectoStackedArea stack = { 2, 2, colors, values, 1, TRUE };
  HectoCanvas canvas;

  cairo_surface_set_device_scale (surface, 2, 2);
  canvas = hecto_canvas_make (cairo_create (surface), NULL, typesetter, 2);
  hecto_stacked_area_draw (&stack, &canvas, (HectoBox){ 0, 0, 1, 20 });

  g_assert_cmpint (count_pixels (surface, 0, 0xff00ff00), ==, 20);
  g_assert_cmpint (count_pixels (surface, 0, 0xffff0000), ==, 10);
  g_assert_cmpint (count_pixels (surface, 1, 0xff00ff00), ==, 38);
  g_assert_cmpint (count_pixels (surface, 1, 0xffff0000), ==, 2);

  cairo_destroy (canvas.cr);
  cairo_surface_destroy (surface);
}

static HectoTimeline *
open_timeline (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fixtures", name, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);
  g_autoptr (HectoTrace) trace = hecto_loader_load (loader, NULL, NULL);

  g_assert_nonnull (trace);
  return hecto_timeline_new (trace);
}

static void
test_hover_tells_why_a_run_stopped (void)
{
  g_autoptr (HectoTimeline) timeline = open_timeline ("ghc9.0-server.eventlog");
  g_autoptr (HectoTip) tip = NULL;
  g_autofree char *body = NULL;
  HectoViewport viewport = { { 0 }, 800, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) };
  HectoSpanIter iter;
  HectoSpan span;
  int y;
  int height;

  hecto_span_iter_init (&iter, hecto_trace_get_lane (hecto_timeline_get_trace (timeline), 0), 0);
  do
    g_assert_true (hecto_span_iter_next (&iter, &span));
  while (span.phase != HECTO_PHASE_RUNNING || span.stop != HECTO_STOP_HEAP_OVERFLOW);

  viewport.visible = span.range;
  hecto_timeline_get_group_heading (timeline, 1, &y, &height);
  tip = hecto_timeline_explain (timeline, &viewport, HECTO_TIMELINE_BODY, 400, y + height + 10);
  body = hecto_tip_dup_body (tip);

  g_assert_true (hecto_range_equal (tip->range, span.range));
  g_assert_nonnull (strstr (body, "routine"));
}

static void
test_export (void)
{
  g_autoptr (HectoTimeline) timeline = open_timeline ("text-stays-text.eventlog");
  HectoViewport viewport = { hecto_timeline_get_extent (timeline), 800, 1,
                             hecto_palette_get (HECTO_PALETTE_DARK) };
  g_autoptr (HectoPicture) picture = hecto_timeline_to_picture (timeline, &viewport, NULL, 0);
  g_autoptr (GBytes) svg = hecto_picture_encode (picture, HECTO_FORMAT_SVG, 1, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (strstr (text, "<path"));
  g_assert_null (strstr (text, "<image"));
  g_assert_null (strstr (text, "<script"));

  g_assert_null (hecto_picture_encode (picture, HECTO_FORMAT_PNG, 41, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
}

static void
test_source_is_kept (void)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) log = g_file_new_tmp (NULL, &stream, NULL);
  g_autoptr (HectoSource) source = hecto_source_open_file (log, NULL);
  g_autoptr (GError) error = NULL;
  HectoPicture picture = { .width = 800, .height = 600 };

  g_assert_nonnull (source);
  g_assert_false (hecto_picture_save (&picture, HECTO_FORMAT_PNG, 1, log, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  g_assert_true (g_file_delete (log, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render/units", test_units);
  g_test_add_func ("/render/ticks-a-week-in", test_ticks_a_week_in);
  g_test_add_func ("/render/stack-shares", test_stack_shares);
  g_test_add_func ("/render/hover-tells-why-a-run-stopped", test_hover_tells_why_a_run_stopped);
  g_test_add_func ("/render/export", test_export);
  g_test_add_func ("/render/source-is-kept", test_source_is_kept);

  return g_test_run ();
}
