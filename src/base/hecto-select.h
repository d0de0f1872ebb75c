/* Finds exact percentiles of lengths in two passes, without sorting and without keeping them all.
 * The first pass counts them into bins. The second keeps those in the bins that are wanted. */

#pragma once

#include "base/containers/hecto-series.h"
#include "base/hecto-time.h"

/* Returns the length that would have the index @rank if @lengths were sorted. It reorders them. */
HectoTime hecto_select_rank (HectoTime *lengths, gsize count, gsize rank);

/* Each power of two has 2^HECTO_SELECT_BITS bins. */
#define HECTO_SELECT_BITS 5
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

/* Takes some lengths of the first pass. */
void hecto_selection_count (HectoSelection *self, const HectoTime *lengths, gsize count);

/* Between the passes, asks for the length that would have the index @rank if all were sorted. */
void hecto_selection_want (HectoSelection *self, guint64 rank);

/* Takes some lengths of the second pass, which must have the same lengths as the first. */
void hecto_selection_keep (HectoSelection *self, const HectoTime *lengths, gsize count);

/* Returns the length for a @rank that was wanted. */
HectoTime hecto_selection_get (HectoSelection *self, guint64 rank);

/* Returns how many lengths are at most @length, which must be a result of the function above. */
guint64 hecto_selection_count_up_to (const HectoSelection *self, HectoTime length);

void hecto_selection_clear (HectoSelection *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoSelection, hecto_selection_clear)
