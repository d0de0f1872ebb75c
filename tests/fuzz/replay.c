/* Usage: fuzz-NAME FILE...
 * Stands in for libFuzzer in an ordinary build, and gives each file to the target once. */

#include "hecto-fuzz.h"

int
main (int argc, char **argv)
{
  LLVMFuzzerInitialize (&argc, &argv);
  g_assert_cmpint (argc, >, 1);

  for (int i = 1; i < argc; i++)
    {
      g_autofree char *data = NULL;
      gsize size;

      g_print ("%s\n", argv[i]);
      g_assert_true (g_file_get_contents (argv[i], &data, &size, NULL));
      LLVMFuzzerTestOneInput ((const guint8 *) data, size);
    }

  return EXIT_SUCCESS;
}
