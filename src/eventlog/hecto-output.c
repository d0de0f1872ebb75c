#include "config.h"

#include "eventlog/hecto-output.h"

#include <glib/gi18n.h>
#include <signal.h>

void
hecto_output_init (void)
{
  (void) signal (SIGXFSZ, SIG_IGN);
}

static GFileInfo *
query (GFile *file)
{
  return g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                            G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

static gboolean
is_same_file (GFileInfo *a, GFileInfo *b)
{
  const char *id = g_file_info_get_attribute_string (a, G_FILE_ATTRIBUTE_ID_FILE);

  return id != NULL
         && g_strcmp0 (id, g_file_info_get_attribute_string (b, G_FILE_ATTRIBUTE_ID_FILE)) == 0;
}

gboolean
hecto_output_check (GFile *file, GFile *input, GError **error)
{
  g_autoptr (GFileInfo) info = query (file);
  g_autoptr (GFileInfo) input_info = input != NULL ? query (input) : NULL;

  if (info == NULL)
    return TRUE;

  if (input_info != NULL && (g_file_equal (file, input) || is_same_file (info, input_info)))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("That would overwrite the log itself"));
  else if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("A folder, device or pipe has that name"));
  else
    return TRUE;

  return FALSE;
}

/* The temporary name means nothing to the user. Returns FALSE. */
static gboolean
rename_in_error (GError **error, const char *name, GFile *file)
{
  if (error != NULL)
    {
      g_autofree char *base = g_file_get_basename (file);
      g_autofree char *shown = g_filename_display_name (base);
      GString *message = g_string_new ((*error)->message);

      g_string_replace (message, name, shown, 1);
      g_free ((*error)->message);
      (*error)->message = g_string_free (message, FALSE);
    }

  return FALSE;
}

/* g_file_replace() writes a new file in place, where a failure would leave half of it. */
gboolean
hecto_output_write (GFile *file, GFile *input, HectoWriteFunc write, gpointer data,
                    HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_strdup_printf (".hectograph-%08x.part", g_random_int ());
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFile) part = NULL;
  g_autoptr (GFileOutputStream) stream = NULL;

  if (!hecto_output_check (file, input, error))
    return FALSE;

  part = g_file_get_child (folder != NULL ? folder : file, name);
  stream = g_file_create (part, G_FILE_CREATE_NONE, cancellable, error);
  if (stream == NULL)
    return rename_in_error (error, name, file);

  if (write (G_OUTPUT_STREAM (stream), data, progress, cancellable, error)
      && g_output_stream_close (G_OUTPUT_STREAM (stream), cancellable, error)
      && g_file_move (part, file, G_FILE_COPY_OVERWRITE, cancellable, NULL, NULL, error))
    return TRUE;

  g_file_delete (part, NULL, NULL);
  return rename_in_error (error, name, file);
}
