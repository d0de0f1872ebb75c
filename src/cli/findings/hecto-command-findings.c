/* The `findings` command prints what costs a run most, and what to try. */

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "cli/hecto-cli.h"
#include "report/findings/hecto-findings.h"
#include "report/summary/hecto-summary-tables.h"

static void
add_capability_time (HectoJsonWriter *json, const HectoSummary *summary)
{
  hecto_json_begin_object (json, "capability_time");
  hecto_json_add_figure (json, "running_ns", summary->running);
  hecto_json_add_figure (json, "gc_work_ns", summary->gc_work);
  hecto_json_add_figure (json, "gc_wait_ns", summary->gc_wait);
  hecto_json_add_figure (json, "census_ns", summary->census);
  hecto_json_add_figure (json, "idle_ns", summary->idle);
  hecto_json_add_figure (json, "disabled_ns",
                         (HectoFigure){ summary->disabled, summary->disabled > 0 });
  hecto_json_add_figure (json, "missing_ns",
                         (HectoFigure){ summary->missing, summary->missing > 0 });
  hecto_json_end_object (json);
}

static void
add_finding (HectoJsonWriter *json, const HectoFinding *finding)
{
  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, "id", finding->id);
  hecto_json_add_text (json, "title", finding->title);
  hecto_json_add_text (json, "figure", finding->figure);
  hecto_json_add_text (json, "text", finding->text);
  hecto_json_add_text (json, "advice", finding->advice);
  if (finding->rts_flags != NULL)
    hecto_json_add_text (json, "rts_flags", finding->rts_flags);
  if (finding->place.location != NULL)
    hecto_json_add_text (json, "location", finding->place.location);
  if (finding->quote != NULL)
    hecto_json_add_text (json, "quote", finding->quote);
  hecto_json_add_number (json, "from_ns", finding->range.from);
  hecto_json_add_number (json, "to_ns", finding->range.to);
  hecto_json_add_real (json, "cost", finding->cost);
  if (finding->thread != HECTO_NO_THREAD)
    hecto_json_add_number (json, "thread", finding->thread);

  hecto_json_begin_array (json, "symptoms");
  for (guint i = 0; i < finding->symptoms->len; i++)
    add_finding (json, finding->symptoms->pdata[i]);
  hecto_json_end_array (json);
  hecto_json_end_object (json);
}

static gboolean
print_json (const HectoSummary *summary, const HectoFindings *findings, GError **error)
{
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_PRETTY);

  hecto_json_begin_object (json, NULL);
  add_capability_time (json, summary);

  hecto_json_begin_array (json, "findings");
  for (guint i = 0; i < findings->findings->len; i++)
    add_finding (json, findings->findings->pdata[i]);
  hecto_json_end_array (json);

  hecto_json_begin_array (json, "next_steps");
  for (guint i = 0; i < findings->next_steps->len; i++)
    hecto_json_add_text (json, NULL, findings->next_steps->pdata[i]);
  hecto_json_end_array (json);

  if (findings->unchecked != NULL)
    hecto_json_add_text (json, "unchecked", findings->unchecked);
  hecto_json_end_object (json);

  return hecto_json_writer_finish (json, error);
}

static gboolean
print_text (HectoTrace *trace, const HectoSummary *summary, const HectoFindings *findings,
            GError **error)
{
  g_autoptr (HectoTable) time_breakdown = hecto_summary_to_time_breakdown (summary, trace);
  g_autoptr (GString) list = hecto_findings_to_text (findings);
  g_autoptr (GString) text = g_string_new (NULL);

  if (time_breakdown->n_rows > 0)
    {
      hecto_table_append_text (time_breakdown, text);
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
  g_auto (GStrv) folders = NULL;
  const GOptionEntry entries[] = {
    { "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &folders,
      N_ ("Look for source files under this folder too; may be repeated"), N_ ("FOLDER") },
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

  hecto_findings_quote (findings, trace, (const char *const *) folders, NULL);
  summary = hecto_summary_new (trace, range);
  return as_json ? print_json (summary, findings, error)
                 : print_text (trace, summary, findings, error);
}

const HectoCommand hecto_command_findings = {
  "findings",
  N_ ("Say what costs the run most, and what to try"),
  run,
  .names_code = TRUE,
};
