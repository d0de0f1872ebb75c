/* Reads and edits the key file that holds a log's bookmarks. An edit locks the folder, reads the
 * file again, and replaces it in one step, so two windows cannot lose each other's changes. */

#include "config.h"

#include "bookmarks/hecto-bookmark-store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/hecto-platform.h"
#include "base/hecto-text.h"

#define VERSION 1
#define MAIN_GROUP "Hectograph Bookmarks"
#define GROUP_PREFIX "Bookmark "

/* The largest number of bookmarks, all with the longest name, takes a little over half of this
 * size. */
#define MAX_FILE_SIZE (16 << 20)

G_DEFINE_QUARK (hecto_bookmark_error, hecto_bookmark_error)

char *
hecto_bookmark_store_dup_path (HectoTrace *trace)
{
  g_autofree char *name = g_strconcat (hecto_trace_get_fingerprint (trace), ".ini", NULL);

  return g_build_filename (g_get_user_data_dir (), "hectograph", "bookmarks", name, NULL);
}

static void
set_system_error (GError **error, const char *path)
{
  int code = errno;
  g_autofree char *name = g_filename_display_name (path);

  /* Translators: the name of a file, then the cause. */
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("Cannot use “%s”: %s"), name,
               g_strerror (code));
}

static void
set_corrupt_error (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, HECTO_BOOKMARK_ERROR, HECTO_BOOKMARK_ERROR_CORRUPT,
               _ ("The bookmark file is damaged, and is left untouched. To use bookmarks in this "
                  "log, repair or delete “%s”."),
               name);
}

gboolean
hecto_bookmark_store_prepare (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0700) == 0)
    return TRUE;

  set_system_error (error, folder);
  return FALSE;
}

/* Reading */

static gboolean
get_number (GKeyFile *keys, const char *group, const char *key, guint64 minimum, guint64 *number)
{
  g_autofree char *text = g_key_file_get_value (keys, group, key, NULL);

  return text != NULL
         && g_ascii_string_to_unsigned (g_strstrip (text), 10, minimum, HECTO_TIME_MAX, number,
                                        NULL);
}

static gboolean
check_version (GKeyFile *keys, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  guint64 version = 0;

  if (!get_number (keys, MAIN_GROUP, "Version", 1, &version))
    set_corrupt_error (error, path);
  else if (version > VERSION)
    g_set_error (error, HECTO_BOOKMARK_ERROR, HECTO_BOOKMARK_ERROR_TOO_NEW,
                 _ ("The bookmarks of this log need a newer version of Hectograph. Their file, "
                    "“%s”, is left untouched."),
                 name);

  return version == VERSION;
}

static GKeyFile *
load (const char *path, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *text = NULL;
  gsize size;
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    {
      if (errno != ENOENT)
        {
          set_system_error (error, path);
          return NULL;
        }

      g_key_file_set_integer (keys, MAIN_GROUP, "Version", VERSION);
      return g_steal_pointer (&keys);
    }

  if (S_ISREG (status.st_mode) && status.st_size <= MAX_FILE_SIZE
      && !g_file_get_contents (path, &text, &size, error))
    return NULL;

  /* GKeyFile's parser would skip a run of zero bytes, which is what a failing disk leaves, so
   * the text is validated first. */
  if (text == NULL || !g_utf8_validate_len (text, size, NULL)
      || !g_key_file_load_from_data (keys, text, size, G_KEY_FILE_KEEP_COMMENTS, NULL))
    {
      set_corrupt_error (error, path);
      return NULL;
    }

  return check_version (keys, path, error) ? g_steal_pointer (&keys) : NULL;
}

static char *
sanitize_name (const char *name)
{
  g_autofree char *safe = g_strstrip (hecto_text_dup_safe (name));

  return g_utf8_substring (safe, 0, MIN (g_utf8_strlen (safe, -1), HECTO_MAX_BOOKMARK_NAME));
}

static gboolean
parse_bookmark (GKeyFile *keys, const char *group, GArray *bookmarks)
{
  const char *id = group + strlen (GROUP_PREFIX);
  g_autofree char *stored = g_key_file_get_string (keys, group, "Name", NULL);
  g_autofree char *name = NULL;
  HectoRange range;

  if (stored == NULL || !g_uuid_string_is_valid (id)
      || !get_number (keys, group, "From", 0, &range.from)
      || !get_number (keys, group, "To", range.from, &range.to))
    return FALSE;

  name = sanitize_name (stored);
  hecto_bookmarks_append (bookmarks, id, range, name);
  return TRUE;
}

static GArray *
parse (GKeyFile *keys, const char *path, GError **error)
{
  g_autoptr (GArray) bookmarks = hecto_bookmarks_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (char **group = groups; *group != NULL; group++)
    if (g_str_has_prefix (*group, GROUP_PREFIX) && !parse_bookmark (keys, *group, bookmarks))
      {
        set_corrupt_error (error, path);
        return NULL;
      }

  if (bookmarks->len > HECTO_MAX_BOOKMARKS)
    {
      g_set_error (error, HECTO_BOOKMARK_ERROR, HECTO_BOOKMARK_ERROR_FULL,
                   ngettext ("A log can have at most %'d bookmark.",
                             "A log can have at most %'d bookmarks.", HECTO_MAX_BOOKMARKS),
                   HECTO_MAX_BOOKMARKS);
      return NULL;
    }

  hecto_bookmarks_sort (bookmarks);
  return g_steal_pointer (&bookmarks);
}

/* Reading needs no lock, because a writer replaces the file in one step. */
GArray *
hecto_bookmark_store_read (const char *path, GError **error)
{
  g_autoptr (GKeyFile) keys = load (path, error);

  return keys != NULL ? parse (keys, path, error) : NULL;
}

/* Editing */

/* Returns a default name that no bookmark in @existing has, trying the numbers after @number. */
static char *
make_default_name (const GArray *existing, guint *number)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < existing->len; i++)
    g_hash_table_add (taken, hecto_bookmarks_get (existing, i)->name);

  for (;;)
    {
      /* Translators: the name of a new bookmark. */
      g_autofree char *name = g_strdup_printf (_ ("Bookmark %u"), ++*number);

      if (!g_hash_table_contains (taken, name))
        return g_steal_pointer (&name);
    }
}

/* Edits the key file itself and not the parsed bookmarks, so that unknown keys and comments are
 * kept. */
static void
apply (GKeyFile *keys, HectoBookmarkEdit edit, const GArray *edited, const GArray *existing)
{
  guint number = existing->len;

  for (guint i = 0; i < edited->len; i++)
    {
      const HectoBookmark *bookmark = hecto_bookmarks_get (edited, i);
      g_autofree char *group = g_strconcat (GROUP_PREFIX, bookmark->id, NULL);
      g_autofree char *name = NULL;

      if (edit == HECTO_BOOKMARK_REMOVE)
        g_key_file_remove_group (keys, group, NULL);
      else if (edit == HECTO_BOOKMARK_ADD)
        {
          g_key_file_set_uint64 (keys, group, "From", bookmark->range.from);
          g_key_file_set_uint64 (keys, group, "To", bookmark->range.to);
        }

      if (!g_key_file_has_group (keys, group))
        continue;

      name = bookmark->name != NULL ? sanitize_name (bookmark->name)
                                    : make_default_name (existing, &number);
      g_key_file_set_string (keys, group, "Name", name);
    }
}

static GArray *
edit_while_locked (const char *path, HectoBookmarkEdit edit, const GArray *edited, GError **error)
{
  g_autoptr (GKeyFile) keys = load (path, error);
  g_autoptr (GArray) before = keys != NULL ? parse (keys, path, error) : NULL;
  g_autoptr (GArray) after = NULL;
  g_autofree char *text = NULL;

  if (before == NULL)
    return NULL;

  apply (keys, edit, edited, before);
  after = parse (keys, path, error);
  if (after == NULL)
    return NULL;

  text = g_key_file_to_data (keys, NULL, NULL);
  if (!g_file_set_contents_full (path, text, -1,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                 error))
    return NULL;

  return g_steal_pointer (&after);
}

/* Returns a descriptor that holds the lock until it is closed or the process dies, or -1. The
 * lock is a separate file, because each edit replaces the bookmark file. */
static int
lock_folder (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *lock_path = g_build_filename (folder, "lock", NULL);
  int fd = g_open (lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (fd >= 0 && HECTO_RETRY_ON_EINTR (flock (fd, LOCK_EX)) == 0)
    return fd;

  set_system_error (error, lock_path);
  if (fd >= 0)
    close (fd);
  return -1;
}

GArray *
hecto_bookmark_store_edit (const char *path, HectoBookmarkEdit edit, const GArray *edited,
                           GError **error)
{
  int lock = hecto_bookmark_store_prepare (path, error) ? lock_folder (path, error) : -1;
  GArray *bookmarks;

  if (lock < 0)
    return NULL;

  bookmarks = edit_while_locked (path, edit, edited, error);
  close (lock);
  return bookmarks;
}
