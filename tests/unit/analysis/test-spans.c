/* Spans, phases and stack samples, in logs that the test writes as the libraries and GHC do. */

#include "analysis/intervals/hecto-interval-stacks.h"
#include "analysis/intervals/hecto-span-details.h"
#include "analysis/profile/hecto-profile.h"
#include "edit/hecto-cut.h"
#include "edit/hecto-merge.h"
#include "eventlog/format/hecto-wire.h"
#include "support/hecto-test-log.h"

#define N_SPANS 300

static void
add_bytes (HectoTestLog *log, HectoCap cap, HectoTime time, GByteArray *bytes)
{
  hecto_test_log_add (log, cap, time, USER_BINARY_MSG,
                      { .bytes = { (const char *) bytes->data, bytes->len } });
  g_byte_array_unref (bytes);
}

static GByteArray *
append_text (GByteArray *bytes, const char *text)
{
  return g_byte_array_append (bytes != NULL ? bytes : g_byte_array_new (), (const guint8 *) text,
                              (guint) strlen (text));
}

static GByteArray *
append_little_endian (GByteArray *bytes, guint64 number, guint size)
{
  number = GUINT64_TO_LE (number);
  return g_byte_array_append (bytes, (const guint8 *) &number, size);
}

static GByteArray *
begin_message (guint type, guint64 id)
{
  return append_little_endian (append_little_endian (append_text (NULL, "OT\3"), type, 1), id, 8);
}

/* The spans are in the order of their starts. One that lies in two overlapping spans belongs to the
 * one that ends first. */
static HectoTime
find_self_time_naively (const HectoInterval *spans, guint index)
{
  const HectoInterval *own = &spans[index];
  HectoTime taken_until = 0;
  HectoTime self_time = 0;

  for (const HectoInterval *earlier = spans; earlier < own; earlier++)
    if (earlier->thread == own->thread && earlier->range.to < own->range.to)
      taken_until = MAX (taken_until, earlier->range.to);

  for (HectoTime time = own->range.from; time < own->range.to; time++)
    {
      gboolean is_covered = FALSE;

      for (const HectoInterval *span = own + 1; span < spans + N_SPANS && span->range.from <= time;
           span++)
        is_covered |= span->thread == own->thread && span->range.to < own->range.to
                      && span->range.to > MAX (time, taken_until);
      self_time += !is_covered;
    }

  return self_time;
}

/* Spans of two threads begin and end in any order, in both encodings. Each gets its number as a tag
 * twice, the second time after its end. */
static void
test_random_spans (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);
  HectoInterval spans[N_SPANS];
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_begun = 0;

  for (HectoCap cap = 0; cap < 2; cap++)
    hecto_test_log_add (log, cap, 0, RUN_THREAD, { cap + 1U });
  for (HectoTime time = 1; n_begun < N_SPANS || open->len > 0; time += 1 + hecto_test_random (50))
    {
      HectoCap cap = (HectoCap) hecto_test_random (2);

      if (n_begun < N_SPANS && hecto_test_random (open->len + 3) < 3)
        {
          spans[n_begun] = (HectoInterval){ { time }, .thread = cap + 1U };
          if (n_begun % 2 == 0)
            add_bytes (log, cap, time, append_text (begin_message (1, n_begun), "work"));
          else
            hecto_test_log_add_message (log, cap, time, "ot2 begin span %u work", n_begun);
          hecto_test_log_add_message (log, cap, time, "ot2 set tag %u id wrong", n_begun);
          g_array_append_val (open, n_begun);
          n_begun++;
        }
      else if (open->len > 0)
        {
          guint index =
              hecto_test_random (3) > 0 ? open->len - 1 : (guint) hecto_test_random (open->len);
          guint id = g_array_index (open, guint, index);
          g_autofree char *pair = g_strdup_printf ("id%u", id);

          spans[id].range.to = time;
          add_bytes (log, cap, time, begin_message (2, id));
          add_bytes (
              log, cap, time,
              append_text (append_little_endian (append_little_endian (begin_message (3, id), 2, 4),
                                                 strlen (pair) - 2, 4),
                           pair));
          g_array_remove_index (open, index);
        }
    }

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoIntervals *intervals =
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  const HectoIntervalStacks *stacks =
      hecto_interval_stacks_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  const HectoThreadIntervals *threads[3];
  gsize n_threads =
      hecto_interval_stacks_rank_threads (stacks, HECTO_RANGE_ALL, threads, G_N_ELEMENTS (threads));

  g_assert_cmpuint (hecto_intervals_count (intervals, 0), ==, N_SPANS);
  for (guint i = 0; i < N_SPANS; i++)
    {
      HectoInterval got = hecto_intervals_get_instance (intervals, 0, i);
      const HectoSpanDetails *details = hecto_intervals_get_details (intervals);
      const HectoTag *tag = hecto_span_details_get_next_tag (details, &got, NULL);

      g_assert_cmpmem (&got.range, sizeof got.range, &spans[i].range, sizeof got.range);
      g_assert_cmpuint (got.thread, ==, spans[i].thread);
      g_assert_cmpuint (got.self_time, ==, find_self_time_naively (spans, i));
      g_assert_null (hecto_span_details_get_next_tag (details, &got, tag));
      g_assert_cmpuint (g_ascii_strtoull (tag->value, NULL, 10), ==, i);
    }

  /* Each span is in the flame chart, where it overlaps no other of its row. */
  g_assert_cmpuint (n_threads, ==, 2);
  for (gsize i = 0; i < n_threads; i++)
    for (guint row = 0; row < threads[i]->n_rows; row++)
      {
        HectoIntervalFrameIter iter;

        for (const HectoIntervalFrame *frame = hecto_interval_frame_iter_begin (
                 &iter, stacks, threads[i]->thread, row, HECTO_RANGE_ALL);
             frame != NULL; frame = hecto_interval_frame_iter_seek (&iter, frame->range.to))
          n_begun--;
      }
  g_assert_cmpuint (n_begun, ==, 0);
}

static void
test_metrics (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);

  add_bytes (log, 0, 1,
             append_text (append_little_endian (append_text (NULL, "OT\3\x08\2"), 7, 8), "queue"));
  hecto_test_log_add_message (log, 0, 2, "ot2 metric create ValueObserver 0000000000000008 level");
  for (gint64 i = 0; i < 3; i++)
    {
      add_bytes (log, 0, 10 + (HectoTime) i,
                 append_little_endian (begin_message (9, 7), (guint64) (5 - 6 * i), 8));
      hecto_test_log_add_message (log, 0, 10 + (HectoTime) i,
                                  "ot2 metric capture 0000000000000008 %d", (int) (5 - 6 * i));
    }

  /* This one has a byte too many, so it is not a value. */
  add_bytes (log, 0, 20, append_text (append_little_endian (begin_message (9, 7), 100, 8), "x"));

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoSpanDetails *details = hecto_intervals_get_details (
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL));

  g_assert_cmpuint (hecto_span_details_get_n_counters (details), ==, 2);
  for (guint i = 0; i < 2; i++)
    {
      gsize count;
      const HectoCounter *counter = hecto_span_details_get_counter (details, i);
      const HectoCounterSample *samples =
          hecto_counter_get_samples (counter, HECTO_RANGE_ALL, &count);

      g_assert_cmpstr (hecto_counter_get_name (counter), ==, i == 0 ? "queue" : "level");
      g_assert_cmpuint (count, ==, 3);
      g_assert_cmpint (samples[2].value, ==, i == 0 ? 5 - 1 - 7 : -7);
    }
}

static void
add_phase_edge (HectoTestLog *log, HectoTime time, const char *text, int counter)
{
  g_autofree char *allocs = g_strdup_printf ("GHC:allocs:%d", counter);

  hecto_test_log_add (log, 0, time, USER_MARKER, HECTO_TEST_TEXT (text));
  hecto_test_log_add (log, 0, time, USER_MSG, HECTO_TEST_TEXT (text));
  hecto_test_log_add (log, 0, time, USER_MARKER, HECTO_TEST_TEXT (allocs));
}

static void
test_phases (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);

  add_phase_edge (log, 10, "GHC:started: CodeGen [Data.Tree]", -100);
  add_phase_edge (log, 20, "GHC:started: NCG", -150);
  add_phase_edge (log, 50, "GHC:finished: NCG", -450);
  add_phase_edge (log, 60, "GHC:started: thrown away", -500);
  add_phase_edge (log, 110, "GHC:finished: CodeGen [Data.Tree]", -1100);

  /* Only a message can start an interval, and a marker cannot. */
  hecto_test_log_add (log, 0, 120, USER_MARKER, HECTO_TEST_TEXT ("START mine"));

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoIntervals *intervals =
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  const HectoSpanDetails *details = hecto_intervals_get_details (intervals);
  HectoInterval outer = hecto_intervals_get_instance (
      intervals, hecto_intervals_find_label (intervals, "CodeGen"), 0);
  HectoInterval inner =
      hecto_intervals_get_instance (intervals, hecto_intervals_find_label (intervals, "NCG"), 0);
  gsize count;

  g_assert_cmpuint (hecto_intervals_get_n_labels (intervals), ==, 3);
  g_assert_cmpuint (outer.self_time, ==, 70);
  g_assert_cmpuint (hecto_span_details_get_allocation (details, &outer)->bytes, ==, 1000);
  g_assert_cmpuint (hecto_span_details_get_allocation (details, &outer)->self_bytes, ==, 700);
  g_assert_cmpstr (hecto_span_details_get_next_tag (details, &inner, NULL)->value, ==, "Data.Tree");
  g_assert_cmpstr (hecto_trace_get_markers (trace, HECTO_RANGE_ALL, &count)->text, ==,
                   "START mine");
  g_assert_cmpuint (count, ==, 1);
}

/* Writes a sample of thread 5, whose frames are given outermost first, in pieces as the library
 * does. */
static void
add_sample (HectoTestLog *log, HectoTime time, const guint *frames, guint n_frames,
            gboolean is_innermost_first)
{
  const guint full = 7280;

  for (guint done = 0, count; done < n_frames; done += count)
    {
      GByteArray *bytes = g_byte_array_new ();

      count = !is_innermost_first && done == 0 && n_frames > full ? n_frames - full
                                                                  : MIN (full, n_frames - done);
      hecto_append_number (bytes, done + count < n_frames ? 0xffcb : 0xffca, 2);
      hecto_append_number (bytes, 5, 8);
      hecto_append_number (bytes, count, 2);
      for (guint i = done; i < done + count; i++)
        {
          hecto_append_number (bytes, 1, 1);
          hecto_append_number (bytes, frames[is_innermost_first ? n_frames - 1 - i : i], 8);
        }
      add_bytes (log, 0, time, bytes);
    }
}

/* Nothing says which layout the log has. The thread waits during the last third of the samples. */
static void
test_stack_samples (gconstpointer variant)
{
  static const char *const names[] = { "main", "ping", "pong", "leaf1", "leaf2", "leaf3" };
  gboolean is_innermost_first = GPOINTER_TO_UINT (variant) & 1;
  guint first_depth = GPOINTER_TO_UINT (variant) & 2 ? 8000 : 3;
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 20);
  g_autofree guint *frames = g_new0 (guint, first_depth + 10);
  guint64 expected[G_N_ELEMENTS (names)] = { 0 };
  guint64 n_samples;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    hecto_test_log_add (log, HECTO_NO_CAP, 0, IPE, { i }, [4] = HECTO_TEST_TEXT (names[i]),
                        HECTO_TEST_TEXT ("Main"));
  hecto_test_log_add (log, 1, 0, RUN_THREAD, { 5 });
  hecto_test_log_add (log, 1, 595, STOP_THREAD, { 5 }, { HECTO_STOP_MVAR });
  for (guint i = 0; i < 90; i++)
    {
      guint depth = i == 0 ? first_depth : 2 + (guint) hecto_test_random (8);

      for (guint j = 1; j < depth; j++)
        frames[j] = j + 1 < depth ? 1 + j % 2 : 3 + (guint) hecto_test_random (3);
      expected[frames[depth - 1]] += i < 60;
      add_sample (log, (HectoTime) i * 10, frames, depth, is_innermost_first);
    }
  hecto_test_log_add (log, HECTO_NO_CAP, 1000, CAP_DELETE, { 0 });

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);
  g_autoptr (GArray) all = hecto_profile_measure (
      profile, (HectoProfileQuery){ HECTO_RANGE_ALL, HECTO_PROFILE_HIDE_RUNTIME }, &n_samples);

  g_assert_cmpuint (n_samples, ==, 60);
  g_assert_cmpuint (hecto_profile_get_lane_thread (profile, 0), ==, 5);
  for (guint i = 0; i < all->len; i++)
    for (guint j = 0; j < G_N_ELEMENTS (names); j++)
      if (g_str_equal (hecto_profile_find_centre (
                           trace, g_array_index (all, HectoCentreFigures, i).cost_centre)
                           .label,
                       names[j]))
        expected[j] -= g_array_index (all, HectoCentreFigures, i).self_samples;
  for (guint j = 0; j < G_N_ELEMENTS (names); j++)
    g_assert_cmpuint (expected[j], ==, 0);

  g_array_unref (hecto_profile_measure (
      profile, (HectoProfileQuery){ HECTO_RANGE_ALL, .by_thread = TRUE, .thread = 6 }, &n_samples));
  g_assert_cmpuint (n_samples, ==, 0);
}

/* Everything is defined at the start and used from time 100 on. Each name ends with @suffix, and
 * the spans end at @end. */
static HectoTrace *
load_with_definitions (const char *suffix, HectoTime end)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 12);
  g_autofree char *function = g_strconcat ("f", suffix, NULL);
  GByteArray *string = g_byte_array_new ();
  GByteArray *sample = g_byte_array_new ();

  hecto_test_log_add (log, HECTO_NO_CAP, 0, IPE, { 64 }, [4] = HECTO_TEST_TEXT (function),
                      HECTO_TEST_TEXT ("Main"));
  hecto_test_log_add (log, 0, 0, RUN_THREAD, { 5 });
  hecto_append_number (string, 0xffcc, 2);
  hecto_append_number (string, 3, 8);
  hecto_append_number (string, 2, 2);
  add_bytes (log, 0, 1, append_text (append_text (string, "s"), suffix));
  add_bytes (log, 0, 2,
             append_text (append_little_endian (append_text (NULL, "OT\3\x08\3"), 7, 8), suffix));
  hecto_test_log_add_message (log, 0, 3, "ot2 metric create ValueObserver 1f m%s", suffix);

  add_bytes (log, 0, 100, append_little_endian (begin_message (9, 7), end, 8));
  hecto_test_log_add_message (log, 0, 101, "ot2 metric capture 1f %d", (int) end);
  add_bytes (log, 0, 102, append_text (begin_message (1, 1), suffix));
  hecto_test_log_add_message (log, 0, 102, "ot2 begin span 2 %s", suffix);
  hecto_append_number (sample, 0xffca, 2);
  hecto_append_number (sample, 5, 8);
  hecto_append_number (sample, 2, 2);
  for (guint type = 1; type <= 2; type++)
    {
      hecto_append_number (sample, type, 1);
      hecto_append_number (sample, type == 1 ? 64 : 3, 8);
    }
  add_bytes (log, 0, 103, sample);
  hecto_test_log_add_message (log, 0, end, "ot2 end span 1");
  add_bytes (log, 0, end, begin_message (2, 2));
  hecto_test_log_add (log, 0, 300, STOP_THREAD, { 5 }, { HECTO_STOP_FINISHED });
  return hecto_test_log_load (log);
}

static void
assert_libraries_said (HectoTrace *trace, const char *expected)
{
  g_autoptr (GString) said = g_string_new (NULL);
  const HectoIntervals *intervals =
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  const HectoSpanDetails *details = hecto_intervals_get_details (intervals);
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);
  gsize count;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &count);

  for (guint lane = 0; lane < hecto_profile_get_n_lanes (profile); lane++)
    {
      HectoCallStack stack =
          stacks[hecto_profile_get_samples (profile, lane, HECTO_RANGE_ALL, &count)->stack];

      g_string_append_printf (
          said, "%s>%s ", hecto_profile_find_centre (trace, stacks[stack.parent].cost_centre).label,
          hecto_profile_find_centre (trace, stack.cost_centre).label);
    }
  for (guint i = 0; i < hecto_span_details_get_n_counters (details); i++)
    {
      const HectoCounter *counter = hecto_span_details_get_counter (details, i);

      g_string_append_printf (
          said, "%s=%d ", hecto_counter_get_name (counter),
          (int) hecto_counter_get_samples (counter, HECTO_RANGE_ALL, &count)->value);
    }
  for (HectoLabelId label = 0; label < hecto_intervals_get_n_labels (intervals); label++)
    for (guint64 i = 0; i < hecto_intervals_count (intervals, label); i++)
      g_string_append_printf (said, "%s..%d ", hecto_intervals_get_label (intervals, label),
                              (int) hecto_intervals_get_instance (intervals, label, i).range.to);

  g_assert_cmpstr (said->str, ==, expected);
}

static void
test_slice_keeps_definitions (void)
{
  g_autoptr (HectoTrace) whole = load_with_definitions ("A", 200);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  g_assert_true (hecto_slice_write (stream, &(HectoSlice){ whole, { 50, 250 } }, NULL, NULL, NULL));
  g_output_stream_close (stream, NULL, NULL);

  g_autoptr (GBytes) bytes =
      g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
  g_autoptr (HectoTrace) slice = hecto_test_load_bytes (bytes, NULL);

  assert_libraries_said (slice, "fA>sA A=200 mA=200 A..200 A..200 ");
}

static void
test_merge_keeps_ids_apart (void)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  g_autoptr (GFile) file = hecto_test_save (nothing);

  g_ptr_array_add (traces, load_with_definitions ("A", 200));
  g_ptr_array_add (traces, load_with_definitions ("B", 210));
  g_assert_true (hecto_traces_merge (traces, FALSE, file, NULL, NULL, NULL));

  g_autoptr (HectoTrace) merged = hecto_test_load_file (file, NULL);

  assert_libraries_said (merged,
                         "fA>sA fB>sB A=200 B=210 mA=200 mB=210 A..200 A..200 B..210 B..210 ");
  g_file_delete (file, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spans/random", test_random_spans);
  g_test_add_func ("/spans/metrics", test_metrics);
  g_test_add_func ("/spans/cut", test_slice_keeps_definitions);
  g_test_add_func ("/spans/merge", test_merge_keeps_ids_apart);
  g_test_add_func ("/spans/phases", test_phases);
  g_test_add_data_func ("/stack-samples/outermost-first", GUINT_TO_POINTER (0), test_stack_samples);
  g_test_add_data_func ("/stack-samples/innermost-first", GUINT_TO_POINTER (1), test_stack_samples);
  g_test_add_data_func ("/stack-samples/outermost-first-in-pieces", GUINT_TO_POINTER (2),
                        test_stack_samples);
  g_test_add_data_func ("/stack-samples/innermost-first-in-pieces", GUINT_TO_POINTER (3),
                        test_stack_samples);
  return g_test_run ();
}
