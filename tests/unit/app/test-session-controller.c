/* Drives the two controllers behind a window with real files and pipes, and without a display. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/session/hecto-file-load.h"
#include "app/session/hecto-session-controller.h"
#include "support/hecto-test-log.h"

#define TIMEOUT (30 * G_TIME_SPAN_SECOND)

#define wait_until(condition)                                                                      \
  for (gint64 deadline = g_get_monotonic_time () + TIMEOUT; !(condition); iterate ())              \
  g_assert_cmpint (g_get_monotonic_time (), <, deadline)

#define assert_status(self, expected)                                                              \
  g_assert_cmpint (hecto_load_controller_get_status ((self)->log), ==, HECTO_LOAD_##expected)

#define assert_problem(self, start)                                                                \
  g_assert_true (g_str_has_prefix (hecto_load_controller_get_problem ((self)->log), start))

/* Each log that the tests make is known by its number of events. */
enum
{
  FIRST_RUN = 1000,
  SECOND_RUN = 700,
};

static const HectoRange zoomed = { 100 * HECTO_MILLISECOND, 200 * HECTO_MILLISECOND };

typedef struct
{
  char *folder;
  HectoInput *input;
  HectoInput *other;
  HectoSession *session;
  HectoSessionController *controller;
  HectoLoadController *log;
  GString *signals; /* what has been emitted, in order */
} Fixture;

static void
iterate (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

static GBytes *
make_log (guint n_events)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1024);

  for (guint i = 0; i < n_events; i++)
    hecto_test_log_add (log, 0, i * HECTO_MILLISECOND + n_events, USER_MARKER,
                        HECTO_TEST_TEXT ("step"));

  return hecto_test_log_finish (log);
}

static void
write_log (HectoInput *input, guint n_events)
{
  g_autoptr (GBytes) log = make_log (n_events);

  g_assert_true (g_file_set_contents (hecto_input_get_path (input), g_bytes_get_data (log, NULL),
                                      (gssize) g_bytes_get_size (log), NULL));
}

static void
write_half (int fd, gboolean is_second)
{
  g_autoptr (GBytes) log = make_log (FIRST_RUN);
  gsize size;
  const guint8 *data = g_bytes_get_data (log, &size);
  gsize from = is_second ? size / 2 : 0;
  gsize to = is_second ? size : size / 2;

  g_assert_cmpint (write (fd, data + from, to - from), ==, (gssize) (to - from));
}

static gsize
count_markers (HectoTrace *trace)
{
  gsize n_markers = 0;

  if (trace != NULL)
    hecto_trace_get_markers (trace, HECTO_RANGE_ALL, &n_markers);
  return n_markers;
}

static gsize
shown (const Fixture *self)
{
  return count_markers (hecto_session_get_trace (self->session));
}

static gsize
baseline (const Fixture *self)
{
  return count_markers (hecto_session_get_baseline (self->session));
}

static gboolean
is_zoomed (const Fixture *self)
{
  return hecto_range_equal (hecto_session_get_visible_range (self->session), zoomed);
}

static void
status_cb (Fixture *self)
{
  HectoLoadStatus status = hecto_load_controller_get_status (self->log);

  /* A watcher must never see a status that the session has not caught up with. */
  if (status == HECTO_LOAD_READY || status == HECTO_LOAD_FAILED)
    g_assert_true (hecto_session_get_trace (self->session)
                   == hecto_load_controller_get_trace (self->log));

  g_string_append_printf (
      self->signals, "%s ",
      g_enum_get_value (g_type_class_peek (HECTO_TYPE_LOAD_STATUS), (int) status)->value_nick);
}

static void
rerun_cb (Fixture *self, gboolean differs)
{
  g_string_append (self->signals, differs ? "rerun " : "same-rerun ");
}

static void
baseline_failed_cb (Fixture *self, const char *message)
{
  g_string_append (self->signals, message);
}

static HectoInput *
make_input (const Fixture *self, const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (self->folder, name, NULL);

  return hecto_input_new_for_file (file);
}

static void
set_up (Fixture *self, gconstpointer unused)
{
  self->folder = g_dir_make_tmp ("hectograph-test-XXXXXX", NULL);
  self->input = make_input (self, "log");
  self->other = make_input (self, "other");
  self->session = hecto_session_new ();
  self->controller = hecto_session_controller_new (self->session);
  self->log = hecto_session_controller_get_log (self->controller);
  self->signals = g_string_new (NULL);

  g_signal_connect_swapped (self->log, "notify::status", G_CALLBACK (status_cb), self);
  g_signal_connect_swapped (self->controller, "rerun", G_CALLBACK (rerun_cb), self);
  g_signal_connect_swapped (self->controller, "baseline-failed", G_CALLBACK (baseline_failed_cb),
                            self);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_assert_finalize_object (self->controller);
  g_assert_finalize_object (self->session);
  g_unlink (hecto_input_get_path (self->input));
  g_unlink (hecto_input_get_path (self->other));
  g_assert_no_errno (g_rmdir (self->folder));
  g_string_free (self->signals, TRUE);
  g_object_unref (self->other);
  g_object_unref (self->input);
  g_free (self->folder);
}

static void
open_and_wait (Fixture *self, HectoInput *input)
{
  hecto_load_controller_open (self->log, input);
  wait_until (hecto_load_controller_get_status (self->log) != HECTO_LOAD_LOADING);
}

static void
open_first_run (Fixture *self)
{
  write_log (self->input, FIRST_RUN);
  write_log (self->other, SECOND_RUN);
  open_and_wait (self, self->input);
  hecto_session_set_visible_range (self->session, zoomed);
  g_string_truncate (self->signals, 0);
}

/* Every loader holds its input, so this waits until a cancelled load has really ended. */
static void
wait_for_release (HectoInput *input)
{
  g_object_add_weak_pointer (G_OBJECT (input), (gpointer *) &input);
  g_object_unref (input);
  wait_until (g_atomic_pointer_get (&input) == NULL);
}

static void
test_load (Fixture *self, gconstpointer unused)
{
  assert_status (self, EMPTY);
  g_assert_false (hecto_load_controller_can_reload (self->log));

  write_log (self->input, FIRST_RUN);
  open_and_wait (self, self->input);
  g_assert_cmpstr (self->signals->str, ==, "loading ready ");
  g_assert_cmpuint (shown (self), ==, FIRST_RUN);
  g_assert_true (hecto_load_controller_get_input (self->log) == self->input);
  g_assert_null (hecto_load_controller_get_problem (self->log));
  g_assert_true (hecto_load_controller_can_reload (self->log));
}

static void
test_early_load (Fixture *self, gconstpointer unused)
{
  write_log (self->input, FIRST_RUN);
  write_log (self->other, SECOND_RUN);

  hecto_file_load_begin_early (self->other);
  open_and_wait (self, self->input);
  g_assert_cmpuint (shown (self), ==, FIRST_RUN);

  hecto_file_load_begin_early (self->other);
  open_and_wait (self, self->other);
  g_assert_cmpuint (shown (self), ==, SECOND_RUN);
}

static void
check_preview (HectoTrace *trace, gpointer n_before)
{
  g_assert_cmpuint (count_markers (trace), >=, *(gsize *) n_before);
  *(gsize *) n_before = count_markers (trace);
}

static void
test_previews (Fixture *self, gconstpointer unused)
{
  gsize n_previewed = 0;
  const HectoLoadJob job = { .preview = check_preview, 4096, &n_previewed };

  write_log (self->input, FIRST_RUN);

  g_autoptr (HectoSource) source = hecto_source_open (self->input, NULL, NULL, NULL);
  g_autoptr (HectoTrace) trace = hecto_load_source (source, &job, NULL);

  g_assert_cmpuint (n_previewed, >, 0);
  g_assert_cmpuint (n_previewed, <, FIRST_RUN);
  g_assert_cmpuint (count_markers (trace), ==, FIRST_RUN);
  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
}

static void
test_cancel (Fixture *self, gconstpointer unused)
{
  HectoInput *cancelled = make_input (self, "other");

  open_first_run (self);
  hecto_load_controller_open (self->log, cancelled);
  g_assert_true (hecto_load_controller_get_input (self->log) == cancelled);
  hecto_load_controller_cancel (self->log);
  wait_for_release (cancelled);

  g_assert_cmpstr (self->signals->str, ==, "loading ready ");
  g_assert_true (hecto_load_controller_get_input (self->log) == self->input);
  g_assert_cmpuint (shown (self), ==, FIRST_RUN);
  g_assert_true (is_zoomed (self));
}

static void
test_drop_while_loading (Fixture *self, gconstpointer unused)
{
  HectoSessionController *controller = hecto_session_controller_new (self->session);
  HectoInput *input = make_input (self, "log");

  write_log (input, FIRST_RUN);
  hecto_load_controller_open (hecto_session_controller_get_log (controller), input);
  hecto_session_controller_load_baseline (controller, input);
  g_assert_finalize_object (controller);
  wait_for_release (input);
  g_assert_cmpuint (shown (self) + baseline (self), ==, 0);
}

static void
test_fail (Fixture *self, gconstpointer unused)
{
  open_first_run (self);
  g_unlink (hecto_input_get_path (self->other));
  open_and_wait (self, self->other);

  g_assert_cmpstr (self->signals->str, ==, "loading failed ");
  g_assert_error ((GError *) hecto_load_controller_get_error (self->log), G_IO_ERROR,
                  G_IO_ERROR_NOT_FOUND);
  assert_problem (self, hecto_load_controller_get_error (self->log)->message);
  g_assert_null (hecto_session_get_trace (self->session));
  g_assert_true (hecto_load_controller_get_input (self->log) == self->other);
}

static void
test_reload_fails (Fixture *self, gconstpointer unused)
{
  open_first_run (self);
  g_assert_true (g_file_set_contents (hecto_input_get_path (self->input), "not a log", -1, NULL));
  open_and_wait (self, self->input);

  assert_status (self, READY);
  assert_problem (self, "The log could not be reloaded");
  g_assert_true (hecto_load_controller_is_out_of_date (self->log));
  g_assert_cmpuint (shown (self), ==, FIRST_RUN);

  /* The same run is back, so there is nothing to compare with. */
  write_log (self->input, FIRST_RUN);
  open_and_wait (self, self->input);
  g_assert_null (hecto_load_controller_get_problem (self->log));
  g_assert_null (hecto_session_controller_get_previous_run (self->controller));
  g_assert_true (is_zoomed (self));
}

static void
test_changed_file (Fixture *self, gconstpointer unused)
{
  open_first_run (self);
  write_log (self->input, SECOND_RUN);
  wait_until (hecto_load_controller_is_out_of_date (self->log));
  assert_problem (self, "The file has changed");
  g_assert_cmpuint (shown (self), ==, FIRST_RUN);

  open_and_wait (self, self->input);
  g_assert_cmpstr (self->signals->str, ==, "loading rerun ready ");
  g_assert_null (hecto_load_controller_get_problem (self->log));
  g_assert_cmpuint (shown (self), ==, SECOND_RUN);
  g_assert_cmpuint (count_markers (hecto_session_controller_get_previous_run (self->controller)),
                    ==, FIRST_RUN);
  g_assert_true (is_zoomed (self));
}

static gboolean
is_live_state (const Fixture *self, HectoLiveState state)
{
  return hecto_load_controller_get_live_state (self->log) == state;
}

static void
test_follow (Fixture *self, gconstpointer unused)
{
  int fd = g_open (hecto_input_get_path (self->input), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);

  hecto_load_controller_follow (self->log, self->input);
  g_assert_true (is_live_state (self, HECTO_LIVE_WAITING));
  write_half (fd, FALSE);
  wait_until (is_live_state (self, HECTO_LIVE_LIVE));
  g_assert_cmpuint (shown (self), >, 0);
  g_assert_cmpuint (shown (self), <, FIRST_RUN);

  write_half (fd, TRUE);
  close (fd);
  wait_until (is_live_state (self, HECTO_LIVE_ENDED));
  g_assert_cmpuint (shown (self), ==, FIRST_RUN);
  g_assert_true (hecto_session_has_grown (self->session));
  g_assert_cmpstr (self->signals->str, ==, "loading ready ");

  open_and_wait (self, self->input);
  g_assert_true (hecto_load_controller_get_following (self->log));
  hecto_load_controller_set_following (self->log, FALSE);
  g_assert_true (is_live_state (self, HECTO_LIVE_OFF));
}

static void
test_pause_stream (Fixture *self, gconstpointer unused)
{
  int fd;

  g_assert_no_errno (mkfifo (hecto_input_get_path (self->input), 0600));
  hecto_load_controller_open (self->log, self->input);
  fd = g_open (hecto_input_get_path (self->input), O_WRONLY | O_CLOEXEC, 0);
  write_half (fd, FALSE);
  wait_until (is_live_state (self, HECTO_LIVE_LIVE));

  /* Opening the stream again would lose the first half. */
  g_assert_false (hecto_load_controller_can_reload (self->log));
  hecto_load_controller_open (self->log, self->input);
  assert_status (self, READY);

  hecto_load_controller_set_following (self->log, FALSE);
  g_assert_true (is_live_state (self, HECTO_LIVE_PAUSED));
  write_half (fd, TRUE);
  close (fd);
  wait_until (count_markers (hecto_load_controller_get_received (self->log)) == FIRST_RUN);
  g_assert_cmpuint (shown (self), <, FIRST_RUN);

  hecto_load_controller_set_following (self->log, TRUE);
  wait_until (shown (self) == FIRST_RUN);
}

static void
test_rerun (Fixture *self, gconstpointer unused)
{
  open_first_run (self);
  hecto_session_controller_load_baseline (self->controller, self->other);
  hecto_load_controller_set_following (self->log, TRUE);
  wait_until (is_live_state (self, HECTO_LIVE_ENDED) && baseline (self) == SECOND_RUN);
  hecto_session_set_cursor (self->session, zoomed.from);
  g_assert_false (hecto_session_controller_can_swap (self->controller));

  write_log (self->input, SECOND_RUN);
  wait_until (shown (self) == SECOND_RUN);
  g_assert_cmpstr (self->signals->str, ==, "loading ready rerun ");
  g_assert_false (is_zoomed (self));
  g_assert_false (hecto_session_get_cursor (self->session, NULL));
  g_assert_cmpuint (baseline (self), ==, SECOND_RUN);
  g_assert_cmpuint (count_markers (hecto_session_controller_get_previous_run (self->controller)),
                    ==, FIRST_RUN);
}

static void
test_compare (Fixture *self, gconstpointer unused)
{
  write_log (self->input, FIRST_RUN);
  write_log (self->other, SECOND_RUN);

  /* A baseline that loads before the first log is kept for that log. */
  hecto_session_controller_load_baseline (self->controller, self->other);
  wait_until (baseline (self) == SECOND_RUN);
  open_and_wait (self, self->input);
  g_assert_cmpuint (baseline (self), ==, SECOND_RUN);

  hecto_session_compare (self->session, hecto_session_get_baseline (self->session), "step");
  hecto_session_controller_swap (self->controller);
  g_assert_cmpuint (shown (self), ==, SECOND_RUN);
  g_assert_cmpuint (baseline (self), ==, FIRST_RUN);
  g_assert_cmpstr (hecto_session_get_aligned_at (self->session), ==, "step");
  g_assert_true (hecto_input_equal (hecto_load_controller_get_input (self->log), self->other));

  open_and_wait (self, self->input);
  g_assert_null (hecto_session_get_baseline (self->session));
}

static void
test_baseline_stays (Fixture *self, gconstpointer unused)
{
  g_autoptr (HectoInput) absent = make_input (self, "absent");
  g_autoptr (HectoInput) stream = hecto_input_new_for_argument ("-");
  HectoInput *cancelled = make_input (self, "log");

  open_first_run (self);
  hecto_session_controller_load_baseline (self->controller, self->other);
  wait_until (baseline (self) == SECOND_RUN);

  hecto_session_controller_load_baseline (self->controller, cancelled);
  hecto_session_controller_cancel_baseline (self->controller);
  wait_for_release (cancelled);

  hecto_session_controller_load_baseline (self->controller, absent);
  wait_until (self->signals->len > 0);
  g_assert_true (g_str_has_prefix (self->signals->str, "Could not compare with “absent”"));

  hecto_session_controller_load_baseline (self->controller, stream);
  g_assert_true (g_str_has_suffix (self->signals->str, "Save the stream as a file first."));
  g_assert_cmpuint (baseline (self), ==, SECOND_RUN);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*run) (Fixture *self, gconstpointer unused);
  } tests[] = {
    { "/controller/load", test_load },
    { "/controller/early-load", test_early_load },
    { "/controller/previews", test_previews },
    { "/controller/cancel", test_cancel },
    { "/controller/drop-while-loading", test_drop_while_loading },
    { "/controller/fail", test_fail },
    { "/controller/reload-fails", test_reload_fails },
    { "/controller/changed-file", test_changed_file },
    { "/controller/follow", test_follow },
    { "/controller/pause-stream", test_pause_stream },
    { "/controller/rerun", test_rerun },
    { "/controller/compare", test_compare },
    { "/controller/baseline-stays", test_baseline_stays },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].run, tear_down);

  return g_test_run ();
}
