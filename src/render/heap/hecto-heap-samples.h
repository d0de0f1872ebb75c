#pragma once

#include "render/heap/hecto-heap-layers.h"

/* A corner of the chart. */
typedef struct
{
  double x;
  const HectoCensus *census;
  gsize n_censuses; /* from that one on, of which it has each layer's peak */
} HectoHeapPoint;

/* The censuses that shape a chart: a few for each pixel at most, and no peak lost. Where the view
 * cuts between two censuses, a point on its edge lies on the line between them. */
typedef struct
{
  GArray *points; /* of HectoHeapPoint, from the left; none, or at least two */
  guint n_slots;
  double *bytes; /* [point * n_slots + slot] */
} HectoHeapSamples;

/* Sums the bands by their @slots; with NULL, all in one. Of the censuses in a pixel it takes the
 * one with the largest sum, or with @peaks_apart the most that each slot has in any of them. */
HectoHeapSamples *hecto_heap_samples_new (const HectoDrawContext *context, GBytes *slots,
                                          guint n_slots, gboolean peaks_apart);
void hecto_heap_samples_free (HectoHeapSamples *self);

static inline const HectoHeapPoint *
hecto_heap_samples_get_point (const HectoHeapSamples *self, gsize point)
{
  return &g_array_index (self->points, HectoHeapPoint, point);
}

/* Finds the @point left of @x, and the @share of the way from it to the next. */
gboolean hecto_heap_samples_locate (const HectoHeapSamples *self, double x, gsize *point,
                                    double *share);

/* The bytes that @census has in @slot. */
guint64 hecto_heap_sum_slot (const HectoHeapProfile *heap, const HectoCensus *census, GBytes *slots,
                             HectoHeapSlot slot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoHeapSamples, hecto_heap_samples_free)
