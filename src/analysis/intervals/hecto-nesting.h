/* Finds how much of each instance is covered by those that lie inside it on the same thread. It is
 * told of starts and ends in time order, and takes constant time for each on average. */

#pragma once

#include "base/containers/hecto-pool.h"
#include "base/containers/hecto-series.h"
#include "base/hecto-time.h"

#define HECTO_NESTING_CACHE_SIZE 256

/* The members of both structures are private. They are here so that the common cases can be inline.
 */
typedef struct
{
  guint64 id; /* the key in the table */
  guint64 n_open;

  /* These are the HectoRanges of the ended instances that lie inside no other. They ascend both in
   * their starts and in their ends, so those inside a new one are the last few. */
  HectoSeries outermost;
} HectoNestingSender;

typedef struct
{
  GHashTable *senders;
  HectoPool sender_pool;
  guint sweep_size; /* at which the senders with nothing open are dropped */
  HectoNestingSender *cache[HECTO_NESTING_CACHE_SIZE];
} HectoNesting;

HectoNesting *hecto_nesting_new (void);
void hecto_nesting_free (HectoNesting *self);

/* Returns the entry of the table for the sender @id, which it adds if there is none. */
HectoNestingSender *hecto_nesting_look_up (HectoNesting *self, guint64 id);

static inline HectoNestingSender *
hecto_nesting_ensure_sender (HectoNesting *self, guint64 id)
{
  HectoNestingSender **slot = &self->cache[id / 2 % HECTO_NESTING_CACHE_SIZE];

  if (G_UNLIKELY (*slot == NULL || (*slot)->id != id))
    *slot = hecto_nesting_look_up (self, id);

  return *slot;
}

/* @sender stands for the thread that started the instance. */
static inline void
hecto_nesting_open (HectoNesting *self, guint64 sender)
{
  hecto_nesting_ensure_sender (self, sender)->n_open++;
}

/* Returns the length of the union of the instances that have ended, and lie within @range. An
 * instance inside two that overlap belongs to the one that ends first. */
static inline HectoTime
hecto_nesting_close (HectoNesting *self, guint64 sender, HectoRange range)
{
  HectoNestingSender *own = hecto_nesting_ensure_sender (self, sender);
  HectoSeries *outermost = &own->outermost;
  HectoTime covered_from = range.to;
  HectoTime nested = 0;

  while (outermost->length > 0
         && hecto_series_index (outermost, HectoRange, outermost->length - 1).from >= range.from)
    {
      HectoRange inner = hecto_series_index (outermost, HectoRange, --outermost->length);

      nested += MIN (inner.to, covered_from) - inner.from;
      covered_from = inner.from;
    }

  /* An instance lies inside one that began earlier and ended at the same time, whichever of the two
   * was reported first. */
  if (--own->n_open == 0)
    outermost->length = 0;
  else if (outermost->length == 0
           || hecto_series_index (outermost, HectoRange, outermost->length - 1).to < range.to)
    hecto_series_append (outermost, HectoRange, range);

  return nested;
}
