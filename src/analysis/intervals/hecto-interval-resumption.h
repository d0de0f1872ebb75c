/* Tells the matcher of a growing log which part of its earlier result it must work out again. */

#pragma once

#include "analysis/intervals/hecto-intervals-private.h"
#include "analysis/intervals/hecto-nesting.h"

/* A matcher goes on from @earlier as if it had been given the messages before @time. */
typedef struct
{
  const HectoIntervals *earlier;
  HectoTime time;

  /* Every START before this time stays as it is, closed or not. So one that is never closed, or
   * that spans the whole run, costs an update nothing. */
  HectoTime first_changed;

  HectoSeries labels; /* the HectoLabelId of each label that may change */
} HectoResumption;

/* @messages holds all HectoIntervalMessages from @time on. Only the first @n_labels of @earlier
 * were seen before that. */
HectoResumption hecto_resumption_make (const HectoIntervals *earlier, HectoLabelId n_labels,
                                       HectoTime time, const HectoSeries *messages);
void hecto_resumption_clear (HectoResumption *self);

/* Cuts @label, a copy from the earlier result, down to the instances and the unclosed STARTs that
 * stay as they are. Replaces the HectoPackedTimesRecords in @starts by its other STARTs, in their
 * order, each open or closed as it was at the time. */
void hecto_resumption_continue_label (const HectoResumption *self, HectoLabel *label,
                                      HectoSeries *starts);

/* Tells @nesting of the instances that have ended inside those that will be closed. */
void hecto_resumption_restore_nesting (const HectoResumption *self, HectoNesting *nesting);
