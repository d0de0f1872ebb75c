/* The `show` command prints the events of a log as text, with filters, like `ghc-events show`. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/events/hecto-event-printer.h"
#include "cli/hecto-cli.h"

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
parse_pattern (const char *regex, gboolean ignore_case, HectoTextFlags text_flags,
               HectoPattern **pattern, GError **error)
{
  g_autoptr (GError) regex_error = NULL;

  if (!g_utf8_validate (regex, -1, NULL))
    return hecto_cli_fail_usage (error, _ ("--grep takes text in UTF-8."));

  *pattern =
      hecto_pattern_new (regex, HECTO_PATTERN_REGEX | (ignore_case ? HECTO_PATTERN_IGNORE_CASE : 0),
                         text_flags, &regex_error);
  return *pattern != NULL || hecto_cli_fail_usage (error, "%s", regex_error->message);
}

static gboolean
parse_grouping (int n_words, char **words, HectoListGrouping *grouping, GError **error)
{
  if (n_words == 2 && g_str_equal (words[0], "caps"))
    *grouping = HECTO_LIST_BY_CAP;
  else if (n_words == 2 && g_str_equal (words[0], "threads"))
    *grouping = HECTO_LIST_BY_THREAD;
  else if (n_words != 1)
    return hecto_cli_fail_usage (error, _ ("“%s” takes exactly one FILE."), "show");

  return TRUE;
}

typedef struct
{
  const char *path;
  const HectoEventPrinter *printer;
} Request;

static gboolean
print_update (HectoTrace *trace, HectoTrace *earlier, gpointer user_data, GError **error)
{
  const Request *request = user_data;

  return hecto_cli_check_has_events (request->path, trace, error)
         && hecto_event_printer_print (request->printer, trace, earlier, error);
}

static gboolean
print_log (Request *request, gboolean follows, GError **error)
{
  g_autoptr (GString) last_line = g_string_new ("\n");
  g_autoptr (HectoTrace) trace =
      follows ? hecto_cli_follow (request->path, print_update, request, error)
              : hecto_cli_load_without_lanes (request->path, error);

  return trace != NULL && (follows || print_update (trace, NULL, request, error))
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
  gboolean with_environment = FALSE;
  HectoEventPrinter printer = { .grouping = HECTO_LIST_BY_TIME };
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
    { "pretty-time", 0, 0, G_OPTION_ARG_NONE, &printer.has_pretty_times,
      N_ ("Print times as seconds, milliseconds and microseconds"), NULL },
    { "follow", 'f', 0, G_OPTION_ARG_NONE, &follows,
      N_ ("Print events as they are written, until the log ends"), NULL },
    HECTO_CLI_ENVIRONMENT_ENTRY (&with_environment),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (HectoPattern) pattern = NULL;
  int n_words = hecto_cli_parse_words (&hecto_command_show, _ ("[caps|threads] FILE"), entries,
                                       &printer.range, argc, argv, error);

  printer.text_flags = with_environment ? HECTO_TEXT_WITH_ENVIRONMENT : HECTO_TEXT_DEFAULT;
  if (n_words < 0 || !parse_grouping (n_words, argv + 1, &printer.grouping, error)
      || !parse_owners (cap, thread, &printer.filter, error)
      || (kinds != NULL && !parse_kinds (kinds, &printer.filter.kinds, error))
      || (regex != NULL
          && !parse_pattern (regex, ignore_case, printer.text_flags, &pattern, error)))
    return FALSE;

  if (follows && printer.grouping != HECTO_LIST_BY_TIME)
    return hecto_cli_fail_usage (error, _ ("--follow cannot group by capability or thread."));

  printer.filter.pattern = pattern;
  return print_log (&(Request){ argv[n_words], &printer }, follows, error);
}

const HectoCommand hecto_command_show = {
  "show",
  N_ ("Print the events in time order, as “ghc-events show” does"),
  run,
};
