#pragma once

#include "analysis/hecto-derived.h"
#include "analysis/intervals/hecto-intervals.h"
#include "analysis/intervals/hecto-packed-times.h"
#include "base/hecto-series.h"

/* What a record on a tape of starts holds. */
typedef enum
{
  HECTO_START_LENGTH,
  HECTO_START_SENDER,
  HECTO_START_NUMBER,
  HECTO_N_START_VALUES,
} HectoStartValue;

/* A message comes from a thread, or from a capability if no thread is known. */
static inline guint64
hecto_sender_of (const HectoEvent *event)
{
  return event->running != HECTO_NO_THREAD ? (guint64) event->running << 1
                                           : (guint64) event->cap << 1 | 1;
}

static inline HectoThreadId
hecto_sender_get_thread (guint64 sender)
{
  return (sender & 1) == 0 ? (HectoThreadId) (sender >> 1) : HECTO_NO_THREAD;
}

/* A START that is still open at the end, kept so that a growing log can close it. */
typedef struct
{
  HectoPackedTimesRecord start;
  guint64 n_before; /* instances of its label */
} HectoUnclosed;

typedef struct
{
  char *text;
  HectoTime first_seen;
  HectoPackedTimes starts; /* of the instances */
  HectoPackedTimes ends;   /* of the same, in their own order */
  GArray *unclosed;        /* or NULL */

  /* The latest end in each leaf of starts, under a binary tree of maxima with its root at 1. */
  GArray *reach;
} HectoLabel;

struct _HectoIntervals
{
  GPtrArray *labels;
  GHashTable *ids; /* by text, plus one */
  HectoSeries loose_ends;
};

static inline HectoLabel *
hecto_intervals_label_at (const HectoIntervals *self, HectoLabelId label)
{
  g_assert (label < self->labels->len);

  return self->labels->pdata[label];
}

/* The first leaf from @leaf on that has an instance which ends at or after @time; or G_MAXUINT64.
 */
guint64 hecto_label_find_reaching (const HectoLabel *self, guint64 leaf, HectoTime time);

/* The latest end in @leaf. */
HectoTime hecto_label_get_reach (const HectoLabel *self, guint64 leaf);

/* Pairs messages, given in time order, into a HectoIntervals. */
typedef struct _HectoMatcher HectoMatcher;

typedef struct
{
  HectoTime time;
  guint64 number;
  guint64 sender;
  HectoLabelId label;
  gboolean is_start;
} HectoIntervalMessage;

/* As if it had been given the messages of @earlier, which may be NULL, that lie before @time. */
HectoMatcher *hecto_matcher_new (const HectoIntervals *earlier, HectoTime time);
HectoLabelId hecto_matcher_name_label (HectoMatcher *self, const char *text, HectoTime time);
void hecto_matcher_add (HectoMatcher *self, const HectoIntervalMessage *message);

/* Frees the matcher. */
HectoIntervals *hecto_matcher_finish (HectoMatcher *self);
void hecto_intervals_free (gpointer data);
