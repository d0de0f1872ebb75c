/* Puts the summary of a range into tables of time, memory, collections and sparks. */

#include "config.h"

#include "report/summary/hecto-summary-tables.h"

#include <glib/gi18n.h>

#include "model/load/hecto-importer.h"
#include "report/hecto-units.h"

static HectoTable *
begin_table (GPtrArray *tables, const char *title, const char *note)
{
  HectoTable *table = hecto_table_new (title);

  table->note = g_strdup (note);
  g_ptr_array_add (tables, table);
  return table;
}

static void
add_share (HectoTable *table, const char *name, HectoFigure time, double whole)
{
  if (time.is_known)
    hecto_table_add (table, name, hecto_format_duration (time.value),
                     hecto_format_percent (whole > 0 ? (double) time.value / whole : 0), NULL);
}

static HectoTime
get_mutator_time (const HectoSummary *summary)
{
  return summary->elapsed - MIN (summary->elapsed, summary->all_generations.pause);
}

static const char *
explain_time (const HectoSummary *summary, HectoTrace *trace)
{
  if (hecto_trace_get_state (trace) == HECTO_TRACE_GROWING)
    return _ ("The program is still running, so these are the figures of what it has flushed.");
  if (hecto_trace_get_state (trace) == HECTO_TRACE_DAMAGED)
    return _ ("This log is damaged, so all figures may differ from those of +RTS -s.");
  if (hecto_trace_get_state (trace) != HECTO_TRACE_COMPLETE)
    return _ ("Part of this log is lost, so all figures may be below those of +RTS -s.");
  if (!summary->copied_bytes.is_known)
    return NULL;
  if (summary->census.is_known)
    return _ ("Mutator time includes start-up and exit. Heap censuses are the collections that the "
              "profiler forced; +RTS -s and the table of collections count them as GC.");

  return _ ("Mutator time includes start-up and exit, which +RTS -s lists apart. The log has no "
            "CPU times.");
}

static void
add_elapsed_time (GPtrArray *tables, const HectoSummary *summary, HectoTrace *trace)
{
  gboolean has_gc = summary->copied_bytes.is_known;
  double elapsed = (double) summary->elapsed;
  HectoTable *table = begin_table (tables, _ ("Time"), explain_time (summary, trace));

  hecto_table_add (table, _ ("Elapsed"), hecto_format_duration (summary->elapsed), NULL);
  /* Translators: the time in which the program, and not the garbage collector, could run */
  add_share (table, _ ("Mutator"), (HectoFigure){ get_mutator_time (summary), has_gc }, elapsed);
  add_share (table, _ ("GC pauses"),
             (HectoFigure){ summary->all_generations.pause - summary->census_pause, has_gc },
             elapsed);
  add_share (table, _ ("Heap censuses"),
             (HectoFigure){ summary->census_pause, has_gc && summary->census.is_known }, elapsed);

  if (summary->running.is_known && elapsed > 0)
    hecto_table_add (table, _ ("Mean cores used"),
                     g_strdup_printf ("%.2f", (double) summary->busy / elapsed), NULL);
}

static void
add_cpu_time (GPtrArray *tables, const HectoSummary *summary, HectoTrace *trace)
{
  g_autofree char *note =
      g_strjoin (" ", _ (hecto_trace_get_importer (trace)->contents),
                 _ ("+RTS -l also records elapsed time, collections and threads."), NULL);
  HectoTable *table = begin_table (tables, _ ("Time"), note);

  hecto_table_add (table, _ ("Mutator CPU time"), hecto_format_duration (summary->elapsed), NULL);
}

static void
add_work_balance (HectoTable *table, const HectoSummary *summary)
{
  double balance = (double) summary->par_balanced_bytes / (double) summary->par_total_bytes;

  /* Translators: a percentage */
  hecto_table_add (table, _ ("GC work balance"), g_strdup_printf (_ ("%.2f%%"), 100 * balance),
                   NULL);
  if (table->note == NULL)
    table->note = g_strdup (_ ("The balance goes from 0 when one capability does all the copying "
                               "to 100 when all do the same."));
}

const char *
hecto_name_disabled_time (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_CAP_DISABLE) > 0
             ? _ ("Disabled")
             /* Translators: the time before the runtime has created a capability */
             : _ ("Not yet started");
}

HectoTable *
hecto_summary_to_time_breakdown (const HectoSummary *summary, HectoTrace *trace)
{
  double whole = (double) summary->elapsed * hecto_trace_get_n_caps (trace);
  HectoTable *table = hecto_table_new (_ ("On All Capabilities"));

  if (!summary->running.is_known)
    table->note = g_strdup (_ ("+RTS -ls records when threads run."));

  add_share (table, _ ("Running"), summary->running, whole);
  add_share (table, _ ("GC work"), summary->gc_work, whole);
  add_share (table, _ ("GC wait"), summary->gc_wait, whole);
  add_share (table, _ ("Heap census"), summary->census, whole);
  add_share (table, _ ("Idle"), summary->idle, whole);
  add_share (table, hecto_name_disabled_time (trace),
             (HectoFigure){ summary->disabled, summary->disabled > 0 }, whole);
  add_share (table,
             hecto_trace_get_state (trace) == HECTO_TRACE_GROWING ? _ ("Not yet known")
                                                                  : _ ("Missing from the log"),
             (HectoFigure){ summary->missing, summary->missing > 0 }, whole);
  return table;
}

static void
add_capability_time (GPtrArray *tables, const HectoSummary *summary, HectoTrace *trace)
{
  HectoTable *table = hecto_summary_to_time_breakdown (summary, trace);

  g_ptr_array_add (tables, table);
  if (summary->par_balanced_bytes > 0 && summary->par_total_bytes > 0)
    add_work_balance (table, summary);
}

/* A peak that was not measured in this range keeps its row, so that the others stay in place. */
static void
add_bytes (HectoTable *table, const char *name, HectoFigure bytes)
{
  g_autofree char *count = hecto_format_count (bytes.value);

  if (bytes.is_known)
    hecto_table_add (table, name, hecto_format_bytes (bytes.value),
                     /* Translators: B stands for bytes */
                     g_strdup_printf (_ ("%s B"), count), NULL);
  else
    hecto_table_add (table, name, g_strdup ("–"), NULL);
}

static void
add_allocation_rate (HectoTable *table, const HectoSummary *summary)
{
  double seconds = (double) get_mutator_time (summary) / HECTO_SECOND;
  double rate = seconds > 0 ? (double) summary->allocated_bytes.value / seconds : 0;
  g_autofree char *bytes = hecto_format_bytes ((guint64) MIN (rate, 0x1p63));

  /* Translators: a size, such as “184 MiB”, per second */
  hecto_table_add (table, _ ("Allocation rate"), g_strdup_printf (_ ("%s/s"), bytes), NULL);
}

static void
add_memory (GPtrArray *tables, const HectoSummary *summary)
{
  HectoTable *table = begin_table (tables, _ ("Memory"), NULL);

  if (!summary->allocated_bytes.is_known && !summary->copied_bytes.is_known)
    {
      table->note = g_strdup (_ ("+RTS -lg records allocation and collections."));
      return;
    }

  add_bytes (table, _ ("Allocated"), summary->allocated_bytes);
  if (summary->allocated_bytes.is_known)
    add_allocation_rate (table, summary);
  add_bytes (table, _ ("Copied during GC"), summary->copied_bytes);
  add_bytes (table, _ ("Maximum residency"), summary->max_residency_bytes);
  add_bytes (table, _ ("Maximum slop"), summary->max_slop_bytes);
  /* Translators: of memory */
  add_bytes (table, _ ("Most in use"), summary->max_memory_bytes);

  table->note = g_strdup (
      summary->max_residency_bytes.is_known
          ? _ ("The rate is by elapsed mutator time, and that of +RTS -s by CPU time. Memory in "
               "use is as seen at collections.")
          : _ ("The rate is by elapsed mutator time, and that of +RTS -s by CPU time. Residency "
               "is measured when a major collection ends."));
}

static void
add_generation (HectoTable *table, const char *name, const HectoGenerationSummary *row)
{
  hecto_table_add (table, name, hecto_format_count (row->n_collections),
                   hecto_format_count (row->n_parallel), hecto_format_duration (row->pause),
                   hecto_format_duration (row->pause / row->n_collections),
                   hecto_format_duration (row->max_pause), hecto_format_duration (row->sync), NULL);
}

static void
add_collections (GPtrArray *tables, const HectoSummary *summary)
{
  HectoTable *table = begin_table (tables, _ ("Collections"), NULL);

  hecto_table_add_heading (table, _ ("Generation"), _ ("Count"), _ ("Parallel"), _ ("Pauses"),
                           _ ("Mean"), _ ("Longest"), _ ("Waiting to stop"), NULL);

  for (guint i = 0; i < summary->generations->len; i++)
    {
      const HectoGenerationSummary *row =
          &g_array_index (summary->generations, HectoGenerationSummary, i);
      g_autofree char *name = hecto_format_count (row->generation);

      add_generation (table, name, row);
    }

  if (summary->generations->len > 1)
    add_generation (table, _ ("All"), &summary->all_generations);
}

static void
add_phase (HectoTable *table, const char *name, const HectoPhaseSummary *row)
{
  hecto_table_add (table, name, hecto_format_count (row->count), hecto_format_duration (row->total),
                   hecto_format_duration (row->total / MAX (row->count, 1)),
                   hecto_format_duration (row->max), NULL);
}

static void
add_nonmoving (GPtrArray *tables, const HectoSummary *summary)
{
  HectoTable *table = begin_table (
      tables, _ ("Non-Moving Collector"),
      _ ("Only a sync pauses the program. +RTS -s counts a sync for every major collection, "
         "even one that had none, so its mean can be lower."));

  hecto_table_add_heading (table, _ ("Phase"), _ ("Count"), _ ("Total"), _ ("Mean"), _ ("Longest"),
                           NULL);
  add_phase (table, _ ("Mark"), &summary->nonmoving[HECTO_NONMOVING_MARK]);
  add_phase (table, _ ("Sync"), &summary->nonmoving[HECTO_NONMOVING_SYNC]);
  add_phase (table, _ ("Sweep"), &summary->nonmoving[HECTO_NONMOVING_SWEEP]);
}

static void
add_spark_row (HectoTable *table, const char *name, const HectoSparkCounts *sparks)
{
  hecto_table_add (table, name, hecto_format_count (hecto_spark_counts_get_total (sparks)),
                   hecto_format_count (sparks->counts[HECTO_SPARK_CONVERTED]),
                   hecto_format_count (sparks->counts[HECTO_SPARK_OVERFLOWED]),
                   hecto_format_count (sparks->counts[HECTO_SPARK_DUD]),
                   hecto_format_count (sparks->counts[HECTO_SPARK_GCD]),
                   hecto_format_count (sparks->counts[HECTO_SPARK_FIZZLED]), NULL);
}

static gboolean
has_any (const HectoSparkCounts *sparks)
{
  return memcmp (sparks, &(HectoSparkCounts){ 0 }, sizeof *sparks) != 0;
}

static void
add_sparks (GPtrArray *tables, const HectoSummary *summary)
{
  HectoTable *table =
      begin_table (tables, _ ("Sparks"),
                   _ ("A stolen spark is created on one capability and converted on another."));

  hecto_table_add_heading (table, _ ("Capability"), _ ("Total"), _ ("Converted"), _ ("Overflowed"),
                           _ ("Dud"), _ ("GC’d"), _ ("Fizzled"), NULL);
  add_spark_row (table, _ ("All"), &summary->sparks);

  for (guint cap = 0; cap < summary->cap_sparks->len; cap++)
    {
      const HectoSparkCounts *sparks = &g_array_index (summary->cap_sparks, HectoSparkCounts, cap);
      g_autofree char *name = hecto_format_count (cap);

      if (has_any (sparks))
        add_spark_row (table, name, sparks);
    }
}

GPtrArray *
hecto_summary_to_tables (const HectoSummary *summary, HectoTrace *trace)
{
  GPtrArray *tables = hecto_tables_new ();

  if (!hecto_trace_has_event_stream (trace))
    {
      add_cpu_time (tables, summary, trace);
      return tables;
    }

  add_elapsed_time (tables, summary, trace);
  add_capability_time (tables, summary, trace);
  add_memory (tables, summary);
  if (summary->generations->len > 0)
    add_collections (tables, summary);
  if (summary->has_nonmoving)
    add_nonmoving (tables, summary);
  if (has_any (&summary->sparks))
    add_sparks (tables, summary);

  return tables;
}

void
hecto_json_add_figure (HectoJsonWriter *json, const char *key, HectoFigure figure)
{
  if (figure.is_known)
    hecto_json_add_number (json, key, figure.value);
}
