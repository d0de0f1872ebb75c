#pragma once

#include "analysis/heap/hecto-bands.h"
#include "base/containers/hecto-series.h"

#define HECTO_NO_ROW G_MAXUINT

/* The part of a heap profile that affects the figures of a range. */
typedef struct
{
  const HectoHeapProfile *heap;
  const HectoCensus *censuses; /* all censuses of the profile */
  gsize n_censuses;

  HectoRange span; /* the range, cut to lie between the first census and the last */
  gsize first;     /* the censuses from first up to end lie in the range */
  gsize end;
  gsize outer_first; /* like first and end, widened by one census on each side if there is one */
  gsize outer_end;
} HectoHeapSlice;

/* If the profile says nothing about @range, the slice has no census, not even a neighbouring
 * one. */
HectoHeapSlice hecto_heap_slice (const HectoHeapProfile *heap, HectoRange range);

/* Returns the number of nanoseconds by which the bytes of @census are multiplied in an integral
 * over the span. */
double hecto_heap_slice_weigh (const HectoHeapSlice *self, gsize census);

/* The rows of a table, and which bands they sum. */
typedef struct
{
  HectoSeries rows;     /* of HectoBandRow; a tree is stored depth first */
  GArray *parents;      /* for each row, the index of the one above it or HECTO_NO_ROW */
  HectoBandId *members; /* the rows point into this */
  guint *row_of_band;   /* the deepest row that includes the band, or HECTO_NO_ROW */
} HectoBandGroups;

/* These two constructors leave the figures of the rows at 0. */
HectoBandGroups hecto_band_groups_new (const HectoHeapProfile *heap, HectoGrouping grouping);
HectoBandGroups hecto_band_groups_new_rest (const HectoHeapProfile *heap, const GPtrArray *rows);
void hecto_band_groups_clear (HectoBandGroups *self);

/* Fills in the figures. A row that is 0 all through the slice keeps a peak of 0. */
gboolean hecto_band_groups_measure (HectoBandGroups *groups, const HectoHeapSlice *slice,
                                    GCancellable *cancellable, GError **error);

/* Returns a negative number if @a comes first. Rows that are equal in @order are compared by
 * size. */
int hecto_band_order_compare (HectoBandOrder order, const HectoBandRow *a, const HectoBandRow *b);
