/* The bookmark store, the fingerprint that finds a log's file, and the list with markers. */

#include <ftw.h>
#include <stdio.h>

#include "bookmarks/hecto-bookmark-store.h"
#include "bookmarks/hecto-mark-list.h"
#include "edit/hecto-cut.h"
#include "edit/hecto-merge.h"
#include "support/hecto-test-log.h"

#define ID "0b6c1f0e-5d0a-4c55-9a53-3f1f6f1f2a10"
#define VERSION_1 "[Hectograph Bookmarks]\nVersion=1\n"
#define N_WRITERS 4
#define N_WRITES 10

static const char *program;

/* Not G_TEST_OPTION_ISOLATE_DIRS, with which GLib leaks the names of its folders. */
static char *scratch;

static char *
dup_path (void)
{
  return g_build_filename (scratch, g_test_get_path (), "run.ini", NULL);
}

static char *
save (const char *text, gsize size)
{
  char *path = dup_path ();

  g_assert_true (hecto_bookmark_store_prepare (path, NULL));
  g_assert_true (g_file_set_contents (path, text, (gssize) size, NULL));
  return path;
}

static GArray *
edit_one (const char *path, HectoBookmarkEdit edit, const char *id, HectoTime time,
          const char *name, GError **error)
{
  g_autoptr (GArray) subjects = hecto_bookmarks_new ();

  hecto_bookmarks_append (subjects, id, (HectoRange){ time, time }, name);
  return hecto_bookmark_store_edit (path, edit, subjects, error);
}

/* Returns the names, once it has seen that reading gives what the edit returned. */
static char *
edit_and_list (const char *path, HectoBookmarkEdit edit, const char *id, HectoTime time,
               const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) edited = edit_one (path, edit, id, time, name, &error);
  g_autoptr (GArray) read = hecto_bookmark_store_read (path, NULL);
  GString *names = g_string_new (NULL);

  g_assert_no_error (error);
  g_assert_true (hecto_bookmarks_equal (edited, read));
  for (guint i = 0; i < read->len; i++)
    g_string_append_printf (names, "%s|", hecto_bookmarks_get (read, i)->name);
  return g_string_free (names, FALSE);
}

static void
test_version_1 (void)
{
  g_autoptr (GBytes) fixture = hecto_test_read_fixture ("bookmarks-version-1.ini");
  g_autofree char *path = save (g_bytes_get_data (fixture, NULL), g_bytes_get_size (fixture));
  g_autoptr (GArray) read = hecto_bookmark_store_read (path, NULL);
  g_autoptr (GArray) expected = hecto_bookmarks_new ();
  g_autofree char *text = NULL;

  hecto_bookmarks_append (expected, ID, (HectoRange){ 25000000, 25000000 }, "first pause");
  hecto_bookmarks_append (expected, "7d444840-9dc0-41d1-b245-5ffdce74fad2",
                          (HectoRange){ 40000000, HECTO_TIME_MAX },
                          "Größe <b>λ</b>; a=b \\ [c] # d");
  g_assert_nonnull (read);
  g_assert_true (hecto_bookmarks_equal (read, expected));

  g_free (edit_and_list (path, HECTO_BOOKMARK_RENAME, ID, 0, "renamed"));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "From=25000000\nTo=25000000\nName=renamed\nUnknown=kept\n"));
}

static void
test_edits (void)
{
  static const char other[] = "7d444840-9dc0-41d1-b245-5ffdce74fad2";
  static const struct
  {
    HectoBookmarkEdit edit;
    const char *id;
    HectoTime time;
    const char *name;
    const char *names;
  } steps[] = {
    { HECTO_BOOKMARK_ADD, ID, 9, NULL, "Bookmark 1|" },
    { HECTO_BOOKMARK_ADD, other, 3, NULL, "Bookmark 2|Bookmark 1|" },
    { HECTO_BOOKMARK_REMOVE, ID, 0, NULL, "Bookmark 2|" },
    { HECTO_BOOKMARK_RENAME, ID, 0, "gone", "Bookmark 2|" },
    { HECTO_BOOKMARK_ADD, ID, 1, NULL, "Bookmark 3|Bookmark 2|" },
    { HECTO_BOOKMARK_RENAME, other, 0, " a\n[b]\\n\xff ", "Bookmark 3|a␊[b]\\n\uFFFD|" },
  };
  g_autofree char *path = dup_path ();

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autofree char *names =
          edit_and_list (path, steps[i].edit, steps[i].id, steps[i].time, steps[i].name);

      g_assert_cmpstr (names, ==, steps[i].names);
    }
}

static void
assert_left_alone (const char *text, gsize size, HectoBookmarkError code)
{
  g_autofree char *path = save (text, size);
  g_autofree char *after = NULL;
  g_autoptr (GError) read_error = NULL;
  g_autoptr (GError) edit_error = NULL;
  gsize size_after;

  g_assert_null (hecto_bookmark_store_read (path, &read_error));
  g_assert_error (read_error, HECTO_BOOKMARK_ERROR, (int) code);
  g_assert_nonnull (strstr (read_error->message, path));
  g_assert_null (edit_one (path, HECTO_BOOKMARK_ADD, ID, 1, "new", &edit_error));
  g_assert_error (edit_error, HECTO_BOOKMARK_ERROR, (int) code);

  g_assert_true (g_file_get_contents (path, &after, &size_after, NULL));
  g_assert_cmpmem (after, size_after, text, size);
}

static void
test_unreadable (void)
{
  static const char newer[] = "[Hectograph Bookmarks]\nVersion=2\n[Bookmark 1]\nAt=1s\n";
  static const char zeroed[] = VERSION_1 "\0\0\0\0\0\0\0\0\n";
  static const char *const corrupt[] = {
    "",
    "not a key file",
    "[Hectograph Bookmarks]\nVersion=one\n",
    VERSION_1 "[Bookmark " ID "]\nFrom=1\nTo=2\n",
    VERSION_1 "[Bookmark " ID "]\nFrom=2\nTo=1\nName=reversed\n",
    VERSION_1 "[Bookmark " ID "]\nFrom=1\nTo=-1\nName=negative\n",
    VERSION_1 "[Bookmark " ID "]\nFrom=1\nTo=2\nName=\xff\n",
    VERSION_1 "[Bookmark 1]\nFrom=1\nTo=2\nName=no UUID\n",
  };

  assert_left_alone (newer, sizeof newer - 1, HECTO_BOOKMARK_ERROR_TOO_NEW);
  assert_left_alone (zeroed, sizeof zeroed - 1, HECTO_BOOKMARK_ERROR_CORRUPT);
  for (gsize i = 0; i < G_N_ELEMENTS (corrupt); i++)
    assert_left_alone (corrupt[i], strlen (corrupt[i]), HECTO_BOOKMARK_ERROR_CORRUPT);
}

static void
test_limits (void)
{
  g_autofree char *path = dup_path ();
  g_autofree char *name = g_strnfill (HECTO_MAX_BOOKMARK_NAME + 1, 'n');
  g_autoptr (GArray) many = hecto_bookmarks_new ();
  g_autoptr (GArray) read = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < HECTO_MAX_BOOKMARKS; i++)
    {
      g_autofree char *id = g_uuid_string_random ();

      hecto_bookmarks_append (many, id, (HectoRange){ i, i }, name);
    }

  g_array_unref (hecto_bookmark_store_edit (path, HECTO_BOOKMARK_ADD, many, NULL));
  g_assert_null (edit_one (path, HECTO_BOOKMARK_ADD, ID, 0, NULL, &error));
  g_assert_error (error, HECTO_BOOKMARK_ERROR, HECTO_BOOKMARK_ERROR_FULL);

  read = hecto_bookmark_store_read (path, NULL);
  g_assert_cmpuint (read->len, ==, HECTO_MAX_BOOKMARKS);
  g_assert_cmpstr (hecto_bookmarks_get (read, 0)->name, ==, name + 1);
}

static gpointer
write_some (gpointer path)
{
  for (guint i = 0; i < N_WRITES; i++)
    {
      g_autofree char *id = g_uuid_string_random ();
      g_autoptr (GArray) edited = edit_one (path, HECTO_BOOKMARK_ADD, id, i, NULL, NULL);
      g_autoptr (GArray) read = hecto_bookmark_store_read (path, NULL);

      g_assert_nonnull (edited);
      g_assert_nonnull (read);
      g_assert_nonnull (hecto_bookmarks_find (read, id));
    }

  return NULL;
}

static void
test_concurrent_writers (void)
{
  g_autofree char *path = dup_path ();
  g_autoptr (GArray) read = NULL;
  GSubprocess *processes[N_WRITERS];
  GThread *threads[N_WRITERS];

  for (guint i = 0; i < N_WRITERS; i++)
    {
      processes[i] = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, program, "write", path, NULL);
      threads[i] = g_thread_new ("writer", write_some, path);
    }

  for (guint i = 0; i < N_WRITERS; i++)
    {
      g_thread_join (threads[i]);
      g_assert_true (g_subprocess_wait_check (processes[i], NULL, NULL));
      g_object_unref (processes[i]);
    }

  read = hecto_bookmark_store_read (path, NULL);
  g_assert_cmpuint (read->len, ==, (guint64) 2 * N_WRITERS * N_WRITES);
}

static char *
fingerprint_start (GBytes *log, gsize size)
{
  g_autoptr (GBytes) start = g_bytes_new_from_bytes (log, 0, size);
  g_autoptr (HectoTrace) trace = hecto_test_load_bytes (start, NULL);

  return g_strdup (hecto_trace_get_fingerprint (trace));
}

/* The digests come from sha256sum. If they change, every stored bookmark loses its log. */
static void
test_fingerprint_is_fixed (void)
{
  static const char *const logs[][2] = {
    { "ghc9.0-server.eventlog",
      "5453d97dad995c00741e8a6c7cb30a824b84a4b4ff8890c5fa9e9f352f11c630" },
    { "ghc9.10-leak-hi.eventlog",
      "4372740a7c25dce5131f63fb22f44fa88bac7b0e180c62295f0b76d312210e4a" },
    { "merged-by-0.1.0.eventlog",
      "7b4237e677dce8839363d4a5ae91d1a601e498b4065f360d606c3f6cb631e0f4" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autoptr (GBytes) log = hecto_test_read_fixture (logs[i][0]);
      gsize size = g_bytes_get_size (log);
      gsize sizes[] = { size, size - 1, 4096, 4096 + hecto_test_random (size - 4096) };

      for (gsize j = 0; j < G_N_ELEMENTS (sizes); j++)
        {
          g_autofree char *fingerprint = fingerprint_start (log, sizes[j]);

          g_assert_cmpstr (fingerprint, ==, logs[i][1]);
        }
    }
}

static void
test_fingerprint_tells_runs_apart (void)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* Each run is like the others, but for one event that comes a nanosecond later. */
  for (guint late = 0; late < 10; late++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
      g_autoptr (HectoTrace) trace = NULL;

      for (guint i = 0; i < 100; i++)
        hecto_test_log_add (log, 0, 10 * i + (i == late), CREATE_THREAD, { i });

      trace = hecto_test_log_load (log);
      g_assert_true (g_hash_table_add (paths, hecto_bookmark_store_dup_path (trace)));
    }
}

static HectoTrace *
cut (HectoTrace *trace, HectoTime from, HectoTime to)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GBytes) bytes = NULL;

  g_assert_true (
      hecto_slice_write (stream, &(HectoSlice){ trace, { from, to } }, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  bytes = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
  return hecto_test_load_bytes (bytes, NULL);
}

static HectoTrace *
merge (HectoTrace *first, HectoTrace *second)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new ();
  g_autoptr (GFile) file = g_file_new_build_filename (scratch, "merged.eventlog", NULL);
  HectoTrace *merged;

  g_ptr_array_add (traces, first);
  g_ptr_array_add (traces, second);
  g_assert_true (hecto_traces_merge (traces, FALSE, file, NULL, NULL, NULL));
  merged = hecto_test_load_file (file, NULL);
  g_assert_true (g_file_delete (file, NULL, NULL));
  return merged;
}

/* A slice moves the making of the capabilities to its start, and that of so many fills all the
 * bytes that a fingerprint covers. */
static HectoTrace *
make_run (HectoTime start)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);

  for (guint cap = 0; cap < 64; cap++)
    hecto_test_log_add (log, HECTO_NO_CAP, start + cap, CAP_CREATE, { cap });
  for (guint i = 0; i < 100; i++)
    hecto_test_log_add (log, 0, start + 100 + 10 * (HectoTime) i, CREATE_THREAD, { i });

  return hecto_test_log_load (log);
}

static void
test_fingerprint_of_written_logs (void)
{
  g_autoptr (HectoTrace) a = make_run (1);
  g_autoptr (HectoTrace) b = make_run (2);
  g_autoptr (HectoTrace) both = merge (a, b);
  g_autoptr (HectoTrace) again = merge (a, b);
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  HectoTrace *logs[] = {
    g_object_ref (a),
    g_object_ref (b),
    g_object_ref (both),
    merge (a, a),
    merge (b, a),
    merge (both, b),
    cut (both, 0, HECTO_TIME_MAX),
    cut (a, 0, 900),
    cut (a, 500, 900),
    cut (a, 500, 950),
    cut (b, 500, 900),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_assert_true (g_hash_table_add (paths, hecto_bookmark_store_dup_path (logs[i])));
      g_object_unref (logs[i]);
    }

  g_assert_cmpstr (hecto_trace_get_fingerprint (again), ==, hecto_trace_get_fingerprint (both));
}

static void
check_list (HectoTrace *trace, GArray *bookmarks, const char *needle)
{
  g_autoptr (HectoPattern) pattern =
      *needle != '\0' ? hecto_pattern_new (needle, 0, 0, NULL) : NULL;
  g_autoptr (HectoMarkList) list =
      hecto_mark_list_new (trace, bookmarks, TRUE, pattern, NULL, NULL);
  gsize row = 0;

  for (HectoTime time = 0; time < 200; time++)
    {
      gsize n_markers;
      const HectoMarker *markers =
          hecto_trace_get_markers (trace, (HectoRange){ time, time + 1 }, &n_markers);

      g_assert_cmpuint (hecto_mark_list_find_time (list, time), ==, row);

      for (guint i = 0; i < bookmarks->len; i++)
        {
          const HectoBookmark *bookmark = hecto_bookmarks_get (bookmarks, i);

          if (bookmark->range.from != time || strstr (bookmark->name, needle) == NULL)
            continue;

          g_assert_cmpuint (hecto_mark_list_find_bookmark (list, bookmark->id), ==, row);
          g_assert_true (hecto_mark_list_get (list, row++).bookmark == bookmark);
        }

      for (gsize i = 0; i < n_markers; i++)
        if (strstr (markers[i].text, needle) != NULL)
          g_assert_true (hecto_mark_list_get (list, row++).marker->text == markers[i].text);
    }

  g_assert_cmpuint (hecto_mark_list_get_n_rows (list), ==, row);
}

static void
test_list (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (GArray) bookmarks = hecto_bookmarks_new ();
  g_autoptr (HectoTrace) trace = NULL;

  for (guint i = 0; i < 300; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);
      HectoTime time = hecto_test_random (200);

      hecto_test_log_add (log, 0, 20 + i / 2, USER_MARKER, HECTO_TEST_TEXT (name));
      if (i % 3 == 0)
        hecto_bookmarks_append (bookmarks, name, (HectoRange){ time, time + i % 2 }, name);
    }

  trace = hecto_test_log_load (log);
  hecto_bookmarks_sort (bookmarks);
  check_list (trace, bookmarks, "");
  check_list (trace, bookmarks, "7");
  check_list (trace, bookmarks, "none");
}

static int
remove_cb (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove (path);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "write"))
    {
      write_some (argv[2]);
      return 0;
    }

  program = argv[0];
  g_test_init (&argc, &argv, NULL);
  scratch = g_dir_make_tmp ("hectograph-XXXXXX", NULL);
  g_assert_nonnull (scratch);

  g_test_add_func ("/bookmarks/store/version-1", test_version_1);
  g_test_add_func ("/bookmarks/store/edits", test_edits);
  g_test_add_func ("/bookmarks/store/unreadable", test_unreadable);
  g_test_add_func ("/bookmarks/store/limits", test_limits);
  g_test_add_func ("/bookmarks/store/concurrent-writers", test_concurrent_writers);
  g_test_add_func ("/bookmarks/fingerprint/is-fixed", test_fingerprint_is_fixed);
  g_test_add_func ("/bookmarks/fingerprint/tells-runs-apart", test_fingerprint_tells_runs_apart);
  g_test_add_func ("/bookmarks/fingerprint/of-written-logs", test_fingerprint_of_written_logs);
  g_test_add_func ("/bookmarks/list", test_list);

  int status = g_test_run ();

  g_assert_no_errno (nftw (scratch, remove_cb, 1, FTW_DEPTH | FTW_PHYS));
  return status;
}
