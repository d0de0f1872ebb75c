/* Takes every row of the event table through a filter, a merge and a cut, so that a new row needs
 * no test of its own for these. */

#include "edit/hecto-cut.h"
#include "edit/hecto-merge.h"
#include "model/events/hecto-event-cursor.h"
#include "support/hecto-test-log.h"

#define START 100
#define TIME 200 /* of the event under test */
#define END 900
#define ID 1

/* Every number is ID, every text is an address, and every stack holds the one cost centre ID. */
static HectoValue
make_value (const HectoField *field)
{
  if (field->type == HECTO_FIELD_NUMBER)
    return (HectoValue){ field->role == HECTO_ROLE_TIME ? TIME : ID };

  return (HectoValue){ .bytes = field->type == HECTO_FIELD_IDS ? (HectoBytes){ "\0\0\0\1", 4 }
                                                               : (HectoBytes){ "0x1", 3 } };
}

/* Makes a header that declares the older @layout in place of the newest one of its event. */
static HectoHeader *
make_header (const HectoLayout *layout)
{
  g_autoptr (HectoHeader) newest = hecto_writer_make_header ();
  g_autoptr (GPtrArray) headers = g_ptr_array_new ();

  if (!layout->variable)
    newest->types[newest->framing[layout->tag].type].size = layout->min_size;

  g_ptr_array_add (headers, newest);
  return hecto_writer_join_headers (headers, "", NULL);
}

/* Makes a log of two capabilities from START to END, with one event of @layout at TIME. */
static HectoTrace *
make_log (const HectoLayout *layout)
{
  g_autoptr (HectoHeader) header = make_header (layout);
  g_autoptr (HectoTestLog) log = g_new (HectoTestLog, 1);
  HectoEventTag filler =
      layout->tag == HECTO_EVENT_SPARK_GC ? HECTO_EVENT_SPARK_DUD : HECTO_EVENT_SPARK_GC;
  HectoValue values[HECTO_MAX_FIELDS];

  log->stream = g_memory_output_stream_new_resizable ();
  log->writer = hecto_writer_new (log->stream, header, HECTO_GHC_BLOCK_SIZE);
  for (guint i = 0; i < layout->n_fields; i++)
    values[i] = make_value (&layout->fields[i]);

  hecto_writer_add (log->writer, 0, START, filler, values);
  hecto_writer_add (log->writer, layout->tag == HECTO_EVENT_HEAP_INFO ? HECTO_NO_CAP : 0, TIME,
                    layout->tag, values);
  hecto_writer_add (log->writer, 1, END, filler, values);
  return hecto_test_log_load (log);
}

static HectoEventCursor *
open_tag (HectoTrace *trace, HectoEventTag tag)
{
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, tag);
  return hecto_event_cursor_new (trace, &filter, HECTO_RANGE_ALL);
}

static void
check_filter (HectoTrace *trace, const HectoLayout *layout)
{
  g_autoptr (HectoEventCursor) cursor = open_tag (trace, layout->tag);
  const HectoEvent *event = hecto_event_cursor_next (cursor, NULL);

  g_assert_nonnull (event);
  g_assert_true (event->type->layout == layout);
  g_assert_cmpuint (hecto_event_get_thread (event), ==,
                    layout->fields[0].role == HECTO_ROLE_THREAD ? ID : HECTO_NO_THREAD);
  g_assert_null (hecto_event_cursor_next (cursor, NULL));
}

/* In the second of two equal logs, ids follow those of the first, and nothing else changes. */
static void
check_merged_field (const HectoField *field, HectoValue actual)
{
  HectoValue before = make_value (field);

  if (field->role == HECTO_ROLE_BAND_LABEL)
    g_assert_cmpmem (actual.bytes.data, actual.bytes.length, "0x3", 3);
  else if (field->type == HECTO_FIELD_IDS && field->role != HECTO_ROLE_NONE)
    g_assert_cmpmem (actual.bytes.data, actual.bytes.length, "\0\0\0\3", 4);
  else if (field->type != HECTO_FIELD_NUMBER)
    g_assert_cmpmem (actual.bytes.data, actual.bytes.length, before.bytes.data,
                     before.bytes.length);
  else if (field->role == HECTO_ROLE_CAP_COUNT)
    g_assert_cmpuint (actual.number, ==, 4);
  else if (field->role == HECTO_ROLE_NONE || field->role == HECTO_ROLE_TIME
           || field->role == HECTO_ROLE_OWNER)
    g_assert_cmpuint (actual.number, ==, before.number);
  else
    g_assert_cmpuint (actual.number, ==, 2 * ID + 1);
}

static void
check_merge (HectoTrace *trace, const HectoLayout *layout)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new ();
  g_autoptr (GBytes) empty = g_bytes_new (NULL, 0);
  g_autoptr (GFile) file = hecto_test_save (empty);
  g_autoptr (HectoTrace) merged = NULL;
  g_autoptr (HectoEventCursor) cursor = NULL;
  HectoValue values[HECTO_MAX_FIELDS];

  g_ptr_array_add (traces, trace);
  g_ptr_array_add (traces, trace);
  g_assert_true (hecto_traces_merge (traces, TRUE, file, NULL, NULL, NULL));
  merged = hecto_test_load_file (file, NULL);
  g_assert_true (g_file_delete (file, NULL, NULL));
  g_assert_cmpuint (hecto_trace_count_events (merged, layout->tag), ==, 2);

  cursor = open_tag (merged, layout->tag);
  hecto_event_cursor_next (cursor, NULL);
  hecto_event_get_values (hecto_event_cursor_next (cursor, NULL), values);
  for (guint i = 0; i < layout->n_fields; i++)
    check_merged_field (&layout->fields[i], values[i]);
}

/* A slice after the event has it if it is a definition, except for an info table that nothing uses.
 * Other events may be restated at the edges, but only those about a state that lasts. */
static void
check_cut (HectoTrace *trace, const HectoLayout *layout)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  HectoSlice after = { trace, { TIME + 100, END + 1 }, .with_environment = TRUE };
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (HectoTrace) slice = NULL;
  guint64 count;

  g_assert_true (hecto_slice_write (stream, &after, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  bytes = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
  slice = hecto_test_load_bytes (bytes, NULL);
  count = hecto_trace_count_events (slice, layout->tag);

  if (layout->is_definition)
    g_assert_cmpuint (count, ==, layout->tag != HECTO_EVENT_IPE);
  else if (layout->kind == HECTO_KIND_PROFILE || layout->kind == HECTO_KIND_PERF
           || layout->kind == HECTO_KIND_OTHER)
    g_assert_cmpuint (count, ==, 0);
}

static void
test_row (gconstpointer data)
{
  g_autoptr (HectoTrace) trace = make_log (data);

  check_filter (trace, data);
  check_cut (trace, data);

  /* The censuses of several logs are joined into one profile, and not copied. */
  if (hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)))
    check_merge (trace, data);
}

/* A field of another layout of the same event reads as 0, but a mistyped name is reported. */
static void
test_field_names (void)
{
  const HectoEventType type = { .layout = hecto_layout_find (HECTO_EVENT_STOP_THREAD, FALSE, 6) };
  const HectoEvent event = { .type = &type,
                             .payload = (const guint8 *) "\0\0\0\1\0\5",
                             .size = 6,
                             .tag = HECTO_EVENT_STOP_THREAD };

  g_assert_cmpuint (hecto_event_get_number (&event, "status"), ==, 5);
  g_assert_cmpuint (hecto_event_get_number (&event, "info"), ==, 0);

  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, "*no field called staus");
  hecto_event_get_number (&event, "staus");
  g_test_assert_expected_messages ();
}

int
main (int argc, char **argv)
{
  gsize n_layouts;
  const HectoLayout *layouts = hecto_layouts_get (&n_layouts);

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/event-table/field-names", test_field_names);

  for (gsize i = 0; i < n_layouts; i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/event-table/id-%u/row-%u", layouts[i].tag, layouts[i].index);

      /* A block marker frames events, and readers never hand it out as one. */
      if (layouts[i].tag != HECTO_EVENT_BLOCK_MARKER)
        g_test_add_data_func (path, &layouts[i], test_row);
    }

  return g_test_run ();
}
