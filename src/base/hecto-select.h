/* Finds exact percentiles of lengths in two passes, without sorting and without keeping them all.
 * The first pass counts them into bins. The second keeps those in the bins that are wanted. */

#pragma once

#include "base/hecto-series.h"
#include "base/hecto-time.h"

/* Returns the length that would have the index @rank if @lengths were sorted. It reorders them. */
HectoTime hecto_select_rank (HectoTime *lengths, gsize count, gsize rank);

/* Each power of two has 2^HECTO_SELECT_BITS bins. */
#define HECTO_SELECT_BITS 3
#define HECTO_SELECT_N_BINS (64 << HECTO_SELECT_BITS)

typedef struct
{
  guint64 count;

  /*< private >*/
  guint64 bins[HECTO_SELECT_N_BINS];
  guint8 is_wanted[HECTO_SELECT_N_BINS];
  HectoSeries kept;
} HectoSelection;

#define HECTO_EMPTY_SELECTION ((HectoSelection){ .kept = HECTO_SERIES_OF (HectoTime) })

static inline guint
hecto_selection_find_bin (HectoTime length)
{
  guint shift = g_bit_storage (length >> HECTO_SELECT_BITS | 1) - 1;

  return (shift << HECTO_SELECT_BITS) + (guint) (length >> shift);
}

/* The first pass. */
static inline void
hecto_selection_count (HectoSelection *self, HectoTime length)
{
  self->count++;
  self->bins[hecto_selection_find_bin (length)]++;
}

/* Between the passes, asks for the length that would have the index @rank if all were sorted. */
void hecto_selection_want (HectoSelection *self, guint64 rank);

/* The second pass, which must have the same lengths. */
static inline void
hecto_selection_keep (HectoSelection *self, HectoTime length)
{
  if (self->is_wanted[hecto_selection_find_bin (length)])
    hecto_series_append (&self->kept, HectoTime, length);
}

/* These two let threads share a pass. Each works on a part that the first function makes, and the
 * second adds that to the whole and clears it. */
HectoSelection hecto_selection_make_part (const HectoSelection *self);
void hecto_selection_merge (HectoSelection *self, HectoSelection *part);

/* Returns the length for a @rank that was wanted. */
HectoTime hecto_selection_get (HectoSelection *self, guint64 rank);

/* Returns how many lengths are at most @length, which must be a result of the function above. */
guint64 hecto_selection_count_up_to (const HectoSelection *self, HectoTime length);

void hecto_selection_clear (HectoSelection *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoSelection, hecto_selection_clear)
