#pragma once

#include "analysis/threads/hecto-thread-index.h"
#include "base/hecto-series.h"
#include "report/findings/hecto-rule.h"

/* What all threads and capabilities did at one instant. Sums over a stretch of time cannot tell
 * whether two things happened at once; many instants tell how often they did. */
typedef struct
{
  HectoTime time;
  guint n_running; /* capabilities */
  guint n_idle;

  /* Threads are only looked at if a capability idles. */
  guint n_runnable;
  HectoThreadId runnable; /* the one that has waited longest */
  HectoTime runnable_since;
  guint n_on_black_holes;
  HectoThreadId on_black_holes[HECTO_MAX_NAMED]; /* the first few */
  guint n_on_mvars;
  HectoThreadId next_on_mvar; /* the one whose wait ends first */
  HectoStateSpan next_wait;
} HectoSchedulerSample;

/* Adds to @samples instants spread over the range, but none that falls in a collection or in a gap
 * of the log. Each stands for *@weight of time. */
gboolean hecto_scheduler_samples_take (const HectoRuleContext *context,
                                       const HectoThreadIndex *thread_index, HectoSeries *samples,
                                       HectoTime *weight, GError **error);
