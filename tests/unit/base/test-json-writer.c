/* Checks the JSON writer's layout, and that JSON-GLib reads back what it wrote. */

#include <json-glib/json-glib.h>
#include <math.h>

#include "base/hecto-json-writer.h"

static char *
dup_written (HectoJsonStyle style, void (*write) (HectoJsonWriter *json))
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (HectoJsonWriter) json = hecto_json_writer_new (stream, style, NULL);
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);

  write (json);
  g_assert_true (hecto_json_writer_finish (json, NULL));
  return g_strndup (g_memory_output_stream_get_data (memory),
                    g_memory_output_stream_get_data_size (memory));
}

static void
write_nested (HectoJsonWriter *json)
{
  hecto_json_begin_object (json, NULL);
  hecto_json_begin_array (json, "none");
  hecto_json_end_array (json);
  hecto_json_begin_array (json, "rows");
  hecto_json_begin_object (json, NULL);
  hecto_json_add_boolean (json, "a", TRUE);
  hecto_json_add_text (json, "b", NULL);
  hecto_json_end_object (json);
  hecto_json_add_number (json, NULL, 7);
  hecto_json_end_array (json);
  hecto_json_end_object (json);
}

static void
test_styles (void)
{
  g_autofree char *compact = dup_written (HECTO_JSON_COMPACT, write_nested);
  g_autofree char *rows = dup_written (HECTO_JSON_ROWS, write_nested);
  g_autofree char *pretty = dup_written (HECTO_JSON_PRETTY, write_nested);

  g_assert_cmpstr (compact, ==, "{\"none\":[],\"rows\":[{\"a\":true,\"b\":null},7]}\n");
  g_assert_cmpstr (rows, ==,
                   "{\n  \"none\": [],\n  \"rows\": [\n    {\"a\":true,\"b\":null},\n"
                   "    7\n  ]\n}\n");
  g_assert_cmpstr (pretty, ==,
                   "{\n  \"none\": [],\n  \"rows\": [\n    {\n      \"a\": true,\n"
                   "      \"b\": null\n    },\n    7\n  ]\n}\n");
}

static void
write_numbers (HectoJsonWriter *json)
{
  hecto_json_begin_array (json, NULL);
  hecto_json_add_number (json, NULL, G_MAXUINT64);
  hecto_json_add_decimal (json, NULL, G_MAXUINT64, 0);
  hecto_json_add_decimal (json, NULL, 42, 3);
  hecto_json_end_array (json);
  hecto_json_begin_array (json, NULL);
  hecto_json_add_real (json, NULL, -1.5);
  hecto_json_add_real (json, NULL, NAN);
  hecto_json_add_signed (json, NULL, -3);
  hecto_json_end_array (json);
}

static void
test_numbers (void)
{
  g_autofree char *text = dup_written (HECTO_JSON_COMPACT, write_numbers);

  g_assert_cmpstr (text, ==, "[9223372036854775807,18446744073709551615,0.042]\n[-1.5,null,-3]\n");
}

#define AWKWARD "a\"b\\c\n\r\t\x1b[0m\x7f\xc2\x9b λ😀"

static void
write_text (HectoJsonWriter *json)
{
  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, AWKWARD, AWKWARD "\xff!");
  hecto_json_end_object (json);
}

static void
test_text (void)
{
  g_autofree char *text = dup_written (HECTO_JSON_COMPACT, write_text);
  g_autoptr (JsonNode) root = json_from_string (text, NULL);

  g_assert_cmpstr (json_object_get_string_member (json_node_get_object (root), AWKWARD), ==,
                   AWKWARD "\uFFFD!");
  for (const char *at = g_strchomp (text); *at != '\0'; at = g_utf8_next_char (at))
    g_assert_false (g_unichar_iscntrl (g_utf8_get_char (at)));
}

/* The text is longer than the writer's buffer. */
#define LONG_TEXT_SIZE 3000000

static void
write_long_text (HectoJsonWriter *json)
{
  g_autofree char *text = g_strnfill (LONG_TEXT_SIZE, 'x');

  hecto_json_begin_array (json, NULL);
  hecto_json_add_text (json, NULL, text);
  hecto_json_end_array (json);
}

static void
test_long_text (void)
{
  g_autofree char *text = dup_written (HECTO_JSON_COMPACT, write_long_text);

  g_assert_cmpuint (strspn (text + 2, "x"), ==, LONG_TEXT_SIZE);
  g_assert_cmpstr (text + 2 + LONG_TEXT_SIZE, ==, "\"]\n");
}

/* The stream is full at once, so the failure shows how much the writer holds back. */
static void
test_flushes_and_fails (void)
{
  char room[16];
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new (room, sizeof room, NULL, NULL);
  g_autoptr (HectoJsonWriter) json = hecto_json_writer_new (stream, HECTO_JSON_COMPACT, NULL);
  g_autoptr (GError) error = NULL;

  hecto_json_begin_array (json, NULL);
  for (guint i = 0; i < 100000; i++)
    hecto_json_add_number (json, NULL, 123456789);

  g_assert_true (hecto_json_writer_has_failed (json));
  g_assert_false (hecto_json_writer_finish (json, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json-writer/styles", test_styles);
  g_test_add_func ("/json-writer/numbers", test_numbers);
  g_test_add_func ("/json-writer/text", test_text);
  g_test_add_func ("/json-writer/long-text", test_long_text);
  g_test_add_func ("/json-writer/flushes-and-fails", test_flushes_and_fails);
  return g_test_run ();
}
