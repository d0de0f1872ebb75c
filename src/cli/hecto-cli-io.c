/* Loads logs for the commands, and writes their results and messages. */

#include "config.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "base/hecto-error.h"
#include "base/hecto-text.h"
#include "bookmarks/hecto-bookmark-store.h"
#include "cli/hecto-cli.h"
#include "eventlog/input/hecto-input.h"
#include "model/load/hecto-importer.h"
#include "model/load/hecto-loader.h"

void
hecto_cli_report (const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *safe = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  safe = hecto_text_dup_safe (message);
  (void) fprintf (stderr, "hectograph-cli: %s\n", safe);
}

void
hecto_cli_warn_of_loss (const char *path, HectoTrace *trace)
{
  g_autofree char *loss = hecto_trace_describe_loss (trace);

  if (loss != NULL)
    /* Translators: the name of a file, then a sentence */
    hecto_cli_report (_ ("warning: %s: %s"), path, loss);
}

static HectoTrace *
load_file (const char *path, HectoInput *input, gboolean needs_lanes, GError **error)
{
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);
  HectoCliMeter *meter = hecto_cli_meter_new (_ ("Loading"), hecto_loader_get_progress (loader));
  HectoTrace *trace;

  hecto_loader_set_executable (loader, hecto_cli_executable);
  if (!needs_lanes)
    hecto_loader_leave_out_lanes (loader);
  trace = hecto_loader_load (loader, NULL, error);
  hecto_cli_meter_free (meter);

  if (trace == NULL)
    g_prefix_error (error, "%s: ", path);
  else
    hecto_cli_warn_of_loss (path, trace);

  if (trace != NULL && hecto_cli_executable != NULL && hecto_trace_get_naming_note (trace) != NULL)
    hecto_cli_report (_ ("warning: %s: %s"), path, hecto_trace_get_naming_note (trace));

  return trace;
}

static HectoTrace *
load (const char *path, gboolean needs_lanes, GError **error)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_argument (path);

  return hecto_input_is_stream (input) ? hecto_cli_follow (path, NULL, NULL, error)
                                       : load_file (path, input, needs_lanes, error);
}

HectoTrace *
hecto_cli_load (const char *path, GError **error)
{
  return load (path, TRUE, error);
}

HectoTrace *
hecto_cli_load_without_lanes (const char *path, GError **error)
{
  return load (path, FALSE, error);
}

gboolean
hecto_cli_check_has_events (const char *path, HectoTrace *trace, GError **error)
{
  if (hecto_trace_has_event_stream (trace))
    return TRUE;

  g_set_error (error, HECTO_ERROR, HECTO_ERROR_NOT_A_LOG, "%s: %s", path,
               _ (hecto_trace_get_importer (trace)->refusal));
  return FALSE;
}

HectoTrace *
hecto_cli_load_events (const char *path, GError **error)
{
  g_autoptr (HectoTrace) trace = hecto_cli_load (path, error);

  return trace != NULL && hecto_cli_check_has_events (path, trace, error) ? g_steal_pointer (&trace)
                                                                          : NULL;
}

GOutputStream *
hecto_cli_get_stdout (void)
{
  static GOutputStream *stream;

  if (g_once_init_enter (&stream))
    g_once_init_leave (&stream, g_unix_output_stream_new (STDOUT_FILENO, FALSE));

  return stream;
}

gboolean
hecto_cli_write (const GString *text, GError **error)
{
  return g_output_stream_write_all (hecto_cli_get_stdout (), text->str, text->len, NULL, NULL,
                                    error);
}

HectoJsonWriter *
hecto_cli_json_new (HectoJsonStyle style)
{
  return hecto_json_writer_new (hecto_cli_get_stdout (), style, NULL);
}

HectoCsv *
hecto_cli_csv_new (const char *header)
{
  return hecto_csv_new (hecto_cli_get_stdout (), header);
}

GArray *
hecto_cli_read_bookmarks (HectoTrace *trace)
{
  g_autofree char *path = hecto_bookmark_store_dup_path (trace);
  g_autoptr (GError) error = NULL;
  GArray *bookmarks = hecto_bookmark_store_read (path, &error);

  if (bookmarks == NULL)
    hecto_cli_report (_ ("warning: The bookmarks are left out. %s"), error->message);
  return bookmarks;
}
