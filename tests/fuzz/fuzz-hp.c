/* From the text of a .hp file through the figures of its bands to drawing. */

#include "hecto-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  /* Anything else would be taken for an eventlog. */
  if (size >= strlen ("JOB") && memcmp (data, "JOB", strlen ("JOB")) == 0)
    hecto_fuzz_open (data, size);
  return 0;
}
