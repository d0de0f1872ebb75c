/* What OpenTelemetry spans and GHC's phases tell besides their times: tags, allocation and metrics.
 */

#pragma once

#include "analysis/intervals/hecto-intervals.h"

/* It lives as long as its HectoIntervals. */
typedef struct _HectoSpanDetails HectoSpanDetails;

/* Returns NULL if the log has no span, phase or metric. The functions below accept that. */
const HectoSpanDetails *hecto_intervals_get_details (const HectoIntervals *self);

/* Equal texts are one pointer. */
typedef struct
{
  guint64 number; /* of the instance */
  HectoTime time; /* of its message */
  const char *key;
  const char *value;
  gboolean is_event; /* it happened inside the span; a key may have several of these */
} HectoTag;

/* The tag by which a phase names the module that GHC was compiling. */
#define HECTO_MODULE_TAG "module"

gboolean hecto_span_details_has_tags (const HectoSpanDetails *self);

/* Returns the tag of @instance that follows @previous in the order of their keys, or NULL. With
 * NULL for @previous it returns the first. */
const HectoTag *hecto_span_details_get_next_tag (const HectoSpanDetails *self,
                                                 const HectoInterval *instance,
                                                 const HectoTag *previous);

typedef struct
{
  guint64 number;
  HectoTime time;
  guint64 bytes;
  guint64 self_bytes; /* without the phases inside it */
} HectoPhaseAllocation;

/* Returns NULL unless @instance is a phase, of GHC 9.2 or later. */
const HectoPhaseAllocation *hecto_span_details_get_allocation (const HectoSpanDetails *self,
                                                               const HectoInterval *instance);

typedef struct
{
  HectoTime time;
  gint64 value; /* for a metric that counts increments, their sum so far */
} HectoCounterSample;

/* A metric. */
typedef struct _HectoCounter HectoCounter;

guint hecto_span_details_get_n_counters (const HectoSpanDetails *self);
const HectoCounter *hecto_span_details_get_counter (const HectoSpanDetails *self, guint index);

const char *hecto_counter_get_name (const HectoCounter *self);
const HectoCounterSample *hecto_counter_get_samples (const HectoCounter *self, HectoRange range,
                                                     gsize *n_samples);

/* Returns the values for drawing, in which negative ones are 0. */
const HectoGauge *hecto_counter_get_gauge (const HectoCounter *self);

void hecto_span_details_free (HectoSpanDetails *self);
