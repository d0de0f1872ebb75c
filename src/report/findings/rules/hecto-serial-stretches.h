/* Finds the stretches of a run in which one capability works while the others are idle. Several
 * rules look at them, because a stretch may be a fault of its own or the effect of another. */

#pragma once

#include "report/findings/hecto-rule.h"

typedef struct
{
  HectoRange range;
  HectoTime time;       /* the part of the range that lies outside collections */
  double loss;          /* the part of that time which work on all capabilities would save */
  guint n_caps;         /* the most that were enabled at once */
  HectoThreadId thread; /* the only thread that ran, or HECTO_NO_THREAD if several did */
  gboolean is_spark;    /* it evaluated a value that had been sparked */
} HectoSerialStretch;

/* Its result is a GArray of HectoSerialStretch, in time order. */
extern const HectoSharedMeasurement hecto_serial_stretches;

typedef struct
{
  guint count;
  HectoTime time;
  double loss;
  HectoSerialStretch longest;
} HectoSerialSum;

void hecto_serial_sum_add (HectoSerialSum *self, const HectoSerialStretch *stretch);

/* Adds up the @stretches in which a spark was being evaluated, and the others. */
void hecto_serial_stretches_split (const GArray *stretches, HectoSerialSum *in_sparks,
                                   HectoSerialSum *rest);

/* Whether the stretches in @self lose enough of the run to be worth a finding. */
gboolean hecto_serial_sum_matters (const HectoSerialSum *self, const HectoRuleContext *context);

/* Lets @cause take in the idle capabilities, if the stretches that lie outside @range would not be
 * worth a finding. */
gboolean hecto_serial_stretches_attribute (HectoRuleContext *context, HectoFinding *cause,
                                           HectoRange range, GError **error);
