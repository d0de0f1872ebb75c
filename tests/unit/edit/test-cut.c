/* A slice is compared with the same range of its original, by the queries that the views use. */

#include "analysis/profile/hecto-profile.h"
#include "analysis/summary/hecto-summary.h"
#include "analysis/threads/hecto-thread-index.h"
#include "edit/hecto-cut.h"
#include "model/events/hecto-event-cursor.h"
#include "support/hecto-test-log.h"

#define N_RANGES 8
#define N_COLUMNS 7

static HectoTrace *
cut (HectoTrace *trace, HectoRange range)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;
  HectoTrace *slice;

  hecto_slice_write (stream, &(HectoSlice){ trace, range }, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  bytes = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
  slice = hecto_test_load_bytes (bytes, &error);
  g_assert_no_error (error);
  g_assert_cmpint (hecto_trace_get_state (slice), ==, HECTO_TRACE_COMPLETE);
  return slice;
}

/* Anywhere, or where it is hardest: in a collection, and at or just after an event. */
static HectoTime
pick_edge (HectoTrace *trace)
{
  HectoRange span = hecto_trace_get_event_span (trace);
  HectoTime time = span.from + hecto_test_random (hecto_range_length (span));
  const HectoCollection *collection = hecto_trace_find_collection (trace, time);
  g_autoptr (HectoEventCursor) cursor = NULL;

  if (collection != NULL && g_test_rand_bit ())
    {
      HectoTime edges[] = { collection->pause.from - collection->sync / 2, collection->pause.to,
                            collection->pause.from
                                + hecto_test_random (hecto_range_length (collection->pause) + 1) };

      time = edges[hecto_test_random (G_N_ELEMENTS (edges))];
    }

  if (g_test_rand_bit ())
    {
      cursor = hecto_event_cursor_new (trace, NULL, (HectoRange){ time, HECTO_TIME_MAX });
      time = hecto_event_cursor_next (cursor, NULL)->time + hecto_test_random (2);
    }

  return CLAMP (time, span.from + 1, span.to);
}

/* What the collections that start in @range lose at its edges. */
static HectoGenerationSummary
measure_clipped (HectoTrace *trace, HectoRange range)
{
  HectoGenerationSummary lost = { 0 };
  gsize count;
  const HectoCollection *all = hecto_trace_get_collections (trace, range, &count);

  for (gsize i = 0; i < count; i++)
    {
      lost.pause += hecto_range_length ((HectoRange){ range.to, all[i].pause.to });
      lost.sync += hecto_range_length ((HectoRange){ all[i].pause.from - all[i].sync, range.from });
    }

  return lost;
}

/* A slice that holds only a part of a collection may lack the census that it took. */
static gboolean
divides_census (HectoTrace *trace, HectoRange range)
{
  gsize count;
  const HectoCollection *all = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &count);

  for (gsize i = 0; i < count; i++)
    {
      HectoRange whole = { all[i].pause.from - all[i].sync, all[i].pause.to };
      HectoTime inside = hecto_range_length (hecto_range_intersect (whole, range));

      if (inside > 0 && inside < hecto_range_length (whole)
          && hecto_trace_took_census (trace, &all[i]))
        return TRUE;
    }

  return FALSE;
}

static void
compare_summaries (HectoTrace *trace, HectoRange range, HectoTrace *slice)
{
  g_autoptr (HectoSummary) expected = hecto_summary_new (trace, range);
  g_autoptr (HectoSummary) actual = hecto_summary_new (slice, HECTO_RANGE_ALL);
  HectoGenerationSummary lost = measure_clipped (trace, range);

#define assert_same(field) g_assert_cmpuint (actual->field, ==, expected->field)
  assert_same (elapsed);
  assert_same (running.value);
  assert_same (disabled);
  if (!divides_census (trace, range))
    {
      assert_same (gc_work.value);
      assert_same (gc_wait.value);
      assert_same (census.value);
    }
  assert_same (allocated_bytes.value);
  assert_same (allocated_bytes.is_known);
  assert_same (copied_bytes.value);
  assert_same (max_residency_bytes.value);
  assert_same (n_residency_samples);
  assert_same (max_slop_bytes.value);
  assert_same (max_memory_bytes.value);
  assert_same (par_total_bytes);
  assert_same (generations->len);
  assert_same (all_generations.n_collections);
  assert_same (has_sparks);
#undef assert_same

  g_assert_cmpuint (actual->idle.value, ==, expected->idle.value + expected->missing);
  g_assert_cmpuint (actual->all_generations.pause + lost.pause, ==,
                    expected->all_generations.pause);
  g_assert_cmpuint (actual->all_generations.sync + lost.sync, ==, expected->all_generations.sync);
  g_assert_cmpmem (actual->cap_sparks->data, actual->cap_sparks->len * sizeof (HectoSparkCounts),
                   expected->cap_sparks->data,
                   expected->cap_sparks->len * sizeof (HectoSparkCounts));
}

static void
compare_lanes (HectoTrace *trace, HectoRange range, HectoTrace *slice)
{
  HectoNonmovingSums expected = hecto_nonmoving_sum (hecto_trace_get_nonmoving (trace), range);
  HectoNonmovingSums actual = hecto_nonmoving_sum (hecto_trace_get_nonmoving (slice), range);
  HectoTime edges[N_COLUMNS + 1];

  g_assert_cmpmem (&actual, sizeof actual, &expected, sizeof expected);
  for (gsize i = 0; i <= N_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (range, i, N_COLUMNS);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      HectoDurations there[N_COLUMNS];
      HectoDurations here[N_COLUMNS];

      hecto_lane_summarize (hecto_trace_get_lane (trace, (HectoCap) cap), edges, N_COLUMNS, there);
      hecto_lane_summarize (hecto_trace_get_lane (slice, (HectoCap) cap), edges, N_COLUMNS, here);
      if (!divides_census (trace, range))
        g_assert_cmpmem (here, sizeof here, there, sizeof there);
      for (gsize i = 0; i < N_COLUMNS; i++)
        {
          g_assert_cmpuint (here[i].running, ==, there[i].running);
          g_assert_cmpuint (hecto_durations_get_total (here[i]), ==,
                            hecto_durations_get_total (there[i]));
        }
    }
}

static char *
describe_threads (HectoTrace *trace, HectoRange range)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_get (trace, NULL, NULL, NULL);
  g_autoptr (GArray) all = hecto_thread_index_measure (thread_index, range, NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < all->len; i++)
    {
      const HectoThreadFigures *figures = &g_array_index (all, HectoThreadFigures, i);
      const char *label = hecto_trace_get_thread_label (trace, figures->thread);

      for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
        if (figures->states.times[state] > 0)
          g_string_append_printf (text, "%u %s %d: %u for %" G_GUINT64_FORMAT "\n", figures->thread,
                                  label != NULL ? label : "",
                                  hecto_trace_is_spark_thread (trace, figures->thread), state,
                                  figures->states.times[state]);
    }

  return g_string_free (text, FALSE);
}

static char *
describe_heap (HectoTrace *trace, HectoRange range)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  gsize count;
  const HectoCensus *censuses = hecto_heap_profile_get_censuses (heap, range, &count);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "by %u\n", hecto_heap_profile_get_settings (heap)->breakdown);
  for (const HectoCensus *census = censuses; count-- > 0; census++)
    for (guint32 i = 0; i < census->n_entries; i++)
      {
        HectoHeapEntry entry = hecto_heap_profile_get_entries (heap, census)[i];

        g_string_append_printf (text, "%" G_GUINT64_FORMAT " %s %" G_GUINT64_FORMAT "\n",
                                census->time, hecto_heap_profile_get_band (heap, entry.band)->label,
                                entry.bytes);
      }

  return g_string_free (text, FALSE);
}

static char *
describe_profile (HectoTrace *trace, HectoRange range)
{
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);
  guint64 n_samples;
  g_autoptr (GArray) all = hecto_profile_measure (
      profile, (HectoProfileQuery){ range, HECTO_PROFILE_DEFAULT }, &n_samples);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < all->len; i++)
    {
      const HectoCentreFigures *figures = &g_array_index (all, HectoCentreFigures, i);
      g_autofree char *name = hecto_profile_dup_name (profile, trace, figures->cost_centre);

      g_string_append_printf (
          text, "%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT "\n", name,
          figures->self_samples, figures->total_samples, hecto_profile_get_tick (profile));
    }

  return g_string_free (text, FALSE);
}

static char *
describe_process (HectoTrace *trace, HectoRange range)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  g_autofree char *name = hecto_process_dup_program_name (process);
  g_autofree char *compiler = hecto_process_dup_compiler (process);

  return g_strdup_printf ("%s %s %u %u %u %" G_GINT64_FORMAT, name != NULL ? name : "",
                          compiler != NULL ? compiler : "", process->pid, process->n_generations,
                          hecto_trace_get_n_caps (trace), process->wall_clock_ns);
}

static void
compare (HectoTrace *trace, HectoRange range)
{
  char *(*const describers[]) (HectoTrace *, HectoRange) = { describe_process, describe_threads,
                                                             describe_heap, describe_profile };
  g_autoptr (HectoTrace) slice = cut (trace, range);

  g_test_message ("from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, range.from, range.to);
  g_assert_true (hecto_range_equal (hecto_trace_get_event_span (slice), range));
  compare_summaries (trace, range, slice);
  compare_lanes (trace, range, slice);

  for (gsize i = 0; i < G_N_ELEMENTS (describers); i++)
    {
      g_autofree char *expected = describers[i](trace, range);
      g_autofree char *actual = describers[i](slice, HECTO_RANGE_ALL);

      g_assert_cmpstr (actual, ==, expected);
    }
}

static void
test_figures (gconstpointer name)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture (name);

  for (guint i = 0; i < (g_test_thorough () ? 50 * N_RANGES : N_RANGES); i++)
    {
      HectoTime a = pick_edge (trace);
      HectoTime distance = hecto_test_random (20000);
      HectoTime b = i % 4 == 0 ? a - MIN (a - 1, distance) : pick_edge (trace);

      if (a != b && MIN (a, b) > hecto_trace_get_event_span (trace).from)
        compare (trace, (HectoRange){ MIN (a, b), MAX (a, b) });
    }
}

static void
test_told_later (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoTrace) slice = NULL;

  hecto_test_log_add (log, 0, 10, CREATE_THREAD, { 7 });
  hecto_test_log_add (log, 0, 11, THREAD_LABEL, { 7 }, HECTO_TEST_TEXT ("early"));
  hecto_test_log_add (log, 0, 29, CREATE_THREAD, { 9 });
  hecto_test_log_add (log, 0, 30, CREATE_SPARK_THREAD, { 9 });
  hecto_test_log_add (log, 0, 90, THREAD_LABEL, { 7 }, HECTO_TEST_TEXT ("late"));
  hecto_test_log_add (log, 0, 91, CREATE_THREAD, { 8 });
  hecto_test_log_add (log, 0, 92, THREAD_LABEL, { 8 }, HECTO_TEST_TEXT ("unborn"));
  trace = hecto_test_log_load (log);
  slice = cut (trace, (HectoRange){ 20, 30 });

  g_assert_cmpstr (hecto_trace_get_thread_label (slice, 7), ==, "late");
  g_assert_null (hecto_trace_get_thread_label (slice, 8));
  g_assert_true (hecto_trace_is_spark_thread (slice, 9));
}

static void
test_only_needed_info_tables (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoTrace) slice = NULL;
  HectoInfoTable table;

  for (guint64 address = 1; address <= 3; address++)
    hecto_test_log_add (log, HECTO_NO_CAP, address, IPE, { address }, HECTO_TEST_TEXT ("name"));
  hecto_test_log_add (log, HECTO_NO_CAP, 25, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 35, HEAP_PROF_SAMPLE_STRING, { 0 }, { 64 },
                      HECTO_TEST_TEXT ("0x1"));
  hecto_test_log_add (log, HECTO_NO_CAP, 36, HEAP_PROF_SAMPLE_END, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 90, TICKY_COUNTER_DEF, { 9 }, { 1 }, HECTO_TEST_TEXT ("i"),
                      HECTO_TEST_TEXT ("f"), { 3 });
  trace = hecto_test_log_load (log);
  slice = cut (trace, (HectoRange){ 20, 30 });

  g_assert_cmpuint (hecto_trace_count_events (slice, HECTO_EVENT_TICKY_COUNTER_DEF), ==, 1);
  g_assert_true (hecto_symbols_find_info_table (hecto_trace_get_symbols (slice), 1, &table));
  g_assert_false (hecto_symbols_find_info_table (hecto_trace_get_symbols (slice), 2, &table));
  g_assert_true (hecto_symbols_find_info_table (hecto_trace_get_symbols (slice), 3, &table));
}

/* The stop of the first run is overwritten, and the run must not then last until the second. */
static void
test_run_before_damage (void)
{
  static const guint8 stop[] = { 0, HECTO_EVENT_STOP_THREAD, 0, 0, 0, 0, 0, 0, 0, 30 };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoTrace) clean = NULL;
  GByteArray *data;

  hecto_test_log_add (log, 0, 10, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 0, 20, USER_MSG, HECTO_TEST_TEXT ("still running"));
  hecto_test_log_add (log, 0, 30, STOP_THREAD, { 1 }, { HECTO_STOP_MVAR });
  hecto_writer_flush (log->writer);
  hecto_test_log_add (log, 0, 900, RUN_THREAD, { 2 });
  hecto_test_log_add (log, 0, 905, STOP_THREAD, { 2 }, { HECTO_STOP_MVAR });
  data = g_bytes_unref_to_array (hecto_test_log_finish (log));
  *(guint8 *) memmem (data->data, data->len, stop, sizeof stop) = 0x77;
  bytes = g_byte_array_free_to_bytes (data);
  trace = hecto_test_load_bytes (bytes, NULL);
  clean = cut (trace, HECTO_RANGE_ALL);

  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_DAMAGED);
  g_assert_cmpuint (hecto_lane_sum (hecto_trace_get_lane (clean, 0), HECTO_RANGE_ALL).running, ==,
                    15);
}

int
main (int argc, char **argv)
{
  static const char *const fixtures[] = {
    "ghc9.0-server.eventlog",
    "ghc9.10-server.eventlog",
    "ghc9.0-sparks-full.eventlog",
    "ghc9.0-sparks-sampled.eventlog",
    "ghc9.0-restarted.eventlog",
    "ghc9.10-forked-child.eventlog",
    "ghc9.10-leak-hi.eventlog",
    "cut-mid-event.eventlog",
    "disabled-caps.eventlog",
    "late-gc-end.eventlog.xz",
    "heap/ghc9.0-leak-hb.eventlog.xz",
    "heap/ghc9.0-leak-hc.eventlog.xz",
    "nonmoving/ghc9.10-server-nonmoving.eventlog.xz",
    "profile/ghc9.0-leak-time.eventlog.xz",
  };

  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (fixtures); i++)
    {
      g_autofree char *path = g_strconcat ("/cut/figures/", fixtures[i], NULL);

      g_test_add_data_func (path, fixtures[i], test_figures);
    }
  g_test_add_func ("/cut/told-later", test_told_later);
  g_test_add_func ("/cut/only-needed-info-tables", test_only_needed_info_tables);
  g_test_add_func ("/cut/run-before-damage", test_run_before_damage);

  return g_test_run ();
}
