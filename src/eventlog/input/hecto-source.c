/* Opens an input so that its bytes can be read at any offset. An input that cannot seek is copied
 * to an unlinked temporary file, the spool. */

#include "config.h"

#include "eventlog/input/hecto-source-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "base/hecto-error.h"
#include "base/hecto-platform.h"
#include "eventlog/input/hecto-input.h"

#define BLOCK_SIZE ((gsize) 128 << 10)

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s.", g_strerror (code));
  return FALSE;
}

static gboolean
read_from_fd (HectoSource *self, int fd, GError **error)
{
  self->fd = fd;
  if (fd < 0 || fstat (fd, &self->status) != 0)
    return fail_with_errno (error);

  self->size = (guint64) self->status.st_size;
  return TRUE;
}

static gboolean
fail_to_spool (GError **error)
{
  const char *cause = g_strerror (errno);
  g_autofree char *folder = g_filename_display_name (g_get_tmp_dir ());

  g_set_error (
      error, HECTO_ERROR, HECTO_ERROR_SPOOL,
      /* Translators: a folder, then a cause such as "No space left on device" */
      _ ("Cannot keep the log in the temporary folder %s: %s. Set TMPDIR to choose another."),
      folder, cause);
  return FALSE;
}

/* Makes an unlinked temporary file, from which @self will read. */
static gboolean
begin_spool (HectoSource *self, GError **error)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "hectograph-XXXXXX", NULL);

  self->size = 0;
  self->fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
  return (self->fd >= 0 && unlink (path) == 0) || fail_to_spool (error);
}

gboolean
hecto_source_append (HectoSource *self, const void *data, gsize size, GError **error)
{
  if (self->guard != NULL)
    hecto_input_guard_add_content (self->guard, data, size);

  for (gsize done = 0; done < size;)
    {
      gssize count = HECTO_RETRY_ON_EINTR (
          pwrite (self->fd, (const guint8 *) data + done, size - done, (off_t) self->size));

      if (count < 0)
        return fail_to_spool (error);

      done += (gsize) count;
      self->size += (guint64) count;
    }

  return TRUE;
}

static gboolean
spool_stream (HectoSource *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GInputStream) stream = hecto_input_read (self->input, cancellable, error);
  g_autofree guint8 *buffer = g_malloc (BLOCK_SIZE);
  gssize size;

  if (stream == NULL)
    return FALSE;

  while ((size = g_input_stream_read (stream, buffer, BLOCK_SIZE, cancellable, error)) > 0)
    {
      if (!hecto_source_append (self, buffer, (gsize) size, error))
        return FALSE;
    }

  return size == 0;
}

static HectoSource *
make_source (HectoInput *input)
{
  HectoSource *self = g_new0 (HectoSource, 1);

  self->input = g_object_ref (input);
  if (!hecto_input_is_socket (input))
    self->guard = hecto_input_guard_new (hecto_input_get_file (input));
  self->fd = -1;
  pthread_mutex_init (&self->tail_lock, NULL);
  return self;
}

HectoSource *
hecto_source_new_spool (HectoInput *input, GError **error)
{
  g_autoptr (HectoSource) self = make_source (input);

  return begin_spool (self, error) ? g_steal_pointer (&self) : NULL;
}

HectoSource *
hecto_source_begin (HectoInput *input, GError **error)
{
  g_autoptr (HectoSource) self = make_source (input);
  const char *path = hecto_input_get_path (input);

  if (path != NULL && stat (path, &self->status) != 0)
    {
      fail_with_errno (error);
      return NULL;
    }

  if (path != NULL && S_ISDIR (self->status.st_mode))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
                           _ ("This is a folder, not an eventlog."));
      return NULL;
    }

  self->is_regular_file = path != NULL && S_ISREG (self->status.st_mode);
  if (self->is_regular_file ? !read_from_fd (self, open (path, O_RDONLY | O_CLOEXEC), error)
                            : !begin_spool (self, error))
    return NULL;

  return g_steal_pointer (&self);
}

HectoSource *
hecto_source_open (HectoInput *input, HectoProgress *progress, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (HectoSource) self = hecto_source_begin (input, error);

  if (self == NULL || (!self->is_regular_file && !spool_stream (self, cancellable, error)))
    return NULL;

  return hecto_source_unpack (self, progress, cancellable, error) ? g_steal_pointer (&self) : NULL;
}

HectoSource *
hecto_source_open_file (GFile *file, GError **error)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);

  return hecto_source_open (input, NULL, NULL, error);
}

HectoSource *
hecto_source_reopen (const HectoSource *live, HectoProgress *progress, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (HectoSource) self = make_source (live->input);

  self->is_regular_file = live->is_regular_file;
  if (!read_from_fd (self, fcntl (live->fd, F_DUPFD_CLOEXEC, 0), error))
    return NULL;

  return hecto_source_unpack (self, progress, cancellable, error) ? g_steal_pointer (&self) : NULL;
}

HectoSource *
hecto_source_ref (HectoSource *self)
{
  self->n_more_owners++;
  return self;
}

static void
finalize (HectoSource *self)
{
  if (self->fd >= 0)
    close (self->fd);
  pthread_mutex_destroy (&self->tail_lock);
  g_clear_pointer (&self->guard, hecto_input_guard_free);
  g_object_unref (self->input);
  g_free (self->fault);
}

void
hecto_source_unref (HectoSource *self)
{
  if (self->n_more_owners-- == 0)
    {
      finalize (self);
      g_free (self);
    }
}

HectoInput *
hecto_source_get_input (const HectoSource *self)
{
  return self->input;
}

guint64
hecto_source_get_size (const HectoSource *self)
{
  return self->size;
}

void
hecto_source_set_changed_error (GError **error)
{
  g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_CHANGED,
                       _ ("The file has been overwritten since it was opened."));
}

gboolean
hecto_source_read (const HectoSource *self, guint64 offset, guint8 *buffer, gsize size,
                   GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize count = HECTO_RETRY_ON_EINTR (
          pread (self->fd, buffer + done, size - done, (off_t) (offset + done)));

      if (count < 0)
        return fail_with_errno (error);

      if (count == 0)
        {
          hecto_source_set_changed_error (error);
          return FALSE;
        }

      done += (gsize) count;
    }

  return TRUE;
}

gboolean
hecto_source_verify (const HectoSource *self, guint64 offset, const guint8 *bytes, gsize size,
                     GError **error)
{
  g_autofree guint8 *now = g_malloc (size);

  if (!hecto_source_read (self, offset, now, size, error))
    return FALSE;
  if (size == 0 || memcmp (now, bytes, size) == 0)
    return TRUE;

  hecto_source_set_changed_error (error);
  return FALSE;
}

static gboolean
has_same_mtime (const struct stat *a, const struct stat *b)
{
  struct timespec first = hecto_platform_get_mtime (a);
  struct timespec second = hecto_platform_get_mtime (b);

  return first.tv_sec == second.tv_sec && first.tv_nsec == second.tv_nsec;
}

gboolean
hecto_source_is_stale (HectoSource *self)
{
  struct stat now;

  if (!self->is_regular_file)
    return FALSE;
  if (self->is_live)
    return hecto_source_is_overwritten (self);

  return stat (hecto_input_get_path (self->input), &now) != 0 || now.st_ino != self->status.st_ino
         || now.st_size != self->status.st_size || !has_same_mtime (&now, &self->status);
}
