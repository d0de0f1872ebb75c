/* Logs that end anywhere, arrive in pieces of any size, or change while they are read. */

#include <fcntl.h>
#include <unistd.h>

#include "base/hecto-error.h"
#include "eventlog/format/hecto-wire.h"
#include "model/events/hecto-event-cursor.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"
#include "support/hecto-test-model.h"

#define SMALL_BLOCK 300

static const char *const fixtures[] = {
  "cut-mid-event.eventlog",        "from-a-newer-ghc.eventlog",     "ghc9.0-restarted.eventlog",
  "ghc9.10-forked-child.eventlog", "ghc9.10-killed-early.eventlog", "ghc9.10-leak-hi.eventlog",
  "ghc9.10-restarted.eventlog",    "spliced-event.eventlog",        "unsized-blocks.eventlog",
};

static HectoSource *
open_bytes (GBytes *bytes)
{
  g_autoptr (GFile) file = hecto_test_save (bytes);
  HectoSource *source = hecto_source_open_file (file, NULL);

  g_assert_true (g_file_delete (file, NULL, NULL));
  return source;
}

static HectoTrace *
finish (HectoPipeline *pipeline, guint64 size, GError **error)
{
  return hecto_pipeline_feed (pipeline, size, TRUE, NULL, NULL, error)
             ? hecto_pipeline_snapshot (pipeline)
             : NULL;
}

static HectoTrace *
load_prefix (HectoSource *source, guint64 size, GError **error)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);

  return finish (pipeline, size, error);
}

static void
assert_same_model (HectoTrace *actual, HectoTrace *expected)
{
  g_autofree char *actual_text = hecto_test_describe_model (actual);
  g_autofree char *expected_text = hecto_test_describe_model (expected);

  hecto_test_assert_same_lines (actual_text, expected_text);
}

/* Of the events that end within the first @size bytes. */
static GString *
list_offsets (HectoTrace *trace, guint64 size)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  GString *offsets = g_string_new (NULL);

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    {
      gsize head = event->type->size == HECTO_VARIABLE_SIZE ? 12 : 10;

      if (event->offset + head + event->size <= size)
        g_string_append_len (offsets, (const char *) &event->offset, sizeof event->offset);
    }

  return offsets;
}

static void
check_prefix (HectoSource *source, HectoTrace *whole, guint64 size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoTrace) trace = load_prefix (source, size, &error);
  g_autoptr (GString) actual = NULL;
  g_autoptr (GString) expected = NULL;

  if (size < g_bytes_get_size (hecto_trace_get_header (whole)->bytes))
    {
      g_assert_null (trace);
      g_assert_nonnull (strstr (error->message, size == 0 ? "empty" : "inside its header"));
      return;
    }

  g_assert_no_error (error);
  actual = list_offsets (trace, G_MAXUINT64);
  expected = list_offsets (whole, size);
  g_assert_cmpmem (actual->str, actual->len, expected->str, expected->len);
  g_assert_cmpuint (hecto_trace_get_n_events (trace), ==, expected->len / sizeof (guint64));
  if (hecto_trace_get_state (whole) != HECTO_TRACE_DAMAGED)
    g_assert_cmpint (hecto_trace_get_state (trace), !=, HECTO_TRACE_DAMAGED);
}

static void
test_every_prefix (void)
{
  g_autoptr (GBytes) bytes = hecto_test_make_busy_log (12, SMALL_BLOCK);
  g_autoptr (HectoSource) source = open_bytes (bytes);
  g_autoptr (HectoTrace) whole = load_prefix (source, g_bytes_get_size (bytes), NULL);

  for (gsize size = 0; size < g_bytes_get_size (bytes); size++)
    check_prefix (source, whole, size);
}

/* Each snapshot must also stay as it was while the log grows. */
static void
check_pieces (HectoSource *source, guint64 size, guint64 max_piece)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoTrace) whole = load_prefix (source, size, NULL);
  g_autoptr (HectoTrace) early = NULL;
  g_autoptr (HectoTrace) last = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *early_text = NULL;
  guint64 early_size = hecto_test_random (size);

  for (guint64 fed = 0; fed < size;)
    {
      g_autoptr (HectoTrace) snapshot = NULL;

      fed += 1 + hecto_test_random (MIN (max_piece, size - fed));
      hecto_pipeline_feed (pipeline, fed, FALSE, NULL, NULL, &error);
      g_assert_no_error (error);
      snapshot = hecto_pipeline_snapshot (pipeline);
      if (early == NULL && fed >= early_size && g_set_object (&early, snapshot))
        early_text = hecto_test_describe_model (early);
    }

  last = finish (pipeline, size, &error);
  g_assert_no_error (error);
  assert_same_model (last, whole);

  if (early != NULL)
    {
      g_autofree char *later_text = hecto_test_describe_model (early);

      hecto_test_assert_same_lines (later_text, early_text);
    }
}

static void
test_pieces (void)
{
  static const guint64 max_pieces[] = { 1, 7, 100, 5000 };
  g_autoptr (GBytes) bytes = hecto_test_make_busy_log (60, SMALL_BLOCK);
  g_autoptr (HectoSource) source = open_bytes (bytes);
  gsize size = g_bytes_get_size (bytes);

  for (gsize i = 0; i < G_N_ELEMENTS (max_pieces); i++)
    check_pieces (source, size, max_pieces[i]);
  check_pieces (source, size - hecto_test_random (size / 2), 100);
}

/* Where the marker before the event at @offset starts. */
static guint64
find_marker (HectoTrace *trace, const guint8 *data, guint64 offset)
{
  guint64 marker = g_bytes_get_size (hecto_trace_get_header (trace)->bytes);

  for (guint64 next = marker; next < offset;
       next += hecto_read_u32 (data + next + HECTO_EVENT_HEAD_SIZE))
    marker = next;

  return marker;
}

/* Each log has one wrong byte: in an event's id, in its time, or in a block marker. */
static void
test_damaged_pieces (void)
{
  for (guint round = 0; round < 150; round++)
    {
      g_autoptr (GBytes) clean = hecto_test_make_busy_log (12, SMALL_BLOCK);
      g_autoptr (HectoTrace) trace = hecto_test_load_bytes (clean, NULL);
      g_autoptr (GString) offsets = list_offsets (trace, G_MAXUINT64);
      guint64 offset;
      gsize size;
      guint8 *data = g_bytes_unref_to_data (g_steal_pointer (&clean), &size);

      memcpy (&offset,
              offsets->str + sizeof offset * hecto_test_random (offsets->len / sizeof offset),
              sizeof offset);
      if (round % 5 == 1)
        offset += HECTO_ID_SIZE + hecto_test_random (sizeof (HectoTime));
      else if (round % 5 > 1)
        offset = find_marker (trace, data, offset) + hecto_test_random (HECTO_BLOCK_MARKER_SIZE);
      data[offset] ^= 0x7f;

      g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
      g_autoptr (HectoSource) source = open_bytes (bytes);

      check_pieces (source, size, round % 2 == 0 ? 40 : 400);
    }
}

/* Mercury writes such events. Nothing but the end marker tells a follower that a file is over. */
static void
test_event_after_last_block (void)
{
  static const guint8 ending[] = { 0, HECTO_EVENT_GC_START, 0, 0, 0, 0, 1, 0, 0, 0, 0xff, 0xff };
  GByteArray *data = g_bytes_unref_to_array (hecto_test_make_busy_log (12, SMALL_BLOCK));

  g_byte_array_set_size (data, data->len - HECTO_ID_SIZE);
  g_byte_array_append (data, ending, sizeof ending);

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (data);
  g_autoptr (HectoSource) source = open_bytes (bytes);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoTrace) trace = NULL;

  g_assert_true (hecto_pipeline_feed (pipeline, g_bytes_get_size (bytes), FALSE, NULL, NULL, NULL));
  trace = hecto_pipeline_snapshot (pipeline);
  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
  check_pieces (source, g_bytes_get_size (bytes), 7);
}

static void
test_fixture (gconstpointer name)
{
  g_autoptr (GBytes) bytes = hecto_test_read_fixture (name);
  g_autoptr (HectoSource) source = open_bytes (bytes);
  gsize size = g_bytes_get_size (bytes);
  g_autoptr (HectoTrace) whole = load_prefix (source, size, NULL);

  check_pieces (source, size, 1 + size / 300);
  for (guint i = 0; i < 5; i++)
    check_prefix (source, whole, hecto_test_random (size));
}

typedef enum
{
  TRUNCATE,
  OVERWRITE,
  REPLACE,
  DELETE,
} Change;

static void
change_file (GFile *file, Change change)
{
  g_autoptr (GBytes) rerun = hecto_test_make_busy_log (400, SMALL_BLOCK);
  const char *path = g_file_peek_path (file);
  gsize size;
  const char *data = g_bytes_get_data (rerun, &size);

  if (change == DELETE)
    g_assert_no_errno (unlink (path));
  else if (change == REPLACE)
    g_assert_true (g_file_set_contents (path, data, (gssize) size, NULL));
  else
    {
      int fd = open (path, O_WRONLY | O_TRUNC | O_CLOEXEC);

      g_assert_no_errno ((int) write (fd, data, change == OVERWRITE ? size : 0));
      close (fd);
    }
}

/* The load gives the run that it began with, or says why not: never a mixture of two. */
static void
test_changed_while_loading (gconstpointer data)
{
  Change change = (Change) GPOINTER_TO_INT (data);
  g_autoptr (GBytes) bytes = hecto_test_make_busy_log (200, SMALL_BLOCK);
  g_autoptr (HectoTrace) whole = hecto_test_load_bytes (bytes, NULL);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (GError) error = NULL;
  gsize size = g_bytes_get_size (bytes);

  g_assert_true (hecto_pipeline_feed (pipeline, size / 2, FALSE, NULL, NULL, NULL));
  change_file (file, change);
  trace = finish (pipeline, size, &error);

  if (change == REPLACE || change == DELETE)
    {
      g_assert_no_error (error);
      g_assert_true (hecto_trace_is_stale (trace));
      assert_same_model (trace, whole);
    }
  else
    g_assert_error (error, HECTO_ERROR, HECTO_ERROR_CHANGED);

  g_file_delete (file, NULL, NULL);
}

int
main (int argc, char **argv)
{
  static const char *const changes[] = { "truncated", "overwritten", "replaced", "deleted" };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pieces/every-prefix", test_every_prefix);
  g_test_add_func ("/pieces/any-size", test_pieces);
  g_test_add_func ("/pieces/damaged", test_damaged_pieces);
  g_test_add_func ("/pieces/event-after-last-block", test_event_after_last_block);

  for (gsize i = 0; i < G_N_ELEMENTS (fixtures); i++)
    {
      g_autofree char *path = g_strconcat ("/pieces/fixture/", fixtures[i], NULL);

      g_test_add_data_func (path, fixtures[i], test_fixture);
    }

  for (Change change = TRUNCATE; change <= DELETE; change++)
    {
      g_autofree char *path = g_strconcat ("/pieces/while-loading/", changes[change], NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (change), test_changed_while_loading);
    }

  return g_test_run ();
}
