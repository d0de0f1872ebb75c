#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/summary/hecto-summary.h"

/* Two runs, figure by figure. Things are matched by name, never by id or address. */

typedef enum
{
  HECTO_TOPIC_SUMMARY,
  HECTO_TOPIC_DURATIONS,
  HECTO_TOPIC_HEAP,
  HECTO_TOPIC_INTERVALS,
  HECTO_TOPIC_PROFILE,
  HECTO_N_TOPICS,
} HectoTopic;

/* Whether its changes come largest first, and not in a fixed order. */
static inline gboolean
hecto_topic_is_ranked (HectoTopic topic)
{
  return topic != HECTO_TOPIC_SUMMARY && topic != HECTO_TOPIC_DURATIONS;
}

/* Such as "heap". */
const char *hecto_topic_get_name (HectoTopic topic);

typedef enum
{
  HECTO_UNIT_COUNT,
  HECTO_UNIT_TIME,
  HECTO_UNIT_BYTES,
} HectoUnit;

typedef struct
{
  const char *key;   /* such as "p99_ns" */
  const char *title; /* marked with N_() */
  HectoUnit unit;
  gboolean is_0_if_absent; /* a count is, and a median is not */
} HectoMetric;

typedef enum
{
  HECTO_BEFORE,
  HECTO_AFTER,
  HECTO_N_SIDES,
} HectoSide;

typedef struct
{
  char *key;     /* such as "elapsed_ns" or "intervals.parse.p99_ns" */
  char *subject; /* a kind of duration, a band, a label or a cost centre; NULL for the whole */
  const HectoMetric *metric;
  HectoFigure figures[HECTO_N_SIDES];
} HectoChange;

/* Whether both figures are known. */
gboolean hecto_change_is_known (const HectoChange *self);

/* Most programs make no sparks. Scripts still get those counts, but a reader is spared them. */
gboolean hecto_change_is_worth_showing (const HectoChange *self);

/* After less before, and that as a share of before, which is infinite from 0 to anything else. */
double hecto_change_get_difference (const HectoChange *self);
double hecto_change_get_share (const HectoChange *self);

typedef struct
{
  HectoTrace *traces[HECTO_N_SIDES];
  HectoRange ranges[HECTO_N_SIDES];
  HectoPrefixes prefixes;
} HectoPair;

/* Slow: call it on a worker. The HectoChanges of one topic, those of one subject together. Bands,
 * labels and cost centres come by the change of their first figure, the largest first. */
GPtrArray *hecto_compare (const HectoPair *pair, HectoTopic topic, HectoProgress *progress,
                          GCancellable *cancellable, GError **error);
