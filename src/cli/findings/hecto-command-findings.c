#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "cli/hecto-cli.h"
#include "cli/hecto-json.h"
#include "report/findings/hecto-findings.h"
#include "report/summary/hecto-summary-tables.h"

static void
add_account (JsonBuilder *json, const HectoSummary *summary)
{
  hecto_builder_begin_object (json, "capability_time");
  hecto_builder_add_figure (json, "running_ns", summary->running);
  hecto_builder_add_figure (json, "gc_work_ns", summary->gc_work);
  hecto_builder_add_figure (json, "gc_wait_ns", summary->gc_wait);
  hecto_builder_add_figure (json, "census_ns", summary->census);
  hecto_builder_add_figure (json, "idle_ns", summary->idle);
  hecto_builder_add_figure (json, "disabled_ns",
                            (HectoFigure){ summary->disabled, summary->disabled > 0 });
  hecto_builder_add_figure (json, "missing_ns",
                            (HectoFigure){ summary->missing, summary->missing > 0 });
  json_builder_end_object (json);
}

static void
add_finding (JsonBuilder *json, const HectoFinding *finding)
{
  json_builder_begin_object (json);
  hecto_builder_add_text (json, "id", finding->id);
  hecto_builder_add_text (json, "title", finding->title);
  hecto_builder_add_text (json, "text", finding->text);
  hecto_builder_add_text (json, "advice", finding->advice);
  hecto_builder_add_number (json, "from_ns", finding->range.from);
  hecto_builder_add_number (json, "to_ns", finding->range.to);
  json_builder_add_double_value (json_builder_set_member_name (json, "cost"), finding->cost);
  if (finding->thread != HECTO_NO_THREAD)
    hecto_builder_add_number (json, "thread", finding->thread);
  json_builder_end_object (json);
}

static gboolean
print_json (const HectoSummary *summary, const HectoFindings *findings, GError **error)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  json_builder_begin_object (json);
  add_account (json, summary);

  hecto_builder_begin_array (json, "findings");
  for (guint i = 0; i < findings->findings->len; i++)
    add_finding (json, &g_array_index (findings->findings, HectoFinding, i));
  json_builder_end_array (json);

  if (findings->unchecked != NULL)
    hecto_builder_add_text (json, "unchecked", findings->unchecked);
  json_builder_end_object (json);

  return hecto_json_print (json, error);
}

static gboolean
print_text (HectoTrace *trace, const HectoSummary *summary, const HectoFindings *findings,
            GError **error)
{
  g_autoptr (HectoTable) account = hecto_summary_to_time_breakdown (summary, trace);
  g_autoptr (GString) list = hecto_findings_to_text (findings);
  g_autoptr (GString) text = g_string_new (NULL);

  if (account->rows->len > 0)
    {
      hecto_table_append_text (account, text);
      g_string_append_c (text, '\n');
    }

  return hecto_cli_write (g_string_append (text, list->str), error);
}

static HectoFindings *
examine (HectoTrace *trace, HectoRange range, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  return hecto_findings_new (trace, range, &progress, NULL, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_findings, entries, &range, argc, argv, error);
  g_autoptr (HectoTrace) trace = path != NULL ? hecto_cli_load (path, error) : NULL;
  g_autoptr (HectoFindings) findings = NULL;
  g_autoptr (HectoSummary) summary = NULL;

  if (trace == NULL)
    return FALSE;

  /* JSON has sentences here, and must not depend on the locale. */
  if (as_json)
    (void) setlocale (LC_ALL, "C");

  findings = examine (trace, range, error);
  if (findings == NULL)
    return FALSE;

  summary = hecto_summary_new (trace, range);
  return as_json ? print_json (summary, findings, error)
                 : print_text (trace, summary, findings, error);
}

const HectoCommand hecto_command_findings = {
  "findings",
  N_ ("Say what costs the run most, and what to try"),
  run,
};
