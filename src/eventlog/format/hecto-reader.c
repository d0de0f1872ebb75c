/* The rarely used parts of the event reader, whose inner loop is inline in hecto-reader.h. */

#include "eventlog/format/hecto-reader.h"

#define N_IPE_STRINGS 6

HectoHalt
hecto_reader_get_halt (HectoReader self)
{
  guint id;

  if (self.end - self.at < HECTO_ID_SIZE)
    return self.at == self.end ? HECTO_HALT_EXHAUSTED : HECTO_HALT_CUT;

  id = hecto_read_u16 (self.at);
  if (id == HECTO_END_OF_DATA)
    return HECTO_HALT_END_OF_DATA;
  if (id == HECTO_EVENT_BLOCK_MARKER)
    return HECTO_HALT_BLOCK_MARKER;

  return hecto_header_find_type (self.header, id) ? HECTO_HALT_CUT : HECTO_HALT_UNDECLARED_ID;
}

gsize
hecto_reader_measure_ipe (const guint8 *payload, gsize available, gsize declared)
{
  gsize size = sizeof (guint64);

  for (guint i = 0; i < N_IPE_STRINGS; i++)
    {
      const guint8 *nul = size < available ? memchr (payload + size, 0, available - size) : NULL;

      if (nul == NULL)
        return declared;
      size = (gsize) (nul - payload) + 1;
    }

  /* Modulo 2^16, because a huge type wraps the length field. */
  return (guint16) (declared - size) <= 1 ? size : declared;
}
