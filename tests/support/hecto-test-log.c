#include "support/hecto-test-log.h"

#include "model/events/hecto-event-cursor.h"
#include "model/load/hecto-loader.h"

HectoTestLog *
hecto_test_log_new (gsize block_size)
{
  g_autoptr (HectoHeader) header = hecto_writer_make_header ();
  HectoTestLog *self = g_new0 (HectoTestLog, 1);

  self->stream = g_memory_output_stream_new_resizable ();
  self->writer = hecto_writer_new (self->stream, header, block_size);
  return self;
}

void
hecto_test_log_free (HectoTestLog *self)
{
  hecto_writer_free (self->writer);
  g_object_unref (self->stream);
  g_free (self);
}

void
hecto_test_log_add_message (HectoTestLog *self, HectoCap cap, HectoTime time, const char *format,
                            ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  hecto_test_log_add (self, cap, time, USER_MSG, HECTO_TEST_TEXT (text));
}

GBytes *
hecto_test_log_finish (HectoTestLog *self)
{
  g_assert_true (hecto_writer_finish (self->writer, NULL));
  g_assert_true (g_output_stream_close (self->stream, NULL, NULL));

  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (self->stream));
}

static HectoTrace *
load_or_fail (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  HectoTrace *trace = hecto_test_load_bytes (bytes, &error);

  g_assert_no_error (error);
  return trace;
}

HectoTrace *
hecto_test_log_load (HectoTestLog *self)
{
  g_autoptr (GBytes) bytes = hecto_test_log_finish (self);

  return load_or_fail (bytes);
}

GFile *
hecto_test_save (GBytes *bytes)
{
  g_autoptr (GFileIOStream) stream = NULL;
  GFile *file = g_file_new_tmp ("hectograph-test-XXXXXX", &stream, NULL);
  gsize size;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  g_assert_nonnull (file);
  g_assert_true (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)),
                                            data, size, NULL, NULL, NULL));
  return file;
}

HectoTrace *
hecto_test_load_file (GFile *file, GError **error)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);

  return hecto_loader_load (loader, NULL, error);
}

HectoTrace *
hecto_test_load_bytes (GBytes *bytes, GError **error)
{
  g_autoptr (GFile) file = hecto_test_save (bytes);
  HectoTrace *trace = hecto_test_load_file (file, error);

  g_file_delete (file, NULL, NULL);
  return trace;
}

GBytes *
hecto_test_read_fixture (const char *name)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "fixtures", name, NULL));
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  g_assert_nonnull (bytes);
  return bytes;
}

HectoTrace *
hecto_test_load_fixture (const char *name)
{
  g_autoptr (GBytes) bytes = hecto_test_read_fixture (name);

  return load_or_fail (bytes);
}

char *
hecto_test_show (HectoTrace *trace)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  g_autoptr (GError) error = NULL;
  GString *text = g_string_new (NULL);
  const HectoEvent *event;

  while ((event = hecto_event_cursor_next (cursor, &error)) != NULL)
    hecto_event_append_line (event, text, HECTO_TEXT_DEFAULT);

  g_assert_no_error (error);
  return g_string_free (text, FALSE);
}

guint64
hecto_test_random (guint64 limit)
{
  return ((guint64) (guint32) g_test_rand_int () << 32 | (guint32) g_test_rand_int ()) % limit;
}
