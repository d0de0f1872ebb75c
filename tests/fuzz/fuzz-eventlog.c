/* From the bytes of an eventlog through every analysis to drawing. */

#include "hecto-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  hecto_fuzz_open (data, size);
  return 0;
}
