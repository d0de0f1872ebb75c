#pragma once

#include "analysis/compare/hecto-comparison.h"

/* Lays two runs on one scale. Each keeps its own clock. */
typedef struct
{
  HectoTime anchors[HECTO_N_SIDES]; /* the two instants that lie one above the other */

  /* What the scale covers before and after them: back to where the first of the runs runs out,
   * and on to the end of the longer. */
  HectoTime lead;
  HectoTime tail;
} HectoAlignment;

/* Aligns the first marker with the text @marker in each trace. If that is NULL it aligns their
 * starts; and so it does, returning FALSE, if either lacks the marker. */
gboolean hecto_alignment_init (HectoAlignment *self, HectoTrace *const traces[HECTO_N_SIDES],
                               const char *marker);

/* The whole scale on the clock of @side. It is as long for both. */
HectoRange hecto_alignment_get_bounds (const HectoAlignment *self, HectoSide side);

/* From the clock of @side to that of the other. Times stop at 0 and at HECTO_TIME_MAX, and
 * HECTO_RANGE_ALL stays so. */
HectoTime hecto_alignment_map_time (const HectoAlignment *self, HectoSide side, HectoTime time);
HectoRange hecto_alignment_map_range (const HectoAlignment *self, HectoSide side, HectoRange range);

/* The first @limit texts of markers that both have, in the order of the run after. The array
 * borrows them. */
GPtrArray *hecto_alignment_list_markers (HectoTrace *const traces[HECTO_N_SIDES], guint limit);

static inline HectoSide
hecto_side_get_other (HectoSide side)
{
  return side == HECTO_BEFORE ? HECTO_AFTER : HECTO_BEFORE;
}
