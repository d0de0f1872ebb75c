#include <gio/gio.h>

#include "report/table/hecto-csv.h"

#define MANY_ROWS 100000

static gboolean
collect (const GString *text, gpointer user_data, GError **error)
{
  g_string_append (user_data, text->str);
  return TRUE;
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
      g_autoptr (GString) out = g_string_new (NULL);
      g_autoptr (HectoCsv) csv = hecto_csv_new ("label,n", collect, out);
      g_autofree char *want = g_strdup_printf ("label,n\n%s,18446744073709551615\n", cases[i][1]);

      hecto_csv_add_text (csv, cases[i][0]);
      hecto_csv_add_number (csv, G_MAXUINT64);
      hecto_csv_end_row (csv);
      g_assert_true (hecto_csv_finish (csv, NULL));
      g_assert_cmpstr (out->str, ==, want);
    }
}

static void
test_streams (void)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GString) want = g_string_new ("n\n");
  g_autoptr (HectoCsv) csv = hecto_csv_new ("n", collect, out);

  for (guint i = 0; i < MANY_ROWS; i++)
    {
      hecto_csv_add_number (csv, i);
      g_assert_true (hecto_csv_end_row (csv));
      g_string_append_printf (want, "%u\n", i);
    }

  g_assert_cmpuint (out->len, >, want->len / 2);
  g_assert_true (hecto_csv_finish (csv, NULL));
  g_assert_true (g_string_equal (out, want));
}

static gboolean
refuse (const GString *text, gpointer user_data, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "full");
  return FALSE;
}

static void
test_failure (void)
{
  g_autoptr (HectoCsv) csv = hecto_csv_new ("n", refuse, NULL);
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
