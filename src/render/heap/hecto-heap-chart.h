#pragma once

#include "render/heap/hecto-heap-samples.h"

/* The shape of a heap profile in one of its forms. It borrows the layers and the samples. */
typedef struct
{
  const HectoHeapLayers *layers;
  const HectoHeapSamples *samples;
  HectoHeapForm form;
  HectoBox box;
  guint64 maximum; /* the bytes that fill the box, in the forms that have an axis of bytes */

  /* [point * (n_slots + 1) + edge]. A slot lies between its edge and the next, or as a line on
   * that next one. */
  double *ys;
} HectoHeapChart;

/* An axis that is not fixed holds at least @least_peak. */
HectoHeapChart *hecto_heap_chart_new (const HectoHeapLayers *layers,
                                      const HectoHeapSamples *samples,
                                      const HectoViewOptions *view_options, double least_peak,
                                      HectoBox box);
void hecto_heap_chart_free (HectoHeapChart *self);

/* The most bytes in view, of all bands together or of those that @slots puts in slot 0. */
double hecto_heap_chart_find_total_peak (const HectoDrawContext *context, GBytes *slots);

/* The y of an edge, @share of the way from @point to the next. */
static inline double
hecto_heap_chart_interpolate (const HectoHeapChart *self, gsize point, double share, guint edge)
{
  gsize stride = self->samples->n_slots + 1;
  const double *y = &self->ys[point * stride + edge];

  return y[0] * (1 - share) + y[stride] * share;
}

/* Draws the chart, with its axis in the gutter. */
void hecto_heap_chart_draw (const HectoHeapChart *self, const HectoDrawContext *context);

/* The slot at a point, or HECTO_NO_SLOT. */
HectoHeapSlot hecto_heap_chart_find (const HectoHeapChart *self, double x, double y);

/* Whether @slot can be pointed at, at @x; if so, at which @y. */
gboolean hecto_heap_chart_locate (const HectoHeapChart *self, HectoHeapSlot slot, double x,
                                  double *y);

/* The total of the profile, in one colour and with no axis. */
void hecto_heap_chart_draw_silhouette (const HectoDrawContext *context, HectoBox box,
                                       HectoColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoHeapChart, hecto_heap_chart_free)
