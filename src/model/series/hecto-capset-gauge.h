#pragma once

#include "eventlog/format/hecto-event.h"
#include "model/series/hecto-gauge-private.h"

/* The samples of one size, such as the live data, of every heap in a log. A merged log has a heap
 * for each process, and then the gauge is their total. */
typedef struct
{
  HectoGauge first; /* of the first heap in the log, which is usually the only one */
  guint32 first_capset;
  HectoSeries others; /* the samples of the rest, and the ends of all */
  gboolean are_several;
} HectoCapsetGauge;

void hecto_capset_gauge_init (HectoCapsetGauge *self);
void hecto_capset_gauge_clear (HectoCapsetGauge *self);

void hecto_capset_gauge_add (HectoCapsetGauge *self, guint32 capset, HectoSample sample);

/* From @time on, the heap no longer counts towards the total. */
void hecto_capset_gauge_end (HectoCapsetGauge *self, guint32 capset, HectoTime time);

/* Returns the total as a gauge with one sample for each that was added. */
HectoGauge hecto_capset_gauge_snapshot (HectoCapsetGauge *self);
