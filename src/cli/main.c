/* The entry point of hectograph-cli: it finds the command, runs it and turns its error into an
 * exit status. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/containers/hecto-spill.h"
#include "base/hecto-locale.h"
#include "base/hecto-output.h"
#include "cli/table/hecto-table-command.h"
#include "report/table/hecto-table-registry.h"

/* Each registered table has a command too, without being listed here. */
static const HectoCommand *const commands[] = {
  &hecto_command_show,    &hecto_command_inc,      &hecto_command_validate,
  &hecto_command_summary, &hecto_command_findings, &hecto_command_histogram,
  &hecto_command_analyze, &hecto_command_compare,  &hecto_command_export,
  &hecto_command_convert, &hecto_command_cut,      &hecto_command_merge,
  &hecto_command_record,  &hecto_command_tune,     &hecto_command_watch,
  &hecto_command_report,
};

/* These take the place of the plain command of the table with the same name. */
static const HectoCommand *const table_commands[] = { &hecto_command_heap, &hecto_command_profile };

static gboolean
run_table (const HectoTableType *type, int argc, char **argv, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (table_commands); i++)
    if (g_str_equal (type->name, table_commands[i]->name))
      return table_commands[i]->run (argc, argv, error);

  return hecto_table_command_run (type, argc, argv, error);
}

static gboolean
print_help (GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, "%s\n\n%s\n", _ ("Usage: hectograph-cli COMMAND [OPTION…] FILE"),
                          _ ("Shows what a Haskell program did, from its eventlog."));
  g_string_append_printf (text, "\n%s\n", _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %-11s %s\n", commands[i]->name, _ (commands[i]->summary));
  for (const HectoTableType *const *type = hecto_table_types; *type != NULL; type++)
    g_string_append_printf (text, "  %-11s %s\n", (*type)->name, _ ((*type)->summary));
  g_string_append_printf (
      text, "\n%s\n",
      _ ("FILE may also be a named pipe, - for standard input, unix:PATH or tcp:HOST:PORT."));
  g_string_append_printf (text, "%s\n",
                          _ ("“hectograph-cli COMMAND --help” lists a command’s options."));

  return hecto_cli_write (text, error);
}

static gboolean
print_version (GError **error)
{
  g_autoptr (GString) text = g_string_new ("hectograph-cli " HECTO_VERSION "\n");

  return hecto_cli_write (text, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  static const char *const help_words[] = { "--help", "-h", "help", NULL };

  if (argc < 2)
    return hecto_cli_fail_usage (error, _ ("A command is needed."));
  if (g_strv_contains (help_words, argv[1]))
    return print_help (error);
  if (g_str_equal (argv[1], "--version"))
    return print_version (error);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_str_equal (argv[1], commands[i]->name))
        return commands[i]->run (argc - 1, argv + 1, error);
    }

  for (const HectoTableType *const *type = hecto_table_types; *type != NULL; type++)
    if (g_str_equal (argv[1], (*type)->name))
      return run_table (*type, argc - 1, argv + 1, error);

  return hecto_cli_fail_usage (error, _ ("There is no command “%s”."), argv[1]);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  hecto_locale_init ();
  hecto_output_init ();
  g_set_prgname ("hectograph-cli");

  gboolean has_succeeded = run (argc, argv, &error);
  g_autofree char *spill_failure = hecto_spill_take_failure ();

  if (spill_failure != NULL)
    hecto_cli_report (_ ("warning: %s"), spill_failure);
  if (has_succeeded)
    return HECTO_EXIT_SUCCESS;

  /* Whoever closed the pipe, such as `head`, has all they want. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return HECTO_EXIT_SUCCESS;

  g_auto (GStrv) lines = g_strsplit (error->message, "\n  ", -1);

  for (char **line = lines; *line != NULL; line++)
    hecto_cli_report ("%s%s", line > lines ? "  " : "", *line);
  if (error->domain == HECTO_CLI_VERDICT)
    return error->code;
  if (error->domain != G_OPTION_ERROR)
    return HECTO_EXIT_FAILURE;

  hecto_cli_report (_ ("Try “hectograph-cli --help”."));
  return HECTO_EXIT_USAGE;
}
