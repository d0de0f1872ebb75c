/* The command `profile`, which adds --folded to the command of its table. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/profile/hecto-cli-profile.h"
#include "cli/table/hecto-table-command.h"
#include "report/profile/hecto-profile-table.h"

/* The format has no way to quote its separator, so a look-alike stands in for that. */
static void
append_frame (GString *line, HectoTrace *trace, const HectoProfile *profile, guint32 cost_centre)
{
  g_autofree char *name = hecto_profile_dup_name (profile, trace, cost_centre);
  g_autoptr (GString) frame = g_string_new (name);

  g_string_replace (frame, ";", "；", 0);
  g_string_append_printf (line, "%s%s", line->len > 0 ? ";" : "", frame->str);
}

static gboolean
print_folded (const HectoTableQuery *query, const HectoProfile *profile, GError **error)
{
  g_autoptr (GArray) tree = hecto_profile_make_tree (
      profile, query->range, hecto_profile_options_get_flags (query->options));
  g_autoptr (GString) line = g_string_new (NULL);
  gsize starts[HECTO_MAX_STACK_DEPTH + 2] = { 0 };

  for (guint i = 0; i < tree->len; i++)
    {
      const HectoCallNode *node = &g_array_index (tree, HectoCallNode, i);

      append_frame (g_string_truncate (line, starts[node->depth]), query->trace, profile,
                    node->cost_centre);
      starts[node->depth + 1] = line->len;

      g_string_append_printf (line, " %" G_GUINT64_FORMAT "\n", node->self_samples);
      if (node->self_samples > 0 && !hecto_cli_write (line, error))
        return FALSE;
    }

  return TRUE;
}

const HectoProfile *
hecto_cli_read_profile (HectoTrace *trace, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  return hecto_profile_get (trace, &progress, NULL, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  gboolean as_folded = FALSE;
  const GOptionEntry entries[] = {
    { "folded", 0, 0, G_OPTION_ARG_NONE, &as_folded,
      N_ ("Print folded stacks, for flame graph tools"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (HectoTableCall) call = { &hecto_profile_table };

  if (!hecto_table_call_parse (&call, entries, argc, argv, error))
    return FALSE;
  if (as_folded && (call.as_json || call.as_csv))
    return hecto_cli_fail_usage (error, _ ("Choose one of --folded, --json and --csv."));

  g_autoptr (HectoTableResult) result = hecto_table_call_run (&call, error);

  if (result == NULL)
    return FALSE;
  if (!as_folded)
    return hecto_table_call_print (&call, result, error);

  const HectoProfileContext *context = result->context;

  if (context != NULL)
    return print_folded (&result->query, context->profile, error);

  hecto_cli_report (_ ("warning: %s: %s"), call.path, result->note);
  return TRUE;
}

const HectoCommand hecto_command_profile = { .name = "profile", .run = run };
