/* The `summary` command prints the times, collections, bytes and sparks of a run. */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "report/summary/hecto-summary-tables.h"

static const char *const state_names[] = {
  [HECTO_TRACE_COMPLETE] = "complete",
  [HECTO_TRACE_TRUNCATED] = "truncated",
  [HECTO_TRACE_DAMAGED] = "damaged",
  [HECTO_TRACE_GROWING] = "growing",
};

static const char *const spark_keys[HECTO_N_SPARK_COUNTERS] = {
  [HECTO_SPARK_CREATED] = "created",
  [HECTO_SPARK_DUD] = "dud",
  [HECTO_SPARK_OVERFLOWED] = "overflowed",
  [HECTO_SPARK_CONVERTED] = "converted",
  [HECTO_SPARK_GCD] = "gcd",
  [HECTO_SPARK_FIZZLED] = "fizzled",
};

static const char *const phase_keys[HECTO_N_NONMOVING_PHASES] = {
  [HECTO_NONMOVING_MARK] = "mark",
  [HECTO_NONMOVING_SYNC] = "sync",
  [HECTO_NONMOVING_SWEEP] = "sweep",
};

static void
add_generations (HectoJsonWriter *json, const GArray *generations)
{
  hecto_json_begin_array (json, "gc");

  for (guint i = 0; i < generations->len; i++)
    {
      const HectoGenerationSummary *row = &g_array_index (generations, HectoGenerationSummary, i);

      hecto_json_begin_object (json, NULL);
      hecto_json_add_number (json, "generation", row->generation);
      hecto_json_add_number (json, "collections", row->n_collections);
      hecto_json_add_number (json, "parallel", row->n_parallel);
      hecto_json_add_number (json, "sync_ns", row->sync);
      hecto_json_add_number (json, "pause_ns", row->pause);
      hecto_json_add_number (json, "max_pause_ns", row->max_pause);
      hecto_json_end_object (json);
    }

  hecto_json_end_array (json);
}

static void
add_nonmoving (HectoJsonWriter *json, const HectoPhaseSummary *phases)
{
  hecto_json_begin_object (json, "nonmoving");

  for (guint i = 0; i < HECTO_N_NONMOVING_PHASES; i++)
    {
      hecto_json_begin_object (json, phase_keys[i]);
      hecto_json_add_number (json, "count", phases[i].count);
      hecto_json_add_number (json, "total_ns", phases[i].total);
      hecto_json_add_number (json, "max_ns", phases[i].max);
      hecto_json_end_object (json);
    }

  hecto_json_end_object (json);
}

static void
add_spark_counts (HectoJsonWriter *json, const char *key, const HectoSparkCounts *sparks)
{
  hecto_json_begin_object (json, key);
  for (guint i = 0; i < HECTO_N_SPARK_COUNTERS; i++)
    hecto_json_add_number (json, spark_keys[i], sparks->counts[i]);
  hecto_json_end_object (json);
}

static void
add_sparks (HectoJsonWriter *json, const HectoSummary *summary)
{
  add_spark_counts (json, "sparks", &summary->sparks);

  hecto_json_begin_array (json, "sparks_by_capability");
  for (guint cap = 0; cap < summary->cap_sparks->len; cap++)
    add_spark_counts (json, NULL, &g_array_index (summary->cap_sparks, HectoSparkCounts, cap));
  hecto_json_end_array (json);
}

static gboolean
print_json (HectoTrace *trace, const HectoSummary *summary, GError **error)
{
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_PRETTY);
  guint64 n_events = hecto_trace_get_n_events (trace);
  guint n_tasks = hecto_trace_get_process (trace)->n_tasks;
  gboolean has_gc = summary->copied_bytes.is_known;

  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, "state", state_names[hecto_trace_get_state (trace)]);
  hecto_json_add_number (json, "events", n_events);
  hecto_json_add_number (json, "capabilities", hecto_trace_get_n_caps (trace));
  hecto_json_add_figure (json, "first_ns",
                         (HectoFigure){ hecto_trace_get_event_span (trace).from, n_events > 0 });
  hecto_json_add_figure (json, "last_ns",
                         (HectoFigure){ hecto_trace_get_event_span (trace).to, n_events > 0 });
  hecto_json_add_number (json, "elapsed_ns", summary->elapsed);
  hecto_json_add_figure (json, "running_ns", summary->running);
  hecto_json_add_figure (json, "gc_work_ns", summary->gc_work);
  hecto_json_add_figure (json, "gc_wait_ns", summary->gc_wait);
  hecto_json_add_figure (json, "census_ns",
                         (HectoFigure){ summary->census.value, summary->gc_work.is_known });
  hecto_json_add_figure (json, "idle_ns", summary->idle);
  hecto_json_add_number (json, "disabled_ns", summary->disabled);
  hecto_json_add_number (json, "missing_ns", summary->missing);
  hecto_json_add_figure (json, "census_pause_ns", (HectoFigure){ summary->census_pause, has_gc });
  hecto_json_add_figure (json, "allocated_bytes", summary->allocated_bytes);
  hecto_json_add_figure (json, "copied_bytes", summary->copied_bytes);
  hecto_json_add_figure (json, "max_residency_bytes", summary->max_residency_bytes);
  hecto_json_add_figure (
      json, "residency_samples",
      (HectoFigure){ summary->n_residency_samples, summary->max_residency_bytes.is_known });
  hecto_json_add_figure (json, "max_slop_bytes", summary->max_slop_bytes);
  hecto_json_add_figure (json, "max_memory_bytes", summary->max_memory_bytes);
  hecto_json_add_figure (json, "parallel_copied_bytes",
                         (HectoFigure){ summary->par_total_bytes, has_gc });
  hecto_json_add_figure (json, "parallel_balanced_bytes",
                         (HectoFigure){ summary->par_balanced_bytes, has_gc });
  hecto_json_add_figure (json, "tasks", (HectoFigure){ n_tasks, n_tasks > 0 });

  if (has_gc)
    add_generations (json, summary->generations);
  if (summary->has_nonmoving)
    add_nonmoving (json, summary->nonmoving);
  if (summary->has_sparks)
    add_sparks (json, summary);

  hecto_json_end_object (json);
  return hecto_json_writer_finish (json, error);
}

static gboolean
print_text (HectoTrace *trace, const HectoSummary *summary, GError **error)
{
  g_autoptr (GPtrArray) tables = hecto_summary_to_tables (summary, trace);
  g_autoptr (GString) text = hecto_tables_to_text (tables);

  return hecto_cli_write (text, error);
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
  const char *path = hecto_cli_parse (&hecto_command_summary, entries, &range, argc, argv, error);
  g_autoptr (HectoTrace) trace = path != NULL ? hecto_cli_load (path, error) : NULL;
  g_autoptr (HectoSummary) summary = trace != NULL ? hecto_summary_new (trace, range) : NULL;

  return summary != NULL && (as_json ? print_json : print_text) (trace, summary, error);
}

const HectoCommand hecto_command_summary = {
  "summary",
  N_ ("Print times, collections, bytes and sparks, as “+RTS -s” does"),
  run,
};
