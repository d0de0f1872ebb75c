#pragma once

#include "analysis/compare/hecto-comparison.h"

/* Places two runs on one time scale. Each run keeps its own clock. */
typedef struct
{
  /* the instants of the two runs that are drawn at the same place */
  HectoTime anchors[HECTO_N_SIDES];

  /* How far the scale reaches before and after the anchors. It goes back only as far as both
   * runs do, and on to the end of the longer run. */
  HectoTime lead;
  HectoTime tail;
} HectoAlignment;

/* Aligns the first marker with the text @marker in each trace, or the starts of the traces if
 * @marker is NULL. If either trace lacks the marker, it aligns the starts and returns FALSE. */
gboolean hecto_alignment_init (HectoAlignment *self, HectoTrace *const traces[HECTO_N_SIDES],
                               const char *marker);

/* Returns the whole scale on the clock of @side. It has the same length on both sides. */
HectoRange hecto_alignment_get_bounds (const HectoAlignment *self, HectoSide side);

/* These two functions convert from the clock of @side to that of the other run. Times are
 * clamped to 0 and HECTO_TIME_MAX, and HECTO_RANGE_ALL is returned unchanged. */
HectoTime hecto_alignment_map_time (const HectoAlignment *self, HectoSide side, HectoTime time);
HectoRange hecto_alignment_map_range (const HectoAlignment *self, HectoSide side, HectoRange range);

/* Returns the first @limit marker texts that both runs have, in the order of the later run. The
 * array borrows the texts. */
GPtrArray *hecto_alignment_list_markers (HectoTrace *const traces[HECTO_N_SIDES], guint limit);

static inline HectoSide
hecto_side_get_other (HectoSide side)
{
  return side == HECTO_BEFORE ? HECTO_AFTER : HECTO_BEFORE;
}
