/* What each line of source cost in a range, from the time profile, the ticky counters and the heap
 * profile. A cost belongs to the first line of its span. */

#pragma once

#include "analysis/source/hecto-place.h"
#include "base/hecto-progress.h"

typedef struct
{
  guint64 samples; /* in which it was the innermost frame */
  guint64 alloc_bytes;
  guint64 peak_bytes; /* the most that was live in one census */
} HectoCosts;

/* One cost centre, counter or band. Its texts belong to the trace or to derived data. */
typedef struct
{
  HectoPlace place;
  HectoCosts costs;
} HectoLineItem;

typedef struct
{
  char *file; /* as the log names it */
  guint32 line;
  HectoCosts costs;
  double share;  /* the largest of its shares of the three totals */
  GArray *items; /* of HectoLineItem, never empty */
} HectoLineCost;

typedef struct
{
  GArray *lines; /* of HectoLineCost, the largest share first */

  /* These include what has no line. A total is 0 if the log does not record it. */
  HectoCosts totals;
} HectoLineCosts;

/* Whether the trace has anything that could name a line. This does not read the file. */
gboolean hecto_line_costs_may_be_recorded (HectoTrace *trace);

/* Slow: call it on a worker. */
HectoLineCosts *hecto_line_costs_measure (HectoTrace *trace, HectoRange range,
                                          HectoProgress *progress, GCancellable *cancellable,
                                          GError **error);
void hecto_line_costs_free (HectoLineCosts *self);

/* Returns the place of the line's first item. */
HectoPlace hecto_line_cost_get_place (const HectoLineCost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoLineCosts, hecto_line_costs_free)
