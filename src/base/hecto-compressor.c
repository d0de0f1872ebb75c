/* Wraps libarchive's compression filters in a GOutputStream. */

#include "config.h"

#include "base/hecto-compressor.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

typedef struct
{
  const char *suffix;
  int (*add_filter) (struct archive *archive);
} Format;

static const Format formats[] = {
  { ".bz2", archive_write_add_filter_bzip2 },
  { ".gz", archive_write_add_filter_gzip },
  { ".xz", archive_write_add_filter_xz },
  { ".zst", archive_write_add_filter_zstd },
};

struct _HectoCompressor
{
  GOutputStream parent_instance;

  GOutputStream *base;
  GError *base_error;
  struct archive *archive;
};

G_DEFINE_FINAL_TYPE (HectoCompressor, hecto_compressor, G_TYPE_OUTPUT_STREAM)

static const Format *
find_format (const char *name)
{
  const char *dot = strrchr (name, '.');

  for (gsize i = 0; dot != NULL && i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (dot, formats[i].suffix) == 0)
      return &formats[i];

  return NULL;
}

const char *
hecto_compressor_find_suffix (const char *name)
{
  return find_format (name) != NULL ? strrchr (name, '.') : NULL;
}

/* A failure is kept for check_result(), because libarchive cannot pass on a GError. */
static la_ssize_t
write_to_base_cb (struct archive *archive, void *data, const void *buffer, size_t size)
{
  HectoCompressor *self = data;

  if (self->base_error == NULL)
    g_output_stream_write_all (self->base, buffer, size, NULL, NULL, &self->base_error);

  return (la_ssize_t) size;
}

static gboolean
check_result (HectoCompressor *self, gboolean has_succeeded, GError **error)
{
  const char *cause = archive_error_string (self->archive);

  if (self->base_error != NULL)
    g_propagate_error (error, g_error_copy (self->base_error));
  else if (!has_succeeded)
    /* Translators: %s is the cause. */
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Compression failed: %s"),
                 cause != NULL ? cause : "?");

  return has_succeeded && self->base_error == NULL;
}

GOutputStream *
hecto_compressor_new (GOutputStream *base, const char *name, GError **error)
{
  const Format *format = find_format (name);

  g_return_val_if_fail (format != NULL, NULL);

  g_autoptr (HectoCompressor) self = g_object_new (HECTO_TYPE_COMPRESSOR, NULL);
  struct archive_entry *entry = archive_entry_new ();
  gboolean is_open;

  self->base = g_object_ref (base);
  archive_entry_set_filetype (entry, AE_IFREG);

  /* The raw format is one file's bytes with no archive around them. Its last block would be padded
   * with zeros by default, which decompressors take for damage. */
  is_open = format->add_filter (self->archive) >= ARCHIVE_WARN
            && archive_write_set_format_raw (self->archive) == ARCHIVE_OK
            && archive_write_set_bytes_in_last_block (self->archive, 1) == ARCHIVE_OK
            && archive_write_open (self->archive, self, NULL, write_to_base_cb, NULL) == ARCHIVE_OK
            && archive_write_header (self->archive, entry) == ARCHIVE_OK;
  archive_entry_free (entry);

  return check_result (self, is_open, error) ? G_OUTPUT_STREAM (g_steal_pointer (&self)) : NULL;
}

static gssize
hecto_compressor_write (GOutputStream *stream, const void *buffer, gsize size,
                        GCancellable *cancellable, GError **error)
{
  HectoCompressor *self = HECTO_COMPRESSOR (stream);
  la_ssize_t count;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return -1;

  count = archive_write_data (self->archive, buffer, size);
  return check_result (self, count > 0, error) ? count : -1;
}

static gboolean
hecto_compressor_close (GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  HectoCompressor *self = HECTO_COMPRESSOR (stream);

  return check_result (self, archive_write_close (self->archive) == ARCHIVE_OK, error);
}

static void
hecto_compressor_finalize (GObject *object)
{
  HectoCompressor *self = HECTO_COMPRESSOR (object);

  archive_write_free (self->archive);
  g_clear_object (&self->base);
  g_clear_error (&self->base_error);

  G_OBJECT_CLASS (hecto_compressor_parent_class)->finalize (object);
}

static void
hecto_compressor_class_init (HectoCompressorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_compressor_finalize;
  G_OUTPUT_STREAM_CLASS (klass)->write_fn = hecto_compressor_write;
  G_OUTPUT_STREAM_CLASS (klass)->close_fn = hecto_compressor_close;
}

static void
hecto_compressor_init (HectoCompressor *self)
{
  self->archive = archive_write_new ();
}
