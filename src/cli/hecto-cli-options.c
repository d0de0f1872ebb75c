/* Parses the options that several commands have in common, such as --from and --to. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "report/hecto-units.h"

char *hecto_cli_executable;

gboolean
hecto_cli_fail_usage (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);

  return FALSE;
}

static gboolean
range_option_cb (const char *name, const char *value, gpointer user_data, GError **error)
{
  HectoRange *range = user_data;

  return hecto_parse_time (value, g_str_equal (name, "--from") ? &range->from : &range->to)
         || hecto_cli_fail_usage (
             /* Translators: an option such as "--from", then what was given for it */
             error, _ ("%s takes a time such as 1.5s, 20ms, 300us or 7ns, not “%s”."), name, value);
}

int
hecto_cli_parse_words (const HectoCommand *command, const char *usage, const GOptionEntry *entries,
                       HectoRange *range, int argc, char **argv, GError **error)
{
  static const GOptionEntry range_entries[] = {
    { "from", 0, 0, G_OPTION_ARG_CALLBACK, range_option_cb,
      N_ ("Start at this time on the log’s clock, such as 1.5s, 20ms, 300us or 7ns"), N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_CALLBACK, range_option_cb, N_ ("Stop before this time"),
      N_ ("TIME") },
    G_OPTION_ENTRY_NULL,
  };
  static const GOptionEntry code_entries[] = {
    { "executable", 0, 0, G_OPTION_ARG_FILENAME, &hecto_cli_executable,
      N_ ("Take the names that the log lacks from this program"), N_ ("PATH") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *name = g_strconcat ("hectograph-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, range, NULL);

  g_set_prgname (name);
  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_set_main_group (context, group);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (command->names_code)
    g_option_context_add_main_entries (context, code_entries, GETTEXT_PACKAGE);
  if (range != NULL)
    {
      *range = HECTO_RANGE_ALL;
      g_option_context_add_main_entries (context, range_entries, GETTEXT_PACKAGE);
    }

  if (!g_option_context_parse (context, &argc, &argv, error))
    return -1;

  if (range != NULL && range->from >= range->to)
    {
      hecto_cli_fail_usage (error, _ ("--from must lie before --to."));
      return -1;
    }

  /* GLib leaves the separator in when a name that begins with a dash follows. */
  for (int i = 1; i < argc; i++)
    if (g_str_equal (argv[i], "--"))
      {
        memmove (argv + i, argv + i + 1, (gsize) (--argc - i) * sizeof *argv);
        break;
      }

  return argc - 1;
}

const char *
hecto_cli_parse (const HectoCommand *command, const GOptionEntry *entries, HectoRange *range,
                 int argc, char **argv, GError **error)
{
  int n_words = hecto_cli_parse_words (command, _ ("FILE"), entries, range, argc, argv, error);

  if (n_words >= 0 && n_words != 1)
    hecto_cli_fail_usage (error, _ ("“%s” takes exactly one FILE."), command->name);

  return n_words == 1 ? argv[1] : NULL;
}

const char *const *
hecto_cli_parse_program (const HectoCommand *command, const GOptionEntry *entries, int argc,
                         char **argv, GError **error)
{
  int n_own = 1;

  while (n_own < argc && !g_str_equal (argv[n_own], "--"))
    n_own++;

  int n_words = hecto_cli_parse_words (command, _ ("-- PROGRAM ARGUMENT…"), entries, NULL, n_own,
                                       argv, error);

  if (n_words > 0 || (n_words == 0 && n_own + 1 >= argc))
    hecto_cli_fail_usage (error, _ ("Give the program and its arguments after “--”."));

  return n_words == 0 && n_own + 1 < argc ? (const char *const *) argv + n_own + 1 : NULL;
}

gboolean
hecto_cli_check_formats (gboolean as_json, gboolean as_csv, GError **error)
{
  return !as_json || !as_csv
         || hecto_cli_fail_usage (error, _ ("--json and --csv cannot be used together."));
}

gboolean
hecto_cli_parse_prefixes (const char *start, const char *stop, HectoPrefixes *prefixes,
                          GError **error)
{
  prefixes->start = start != NULL ? start : HECTO_DEFAULT_PREFIXES.start;
  prefixes->stop = stop != NULL ? stop : HECTO_DEFAULT_PREFIXES.stop;

  return !g_str_equal (prefixes->start, prefixes->stop)
         || hecto_cli_fail_usage (error, _ ("--start and --stop must differ."));
}
