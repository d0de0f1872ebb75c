#pragma once

#include "analysis/hecto-derived.h"

/* The stretches between a program's START and STOP messages, its OpenTelemetry spans, and the
 * phases of GHC itself. It lives as long as its trace. */
typedef struct _HectoIntervals HectoIntervals;

/* The texts that START and STOP messages begin with, including their trailing space. */
typedef struct
{
  const char *start;
  const char *stop;
} HectoPrefixes;

#define HECTO_DEFAULT_START "START "
#define HECTO_DEFAULT_STOP "STOP "
#define HECTO_DEFAULT_PREFIXES ((HectoPrefixes){ HECTO_DEFAULT_START, HECTO_DEFAULT_STOP })

/* Slow the first time for each pair of prefixes: call it on a worker. */
const HectoIntervals *hecto_intervals_get (HectoTrace *trace, HectoPrefixes prefixes,
                                           HectoProgress *progress, GCancellable *cancellable,
                                           GError **error);

/* NULL until that has finished. */
const HectoIntervals *hecto_intervals_peek (HectoTrace *trace, HectoPrefixes prefixes);

/* Names the intervals for hecto_derived_share_scan(), if the log may have any. */
HectoDerivedRequest hecto_intervals_request (HectoTrace *trace, HectoPrefixes prefixes);

typedef enum
{
  HECTO_PAIR_AS_USUAL,

  /* A STOP without a number closes only a START of its own thread. So where messages are missing,
   * it cannot take the START of another. Such an instance gets a number that stands for its thread.
   */
  HECTO_PAIR_WITHIN_THREADS,
} HectoPairing;

/* Pairs only the messages in @range, into a result that the caller frees. This is slow too. */
HectoIntervals *hecto_intervals_new_for_range (HectoTrace *trace, HectoPrefixes prefixes,
                                               HectoPairing pairing, HectoRange range,
                                               GCancellable *cancellable, GError **error);
void hecto_intervals_free (HectoIntervals *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoIntervals, hecto_intervals_free)

/* A busy capability of a running program may hold messages that it has not written yet. Without
 * those, a START could be paired with the STOP of a later instance, so pairing waits for them. But
 * one that has written nothing for this long is nearly idle, and may never fill its buffer. */
#define HECTO_MAX_AWAITED_LAG (10 * HECTO_SECOND)

/* Whether the log has any user message. This does not read the file. */
gboolean hecto_intervals_may_be_recorded (HectoTrace *trace);

/* Labels are numbered from 0 in the order in which they first appear. */
typedef guint32 HectoLabelId;

#define HECTO_NO_LABEL ((HectoLabelId) G_MAXUINT32)

guint32 hecto_intervals_get_n_labels (const HectoIntervals *self);
const char *hecto_intervals_get_label (const HectoIntervals *self, HectoLabelId label);
HectoLabelId hecto_intervals_find_label (const HectoIntervals *self, const char *text);

/* One instance of a label. For figures, the whole instance belongs to the range in which it
 * starts. */
typedef struct
{
  HectoRange range;
  HectoLabelId label;
  HectoThreadId thread; /* the thread that started it, or HECTO_NO_THREAD */
  HectoTime self_time;  /* its length, less that of the instances inside it on its thread */
  guint64 number;       /* from its START message; a span or a phase has a number of its own */
  gboolean is_ended_elsewhere; /* by another thread than the one that started it */
} HectoInterval;

/* The instances of a label are numbered in the order of their starts. */
guint64 hecto_intervals_count (const HectoIntervals *self, HectoLabelId label);
HectoInterval hecto_intervals_get_instance (const HectoIntervals *self, HectoLabelId label,
                                            guint64 index);

/* Stores at most @max_instances instances, beginning with number @first, and returns how many. */
gsize hecto_intervals_get_instances (const HectoIntervals *self, HectoLabelId label, guint64 first,
                                     HectoInterval *instances, gsize max_instances);

/* Stores only the lengths of @count instances, which must exist. That is several times faster. */
void hecto_intervals_get_lengths (const HectoIntervals *self, HectoLabelId label, guint64 first,
                                  HectoTime *lengths, gsize count);

/* Returns how many instances start before @time. This takes logarithmic time. */
guint64 hecto_intervals_rank (const HectoIntervals *self, HectoLabelId label, HectoTime time);

/* Stores at most @max_instances of the instances that overlap @range, in the order of their
 * starts, and returns how many. This is quick enough for drawing, however long before @range
 * they began. */
gsize hecto_intervals_get_overlapping (const HectoIntervals *self, HectoLabelId label,
                                       HectoRange range, HectoInterval *instances,
                                       gsize max_instances);

typedef void (*HectoInstanceFunc) (const HectoInterval *instance, gpointer data);

/* Calls @func for each instance of @label, or of all, that overlaps @range. */
void hecto_intervals_foreach (const HectoIntervals *self, HectoLabelId label, HectoRange range,
                              HectoInstanceFunc func, gpointer data, GCancellable *cancellable);

/* Calls @func for each instance of @label that starts before @time and ends after it. */
void hecto_intervals_foreach_open (const HectoIntervals *self, HectoLabelId label, HectoTime time,
                                   HectoInstanceFunc func, gpointer data);

/* Fills columns[i] with the exact time that instances were open between edges[i] and edges[i +
 * 1], summed over the instances. The cost depends only on the number of columns. */
void hecto_intervals_summarize (const HectoIntervals *self, HectoLabelId label,
                                const HectoTime *edges, gsize n_columns, double *columns);

/* A START that nothing closed, or a STOP that closed nothing. */
typedef struct
{
  HectoTime time;
  HectoLabelId label;
  HectoThreadId thread;
  gboolean is_start;
} HectoLooseEnd;

/* Returns the unmatched messages in @range, in time order. */
const HectoLooseEnd *hecto_intervals_get_loose_ends (const HectoIntervals *self, HectoRange range,
                                                     gsize *n_ends);

/* Figures for a range */

/* The percentiles are exact, by nearest rank. */
typedef struct
{
  HectoLabelId label;
  guint64 count;
  HectoTime first_start; /* HECTO_TIME_MAX without an instance */
  HectoTime total;
  HectoTime self_time;
  HectoTime median;
  HectoTime p99;
  HectoTime max;
  guint64 n_unclosed;
  guint64 n_unopened;
} HectoLabelFigures;

/* Slow: call it on a worker. A GArray of the figures of each label that has an instance or a
 * loose end in @range. */
GArray *hecto_intervals_measure (const HectoIntervals *self, HectoRange range,
                                 GCancellable *cancellable, GError **error);
