/* The command `heap`, which adds --bands and --group to the command of its table. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/table/hecto-table-command.h"
#include "report/heap/hecto-heap-table.h"

#define DEFAULT_N_BANDS 15

static gboolean
parse_grouping (const char *name, HectoGrouping *grouping, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (*grouping = 0; *grouping < HECTO_N_GROUPINGS; ++*grouping)
    {
      if (g_str_equal (name, hecto_grouping_get_name (*grouping)))
        return TRUE;

      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                              hecto_grouping_get_name (*grouping));
    }

  /* Translators: an option such as "--group", then a list of words */
  return hecto_cli_fail_usage (error, _ ("%s must be one of: %s."), "--group", names->str);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  int n_bands = DEFAULT_N_BANDS;
  g_autofree char *grouping = NULL;
  const GOptionEntry entries[] = {
    { "bands", 0, 0, G_OPTION_ARG_INT, &n_bands,
      N_ ("Keep this many bands and sum the rest; 0 keeps all (default: 15)"), N_ ("COUNT") },
    { "group", 0, 0, G_OPTION_ARG_STRING, &grouping,
      N_ ("Sum the bands by module, type, cost-centre or stack"), N_ ("KEY") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (HectoTableCall) call = { &hecto_heap_table };

  if (!hecto_table_call_parse (&call, entries, argc, argv, error))
    return FALSE;

  HectoBandOptions *options = call.options;

  if (grouping != NULL && !parse_grouping (grouping, &options->grouping, error))
    return FALSE;
  if (n_bands < 0)
    return hecto_cli_fail_usage (error, _ ("--bands cannot be negative."));

  call.query.limit = (guint) n_bands;

  g_autoptr (HectoTableResult) result = hecto_table_call_run (&call, error);

  if (result == NULL)
    return FALSE;

  const HectoBandContext *context = result->context;

  if (context != NULL && context->grouping != options->grouping)
    hecto_cli_report (_ ("warning: %s: %s"), call.path,
                      _ ("This profile cannot be grouped that way. -hi records modules and "
                         "types, and -hc cost centres."));

  return hecto_table_call_print (&call, result, error);
}

const HectoCommand hecto_command_heap = { .name = "heap", .run = run };
