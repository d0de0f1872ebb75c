#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hecto-error.h"
#include "edit/hecto-trace-save.h"
#include "model/load/hecto-follower.h"
#include "support/hecto-test-hover.h"
#include "support/hecto-test-log.h"

#define PATIENCE_USEC (30 * G_TIME_SPAN_SECOND)

typedef struct
{
  char *folder;
  char *path;
  GBytes *log;
  gsize size;
  HectoFollower *follower;
} Fixture;

static void
set_up (Fixture *self, gconstpointer unused)
{
  self->folder = g_dir_make_tmp ("hectograph-test-XXXXXX", NULL);
  self->path = g_build_filename (self->folder, "log", NULL);
  self->log = hecto_test_read_fixture ("ghc9.0-server.eventlog");
  self->size = g_bytes_get_size (self->log);
}

/* The folder must then be empty, so nothing half-written is left. */
static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_assert_finalize_object (self->follower);
  g_unlink (self->path);
  g_assert_no_errno (g_rmdir (self->folder));
  g_bytes_unref (self->log);
  g_free (self->path);
  g_free (self->folder);
}

static void
follow (Fixture *self)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_argument (self->path);

  self->follower = hecto_follower_new (input, NULL);
}

static void
write_part (int fd, GBytes *bytes, gsize from, gsize to)
{
  const guint8 *data = g_bytes_get_data (bytes, NULL);

  g_assert_cmpint (write (fd, data + from, to - from), ==, (gssize) (to - from));
}

static int
open_for_writing (const Fixture *self)
{
  int fd = open (self->path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);

  g_assert_no_errno (fd);
  return fd;
}

static void
write_whole (const Fixture *self, GBytes *bytes)
{
  int fd = open_for_writing (self);

  write_part (fd, bytes, 0, g_bytes_get_size (bytes));
  close (fd);
}

static HectoTrace *
wait_for (const Fixture *self, HectoFollowState state, guint run, gsize size)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE_USEC;

  for (;;)
    {
      HectoTrace *trace = hecto_follower_get_trace (self->follower);

      if (hecto_follower_get_state (self->follower) == state
          && hecto_follower_get_run (self->follower) == run
          && (trace != NULL ? hecto_trace_get_size (trace) : 0) == size)
        return trace;

      g_assert_no_error ((GError *) hecto_follower_get_error (self->follower));
      g_assert_cmpint (g_get_monotonic_time (), <, deadline);
      if (!g_main_context_iteration (NULL, FALSE))
        g_usleep (G_TIME_SPAN_MILLISECOND);
    }
}

static void
assert_is_log (HectoTrace *trace, GBytes *bytes)
{
  g_autoptr (HectoTrace) whole = hecto_test_load_bytes (bytes, NULL);
  g_autofree char *expected = hecto_test_show (whole);
  g_autofree char *text = hecto_test_show (trace);

  g_assert_cmpint (hecto_trace_get_state (trace), ==, hecto_trace_get_state (whole));
  g_assert_true (g_str_equal (text, expected));
}

/* Capability 0 runs from 1 to 9 ms and flushes; capability 1 has flushed only up to 2 ms. */
static GBytes *
make_small_log (HectoTime shift, guint n_markers)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);

  hecto_test_log_add (log, 0, HECTO_MILLISECOND + shift, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 9 * HECTO_MILLISECOND + shift, STOP_THREAD, { 1 }, { 3 });
  hecto_test_log_add (log, 1, HECTO_MILLISECOND + shift, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 1, 2 * HECTO_MILLISECOND + shift, STOP_THREAD, { 2 }, { 3 });
  for (guint i = 0; i < n_markers; i++)
    hecto_test_log_add (log, 1, 3 * HECTO_MILLISECOND, USER_MARKER, HECTO_TEST_TEXT ("m"));

  return hecto_test_log_finish (log);
}

static void
test_growing_file (Fixture *self, gconstpointer unused)
{
  int fd = open_for_writing (self);
  gsize cut = self->size - 1 - hecto_test_random (100);
  g_autoptr (HectoTrace) earlier = NULL;
  g_autofree char *shown_then = NULL;
  g_autofree char *shown_now = NULL;

  follow (self);
  g_assert_cmpint (hecto_follower_get_state (self->follower), ==, HECTO_FOLLOW_WAITING);

  write_part (fd, self->log, 0, cut);
  earlier = g_object_ref (wait_for (self, HECTO_FOLLOW_FOLLOWING, 0, cut));
  shown_then = hecto_test_show (earlier);
  g_assert_cmpint (hecto_trace_get_state (earlier), ==, HECTO_TRACE_GROWING);
  g_assert_null (hecto_trace_describe_loss (earlier));

  write_part (fd, self->log, cut, self->size);
  close (fd);
  assert_is_log (wait_for (self, HECTO_FOLLOW_ENDED, 0, self->size), self->log);

  shown_now = hecto_test_show (earlier);
  g_assert_true (g_str_equal (shown_now, shown_then));
  g_assert_false (hecto_trace_is_stale (earlier));
}

static void
test_rerun_of_file (Fixture *self, gconstpointer unused)
{
  g_autoptr (GBytes) first = make_small_log (0, 0);
  g_autoptr (GBytes) longer = make_small_log (1, 5);
  g_autoptr (GFile) copy = g_file_new_build_filename (self->folder, "copy", NULL);
  g_autoptr (HectoTrace) old = NULL;
  g_autoptr (GError) error = NULL;
  int fd;

  write_whole (self, first);
  follow (self);
  old = g_object_ref (wait_for (self, HECTO_FOLLOW_ENDED, 0, g_bytes_get_size (first)));

  /* As if the rerun had outgrown the old log before the next look. */
  fd = open (self->path, O_WRONLY | O_CLOEXEC);
  write_part (fd, longer, 0, g_bytes_get_size (longer));
  close (fd);
  assert_is_log (wait_for (self, HECTO_FOLLOW_ENDED, 1, g_bytes_get_size (longer)), longer);
  g_assert_false (hecto_trace_save (old, copy, NULL, NULL, &error));
  g_assert_error (error, HECTO_ERROR, HECTO_ERROR_CHANGED);

  close (open_for_writing (self));
  wait_for (self, HECTO_FOLLOW_WAITING, 1, g_bytes_get_size (longer));

  g_unlink (self->path);
  write_whole (self, first);
  assert_is_log (wait_for (self, HECTO_FOLLOW_ENDED, 2, g_bytes_get_size (first)), first);
}

/* The log is larger than a pipe, and nobody listens to the follower while it is written. */
static void
test_pipe (Fixture *self, gconstpointer unused)
{
  g_autoptr (GBytes) second = make_small_log (0, 0);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (self->log, 0, self->size - 100);
  g_autoptr (GFile) copy = g_file_new_build_filename (self->folder, "copy", NULL);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (HectoTrace) killed = NULL;

  g_assert_no_errno (mkfifo (self->path, S_IRUSR | S_IWUSR));
  follow (self);
  write_whole (self, cut);
  killed = g_object_ref (wait_for (self, HECTO_FOLLOW_ENDED, 0, self->size - 100));
  g_assert_cmpint (hecto_trace_get_state (killed), ==, HECTO_TRACE_TRUNCATED);
  assert_is_log (killed, cut);

  write_whole (self, second);
  assert_is_log (wait_for (self, HECTO_FOLLOW_ENDED, 1, g_bytes_get_size (second)), second);

  g_assert_true (hecto_trace_save (killed, copy, NULL, NULL, NULL));
  saved = g_file_load_bytes (copy, NULL, NULL, NULL);
  g_assert_true (g_bytes_equal (saved, cut));
  g_file_delete (copy, NULL, NULL);
}

static void
test_restart (Fixture *self, gconstpointer unused)
{
  g_autoptr (GBytes) first = make_small_log (0, 0);
  g_autoptr (GBytes) second = make_small_log (HECTO_SECOND, 0);
  gsize size = g_bytes_get_size (first);
  HectoTrace *trace;
  int fd;

  g_assert_no_errno (mkfifo (self->path, S_IRUSR | S_IWUSR));
  fd = open_for_writing (self);
  follow (self);
  write_part (fd, first, 0, size);
  trace = wait_for (self, HECTO_FOLLOW_FOLLOWING, 0, size);
  g_assert_cmpuint (hecto_trace_get_n_restarts (trace), ==, 0);

  write_part (fd, second, 0, size);
  close (fd);
  trace = wait_for (self, HECTO_FOLLOW_ENDED, 0, 2 * size);
  g_assert_cmpuint (hecto_trace_get_n_restarts (trace), ==, 1);
  g_assert_cmpuint (hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD), ==, 4);
}

static void
test_rubbish_is_drained (Fixture *self, gconstpointer unused)
{
  g_autoptr (GBytes) rubbish = g_bytes_new_take (g_strnfill (self->size, 'x'), self->size);
  int fd;

  g_assert_no_errno (mkfifo (self->path, S_IRUSR | S_IWUSR));
  fd = open_for_writing (self);
  follow (self);
  write_part (fd, rubbish, 0, self->size);
  wait_for (self, HECTO_FOLLOW_FAILED, 0, 0);
  g_assert_error ((GError *) hecto_follower_get_error (self->follower), HECTO_ERROR,
                  HECTO_ERROR_NOT_A_LOG);

  write_part (fd, rubbish, 0, self->size);
  close (fd);
}

static void
test_cancel (Fixture *self, gconstpointer unused)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE_USEC;
  int fd;

  g_assert_no_errno (mkfifo (self->path, S_IRUSR | S_IWUSR));
  follow (self);
  fd = open (self->path, O_WRONLY | O_CLOEXEC);
  hecto_follower_cancel (self->follower);

  /* The pipe's writer learns that its reader has left, though nothing was sent to wake that. */
  while (g_poll (&(GPollFD){ fd, G_IO_ERR }, 1, 10) == 0)
    g_assert_cmpint (g_get_monotonic_time (), <, deadline);

  close (fd);
  g_assert_false (g_main_context_pending (NULL));
}

static void
test_not_yet_known (Fixture *self, gconstpointer unused)
{
  g_autoptr (GBytes) log = make_small_log (0, 0);
  gsize size = g_bytes_get_size (log);
  HectoRange all = { HECTO_MILLISECOND, 9 * HECTO_MILLISECOND };
  int fd = open_for_writing (self);
  HectoTrace *trace;

  write_part (fd, log, 0, size - 2);
  follow (self);
  trace = wait_for (self, HECTO_FOLLOW_FOLLOWING, 0, size - 2);
  g_assert_cmpuint (hecto_range_length (hecto_trace_get_pending (trace, 0)), ==, 0);
  g_assert_cmpuint (hecto_trace_get_pending (trace, 1).from, ==, 2 * HECTO_MILLISECOND);
  g_assert_cmpuint (hecto_trace_get_pending (trace, 1).to, ==, all.to);
  hecto_test_assert_hover (trace, "activity", all, 5 * HECTO_MILLISECOND,
                           "*\nRunning: 50%\nNot yet known: 50%");

  write_part (fd, log, size - 2, size);
  close (fd);
  trace = wait_for (self, HECTO_FOLLOW_ENDED, 0, size);
  g_assert_cmpuint (hecto_range_length (hecto_trace_get_pending (trace, 1)), ==, 0);
  hecto_test_assert_hover (trace, "activity", all, 5 * HECTO_MILLISECOND,
                           "*\nRunning: 50%\nIdle: 50%");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (Fixture *self, gconstpointer unused);
  } tests[] = {
    { "/follower/growing-file", test_growing_file },
    { "/follower/rerun-of-file", test_rerun_of_file },
    { "/follower/pipe", test_pipe },
    { "/follower/restart", test_restart },
    { "/follower/rubbish-is-drained", test_rubbish_is_drained },
    { "/follower/cancel", test_cancel },
    { "/follower/not-yet-known", test_not_yet_known },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);

  return g_test_run ();
}
