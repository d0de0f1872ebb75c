/* The command `profile`, which adds --folded, --by and --thread to the command of its table. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/profile/hecto-cli-profile.h"
#include "cli/table/hecto-table-command.h"
#include "report/profile/hecto-profile-table.h"
#include "report/profile/hecto-profile-text.h"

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
  g_autoptr (GArray) tree =
      hecto_profile_make_tree (profile, hecto_profile_query_from_table (query));
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree gsize *starts = g_new0 (gsize, (gsize) tree->len + 1);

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

gboolean
hecto_cli_parse_profile_measure (const char *name, HectoProfileFlags *flag, GError **error)
{
  return hecto_profile_parse_measure (name != NULL ? name : "time", flag)
         || hecto_cli_fail_usage (error, _ ("%s must be one of: %s."), "--by",
                                  "time, allocation, entries");
}

static gboolean
run (int argc, char **argv, GError **error)
{
  gboolean as_folded = FALSE;
  g_autofree char *measure = NULL;
  int thread = -1;
  const GOptionEntry entries[] = {
    HECTO_CLI_PROFILE_MEASURE_ENTRY (&measure),
    { "thread", 0, 0, G_OPTION_ARG_INT, &thread,
      N_ ("Keep only the samples that ghc-stack-profiler took of this thread"), "N" },
    { "folded", 0, 0, G_OPTION_ARG_NONE, &as_folded,
      N_ ("Print folded stacks, for flame graph tools"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (HectoTableCall) call = { &hecto_profile_table };

  if (!hecto_table_call_parse (&call, entries, argc, argv, error))
    return FALSE;
  if (as_folded && (call.as_json || call.as_csv))
    return hecto_cli_fail_usage (error, _ ("Choose one of --folded, --json and --csv."));

  HectoProfileOptions *options = call.options;

  options->by_thread = thread >= 0;
  options->thread = (HectoThreadId) thread;
  if (!hecto_cli_parse_profile_measure (measure, &options->measure, error))
    return FALSE;
  if (call.query.sort_key == NULL && options->measure != HECTO_PROFILE_DEFAULT)
    call.query.sort_key = measure;

  g_autoptr (HectoTableResult) result = hecto_table_call_run (&call, error);

  if (result == NULL)
    return FALSE;

  const HectoProfileContext *context = result->context;

  if (context != NULL && !hecto_profile_check_measure (context->profile, options->measure, error))
    return FALSE;
  if (options->by_thread && !hecto_profile_samples_threads (result->query.trace))
    return hecto_cli_fail_usage (error, _ ("--thread needs the samples of ghc-stack-profiler."));
  if (!as_folded)
    return hecto_table_call_print (&call, result, error);
  if (context != NULL)
    return print_folded (&result->query, context->profile, error);

  hecto_cli_report (_ ("warning: %s: %s"), call.path, result->note);
  return TRUE;
}

const HectoCommand hecto_command_profile = { .name = "profile", .run = run };
