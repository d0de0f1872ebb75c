#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "model/hecto-event-cursor.h"

#define OUTPUT_BLOCK_SIZE ((gsize) 64 << 10)

static gboolean
fail_kind (const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new (hecto_kind_get_name (0));

  for (HectoKind kind = 1; kind < HECTO_N_KINDS; kind++)
    g_string_append_printf (known, ", %s", hecto_kind_get_name (kind));

  /* Translators: what was given, then a list of names */
  return hecto_cli_fail_usage (error, _ ("There is no kind “%s”. The kinds are: %s."), name,
                               known->str);
}

static gboolean
parse_kinds (char **lists, HectoKindSet *kinds, GError **error)
{
  g_autofree char *joined = g_strjoinv (",", lists);
  g_auto (GStrv) names = g_strsplit (joined, ",", -1);

  for (char **name = names; *name != NULL; name++)
    {
      HectoKind kind = 0;

      while (kind < HECTO_N_KINDS && !g_str_equal (*name, hecto_kind_get_name (kind)))
        kind++;
      if (kind == HECTO_N_KINDS)
        return fail_kind (*name, error);

      *kinds |= HECTO_KIND_BIT (kind);
    }

  return TRUE;
}

static gboolean
parse_owners (const char *cap, const char *thread, HectoEventFilter *filter, GError **error)
{
  guint64 cap_number = HECTO_NO_CAP;
  guint64 thread_number = 0;

  if (cap != NULL && !g_str_equal (cap, "none")
      && !g_ascii_string_to_unsigned (cap, 10, 0, HECTO_NO_CAP - 1, &cap_number, NULL))
    return hecto_cli_fail_usage (error, _ ("--cap takes a number or “none”, not “%s”."), cap);

  if (thread != NULL
      && !g_ascii_string_to_unsigned (thread, 10, 0, HECTO_NO_THREAD - 1, &thread_number, NULL))
    return hecto_cli_fail_usage (error, _ ("--thread takes a number, not “%s”."), thread);

  filter->by_cap = cap != NULL;
  filter->cap = (HectoCap) cap_number;
  filter->by_thread = thread != NULL;
  filter->thread = (HectoThreadId) thread_number;
  return TRUE;
}

static gboolean
parse_pattern (const char *regex, gboolean ignore_case, HectoPattern **pattern, GError **error)
{
  g_autoptr (GError) regex_error = NULL;

  if (!g_utf8_validate (regex, -1, NULL))
    return hecto_cli_fail_usage (error, _ ("--grep takes text in UTF-8."));

  *pattern =
      hecto_pattern_new (regex, HECTO_PATTERN_REGEX | (ignore_case ? HECTO_PATTERN_IGNORE_CASE : 0),
                         HECTO_TEXT_DEFAULT, &regex_error);
  return *pattern != NULL || hecto_cli_fail_usage (error, "%s", regex_error->message);
}

static void
append_header (GString *out, const HectoHeader *header)
{
  g_string_append (out, "Event Types:\n");

  for (const HectoEventType *type = header->types; type < header->types + header->n_types; type++)
    {
      g_string_append_printf (out, "%u: %s (size ", type->id, type->description);
      if (type->declared_size == HECTO_VARIABLE_SIZE)
        g_string_append (out, "variable)\n");
      else
        g_string_append_printf (out, "%u)\n", type->declared_size);
    }

  g_string_append (out, "\nEvents:\n");
}

typedef struct
{
  const char *path;
  const HectoEventFilter *filter;
  HectoRange range;
} Request;

static gboolean
print_news (HectoTrace *trace, HectoTrace *earlier, gpointer user_data, GError **error)
{
  const Request *request = user_data;
  g_autoptr (HectoEventCursor) cursor =
      hecto_event_cursor_new_since (trace, earlier, request->filter, request->range);
  g_autoptr (GString) out = g_string_sized_new (2 * OUTPUT_BLOCK_SIZE);
  g_autoptr (GError) read_error = NULL;
  const HectoEvent *event;

  if (!hecto_cli_check_has_events (request->path, trace, error))
    return FALSE;

  if (earlier == NULL)
    append_header (out, hecto_trace_get_header (trace));

  while ((event = hecto_event_cursor_next (cursor, &read_error)) != NULL)
    {
      hecto_event_append_line (event, out, HECTO_TEXT_DEFAULT);
      if (out->len >= OUTPUT_BLOCK_SIZE)
        {
          if (!hecto_cli_write (out, error))
            return FALSE;
          g_string_truncate (out, 0);
        }
    }

  if (read_error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&read_error));
      return FALSE;
    }

  return hecto_cli_write (out, error);
}

static gboolean
print_log (Request *request, gboolean follows, GError **error)
{
  g_autoptr (GString) last_line = g_string_new ("\n");
  g_autoptr (HectoTrace) trace = follows
                                     ? hecto_cli_follow (request->path, print_news, request, error)
                                     : hecto_cli_load (request->path, error);

  return trace != NULL && (follows || print_news (trace, NULL, request, error))
         && hecto_cli_write (last_line, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *cap = NULL;
  g_autofree char *thread = NULL;
  g_autofree char *regex = NULL;
  g_auto (GStrv) kinds = NULL;
  gboolean ignore_case = FALSE;
  gboolean follows = FALSE;
  const GOptionEntry entries[] = {
    { "cap", 0, 0, G_OPTION_ARG_STRING, &cap,
      N_ ("Only this capability’s events, or with “none” the global ones"), "N" },
    { "thread", 0, 0, G_OPTION_ARG_STRING, &thread,
      N_ ("Only events that name this thread or happen while it runs"), "N" },
    { "kind", 0, 0, G_OPTION_ARG_STRING_ARRAY, &kinds,
      N_ ("Only these kinds: thread, gc, heap, spark, message, marker, profile, perf, process, "
          "other"),
      N_ ("KIND,…") },
    /* As a file name the bytes come unconverted, so UTF-8 also works in the C locale. */
    { "grep", 0, 0, G_OPTION_ARG_FILENAME, &regex,
      N_ ("Only events whose text matches this regular expression"), N_ ("REGEX") },
    { "ignore-case", 'i', 0, G_OPTION_ARG_NONE, &ignore_case, N_ ("Let --grep ignore case"), NULL },
    { "follow", 'f', 0, G_OPTION_ARG_NONE, &follows,
      N_ ("Print events as they are written, until the log ends"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (HectoPattern) pattern = NULL;
  HectoEventFilter filter = { 0 };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_show, entries, &range, argc, argv, error);

  if (path == NULL || !parse_owners (cap, thread, &filter, error)
      || (kinds != NULL && !parse_kinds (kinds, &filter.kinds, error))
      || (regex != NULL && !parse_pattern (regex, ignore_case, &pattern, error)))
    return FALSE;

  filter.pattern = pattern;
  return print_log (&(Request){ path, &filter, range }, follows, error);
}

const HectoCommand hecto_command_show = {
  "show",
  N_ ("Print the events in time order, as “ghc-events show” does"),
  run,
};
