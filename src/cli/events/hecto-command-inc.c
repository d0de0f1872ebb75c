/* The `inc` command prints the events of a log as they arrive, like `ghc-events inc`. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/events/hecto-event-printer.h"
#include "cli/hecto-cli.h"
#include "eventlog/input/hecto-input.h"
#include "model/events/hecto-chunk-scan.h"

typedef struct
{
  const char *path;
  HectoTextFlags text_flags;
  GString *out;
} Request;

static gboolean
print_chunk (const HectoChunkRef *ref, const HectoChunkBuffer *buffer, gpointer user_data,
             GError **error)
{
  const Request *request = user_data;

  for (guint i = 0; i < buffer->n_events; i++)
    hecto_event_append_line (&buffer->events[i], request->out, request->text_flags);
  return hecto_event_printer_flush_if_full (request->out, error);
}

static gboolean
print_update (HectoTrace *trace, HectoTrace *earlier, gpointer user_data, GError **error)
{
  Request *request = user_data;
  const HectoChunkScan scan = { trace, earlier, .in_file_order = TRUE, .read = print_chunk };

  g_string_truncate (request->out, 0);
  return hecto_cli_check_has_events (request->path, trace, error)
         && hecto_scan_chunks (&scan, request, NULL, NULL, error)
         && hecto_cli_write (request->out, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  gboolean with_environment = FALSE;
  const GOptionEntry entries[] = {
    HECTO_CLI_ENVIRONMENT_ENTRY (&with_environment),
    G_OPTION_ENTRY_NULL,
  };
  int n_words = hecto_cli_parse_words (&hecto_command_inc, _ ("[force] FILE"), entries, NULL, argc,
                                       argv, error);
  gboolean waits = n_words == 2 && g_str_equal (argv[1], "force");
  g_autoptr (HectoTrace) trace = NULL;

  if (n_words < 0)
    return FALSE;
  if (n_words != 1 && !waits)
    return hecto_cli_fail_usage (error, _ ("“%s” takes exactly one FILE."), "inc");

  char *path = argv[n_words];
  g_autoptr (HectoInput) input = hecto_input_new_for_argument (path);
  g_autoptr (GString) out = g_string_new (NULL);
  Request request = { path, with_environment ? HECTO_TEXT_WITH_ENVIRONMENT : HECTO_TEXT_DEFAULT,
                      out };

  if (waits || hecto_input_is_stream (input))
    {
      trace = hecto_cli_follow (path, print_update, &request, error);
      return trace != NULL;
    }

  trace = hecto_cli_load (path, error);
  return trace != NULL && print_update (trace, NULL, &request, error);
}

const HectoCommand hecto_command_inc = {
  "inc",
  N_ ("Print the events as they lie in the file; with “force”, wait for more"),
  run,
};
