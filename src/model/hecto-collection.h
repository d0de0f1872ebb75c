#pragma once

#include "eventlog/format/hecto-event.h"

/* One garbage collection, as the capability that led it saw it. */
typedef struct
{
  HectoRange pause;
  HectoTime sync; /* spent before the pause, waiting for the other capabilities to stop */
  guint64 copied_bytes;
  guint64 slop_bytes;
  guint64 fragmentation_bytes;
  guint64 par_total_bytes;
  guint64 par_balanced_bytes; /* 0 before GHC 8.4 */
  guint32 n_threads;
  guint16 generation;
  HectoCap leader;
} HectoCollection;

/* Returns the time from the request for the collection to its end. */
static inline HectoRange
hecto_collection_get_standstill (const HectoCollection *self)
{
  return (HectoRange){ self->pause.from - self->sync, self->pause.to };
}
