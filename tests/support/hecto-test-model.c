#include "support/hecto-test-model.h"

#include "analysis/hecto-derived.h"
#include "model/events/hecto-event-cursor.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

#define N_COLUMNS 7
#define N_CAPS 3
#define N_THREADS 6

static void
put_numbers (GString *out, const char *name, const guint64 *numbers, gsize n_numbers)
{
  g_string_append (out, name);
  for (gsize i = 0; i < n_numbers; i++)
    g_string_append_printf (out, " %" G_GUINT64_FORMAT, numbers[i]);
  g_string_append_c (out, '\n');
}

#define PUT(out, name, ...)                                                                        \
  put_numbers (out, name, (const guint64[]){ __VA_ARGS__ },                                        \
               sizeof ((const guint64[]){ __VA_ARGS__ }) / sizeof (guint64))

static void
put_text (GString *out, const char *name, const char *text)
{
  g_string_append_printf (out, "%s %s\n", name, text != NULL ? text : "-");
}

/* The columns show the tree above the samples. */
static void
put_gauge (GString *out, const char *name, const HectoGauge *gauge, const HectoTime *edges)
{
  gsize count;
  const HectoSample *samples = hecto_gauge_get_samples (gauge, HECTO_RANGE_ALL, &count);
  HectoLevel levels[N_COLUMNS];

  for (gsize i = 0; i < count; i++)
    PUT (out, name, samples[i].time, samples[i].value);

  hecto_gauge_summarize (gauge, edges, N_COLUMNS, levels);
  for (gsize i = 0; i < N_COLUMNS && count > 0; i++)
    g_string_append_printf (out, "level %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %.9g\n",
                            levels[i].min, levels[i].max, levels[i].mean);
}

static void
put_cap (GString *out, HectoTrace *trace, HectoCap cap, const HectoTime *edges)
{
  const HectoLane *lane = hecto_trace_get_lane (trace, cap);
  const HectoSparkTree *sparks = hecto_trace_get_sparks (trace, cap);
  gsize n_gaps;
  const HectoRange *gaps = hecto_trace_get_gaps (trace, cap, &n_gaps);
  HectoDurations sums[N_COLUMNS];
  HectoSpanIter iter;

  hecto_span_iter_init (&iter, lane, 0);
  for (HectoSpan span; hecto_span_iter_next (&iter, &span);)
    PUT (out, "span", cap, span.range.from, span.range.to, span.phase, span.thread, span.stop,
         span.owner, span.is_census);

  hecto_lane_summarize (lane, edges, N_COLUMNS, sums);
  for (gsize i = 0; i < N_COLUMNS; i++)
    PUT (out, "sums", cap, sums[i].running, sums[i].gc_work, sums[i].gc_wait, sums[i].census,
         sums[i].disabled);
  for (gsize i = 0; i < n_gaps; i++)
    PUT (out, "gap", cap, gaps[i].from, gaps[i].to);

  for (HectoSparkCounter i = 0; i < HECTO_N_SPARK_COUNTERS; i++)
    {
      put_gauge (out, "sparks", hecto_spark_tree_get_counter (sparks, i), edges);
      put_gauge (out, "timed sparks", hecto_spark_tree_get_timed_counter (sparks, i), edges);
    }
  put_gauge (out, "pool", hecto_spark_tree_get_pool (sparks), edges);
  put_gauge (out, "allocated", hecto_trace_get_allocation (trace, cap), edges);
}

static void
put_collector (GString *out, HectoTrace *trace, const HectoTime *edges)
{
  const HectoSegments *segments = hecto_trace_get_segments (trace);
  gsize n_collections;
  gsize n_spans;
  const HectoCollection *gc = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_collections);
  const HectoNonmovingSpan *span =
      hecto_nonmoving_get_spans (hecto_trace_get_nonmoving (trace), HECTO_RANGE_ALL, &n_spans);

  for (; n_collections > 0; n_collections--, gc++)
    PUT (out, "collection", gc->pause.from, gc->pause.to, gc->sync, gc->copied_bytes,
         gc->slop_bytes, gc->fragmentation_bytes, gc->par_total_bytes, gc->par_balanced_bytes,
         gc->n_threads, gc->generation, gc->leader);
  for (; n_spans > 0; n_spans--, span++)
    PUT (out, "nonmoving", span->range.from, span->range.to, span->phase, span->n_marked,
         span->before.times[0], span->before.times[1], span->before.times[2]);

  for (HectoMemoryGauge i = 0; i < HECTO_N_MEMORY_GAUGES; i++)
    put_gauge (out, "memory", hecto_trace_get_memory (trace, i), edges);
  for (HectoBlockClass i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    put_gauge (out, "segments", hecto_segments_get_class (segments, i), edges);
  put_gauge (out, "all segments", hecto_segments_get_total (segments), edges);
}

static void
put_heap (GString *out, const HectoHeapProfile *heap)
{
  const HectoHeapSettings *settings = hecto_heap_profile_get_settings (heap);
  gsize count;
  const HectoCensus *census = hecto_heap_profile_get_censuses (heap, HECTO_RANGE_ALL, &count);

  PUT (out, "profile", settings->breakdown, settings->period);
  put_text (out, "filters", settings->filters);

  for (; count > 0; count--, census++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, census);

      PUT (out, "census", census->time, census->total_bytes);
      for (guint32 i = 0; i < census->n_entries; i++)
        PUT (out, "entry", entries[i].band, entries[i].bytes);
    }

  for (HectoBandId i = 0; i < hecto_heap_profile_get_n_bands (heap); i++)
    {
      const HectoBand *band = hecto_heap_profile_get_band (heap, i);

      put_text (out, "band", band->label);
      put_text (out, "module", band->module);
      put_text (out, "type", band->type);
      put_text (out, "location", band->location);
    }
}

static void
put_probe (GString *out, const HectoProbe *probe)
{
  gsize count;
  const HectoProbeHit *hits = hecto_probe_get_hits (probe, HECTO_RANGE_ALL, &count);

  put_text (out, "probe", hecto_probe_get_name (probe));
  for (gsize i = 0; i < count; i++)
    PUT (out, "hit", hits[i].time, hits[i].os_thread, hits[i].increment, hits[i].total);
}

static void
put_events (GString *out, HectoTrace *trace)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  g_autoptr (GError) error = NULL;
  gsize n_counts;
  gsize n_markers;
  const HectoEventCount *counts = hecto_trace_get_event_counts (trace, &n_counts);
  const HectoMarker *markers = hecto_trace_get_markers (trace, HECTO_RANGE_ALL, &n_markers);

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, &error)) != NULL;)
    {
      PUT (out, "event", event->time, event->offset, event->size, event->tag, event->cap,
           event->running);
      if (event->tag == HECTO_EVENT_THREAD_LABEL)
        put_text (out, "label",
                  hecto_trace_get_thread_label (trace, hecto_event_get_thread (event)));
    }
  g_assert_no_error (error);

  for (gsize i = 0; i < n_counts; i++)
    PUT (out, "count", counts[i].type->id, counts[i].count);
  for (gsize i = 0; i < n_markers; i++)
    PUT (out, markers[i].text, markers[i].time, markers[i].cap);
}

static void
put_file (GString *out, HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  HectoRange span = hecto_trace_get_span (trace);
  gsize n_damage;
  const HectoDamage *damage = hecto_trace_get_damage (trace, &n_damage);

  for (gsize i = 0; i < n_damage; i++)
    PUT (out, "damage", damage[i].cause, damage[i].cap, damage[i].offset, damage[i].size);
  PUT (out, "log", hecto_trace_get_state (trace), hecto_trace_get_size (trace),
       hecto_trace_get_n_events (trace), hecto_trace_get_n_caps (trace), span.from, span.to);
  put_text (out, "fingerprint", hecto_trace_get_fingerprint (trace));
  put_text (out, "runtime", process->runtime);
  put_text (out, "program", process->arguments != NULL ? process->arguments[0] : NULL);
  PUT (out, "process", process->pid, process->parent_pid, process->n_tasks,
       (guint64) process->wall_clock_ns, process->n_generations, process->max_heap_bytes,
       process->allocation_area_bytes);
}

char *
hecto_test_describe_model (HectoTrace *trace)
{
  const HectoPerf *perf = hecto_trace_get_perf (trace);
  GString *out = g_string_new (NULL);
  HectoTime edges[N_COLUMNS + 1];

  for (gsize i = 0; i <= N_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (hecto_trace_get_span (trace), i, N_COLUMNS);

  put_file (out, trace);
  put_events (out, trace);
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    put_cap (out, trace, (HectoCap) cap, edges);
  put_collector (out, trace, edges);
  put_heap (out, hecto_trace_get_heap (trace));
  for (guint i = 0; i < hecto_perf_get_n_probes (perf); i++)
    put_probe (out, hecto_perf_get_probe (perf, i));

  return g_string_free (out, FALSE);
}

void
hecto_test_assert_same_lines (const char *actual, const char *expected)
{
  gsize line = 0;
  gsize at = 0;
  g_autofree char *actual_line = NULL;
  g_autofree char *expected_line = NULL;

  for (; actual[at] == expected[at] && actual[at] != '\0'; at++)
    if (actual[at] == '\n')
      line = at + 1;

  actual_line = g_strndup (actual + line, strcspn (actual + line, "\n") + 1);
  expected_line = g_strndup (expected + line, strcspn (expected + line, "\n") + 1);
  g_assert_cmpstr (actual_line, ==, expected_line);
}

/* As in GHC, the end is written after the statistics but has an earlier time. */
static void
add_collection (HectoTestLog *log, HectoCap cap, HectoTime now)
{
  hecto_test_log_add (log, cap, now, REQUEST_SEQ_GC, { 0 });
  hecto_test_log_add (log, cap, now + 1, GC_START, { 0 });
  hecto_test_log_add (log, cap, now + 2, GC_WORK, { 0 });
  hecto_test_log_add (log, cap, now + 6, GC_DONE, { 0 });
  hecto_test_log_add (log, cap, now + 8, GC_STATS, { 0 }, { now % 2 }, { now % 999 }, [5] = { 1 });
  hecto_test_log_add (log, cap, now + 7, GC_END, { 0 });
  hecto_test_log_add (log, cap, now + 8, HEAP_ALLOCATED, { 0 }, { now });
  hecto_test_log_add (log, cap, now + 8, HEAP_SIZE, { 0 }, { hecto_test_random (1 << 20) });
  hecto_test_log_add (log, cap, now + 9, SPARK_COUNTERS, { now }, [6] = { now % 9 });
}

/* Another capability leads a collection, perhaps for a census, and @cap ends it late or never. */
static void
add_late_follower (HectoTestLog *log, HectoCap cap, HectoTime now)
{
  HectoCap leader = (cap + 1) % N_CAPS;

  hecto_test_log_add (log, leader, now, REQUEST_PAR_GC, { 0 });
  hecto_test_log_add (log, leader, now + 1, GC_START, { 0 });
  hecto_test_log_add (log, leader, now + 7, GC_STATS, { 0 }, { 1 }, [5] = { 2 });
  hecto_test_log_add (log, leader, now + 6, GC_END, { 0 });
  hecto_test_log_add (log, cap, now + 1, GC_START, { 0 });
  hecto_test_log_add (log, cap, now + 2, GC_WORK, { 0 });
  hecto_test_log_add (log, cap, now + 3, GC_DONE, { 0 });
  if (g_test_rand_bit ())
    hecto_test_log_add (log, cap, now + 9, GC_END, { 0 });
  if (g_test_rand_bit ())
    hecto_test_log_add (log, HECTO_NO_CAP, now + 4, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  if (g_test_rand_bit ())
    hecto_test_log_add (log, HECTO_NO_CAP, now + 8, CAP_DISABLE, { cap });
  else
    hecto_test_log_add (log, HECTO_NO_CAP, now + 8, CAP_ENABLE, { cap });
}

static void
add_censuses (HectoTestLog *log, HectoTime now, const char *name)
{
  const HectoCap global = HECTO_NO_CAP;

  hecto_test_log_add (log, global, now, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  hecto_test_log_add (log, global, now, HEAP_PROF_SAMPLE_STRING, { 0 }, { 8 },
                      HECTO_TEST_TEXT ("A"));
  hecto_test_log_add (log, global, now, HEAP_PROF_SAMPLE_STRING, { 0 }, { now },
                      HECTO_TEST_TEXT (name));
  hecto_test_log_add (log, global, now + 1, HEAP_PROF_SAMPLE_END, { 0 });
  hecto_test_log_add (log, global, now + 2, CONC_MARK_BEGIN, { 0 });
  hecto_test_log_add (log, global, now + 5, CONC_MARK_END, { 3 });
  hecto_test_log_add (log, global, now + 6, NONMOVING_HEAP_CENSUS, { 16 }, { 1 }, { 2 },
                      { now % 7 });
  hecto_test_log_add (log, global, now + 7, NONMOVING_HEAP_CENSUS, { 512 }, { 1 }, { 2 }, { 3 });
}

static void
add_run (HectoTestLog *log, HectoCap cap, HectoTime now, const char *name)
{
  guint64 thread = hecto_test_random (N_THREADS);
  g_autofree char *message = g_strconcat (g_test_rand_bit () ? "START " : "STOP ", name, NULL);

  hecto_test_log_add (log, cap, now, RUN_THREAD, { thread });
  hecto_test_log_add (log, cap, now + 1, SPARK_RUN, { 0 });
  hecto_test_log_add (log, cap, now + 2, USER_MSG, HECTO_TEST_TEXT (message));
  hecto_test_log_add (log, cap, now + 3, THREAD_WAKEUP, { hecto_test_random (N_THREADS) }, { cap });
  if (g_test_rand_bit ())
    hecto_test_log_add (log, cap, now + 9, STOP_THREAD, { thread }, { 1 + hecto_test_random (12) });
}

GBytes *
hecto_test_make_busy_log (guint n_steps, gsize block_size)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (block_size);
  HectoTime now = HECTO_MILLISECOND;

  for (guint i = 0; i < n_steps; i++, now += 10 + hecto_test_random (1000))
    {
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);
      g_autofree char *name = g_strdup_printf ("name %d", g_test_rand_int_range (0, 5));

      if (i % 8 == 0)
        add_collection (log, cap, now);
      else if (i % 8 == 1)
        add_censuses (log, now, name);
      else if (i % 8 == 7)
        add_late_follower (log, cap, now);
      else if (i % 24 == 2)
        hecto_test_log_add (log, cap, now, USER_MARKER, HECTO_TEST_TEXT (name));
      else if (i % 24 == 10)
        hecto_test_log_add (log, cap, now, THREAD_LABEL, { now % N_THREADS },
                            HECTO_TEST_TEXT (name));
      else if (i % 24 == 18)
        hecto_test_log_add (log, cap, now, PERF_COUNTER, { now % 2 }, { cap }, { now % 99 });
      else
        add_run (log, cap, now, name);
    }

  return hecto_test_log_finish (log);
}

HectoTrace *
hecto_test_load_growing (GBytes *bytes, void (*compute) (HectoTrace *trace))
{
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  guint64 whole = g_bytes_get_size (bytes);
  HectoTrace *trace = NULL;

  for (guint64 size = 0; size < whole;)
    {
      g_autoptr (HectoTrace) earlier = trace;
      g_autoptr (GError) error = NULL;

      size += 1 + hecto_test_random (whole / 20);
      size = MIN (size, whole);
      hecto_pipeline_feed (pipeline, size, size == whole, NULL, NULL, &error);
      g_assert_no_error (error);
      trace = hecto_pipeline_snapshot (pipeline);
      if (earlier != NULL)
        hecto_derived_inherit (trace, earlier);
      if (trace != NULL)
        compute (trace);
    }

  g_file_delete (file, NULL, NULL);
  return trace;
}
