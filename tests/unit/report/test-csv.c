#include <gio/gio.h>

#include "report/table/hecto-csv.h"

#define MANY_ROWS 100000

static char *
dup_written (GOutputStream *stream)
{
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);

  return g_strndup (g_memory_output_stream_get_data (memory),
                    g_memory_output_stream_get_data_size (memory));
}

static void
test_text_stays_text (void)
{
  static const char *const cases[][2] = {
    { NULL, "" },
    { "plain größe a-b=c", "plain größe a-b=c" },
    { "a,b", "\"a,b\"" },
    { "a;=b", "\"a;=b\"" },
    { "say \"hi\"", "\"say \"\"hi\"\"\"" },
    { "two\nlines", "\"two\nlines\"" },
    { "=1+1", "'=1+1" },
    { "+1", "'+1" },
    { "-1", "'-1" },
    { " @SUM(A1,A2)", "\"' @SUM(A1,A2)\"" },
    { "\033[2J\r\xff", "␛[2J␍�" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GOutputStream) out = g_memory_output_stream_new_resizable ();
      g_autoptr (HectoCsv) csv = hecto_csv_new (out, "label,n");
      g_autofree char *want = g_strdup_printf ("label,n\n%s,18446744073709551615\n", cases[i][1]);

      hecto_csv_add_text (csv, cases[i][0]);
      hecto_csv_add_number (csv, G_MAXUINT64);
      hecto_csv_end_row (csv);
      g_assert_true (hecto_csv_finish (csv, NULL));

      g_autofree char *text = dup_written (out);

      g_assert_cmpstr (text, ==, want);
    }
}

static void
test_streams (void)
{
  g_autoptr (GOutputStream) out = g_memory_output_stream_new_resizable ();
  g_autoptr (GString) want = g_string_new ("n\n");
  g_autoptr (HectoCsv) csv = hecto_csv_new (out, "n");

  for (guint i = 0; i < MANY_ROWS; i++)
    {
      hecto_csv_add_number (csv, i);
      g_assert_true (hecto_csv_end_row (csv));
      g_string_append_printf (want, "%u\n", i);
    }

  g_assert_cmpuint (g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (out)), >,
                    want->len / 2);
  g_assert_true (hecto_csv_finish (csv, NULL));

  g_autofree char *text = dup_written (out);

  g_assert_true (g_str_equal (text, want->str));
}

static void
test_failure (void)
{
  char room[16];
  g_autoptr (GOutputStream) out = g_memory_output_stream_new (room, sizeof room, NULL, NULL);
  g_autoptr (HectoCsv) csv = hecto_csv_new (out, "n");
  g_autoptr (GError) error = NULL;
  guint n_rows = 0;

  do
    hecto_csv_add_number (csv, n_rows);
  while (hecto_csv_end_row (csv) && ++n_rows < MANY_ROWS);

  g_assert_cmpuint (n_rows, <, MANY_ROWS);
  g_assert_false (hecto_csv_finish (csv, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/text-stays-text", test_text_stays_text);
  g_test_add_func ("/csv/streams", test_streams);
  g_test_add_func ("/csv/failure", test_failure);
  return g_test_run ();
}
