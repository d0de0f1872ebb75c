/* From user messages through spans, phases and stack samples to their tables and tracks. Each line
 * of the input is one message, whose first byte chooses its kind. */

#include "hecto-fuzz.h"
#include "support/hecto-test-log.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 17);
  HectoTime time = 0;

  for (const char *line = (const char *) data, *end; line < (const char *) data + size;
       line = end + 1)
    {
      end = memchr (line, '\n', (gsize) ((const char *) data + size - line));
      if (end == NULL || end == line || end - line > G_MAXUINT16)
        break;

      HectoBytes payload = { line + 1, (gsize) (end - line - 1) };

      time += 1000;
      if (line[0] == 'b')
        hecto_test_log_add (log, 0, time, USER_BINARY_MSG, { .bytes = payload });
      else if (line[0] == 'm')
        hecto_test_log_add (log, 0, time, USER_MARKER, { .bytes = payload });
      else if (line[0] == 't')
        hecto_test_log_add (log, 0, time, USER_MSG, { .bytes = payload });
      else
        hecto_test_log_add (log, 0, time, RUN_THREAD, { (guchar) line[0] });
    }

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);

  hecto_fuzz_open (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return 0;
}
