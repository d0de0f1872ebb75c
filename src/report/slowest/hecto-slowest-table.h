/* The table of a label's slowest instances. Its rows are HectoSlowInstances. Its context is their
 * HectoTail, or NULL if the log has no intervals. */

#pragma once

#include "analysis/slowest/hecto-tail.h"
#include "report/intervals/hecto-intervals-table.h"

typedef struct
{
  HectoIntervalOptions intervals;
  const char *label; /* NULL or empty stands for the one with the most time */
  const char *share; /* such as "0.1%"; NULL stands for 1% */
  const char *bar;   /* a duration: the instances in its bar of the histogram replace the share */

  gboolean defaults_to_all; /* No label then stands for all labels. */
  gboolean is_overview;     /* lists at least twenty instances, with their labels and no sums */
  gboolean ignores_unknown_label; /* as a window must, whose label may be from another log */
} HectoSlowestOptions;

/* Reads a share such as "1%" into millionths. */
gboolean hecto_parse_share (const char *text, guint32 *share);

/* Returns, for example, "40 of 4,000 instances of “request”". */
char *hecto_tail_dup_title (const HectoTail *tail);

/* Names a part of the tail's nested labels or wakers. */
const char *hecto_tail_get_part_name (const HectoTail *tail, const HectoTailPart *part);
