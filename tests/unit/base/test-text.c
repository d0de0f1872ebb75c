/* The quick ways to append text give what printf() gives. */

#include "base/hecto-text.h"
#include "support/hecto-test-log.h"

/* The numbers lie around each power of ten, and the string has to grow in the middle of some. */
static void
test_decimals (void)
{
  g_autoptr (GString) got = g_string_new (NULL);
  g_autoptr (GString) want = g_string_new (NULL);
  guint64 power = 1;

  for (guint n_digits = 1; n_digits <= 20; n_digits++, power *= 10)
    {
      const guint64 numbers[] = { power - 1, power, power + hecto_test_random (power),
                                  G_MAXUINT64 };

      for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
        {
          hecto_text_append_decimal (got, numbers[i]);
          g_string_append_printf (want, "%" G_GUINT64_FORMAT, numbers[i]);
          g_assert_cmpstr (got->str, ==, want->str);
          g_assert_cmpuint (got->len, ==, want->len);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/decimals", test_decimals);
  return g_test_run ();
}
