/* The tail of a label: its slowest instances, and where their time went. */

#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-causes.h"

/* A share is in millionths, so that rounding it up to whole instances is exact. */
#define HECTO_WHOLE_SHARE 1000000
#define HECTO_DEFAULT_SHARE (HECTO_WHOLE_SHARE / 100)

typedef struct
{
  HectoPrefixes prefixes;
  HectoLabelId label; /* HECTO_NO_LABEL stands for all */
  HectoRange range;   /* The instances that overlap it count, each at its full length. */
  guint32 share;
  guint32 min_count;  /* raises the share where it would give fewer instances */
  HectoRange lengths; /* Unless it is empty, the instances of these lengths are the tail. */
} HectoTailQuery;

typedef struct
{
  HectoInterval interval;
  guint64 number; /* from its START message, or else its place in its label, counted from 1 */
  HectoCauseTimes causes; /* They add up to its length. */
  HectoCause largest;
  HectoCauseSpan longest_wait; /* for another thread; its waker is HECTO_NO_THREAD without one */
} HectoSlowInstance;

/* A nested label, or a family of threads that was waited for. */
typedef struct
{
  HectoLabelId label;
  const HectoFamily *family;
  HectoTime time;
  guint64 count; /* of the nested instances, or of the slow ones that waited for it longest */
} HectoTailPart;

/* It borrows from the intervals and the thread index, so it needs their scope. */
typedef struct
{
  const HectoIntervals *intervals;
  HectoLabelId label;
  guint64 n_all;
  HectoTime median;

  GArray *instances; /* of HectoSlowInstance, the slowest first */
  HectoTime total;
  HectoCauseTimes causes;
  guint64 n_largest[HECTO_N_CAUSES]; /* the instances whose largest part it is */
  guint64 n_ended_elsewhere;         /* All their time has an unknown cause. */

  /* The typical instance is the mean of those around the median. These are their sums. */
  guint64 n_typical;
  HectoCauseTimes typical;

  /* Both hold HectoTailParts, the largest first. The nested labels count with their self times,
   * and HECTO_NO_LABEL takes the rest, so they add up to the total. */
  GArray *nested;
  GArray *wakers;
} HectoTail;

/* Slow: call it on a worker. */
HectoTail *hecto_tail_new (HectoTrace *trace, const HectoTailQuery *query, HectoProgress *progress,
                           GCancellable *cancellable, GError **error);
void hecto_tail_unref (gpointer self);

/* Returns the HectoLabelFigures of at most @max_labels labels, those with the most time first. */
GArray *hecto_intervals_find_busiest (const HectoIntervals *self, HectoRange range,
                                      guint max_labels, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTail, hecto_tail_unref)
