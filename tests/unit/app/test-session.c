#include "app/session/hecto-session.h"
#include "model/load/hecto-loader.h"

#define WEEK (HECTO_SECOND * 60 * 60 * 24 * 7)

#define assert_range(range, expected_from, expected_to)                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpuint ((range).from, ==, expected_from);                                            \
    g_assert_cmpuint ((range).to, ==, expected_to);                                                \
  }                                                                                                \
  G_STMT_END

#define assert_visible(session, from, to)                                                          \
  assert_range (hecto_session_get_visible_range (session), from, to)

static void
put_number (GString *log, guint64 value, int size)
{
  while (size-- > 0)
    g_string_append_c (log, (char) (value >> (8 * size)));
}

/* A log of two create-thread events, which have the id 0. */
static HectoTrace *
make_trace (HectoTime first, HectoTime last)
{
  g_autoptr (GString) log = g_string_new ("hdrbhetb");
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, &error);
  const HectoTime times[] = { first, last };

  g_assert_no_error (error);
  g_string_append_len (log, "etb", 4);
  put_number (log, 0, 2);
  put_number (log, sizeof (guint32), 2);
  put_number (log, 0, 8);
  g_string_append_len (log, "ete", 4);
  g_string_append (log, "hetehdredatb");
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    {
      put_number (log, 0, 2);
      put_number (log, times[i], 8);
      put_number (log, i + 1, 4);
    }
  put_number (log, 0xffff, 2);
  g_assert_true (g_file_set_contents (g_file_peek_path (file), log->str, (gssize) log->len, NULL));

  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);
  HectoTrace *trace = hecto_loader_load (loader, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (g_file_delete (file, NULL, NULL));
  return trace;
}

static HectoSession *
make_session (HectoTime first, HectoTime last)
{
  g_autoptr (HectoTrace) trace = make_trace (first, last);
  HectoSession *session = hecto_session_new ();

  hecto_session_open_trace (session, trace);
  return session;
}

static void
note_cb (HectoSession *session, GParamSpec *pspec, GString *notes)
{
  g_string_append_printf (notes, "%s ", pspec->name);
}

static void
test_notifies_once (void)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  HectoSession *session = make_session (1000, 9000);

  g_signal_connect (session, "notify", G_CALLBACK (note_cb), notes);
  for (int i = 0; i < 2; i++)
    {
      hecto_session_set_visible_range (session, (HectoRange){ 2000, 3000 });
      hecto_session_set_cursor (session, 2500);
      hecto_session_set_selection (session, (HectoRange){ 2100, 2200 });
      hecto_session_update_trace (session, hecto_session_get_trace (session));
    }
  g_assert_cmpstr (notes->str, ==, "visible-range keeps-to-end cursor selection ");

  hecto_session_clear (session);
  g_assert_false (hecto_session_get_cursor (session, NULL));
  g_string_truncate (notes, 0);
  hecto_session_clear (session);
  hecto_session_set_selection (session, (HectoRange){ 5000, 5000 });
  g_assert_cmpstr (notes->str, ==, "");
  g_assert_finalize_object (session);
}

static void
test_clamps (void)
{
  g_autoptr (HectoSession) session = make_session (1000, 9000);
  g_autoptr (HectoSession) instant = make_session (70, 70);
  HectoRange selection;
  HectoTime cursor;

  assert_visible (session, 1000, 9000);
  assert_visible (instant, 70, 70 + HECTO_MIN_VISIBLE_LENGTH);

  hecto_session_set_visible_range (session, (HectoRange){ 0, 500 });
  assert_visible (session, 1000, 1500);
  hecto_session_set_visible_range (session, (HectoRange){ G_MAXUINT64 - 500, G_MAXUINT64 });
  assert_visible (session, 8500, 9000);
  hecto_session_set_visible_range (session, (HectoRange){ 4000, 3000 });
  assert_visible (session, 4000, 4000 + HECTO_MIN_VISIBLE_LENGTH);

  hecto_session_set_cursor (session, G_MAXUINT64);
  g_assert_true (hecto_session_get_cursor (session, &cursor));
  g_assert_cmpuint (cursor, ==, 9000);

  hecto_session_set_selection (session, (HectoRange){ 0, 2000 });
  g_assert_true (hecto_session_get_selection (session, &selection));
  assert_range (selection, 1000, 2000);
}

static void
test_zoom_keeps_anchor (void)
{
  g_autoptr (HectoSession) session = make_session (0, WEEK);

  for (int i = 0; i < 1000; i++)
    {
      HectoTime length = g_test_rand_int_range (100, G_MAXINT32);
      HectoTime lead = g_test_rand_int_range (0, (gint32) length);
      HectoTime from = WEEK / 2 + g_test_rand_int_range (0, G_MAXINT32);
      double factor = g_test_rand_double_range (0.1, 10);

      hecto_session_set_visible_range (session, (HectoRange){ from, from + length });
      hecto_session_zoom (session, factor, from + lead);

      HectoRange after = hecto_session_get_visible_range (session);

      g_assert_cmpfloat_with_epsilon (hecto_range_length (after), length / factor, 1.01);
      g_assert_cmpfloat_with_epsilon (from + lead - after.from, lead / factor, 1.51);
    }
}

static void
test_zoom_about_cursor (void)
{
  g_autoptr (HectoSession) session = make_session (0, 8000);

  hecto_session_zoom_about_cursor (session, 2);
  assert_visible (session, 2000, 6000);
  hecto_session_set_cursor (session, 2000);
  hecto_session_zoom_about_cursor (session, 2);
  assert_visible (session, 2000, 4000);
  hecto_session_set_selection (session, (HectoRange){ 3400, 3600 });
  hecto_session_zoom_about_cursor (session, 2);
  assert_visible (session, 2750, 3750);
}

/* @data is the length of the run. */
static void
test_nanoseconds_of_a_long_run (gconstpointer data)
{
  HectoTime end = *(const HectoTime *) data;
  g_autoptr (HectoSession) session = make_session (0, end);

  hecto_session_zoom (session, 1e300, end);
  assert_visible (session, end - 10, end);
  hecto_session_pan (session, -0.001);
  assert_visible (session, end - 11, end - 1);
  hecto_session_zoom (session, 0.999, end - 1);
  assert_visible (session, end - 12, end - 1);
  hecto_session_reveal (session, end - 1001);
  assert_visible (session, end - 1006, end - 995);
  hecto_session_pan (session, 1e300);
  assert_visible (session, end - 11, end);
  hecto_session_pan (session, -1e300);
  assert_visible (session, 0, 11);
  hecto_session_zoom (session, 1e-300, 5);
  assert_visible (session, 0, end);
}

static void
test_update_keeps_view (void)
{
  g_autoptr (HectoSession) session = make_session (0, 5000);
  g_autoptr (HectoTrace) longer = make_trace (0, 9000);
  g_autoptr (HectoTrace) shorter = make_trace (0, 3000);
  HectoRange selection;

  hecto_session_update_trace (session, longer);
  assert_visible (session, 0, 9000);

  hecto_session_set_visible_range (session, (HectoRange){ 2500, 3500 });
  hecto_session_set_selection (session, (HectoRange){ 2600, 3400 });
  hecto_session_set_cursor (session, 3200);
  hecto_session_update_trace (session, shorter);
  assert_visible (session, 2000, 3000);
  g_assert_false (hecto_session_get_cursor (session, NULL));
  g_assert_true (hecto_session_get_selection (session, &selection));
  assert_range (selection, 2600, 3000);

  hecto_session_open_trace (session, longer);
  assert_visible (session, 0, 9000);
  g_assert_false (hecto_session_get_selection (session, NULL));
}

static void
grow_to (HectoSession *session, HectoTime last)
{
  g_autoptr (HectoTrace) trace = make_trace (0, last);

  hecto_session_grow_trace (session, trace);
  g_assert_true (hecto_session_has_grown (session));
}

static void
test_keeps_to_end (void)
{
  g_autoptr (HectoSession) session = hecto_session_new ();
  g_autoptr (HectoTrace) first = make_trace (0, 1000);

  hecto_session_open_trace (session, first);
  hecto_session_set_cursor (session, 500);
  grow_to (session, 2000);
  assert_visible (session, 0, 2000);

  hecto_session_set_visible_range (session, (HectoRange){ 1500, 2000 });
  grow_to (session, 3000);
  assert_visible (session, 2500, 3000);

  hecto_session_set_selection (session, (HectoRange){ 2600, 2700 });
  grow_to (session, 4000);
  assert_visible (session, 2500, 3000);

  hecto_session_reveal (session, 4000);
  grow_to (session, 5000);
  assert_visible (session, 4500, 5000);

  hecto_session_pan (session, -1);
  grow_to (session, 6000);
  assert_visible (session, 4000, 4500);
  g_assert_true (hecto_session_get_cursor (session, NULL));
  g_assert_true (hecto_session_get_selection (session, NULL));

  hecto_session_update_trace (session, first);
  g_assert_false (hecto_session_has_grown (session));
}

int
main (int argc, char **argv)
{
  static const HectoTime week = WEEK;
  static const HectoTime longest = HECTO_TIME_MAX - 1;

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/session/notifies-once", test_notifies_once);
  g_test_add_func ("/session/clamps", test_clamps);
  g_test_add_func ("/session/zoom-keeps-anchor", test_zoom_keeps_anchor);
  g_test_add_func ("/session/zoom-about-cursor", test_zoom_about_cursor);
  g_test_add_data_func ("/session/week-long-run", &week, test_nanoseconds_of_a_long_run);
  g_test_add_data_func ("/session/longest-run", &longest, test_nanoseconds_of_a_long_run);
  g_test_add_func ("/session/update-keeps-view", test_update_keeps_view);
  g_test_add_func ("/session/keeps-to-end", test_keeps_to_end);
  return g_test_run ();
}
