/* Adds up the collections of a range by their trigger, for the rules about garbage collection. The
 * collections that took a heap census are left out, and all times are clipped to the range. */

#pragma once

#include "analysis/memory/hecto-gc-trigger.h"
#include "report/findings/hecto-rule.h"

/* This is three frames of a screen, and most of what a request may usually take. */
#define HECTO_LONG_PAUSE (50 * HECTO_MILLISECOND)

typedef struct
{
  guint64 count;
  guint64 copied_bytes;
  HectoTime pause;
  HectoTime major_pause;
  HectoTimeHistogram histogram; /* of the pauses */
  guint64 n_long;
  HectoThreadId caller; /* of the last one, if they were forced */
} HectoGcTotals;

typedef struct
{
  HectoGcTotals by_trigger[HECTO_N_TRIGGERS];

  guint64 n_long; /* includes the pauses of the non-moving collector */
  HectoTime long_pause;
  HectoRange longest_pause;
  const HectoCollection *longest; /* NULL for a pause of the non-moving collector */

  HectoTime sync;
  HectoRange longest_sync;
} HectoGcTally;

/* Its result is a HectoGcTally. */
extern const HectoSharedMeasurement hecto_gc_tally;
