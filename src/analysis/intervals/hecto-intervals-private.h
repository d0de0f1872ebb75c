#pragma once

#include "analysis/hecto-text-pool.h"
#include "analysis/intervals/hecto-intervals.h"
#include "analysis/intervals/hecto-label.h"
#include "analysis/intervals/hecto-span-details.h"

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

struct _HectoIntervals
{
  HectoPagedArray labels;
  HectoTextPool *texts;
  HectoPagedArray ids; /* by the number of a text in the pool: its label's id plus one, or 0 */
  HectoSeries loose_ends;
  HectoTime read_until;      /* The later messages of a growing log are left for a later pass. */
  HectoSpanDetails *details; /* NULL if the log has no span, phase or metric */
};

static inline const HectoLabel *
hecto_intervals_label_at (const HectoIntervals *self, HectoLabelId label)
{
  g_assert (label < self->labels.length);

  return hecto_paged_array_get (&self->labels, label);
}

/* Returns the first label from @label on with an instance that ends at or after @time, or with an
 * unclosed START as late. Returns HECTO_NO_LABEL if there is none. */
HectoLabelId hecto_intervals_find_used_since (const HectoIntervals *self, HectoLabelId label,
                                              HectoTime time);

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

/* Derived data that builds on the intervals has the same variant as they have. */
char *hecto_prefixes_to_variant (HectoPrefixes prefixes);
const HectoIntervals *hecto_intervals_get_for_job (const HectoDerivedJob *job, GError **error);
