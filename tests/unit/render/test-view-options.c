#include "render/timeline/hecto-timeline.h"
#include "render/timeline/hecto-track.h"
#include "support/hecto-test-log.h"

#define N_CAPS 128
#define WIDTH 900

static void
test_cap_lists (void)
{
  static const char *const refused[] = { "x", "3-1", "1-2-3", "-1", "1-", "4096", "1 2", "\xff" };
  HectoCapSet set;
  g_autofree char *text = NULL;

  g_assert_true (hecto_cap_set_parse (&set, " 7,0-2 , 3,,100–4095"));
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (hecto_cap_set_parse (&set, refused[i]));

  text = hecto_cap_set_format (&set, N_CAPS);
  g_assert_cmpstr (text, ==, "0–3, 7, 100–127");
}

static void
count_cb (guint *count)
{
  ++*count;
}

static void
test_text_forms (void)
{
  g_autoptr (HectoViewOptions) options = hecto_view_options_new ();
  g_autoptr (HectoViewOptions) copy = NULL;
  guint n_changes = 0;

  hecto_test_assert_property (options, "capabilities", "all");
  hecto_test_assert_property (options, "chosen-thread", "");
  g_object_set (options, "pinned-threads", "9,x,4,9", "chosen-thread", "0", "capabilities",
                "7, 0–3", "hidden-tracks", "heap,sparks", NULL);
  g_assert_cmpuint (options->chosen_thread, ==, 0);
  g_assert_true (hecto_id_set_contains (options->pinned_threads, 9));

  g_signal_connect_swapped (options, "notify", G_CALLBACK (count_cb), &n_changes);
  hecto_view_options_set_ids (options, "pinned-threads", (guint32[]){ 9, 4 }, 2);
  g_assert_cmpuint (n_changes, ==, 0);

  copy = hecto_view_options_copy (options);
  g_assert_true (hecto_view_options_leave_same_tracks (options, copy));
  hecto_view_options_toggle_id (options, "pinned-threads", 4);
  g_assert_cmpuint (n_changes, ==, 1);
  g_assert_false (hecto_view_options_leave_same_tracks (options, copy));

  hecto_test_assert_property (options, "pinned-threads", "9");
  hecto_test_assert_property (copy, "pinned-threads", "4,9");
  hecto_test_assert_property (copy, "capabilities", "0-3,7");
  hecto_test_assert_property (copy, "hidden-tracks", "heap,sparks");
}

/* Every capability runs a thread that logs messages. */
static HectoTimeline *
create_timeline (HectoCap n_caps, guint n_messages)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  for (HectoCap cap = 0; cap < n_caps; cap++)
    {
      hecto_test_log_add (log, cap, 0, RUN_THREAD, { cap + 1 });
      for (guint i = 0; i < n_messages; i++)
        hecto_test_log_add (log, cap, 100 + i, USER_MSG, HECTO_TEST_TEXT ("a message"));
      hecto_test_log_add (log, cap, 100000, STOP_THREAD, { cap + 1 }, { HECTO_STOP_FINISHED });
    }

  trace = hecto_test_log_load (log);
  return hecto_timeline_new (trace);
}

static HectoViewport
make_viewport (HectoTimeline *timeline, HectoPaletteVariant variant)
{
  return (HectoViewport){ hecto_timeline_get_extent (timeline), WIDTH, 1,
                          hecto_palette_get (variant) };
}

static void
assert_shown_caps (HectoTimeline *timeline, const char *expected)
{
  HectoViewport viewport = make_viewport (timeline, HECTO_PALETTE_LIGHT);
  g_autofree char *text = NULL;
  HectoCapSet shown = { 0 };

  for (int y = 0; y < hecto_timeline_get_body_height (timeline); y++)
    {
      HectoHit hit = hecto_timeline_hit_test (timeline, &viewport, HECTO_TIMELINE_BODY, 400, y);

      if (hit.cap != HECTO_NO_CAP)
        hecto_cap_set_put (&shown, hit.cap, TRUE);
    }

  text = hecto_cap_set_format (&shown, N_CAPS);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_chosen_tracks (void)
{
  g_autoptr (HectoTimeline) timeline = create_timeline (N_CAPS, 0);
  g_autoptr (HectoViewOptions) view_options = hecto_view_options_new ();

  assert_shown_caps (timeline, "0–127");

  g_object_set (view_options, "capabilities", "2,64-66,127", NULL);
  hecto_view_options_set_hidden (view_options, "activity", TRUE);
  hecto_timeline_set_view_options (timeline, view_options);
  assert_shown_caps (timeline, "2, 64–66, 127");
  g_assert_cmpstr (hecto_timeline_get_group_id (timeline, 0), ==, "capabilities");

  hecto_view_options_set_hidden (view_options, "capabilities", TRUE);
  hecto_view_options_set_hidden (view_options, "activity", FALSE);
  hecto_timeline_set_view_options (timeline, view_options);
  assert_shown_caps (timeline, "");
  g_assert_cmpstr (hecto_timeline_get_group_id (timeline, 0), ==, "activity");
}

static GBytes *
draw (HectoTimeline *timeline, HectoPaletteVariant variant, int from_y)
{
  HectoViewport viewport = make_viewport (timeline, variant);
  int height = hecto_timeline_get_body_height (timeline) - from_y;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, height);
  cairo_t *cr = cairo_create (surface);

  hecto_timeline_draw_body (timeline, cr, &viewport, from_y, height);
  cairo_destroy (cr);
  return g_bytes_new_with_free_func (cairo_image_surface_get_data (surface),
                                     (gsize) height * WIDTH * 4,
                                     (GDestroyNotify) cairo_surface_destroy, surface);
}

static gboolean
has_color (GBytes *image)
{
  const guint32 *pixels = g_bytes_get_data (image, NULL);

  for (gsize i = 0; i < g_bytes_get_size (image) / 4; i++)
    if ((pixels[i] & 0xffffff) != (pixels[i] & 0xff) * 0x010101)
      return TRUE;

  return FALSE;
}

static void
test_greyscale (void)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("ghc9.0-sparks-sampled.eventlog");
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  g_autoptr (GBytes) light = draw (timeline, HECTO_PALETTE_LIGHT, 0);
  g_autoptr (GBytes) grey = draw (timeline, HECTO_PALETTE_GREY, 0);

  g_assert_true (has_color (light));
  g_assert_false (has_color (grey));
}

/* The rows that switching the labels on adds. */
static GBytes *
draw_labels (guint n_messages)
{
  g_autoptr (HectoTimeline) timeline = create_timeline (1, n_messages);
  g_autoptr (HectoViewOptions) view_options =
      g_object_new (HECTO_TYPE_VIEW_OPTIONS, "show-labels", TRUE, NULL);
  int height = hecto_timeline_get_body_height (timeline);

  hecto_timeline_set_view_options (timeline, view_options);
  return draw (timeline, HECTO_PALETTE_LIGHT, height);
}

/* Returns how many lines of text the image has: stretches of rows with a dark pixel, as high as
 * a small letter at least. */
static guint
count_lines_of_text (GBytes *image)
{
  const guint32 *pixels = g_bytes_get_data (image, NULL);
  gsize height = g_bytes_get_size (image) / 4 / WIDTH;
  guint n_inked_rows = 0;
  guint n_lines = 0;

  for (gsize y = 0; y < height; y++)
    {
      gboolean is_inked = FALSE;

      for (gsize x = 0; x < WIDTH; x++)
        is_inked |= (pixels[y * WIDTH + x] & 0xff) < 0x80;

      n_inked_rows = is_inked ? n_inked_rows + 1 : 0;
      n_lines += n_inked_rows == 5;
    }

  return n_lines;
}

/* The messages fall into one pixel, where four labels fit. */
static void
test_labels_never_overprint (void)
{
  g_autoptr (GBytes) three = draw_labels (3);
  g_autoptr (GBytes) four = draw_labels (4);
  g_autoptr (GBytes) many = draw_labels (30);

  g_assert_cmpuint (count_lines_of_text (three), ==, 3);
  g_assert_cmpuint (count_lines_of_text (four), ==, 4);
  g_assert_true (g_bytes_equal (four, many));
}

static void
test_every_offer_is_known (gconstpointer fixture)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture (fixture);
  g_autoptr (GArray) offers = hecto_track_list_offers (trace);
  g_auto (GStrv) known = hecto_track_list_ids ();

  g_assert_cmpuint (offers->len, >, 0);
  for (guint i = 0; i < offers->len; i++)
    g_assert_true (g_strv_contains ((const char *const *) known,
                                    g_array_index (offers, HectoTrackOffer, i).id));
}

static void
test_lines_spare_the_headings (void)
{
  const int scroll_y = 5;
  g_autoptr (HectoTimeline) timeline = create_timeline (2, 0);
  HectoViewport viewport = make_viewport (timeline, HECTO_PALETTE_LIGHT);
  HectoOverlay overlay = { .selection = viewport.visible, .has_cursor = TRUE, .cursor = 50000 };
  int height = hecto_timeline_get_body_height (timeline) - scroll_y;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, WIDTH, height);
  cairo_t *cr = cairo_create (surface);

  hecto_timeline_draw_overlay (timeline, cr, &viewport, &overlay, HECTO_TIMELINE_BODY, scroll_y,
                               height);
  for (int y = 0; y < height; y++)
    {
      HectoHit hit =
          hecto_timeline_hit_test (timeline, &viewport, HECTO_TIMELINE_BODY, 400, y + scroll_y);
      guint8 ink = cairo_image_surface_get_data (surface)[y * WIDTH + 400];

      g_assert_cmpint (ink == 0, ==, hit.kind == HECTO_HIT_HEADING);
    }

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view-options/cap-lists", test_cap_lists);
  g_test_add_func ("/view-options/chosen-tracks", test_chosen_tracks);
  g_test_add_func ("/view-options/text-forms", test_text_forms);
  g_test_add_func ("/view-options/greyscale", test_greyscale);
  g_test_add_func ("/view-options/labels-never-overprint", test_labels_never_overprint);
  g_test_add_data_func ("/view-options/known-ids/sparks", "ghc9.0-sparks-full.eventlog",
                        test_every_offer_is_known);
  g_test_add_data_func ("/view-options/known-ids/heap", "ghc9.10-leak-hi.eventlog",
                        test_every_offer_is_known);
  g_test_add_func ("/view-options/lines-spare-the-headings", test_lines_spare_the_headings);

  return g_test_run ();
}
