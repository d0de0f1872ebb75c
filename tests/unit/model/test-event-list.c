/* The event index against a stable sort of the events that were written. */

#include <stdio.h>

#include "base/hecto-error.h"
#include "model/events/hecto-event-list.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

#define N_CAPS 4
#define N_EVENTS 20000

typedef struct
{
  HectoTime time;
  guint64 offset;
  HectoCap cap;
  HectoKind kind;
  HectoThreadId thread;
  char text[48];
} Row;

typedef struct
{
  HectoTime now;
  HectoThreadId running;
} CapState;

static Row
write_event (HectoTestLog *log, HectoCap cap, CapState *state, guint serial)
{
  Row row = { state->now, 0, cap, HECTO_KIND_MESSAGE, state->running };
  guint64 choice = hecto_test_random (1500);

  /* Most events are late by nothing, some by a little, and a few by much of the log. */
  if (choice % 50 == 1)
    row.time -= MIN (row.time, choice == 1 ? 5000 : 3);

  if (choice < 6 && cap != HECTO_NO_CAP)
    {
      row.kind = HECTO_KIND_THREAD;
      row.thread = state->running = (HectoThreadId) hecto_test_random (3);
      g_snprintf (row.text, sizeof row.text, "running thread %u", row.thread);
      hecto_test_log_add (log, cap, row.time, RUN_THREAD, { row.thread });
    }
  else
    {
      g_snprintf (row.text, sizeof row.text, "Note %u", serial);
      hecto_test_log_add (log, cap, row.time, USER_MSG, HECTO_TEST_TEXT (row.text));
    }

  state->now += hecto_test_random (4);
  return row;
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *first = a;
  const Row *second = b;

  if (first->time != second->time)
    return first->time < second->time ? -1 : 1;

  return (first->offset > second->offset) - (first->offset < second->offset);
}

/* Flushes after each stretch on one capability, so that file order is the order of writing. */
static HectoTrace *
make_trace (GArray *rows)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  CapState states[N_CAPS + 1];

  for (guint i = 0; i <= N_CAPS; i++)
    states[i] = (CapState){ 0, HECTO_NO_THREAD };

  while (rows->len < N_EVENTS)
    {
      guint64 index = hecto_test_random (N_CAPS + 1);

      for (guint64 n = hecto_test_random ((guint64) 1 << hecto_test_random (12)); n > 0; n--)
        {
          Row row = write_event (log, index < N_CAPS ? (HectoCap) index : HECTO_NO_CAP,
                                 &states[index], rows->len);

          row.offset = rows->len;
          g_array_append_val (rows, row);
        }

      hecto_writer_flush (log->writer);
    }

  g_array_sort (rows, compare_rows);
  return hecto_test_log_load (log);
}

static void
check_from_row (const HectoEventList *list, const GPtrArray *expected, guint64 first, guint64 count)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_list_read_from (list, first, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint64 i = first; i < MIN (first + count, expected->len); i++)
    {
      const HectoEvent *event = hecto_event_cursor_next (cursor, NULL);
      const Row *row = g_ptr_array_index (expected, i);
      guint64 first_of_time = i;
      guint64 found;

      g_assert_nonnull (event);
      hecto_event_append_text (event, g_string_truncate (text, 0), HECTO_TEXT_DEFAULT);
      g_assert_cmpstr (text->str, ==, row->text);
      g_assert_cmpuint (event->time, ==, row->time);
      g_assert_cmpuint (event->cap, ==, row->cap);
      if (i > first)
        continue;

      g_assert_true (hecto_event_list_find_row (list, event->time, event->offset, &found, NULL));
      g_assert_cmpuint (found, ==, i);

      while (first_of_time > 0
             && ((const Row *) g_ptr_array_index (expected, first_of_time - 1))->time == row->time)
        first_of_time--;
      g_assert_true (hecto_event_list_find_row (list, event->time, 0, &found, NULL));
      g_assert_cmpuint (found, ==, first_of_time);
    }

  if (first + count >= expected->len)
    g_assert_null (hecto_event_cursor_next (cursor, NULL));
}

static void
check_samples (const HectoEventList *list, const GPtrArray *expected)
{
  guint n_columns = 1 + (guint) hecto_test_random (40);
  HectoTime width = 1 + hecto_test_random (500);
  HectoRange range = { .from = hecto_test_random (3000) };
  HectoTime last_column = HECTO_TIME_MAX;
  guint n_found = 0;

  range.to = range.from + n_columns * width;

  g_autoptr (GArray) times = hecto_event_list_sample_times (list, range, n_columns, NULL, NULL);

  for (guint i = 0; i < expected->len; i++)
    {
      HectoTime time = ((const Row *) expected->pdata[i])->time;

      if (time < range.from || time > range.to || (time - range.from) / width == last_column)
        continue;

      last_column = (time - range.from) / width;
      g_assert_cmpuint (n_found, <, times->len);
      g_assert_cmpuint (g_array_index (times, HectoTime, n_found++), ==, time);
    }

  g_assert_cmpuint (times->len, ==, n_found);
}

static void
check_filter (HectoTrace *trace, const GArray *rows, HectoEventFilter filter, const char *needle)
{
  g_autoptr (HectoEventList) list = hecto_event_list_new (trace, &filter, NULL, NULL, NULL);
  g_autoptr (GPtrArray) expected = g_ptr_array_new ();

  for (guint i = 0; i < rows->len; i++)
    {
      Row *row = &g_array_index (rows, Row, i);

      if ((!filter.by_cap || row->cap == filter.cap)
          && (!filter.by_thread || row->thread == filter.thread)
          && (filter.kinds == 0 || filter.kinds == HECTO_KIND_BIT (row->kind))
          && strstr (row->text, needle) != NULL)
        g_ptr_array_add (expected, row);
    }

  g_assert_cmpuint (hecto_event_list_get_n_rows (list), ==, expected->len);
  check_samples (list, expected);
  check_from_row (list, expected, 0, expected->len);
  for (guint i = 0; i < 40; i++)
    check_from_row (list, expected, hecto_test_random (expected->len + 1), 5);
}

static void
check_pattern (HectoTrace *trace, const GArray *rows, const char *text, HectoPatternFlags flags)
{
  g_autoptr (HectoPattern) pattern = hecto_pattern_new (text, flags, HECTO_TEXT_DEFAULT, NULL);

  check_filter (trace, rows, (HectoEventFilter){ .pattern = pattern }, "Note 12");
}

static void
test_random_lists (void)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (HectoTrace) trace = make_trace (rows);

  check_filter (trace, rows, (HectoEventFilter){ 0 }, "");
  check_filter (trace, rows, (HectoEventFilter){ .by_cap = TRUE, .cap = 1 }, "");
  check_filter (trace, rows, (HectoEventFilter){ .by_cap = TRUE, .cap = HECTO_NO_CAP }, "");
  check_filter (trace, rows, (HectoEventFilter){ .by_thread = TRUE, .thread = 2 }, "");
  check_filter (trace, rows, (HectoEventFilter){ HECTO_KIND_BIT (HECTO_KIND_THREAD) }, "");
  check_pattern (trace, rows, "Note 12", HECTO_PATTERN_DEFAULT);
  check_pattern (trace, rows, "nOTE 12", HECTO_PATTERN_IGNORE_CASE);
  check_pattern (trace, rows, "^N.te 1[2]", HECTO_PATTERN_REGEX);
}

/* A search remembers verdicts by type and by payload, which must change no result. */
static void
test_search_in_real_log (void)
{
  static const char *const needles[] = {
    "thread", "thread 1", "MVar", "cache", "d 7 ", "bytes", "("
  };
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("ghc9.0-server.eventlog");
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (needles); i++)
    {
      g_autoptr (HectoPattern) pattern =
          hecto_pattern_new (needles[i], HECTO_PATTERN_DEFAULT, HECTO_TEXT_DEFAULT, NULL);
      g_autoptr (HectoEventList) list =
          hecto_event_list_new (trace, &(HectoEventFilter){ .pattern = pattern }, NULL, NULL, NULL);
      g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
      guint64 count = 0;

      for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
        {
          hecto_event_append_text (event, g_string_truncate (text, 0), HECTO_TEXT_DEFAULT);
          count += strstr (text->str, needles[i]) != NULL;
        }

      g_assert_cmpuint (count, >, 0);
      g_assert_cmpuint (hecto_event_list_get_n_rows (list), ==, count);
    }
}

static GBytes *
make_run (HectoTime start, guint n_events)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);

  for (guint i = 0; i < n_events; i++)
    hecto_test_log_add (log, 0, start + i, CREATE_THREAD, { i });

  return hecto_test_log_finish (log);
}

/* A rerun truncates the same file, and may write events of just the same sizes. */
static void
test_overwritten (gconstpointer n_new_events)
{
  g_autoptr (GBytes) first = make_run (100, 50);
  g_autoptr (GBytes) second = make_run (200, GPOINTER_TO_UINT (n_new_events));
  g_autoptr (GFile) file = hecto_test_save (first);
  g_autoptr (HectoTrace) trace = hecto_test_load_file (file, NULL);
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  g_autoptr (GError) error = NULL;
  FILE *stream;

  g_assert_false (hecto_trace_is_stale (trace));

  stream = fopen (g_file_peek_path (file), "wbe");
  g_assert_cmpuint (fwrite (g_bytes_get_data (second, NULL), g_bytes_get_size (second), 1, stream),
                    ==, 1);
  g_assert_no_errno (fclose (stream));

  g_assert_null (hecto_event_cursor_next (cursor, &error));
  g_assert_error (error, HECTO_ERROR, HECTO_ERROR_CHANGED);

  g_file_delete (file, NULL, NULL);
  g_assert_true (hecto_trace_is_stale (trace));
}

static void
assert_same_row (const HectoEventList *list, const HectoEventList *expected, guint64 row)
{
  g_autoptr (HectoEventCursor) a = hecto_event_list_read_from (list, row, NULL);
  g_autoptr (HectoEventCursor) b = hecto_event_list_read_from (expected, row, NULL);

  g_assert_cmpuint (hecto_event_cursor_next (a, NULL)->offset, ==,
                    hecto_event_cursor_next (b, NULL)->offset);
}

static void
check_extending (HectoEventFilter filter)
{
  g_autoptr (GBytes) bytes = hecto_test_read_fixture ("ghc9.10-server.eventlog");
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoEventList) list = NULL;
  guint64 total = g_bytes_get_size (bytes);
  guint64 n_read = 0;
  guint64 n_chunks = 0;

  for (guint step = 1; step <= 8; step++)
    {
      HectoProgress whole = { 0 };
      HectoProgress part = { 0 };

      g_assert_true (hecto_pipeline_feed (pipeline, total * step / 8, step == 8, NULL, NULL, NULL));

      g_autoptr (HectoTrace) trace = hecto_pipeline_snapshot (pipeline);
      g_autoptr (HectoEventList) expected =
          hecto_event_list_new (trace, &filter, &whole, NULL, NULL);
      g_autoptr (HectoEventList) earlier = list;
      guint64 n_rows = hecto_event_list_get_n_rows (expected);

      list = earlier != NULL ? hecto_event_list_extend (earlier, trace, &part, NULL, NULL)
                             : hecto_event_list_new (trace, &filter, &part, NULL, NULL);
      n_read += part.done;
      n_chunks = whole.done;

      g_assert_cmpuint (hecto_event_list_get_n_rows (list), ==, n_rows);
      for (guint i = 0; i < MIN (n_rows, 20); i++)
        assert_same_row (list, expected, hecto_test_random (n_rows));
    }

  g_assert_cmpuint (hecto_event_list_get_n_rows (list), >, 0);
  g_assert_cmpuint (n_read, ==, n_chunks);
  g_file_delete (file, NULL, NULL);
}

static void
test_extending (void)
{
  g_autoptr (HectoPattern) pattern =
      hecto_pattern_new ("START", HECTO_PATTERN_DEFAULT, HECTO_TEXT_DEFAULT, NULL);

  check_extending ((HectoEventFilter){ .by_cap = TRUE, .cap = 1 });
  check_extending ((HectoEventFilter){ .pattern = pattern });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/event-list/random", test_random_lists);
  g_test_add_func ("/event-list/search-in-real-log", test_search_in_real_log);
  g_test_add_data_func ("/event-list/overwritten/alike", GUINT_TO_POINTER (50), test_overwritten);
  g_test_add_data_func ("/event-list/overwritten/shorter", GUINT_TO_POINTER (1), test_overwritten);
  g_test_add_func ("/event-list/extending-reads-each-chunk-once", test_extending);
  return g_test_run ();
}
