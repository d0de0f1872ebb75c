/* Replaces the bytes of a compressed source with what they unpack to. libarchive reads xz, zstd and
 * bzip2. zlib reads gzip, because libarchive does not verify that format's checksum. */

#include "config.h"

#include "eventlog/input/hecto-source-private.h"

#include <archive.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/hecto-error.h"

#define BLOCK_SIZE ((gsize) 128 << 10)

/* With this window size, zlib expects a gzip header and trailer. */
#define GZIP_WINDOW_BITS (16 + MAX_WBITS)

typedef struct archive Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (z_stream, inflateEnd)

/* The compressed bytes, which are read in order. */
typedef struct
{
  const HectoSource *source;
  HectoProgress *progress;
  guint64 offset;
  gboolean ran_out; /* the decompressor asked for more than there is */
  guint8 block[BLOCK_SIZE];
} Input;

/* The unpacked bytes. */
typedef struct
{
  HectoSource *spool;
  guint64 limit;
  GCancellable *cancellable;
} Output;

static Input *
input_new (const HectoSource *source)
{
  Input *input = g_new0 (Input, 1);

  input->source = source;
  return input;
}

/* Returns the size of the next block, which is 0 at the end and -1 on an error. */
static gssize
read_block (Input *input, GError **error)
{
  gsize size = MIN (input->source->size - input->offset, BLOCK_SIZE);

  if (!hecto_source_read (input->source, input->offset, input->block, size, error))
    return -1;

  input->offset += size;
  input->ran_out = size == 0;
  hecto_progress_advance (input->progress, size);
  return (gssize) size;
}

static gboolean
write_block (const Output *output, const void *block, gsize size, GError **error)
{
  if (output->spool->size + size > output->limit)
    {
      g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                   _ ("The compressed file expands past the limit of %d times its size."),
                   HECTO_MAX_EXPANSION);
      return FALSE;
    }

  return !g_cancellable_set_error_if_cancelled (output->cancellable, error)
         && hecto_source_append (output->spool, block, size, error);
}

/* What came out before the decompressor gave up is worth showing, so only a failure with no output
 * is an error. A sound file may need too much memory, which only the reason's words tell. */
static gboolean
give_up (const Input *input, HectoSource *spool, const char *reason, GError **error)
{
  if (reason == NULL)
    reason = "?";

  spool->is_corrupt = !input->ran_out && strstr (reason, "memory") == NULL;
  if (input->ran_out)
    spool->fault = g_strdup (_ ("The compressed file is cut short."));
  else if (spool->is_corrupt && spool->size > 0)
    spool->fault = g_strdup_printf (
        /* Translators: %s is a reason, such as "it fails its checksum" */
        _ ("The compressed file is damaged (%s), so any figure may be wrong."), reason);
  else
    /* Translators: %s is the decompressor's reason, in English */
    spool->fault = g_strdup_printf (_ ("The compressed file cannot be unpacked (%s)."), reason);

  if (spool->size == 0)
    g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_BAD_COMPRESSION, spool->fault);

  return spool->size > 0;
}

/* gzip */

static gboolean
has_gzip_member_at (const HectoSource *source, guint64 offset)
{
  guint8 magic[2];

  return offset + sizeof magic <= source->size
         && hecto_source_read (source, offset, magic, sizeof magic, NULL) && magic[0] == 0x1f
         && magic[1] == 0x8b;
}

static const char *
get_gzip_reason (const z_stream *stream, int result)
{
  if (g_strcmp0 (stream->msg, "incorrect data check") == 0)
    return _ ("it fails its checksum");

  return stream->msg != NULL ? stream->msg : zError (result);
}

/* Like gzip itself, this reads one member after another and ignores padding after the last. */
static gboolean
unpack_gzip (Input *input, const Output *output, GError **error)
{
  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);
  g_auto (z_stream) stream = { 0 };
  int result = inflateInit2 (&stream, GZIP_WINDOW_BITS);

  while (result == Z_OK)
    {
      if (stream.avail_in == 0)
        {
          gssize size = read_block (input, error);

          if (size < 0)
            return FALSE;
          stream.next_in = input->block;
          stream.avail_in = (uInt) size;
        }

      stream.next_out = block;
      stream.avail_out = BLOCK_SIZE;
      result = inflate (&stream, Z_NO_FLUSH);
      if (!write_block (output, block, BLOCK_SIZE - stream.avail_out, error))
        return FALSE;

      if (result == Z_STREAM_END
          && has_gzip_member_at (input->source, input->offset - stream.avail_in))
        result = inflateReset (&stream);
    }

  return result == Z_STREAM_END
         || give_up (input, output->spool, get_gzip_reason (&stream, result), error);
}

/* The other formats */

static la_ssize_t
archive_read_cb (Archive *archive, void *user_data, const void **block)
{
  Input *input = user_data;
  g_autoptr (GError) error = NULL;
  gssize size = read_block (input, &error);

  if (size < 0)
    archive_set_error (archive, EIO, "%s", error->message);

  *block = input->block;
  return size;
}

static int
open_archive (Archive *archive, Input *input)
{
  archive_read_support_filter_bzip2 (archive);
  archive_read_support_filter_xz (archive);
  archive_read_support_filter_zstd (archive);
  archive_read_support_format_empty (archive);
  archive_read_support_format_raw (archive);

  return archive_read_open (archive, input, NULL, archive_read_cb, NULL);
}

static gboolean
unpack_archive (Input *input, const Output *output, GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry;
  const void *block;
  gsize size;
  la_int64_t offset;
  int result = open_archive (archive, input);

  if (result == ARCHIVE_OK)
    result = archive_read_next_header (archive, &entry);

  while (result == ARCHIVE_OK
         && (result = archive_read_data_block (archive, &block, &size, &offset)) == ARCHIVE_OK)
    {
      if (!write_block (output, block, size, error))
        return FALSE;
    }

  return result == ARCHIVE_EOF
         || give_up (input, output->spool, archive_error_string (archive), error);
}

/* Opening fails only where a filter has recognized its format and cannot go on. */
gboolean
hecto_source_is_compressed (const HectoSource *self)
{
  g_autofree Input *input = input_new (self);
  g_autoptr (Archive) archive = archive_read_new ();

  return has_gzip_member_at (self, 0) || open_archive (archive, input) != ARCHIVE_OK
         || archive_filter_code (archive, 0) != ARCHIVE_FILTER_NONE;
}

/* The first fault is the cause of any later one, so that is the one to keep. */
static void
take_bytes (HectoSource *self, HectoSource *spool)
{
  close (self->fd);
  self->fd = g_steal_fd (&spool->fd);
  self->size = spool->size;

  if (self->fault == NULL)
    {
      self->fault = g_steal_pointer (&spool->fault);
      self->is_corrupt = spool->is_corrupt;
    }
}

gboolean
hecto_source_unpack (HectoSource *self, HectoProgress *progress, GCancellable *cancellable,
                     GError **error)
{
  guint64 limit = MAX (HECTO_FREE_EXPANSION, self->size * HECTO_MAX_EXPANSION);

  for (guint n_layers = 0; hecto_source_is_compressed (self); n_layers++)
    {
      g_autofree Input *input = input_new (self);
      g_autoptr (HectoSource) spool = NULL;
      Output output;

      if (n_layers == HECTO_MAX_COMPRESSION_LAYERS)
        {
          g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                       _ ("The compressed file is past the limit of %d layers of compression."),
                       HECTO_MAX_COMPRESSION_LAYERS);
          return FALSE;
        }

      spool = hecto_source_new_spool (self->input, error);
      if (spool == NULL)
        return FALSE;

      output = (Output){ spool, limit, cancellable };
      input->progress = progress;
      hecto_progress_start (progress, self->size);
      if (has_gzip_member_at (self, 0) ? !unpack_gzip (input, &output, error)
                                       : !unpack_archive (input, &output, error))
        return FALSE;

      take_bytes (self, spool);
    }

  return TRUE;
}

const char *
hecto_source_get_fault (const HectoSource *self)
{
  return self->fault;
}

gboolean
hecto_source_is_corrupt (const HectoSource *self)
{
  return self->is_corrupt;
}
