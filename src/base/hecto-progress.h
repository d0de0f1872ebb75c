#pragma once

#include <glib.h>
#include <stdatomic.h>

/* How far some long work has come. Workers write it and the interface polls it, so a fast
 * worker cannot flood the main loop. Every function here accepts NULL. */
typedef struct
{
  _Atomic guint64 done;
  _Atomic guint64 total;
} HectoProgress;

static inline void
hecto_progress_start (HectoProgress *self, guint64 total)
{
  if (self == NULL)
    return;

  self->done = 0;
  self->total = total;
}

static inline void
hecto_progress_advance (HectoProgress *self, guint64 amount)
{
  if (self != NULL)
    self->done += amount;
}

/* Returns the share of the work that is done, from 0 to 1. */
static inline double
hecto_progress_get_fraction (const HectoProgress *self)
{
  guint64 total = self != NULL ? self->total : 0;

  return total > 0 ? MIN (1.0, (double) self->done / (double) total) : 0.0;
}
