/* Temporary files and input guards, in the states that a finished command no longer shows. */

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/hecto-output.h"
#include "base/hecto-temp-file.h"
#include "eventlog/input/hecto-source.h"

typedef struct
{
  char *folder;
  char *path; /* holds "old", with mode 0600 */
  char *other_path;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->folder = g_dir_make_tmp (NULL, NULL);
  self->path = g_build_filename (self->folder, "file", NULL);
  self->other_path = g_build_filename (self->folder, "other", NULL);
  g_assert_true (g_file_set_contents_full (self->path, "old", -1, 0, 0600, NULL));
}

/* The folder can be removed only if no temporary file is left in it. */
static void
tear_down (Fixture *self, gconstpointer data)
{
  (void) g_unlink (self->path);
  (void) g_unlink (self->other_path);
  g_assert_no_errno (g_rmdir (self->folder));
  g_free (self->folder);
  g_free (self->path);
  g_free (self->other_path);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static gboolean
write_new (GOutputStream *stream, gpointer data, HectoProgress *progress, GCancellable *cancellable,
           GError **error)
{
  return g_output_stream_printf (stream, NULL, cancellable, error, "new");
}

static HectoTempFile *
start_named (const Fixture *self)
{
  HectoTempFile *temp = hecto_temp_file_new_named (self->path, NULL);

  g_assert_true (write_new (G_OUTPUT_STREAM (temp), NULL, NULL, NULL, NULL));
  return temp;
}

static void
test_named_is_private_and_replaces_at_once (Fixture *self, gconstpointer data)
{
  g_autoptr (HectoTempFile) temp = start_named (self);
  g_autoptr (GDir) folder = g_dir_open (self->folder, 0, NULL);
  guint n_files = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL; n_files++)
    {
      g_autofree char *path = g_build_filename (self->folder, name, NULL);
      GStatBuf status;

      g_assert_no_errno (g_stat (path, &status));
      g_assert_cmpuint (status.st_mode & 0777, ==, 0600);
    }
  g_assert_cmpuint (n_files, ==, 2);

  assert_holds (self->path, "old");
  g_assert_true (hecto_temp_file_commit (temp, NULL));
  assert_holds (self->path, "new");
}

static void
test_named_is_dropped (Fixture *self, gconstpointer data)
{
  g_assert_finalize_object (start_named (self));
  assert_holds (self->path, "old");
}

/* Returns the wait status of a child that gets a signal while it writes two files. */
static int
interrupt_child (const Fixture *self, int number, void (*disposition) (int))
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      (void) signal (number, disposition);
      hecto_output_init ();

      HectoTempFile *first = start_named (self);
      HectoTempFile *second = start_named (self);

      (void) raise (number);
      g_object_unref (first);
      _exit (hecto_temp_file_commit (second, NULL) ? EXIT_SUCCESS : EXIT_FAILURE);
    }

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  return status;
}

static void
test_signals_delete_named (Fixture *self, gconstpointer data)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGTERM };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      int status = interrupt_child (self, numbers[i], SIG_DFL);

      g_assert_true (WIFSIGNALED (status));
      g_assert_cmpint (WTERMSIG (status), ==, numbers[i]);
      assert_holds (self->path, "old");
    }
}

static void
test_ignored_signal_stays_ignored (Fixture *self, gconstpointer data)
{
  g_assert_cmpint (interrupt_child (self, SIGHUP, SIG_IGN), ==, 0);
  assert_holds (self->path, "new");
}

static gboolean
try_to_write (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return hecto_output_write (file, write_new, NULL, NULL, NULL, NULL);
}

static HectoSource *
open_source (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return hecto_source_open_file (file, NULL);
}

static void
test_guard_lasts_while_a_source_is_open (Fixture *self, gconstpointer data)
{
  HectoSource *first = open_source (self->path);
  HectoSource *second = open_source (self->path);

  hecto_source_unref (first);
  g_assert_false (try_to_write (self->path));
  hecto_source_unref (second);
  g_assert_true (try_to_write (self->path));
}

static void
test_guard_covers_a_renamed_log_and_its_successor (Fixture *self, gconstpointer data)
{
  g_autoptr (HectoSource) source = open_source (self->path);

  g_assert_nonnull (source);
  g_assert_no_errno (g_rename (self->path, self->other_path));
  g_assert_true (g_file_set_contents (self->path, "rerun", -1, NULL));

  g_assert_false (try_to_write (self->other_path));
  g_assert_false (try_to_write (self->path));
  assert_holds (self->other_path, "old");
  assert_holds (self->path, "rerun");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (Fixture *self, gconstpointer data);
  } tests[] = {
    { "/output/named/private-and-at-once", test_named_is_private_and_replaces_at_once },
    { "/output/named/dropped", test_named_is_dropped },
    { "/output/named/signals", test_signals_delete_named },
    { "/output/named/ignored-signal", test_ignored_signal_stays_ignored },
    { "/output/guard/while-open", test_guard_lasts_while_a_source_is_open },
    { "/output/guard/renamed", test_guard_covers_a_renamed_log_and_its_successor },
  };

  g_test_init (&argc, &argv, NULL);

  /* With no mask, a file that is created too readable shows as such. */
  umask (0);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);

  return g_test_run ();
}
