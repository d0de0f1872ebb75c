/* From the bytes of a program through its symbols to their names. */

#include "hecto-fuzz.h"
#include "model/executable/hecto-executable.h"
#include "model/executable/hecto-z-encoding.h"
#include "support/hecto-test-log.h"

#define MAX_PROBED_BYTES 4096

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoExecutable) program = hecto_executable_open (g_file_peek_path (file), NULL);
  g_autofree char *text = g_strndup ((const char *) data, size);
  HectoRange code = program != NULL ? hecto_executable_get_code (program) : (HectoRange){ 0 };

  g_free (hecto_z_decode (text != NULL ? text : ""));
  for (guint64 address = code.from; address < MIN (code.to, code.from + MAX_PROBED_BYTES);
       address++)
    {
      hecto_executable_read_closure_type (program, address);
      g_free (hecto_executable_dup_module_at (program, address));
    }

  g_file_delete (file, NULL, NULL);
  return 0;
}
