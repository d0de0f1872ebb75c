#include "config.h"

#include "eventlog/hecto-source.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "eventlog/hecto-error.h"

#define DECOMPRESSION_BLOCK_SIZE ((gsize) 128 << 10)

typedef struct archive Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

struct _HectoSource
{
  GFile *file;
  int fd;
  guint64 size;
  gboolean is_regular_file;
  struct stat status; /* of the regular file when it was opened */
};

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s.", g_strerror (code));
  return FALSE;
}

static gboolean
read_from_path (HectoSource *self, const char *path, GError **error)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  off_t size;

  if (fd < 0)
    return fail_with_errno (error);

  if (self->fd >= 0)
    close (self->fd);
  self->fd = fd;

  size = lseek (fd, 0, SEEK_END);
  if (size < 0 || lseek (fd, 0, SEEK_SET) < 0)
    return fail_with_errno (error);

  self->size = (guint64) size;
  return TRUE;
}

/* Makes an unlinked temporary file, from which @self will read. */
static GIOStream *
begin_spool (HectoSource *self, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("hectograph-XXXXXX", &stream, error);
  gboolean opened;

  if (file == NULL)
    return NULL;

  opened = read_from_path (self, g_file_peek_path (file), error);
  g_file_delete (file, NULL, NULL);

  return opened ? G_IO_STREAM (g_steal_pointer (&stream)) : NULL;
}

static gboolean
spool_stream (HectoSource *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) input = g_file_read (self->file, cancellable, error);
  g_autoptr (GIOStream) spool = input != NULL ? begin_spool (self, error) : NULL;
  gssize size;

  if (spool == NULL)
    return FALSE;

  size = g_output_stream_splice (g_io_stream_get_output_stream (spool), G_INPUT_STREAM (input),
                                 G_OUTPUT_STREAM_SPLICE_NONE, cancellable, error);
  self->size = (guint64) MAX (size, 0);
  return size >= 0;
}

static gboolean
fail_to_decompress (Archive *archive, GError **error)
{
  const char *cause = archive_error_string (archive);

  g_set_error (error, HECTO_ERROR, HECTO_ERROR_BAD_COMPRESSION,
               _ ("The compressed file is damaged or cut short (%s)."), cause ? cause : "?");
  return FALSE;
}

static gboolean
spool_archive (HectoSource *self, Archive *archive, HectoProgress *progress,
               GCancellable *cancellable, GError **error)
{
  guint64 limit = MAX (HECTO_FREE_EXPANSION, self->size * HECTO_MAX_EXPANSION);
  g_autoptr (GIOStream) spool = NULL;
  const void *block;
  gsize size;
  la_int64_t offset;
  la_int64_t consumed = 0;
  int result;

  hecto_progress_start (progress, self->size);
  if ((spool = begin_spool (self, error)) == NULL)
    return FALSE;

  while ((result = archive_read_data_block (archive, &block, &size, &offset)) == ARCHIVE_OK)
    {
      if (self->size + size > limit)
        {
          g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                       _ ("The compressed file expands past the limit of %d times its size."),
                       HECTO_MAX_EXPANSION);
          return FALSE;
        }

      if (!g_output_stream_write_all (g_io_stream_get_output_stream (spool), block, size, NULL,
                                      cancellable, error))
        {
          g_prefix_error_literal (error, _ ("Cannot unpack it into the temporary folder: "));
          return FALSE;
        }

      self->size += size;
      hecto_progress_advance (progress, (guint64) (archive_filter_bytes (archive, -1) - consumed));
      consumed = archive_filter_bytes (archive, -1);
    }

  /* What came out before a failure is a truncated log, and worth showing. */
  return result == ARCHIVE_EOF || self->size > 0 || fail_to_decompress (archive, error);
}

static gboolean
decompress (HectoSource *self, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry;
  int packed_fd = self->fd;
  gboolean success;

  archive_read_support_filter_bzip2 (archive);
  archive_read_support_filter_gzip (archive);
  archive_read_support_filter_xz (archive);
  archive_read_support_filter_zstd (archive);
  archive_read_support_format_empty (archive);
  archive_read_support_format_raw (archive);

  if (archive_read_open_fd (archive, packed_fd, DECOMPRESSION_BLOCK_SIZE) != ARCHIVE_OK)
    return fail_to_decompress (archive, error);
  if (archive_filter_code (archive, 0) == ARCHIVE_FILTER_NONE)
    return TRUE;

  switch (archive_read_next_header (archive, &entry))
    {
    case ARCHIVE_OK:
      break;
    case ARCHIVE_EOF:
      self->size = 0;
      return TRUE;
    default:
      return fail_to_decompress (archive, error);
    }

  self->fd = -1;
  success = spool_archive (self, archive, progress, cancellable, error);
  close (packed_fd);
  return success;
}

HectoSource *
hecto_source_open (GFile *file, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoSource) self = g_atomic_rc_box_new0 (HectoSource);
  const char *path = g_file_peek_path (file);

  self->file = g_object_ref (file);
  self->fd = -1;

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
  if (self->is_regular_file ? !read_from_path (self, path, error)
                            : !spool_stream (self, cancellable, error))
    return NULL;

  return decompress (self, progress, cancellable, error) ? g_steal_pointer (&self) : NULL;
}

HectoSource *
hecto_source_ref (HectoSource *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  HectoSource *self = data;

  if (self->fd >= 0)
    close (self->fd);
  g_object_unref (self->file);
}

void
hecto_source_unref (HectoSource *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

GFile *
hecto_source_get_file (const HectoSource *self)
{
  return self->file;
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
      gssize count = TEMP_FAILURE_RETRY (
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
hecto_source_is_stale (const HectoSource *self)
{
  struct stat now;

  if (!self->is_regular_file)
    return FALSE;

  return stat (g_file_peek_path (self->file), &now) != 0 || now.st_ino != self->status.st_ino
         || now.st_size != self->status.st_size || now.st_mtim.tv_sec != self->status.st_mtim.tv_sec
         || now.st_mtim.tv_nsec != self->status.st_mtim.tv_nsec;
}
