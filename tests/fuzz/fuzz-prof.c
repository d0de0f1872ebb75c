/* From the text of a .prof file, in either form, through its tables to drawing. */

#include "hecto-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  /* Anything else would be taken for an eventlog. */
  if (size > 0 && (data[0] == '{' || data[0] == '\t'))
    hecto_fuzz_open (data, size);
  return 0;
}
