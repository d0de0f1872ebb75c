/* Tells why a collection was made. The log does not say, but what ran just before it does. */

#pragma once

#include "model/hecto-trace.h"

typedef enum
{
  HECTO_TRIGGER_ORDINARY, /* the program had allocated enough, or it ended */
  HECTO_TRIGGER_FORCED,   /* a thread called performGC or one of its variants */
  HECTO_TRIGGER_IDLE,     /* nothing had run for a while */
  HECTO_N_TRIGGERS,
} HectoTrigger;

/* Returns HECTO_TRIGGER_ORDINARY if the log has no scheduler events. For a forced collection it
 * sets @caller, which may be NULL. */
HectoTrigger hecto_collection_find_trigger (const HectoCollection *collection, HectoTrace *trace,
                                            HectoThreadId *caller);
