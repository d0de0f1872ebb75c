/* Decides whether a file may be written, and joins the streams that write it. */

#include "config.h"

#include "base/hecto-output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

#include "base/hecto-compressor.h"
#include "base/hecto-input-guard.h"
#include "base/hecto-temp-file.h"

/* Linux follows no more than this in one path. */
#define MAX_LINKS 40

void
hecto_output_init (void)
{
  (void) signal (SIGXFSZ, SIG_IGN);
  hecto_temp_file_handle_signals ();
}

static gboolean
refuse (GError **error, GIOErrorEnum code, const char *message)
{
  g_set_error_literal (error, G_IO_ERROR, code, message);
  return FALSE;
}

/* Root may write any file, so the mode counts as well as what the system allows. */
static gboolean
is_write_protected (const char *path, const struct stat *status)
{
  return (status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access (path, W_OK) != 0;
}

gboolean
hecto_output_check (GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);
  struct stat status;

  if (path == NULL)
    return refuse (error, G_IO_ERROR_NOT_SUPPORTED, _ ("That is not in a local or mounted folder"));

  if (stat (path, &status) != 0)
    {
      int code = errno;

      return code == ENOENT || refuse (error, g_io_error_from_errno (code), g_strerror (code));
    }

  /* A file with no links is one that /dev/stdout, say, leads to after it was deleted. */
  if (!S_ISREG (status.st_mode) || status.st_nlink == 0)
    return refuse (error, G_IO_ERROR_NOT_REGULAR_FILE,
                   _ ("A folder, device or pipe has that name"));
  if (hecto_input_guards_protect (file, &status))
    return refuse (error, G_IO_ERROR_EXISTS, _ ("That would overwrite a file that is being read"));
  if (is_write_protected (path, &status))
    return refuse (error, G_IO_ERROR_PERMISSION_DENIED, _ ("The file is write-protected"));

  return TRUE;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (path, NULL);
      g_autofree char *folder = g_path_get_dirname (path);

      if (target == NULL)
        break;

      g_free (path);
      path =
          g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }

  return path;
}

static gboolean
write_content (GOutputStream *stream, const char *name, HectoWriteFunc write, gpointer data,
               HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  if (hecto_compressor_find_suffix (name) == NULL)
    return write (stream, data, progress, cancellable, error);

  g_autoptr (GOutputStream) compressor = hecto_compressor_new (stream, name, error);

  return compressor != NULL && write (compressor, data, progress, cancellable, error)
         && g_output_stream_close (compressor, cancellable, error);
}

/* g_file_replace() will not do: it writes a new file, and one behind a link, in place, where a
 * failure would leave half of it. */
gboolean
hecto_output_write (GFile *file, HectoWriteFunc write, gpointer data, HectoProgress *progress,
                    GCancellable *cancellable, GError **error)
{
  if (!hecto_output_check (file, error))
    return FALSE;

  const char *name = g_file_peek_path (file);
  g_autofree char *path = follow_links (name);
  g_autoptr (HectoTempFile) temp = hecto_temp_file_new (path, error);

  /* The check is repeated because a window may have opened the file during a long write. */
  return temp != NULL
         && write_content (G_OUTPUT_STREAM (temp), name, write, data, progress, cancellable, error)
         && !g_cancellable_set_error_if_cancelled (cancellable, error)
         && hecto_output_check (file, error) && hecto_temp_file_commit (temp, error);
}
