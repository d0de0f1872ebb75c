#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/intervals/hecto-packed-times.h"
#include "analysis/intervals/hecto-span-details.h"
#include "base/hecto-series.h"

/* The values that are stored with the start time of each instance. */
typedef enum
{
  HECTO_START_LENGTH,
  HECTO_START_SENDER,
  HECTO_START_NUMBER,
  HECTO_START_NESTED, /* the time that the instances inside it cover */
  HECTO_N_START_VALUES,
} HectoStartValue;

/* The length of a START whose STOP has not come. */
#define HECTO_STILL_OPEN G_MAXUINT64

/* Encodes who sent a message: its thread, or its capability if no thread is known. */
static inline guint64
hecto_sender_of (const HectoEvent *event)
{
  return event->running != HECTO_NO_THREAD ? (guint64) event->running << 1
                                           : (guint64) event->cap << 1 | 1;
}

/* This is added to the stored sender of an instance whose end came from another sender. */
#define HECTO_ENDED_ELSEWHERE ((guint64) 1 << 33)

static inline HectoThreadId
hecto_sender_get_thread (guint64 sender)
{
  return (sender & 1) == 0 ? (HectoThreadId) (sender >> 1) : HECTO_NO_THREAD;
}

/* A START that is still open at the end, kept so that a growing log can close it. */
typedef struct
{
  HectoPackedTimesRecord start;
  guint64 n_before; /* the number of its label's instances that start earlier */
} HectoUnclosed;

typedef struct
{
  const char *text;
  HectoTime first_seen;
  HectoPackedTimes starts; /* the instances, in the order of their starts */
  HectoPackedTimes ends;   /* the end times of the instances, sorted separately */
  GArray *unclosed;        /* of HectoUnclosed, or NULL */

  /* A binary tree of maxima with its root at index 1. Its leaves hold the latest end in each
   * leaf of starts. It is NULL for a label with one leaf. */
  GArray *latest_ends;
  HectoTime latest_end; /* of all instances */
} HectoLabel;

struct _HectoIntervals
{
  HectoSeries labels;
  GStringChunk *texts;
  GHashTable *ids; /* from a label's text to its id plus one */
  HectoSeries loose_ends;
  HectoTime read_until;      /* The later messages of a growing log are left for a later pass. */
  HectoSpanDetails *details; /* NULL if the log has no span, phase or metric */
};

static inline HectoLabel *
hecto_intervals_label_at (const HectoIntervals *self, HectoLabelId label)
{
  g_assert (label < self->labels.length);

  return &hecto_series_index (&self->labels, HectoLabel, label);
}

/* Returns the first leaf from @leaf on that has an instance which ends at or after @time, or
 * G_MAXUINT64 if there is none. */
guint64 hecto_label_find_leaf_ending_after (const HectoLabel *self, guint64 leaf, HectoTime time);

/* Returns the latest end of any instance in @leaf. */
HectoTime hecto_label_get_latest_end (const HectoLabel *self, guint64 leaf);

/* Pairs START and STOP messages, which it is given in time order, into a HectoIntervals. */
typedef struct _HectoMatcher HectoMatcher;

typedef struct
{
  HectoTime time;
  guint64 number;
  guint64 sender;
  HectoLabelId label;
  gboolean is_start;
} HectoIntervalMessage;

/* The new matcher behaves as if it had been given those messages of @earlier that lie before
 * @time. @earlier may be NULL, and must otherwise last until the matcher finishes. */
HectoMatcher *hecto_matcher_new (const HectoIntervals *earlier, HectoTime time);
HectoLabelId hecto_matcher_name_label (HectoMatcher *self, const char *text, HectoTime time);
void hecto_matcher_add (HectoMatcher *self, const HectoIntervalMessage *message);
void hecto_matcher_add_all (HectoMatcher *self, const HectoIntervalMessage *messages, gsize count);

/* Returns the result and frees the matcher. */
HectoIntervals *hecto_matcher_finish (HectoMatcher *self);
void hecto_intervals_free (gpointer data);

/* Derived data that builds on the intervals has the same variant as they have. */
char *hecto_prefixes_to_variant (HectoPrefixes prefixes);
const HectoIntervals *hecto_intervals_get_for_job (const HectoDerivedJob *job, GError **error);
