/* Tells the matcher of a growing log which part of its earlier result it must work out again. */

#pragma once

#include "analysis/intervals/hecto-intervals-private.h"
#include "analysis/intervals/hecto-nesting.h"

/* A matcher goes on from @earlier as if it had been given the messages before @time. */
typedef struct
{
  const HectoIntervals *earlier;
  HectoTime time;

  /* The new messages close no START that lies before this time. So one that is never closed, or
   * that spans the whole run, costs an update nothing but its place in the lists. */
  HectoTime first_closed;
} HectoResumption;

/* @messages holds all HectoIntervalMessages from @time on. */
HectoResumption hecto_resumption_make (const HectoIntervals *earlier, HectoTime time,
                                       const HectoSeries *messages);

/* Gives @label, which is empty, the instances and the unclosed STARTs of @old that stay as they
 * are. Replaces the HectoPackedTimesRecords in @starts by the other STARTs of @old, in their order,
 * each open or closed as it was at the time. */
void hecto_resumption_continue_label (const HectoResumption *self, const HectoLabel *old,
                                      HectoLabel *label, HectoSeries *starts);

/* Tells @nesting of the instances that have ended inside those that will be closed. */
void hecto_resumption_restore_nesting (const HectoResumption *self, HectoNesting *nesting);
