/* Turns the messages of OpenTelemetry and of GHC into starts and stops for the matcher, and keeps
 * their details. It must be given the messages in time order. */

#pragma once

#include "analysis/intervals/hecto-intervals-private.h"
#include "base/hecto-series.h"
#include "eventlog/format/hecto-user-message.h"
#include "model/series/hecto-gauge-private.h"

struct _HectoCounter
{
  const char *name;
  gboolean is_increment;
  HectoSeries samples;
  HectoGauge gauge;
};

struct _HectoSpanDetails
{
  GStringChunk *texts;
  HectoSeries tags;        /* by number */
  HectoSeries allocations; /* by number */
  GPtrArray *counters;
};

HectoSpanDetails *hecto_span_details_new (void);
HectoCounter *hecto_span_details_add_counter (HectoSpanDetails *self);

/* Sorts what was added, after which it may be queried. */
void hecto_span_details_finish (HectoSpanDetails *self);

typedef struct _HectoSpanReader HectoSpanReader;

HectoSpanReader *hecto_span_reader_new (HectoMatcher *matcher);
void hecto_span_reader_add (HectoSpanReader *self, const HectoUserMessage *message, HectoTime time,
                            guint64 sender);

/* Returns the details, and frees the reader. */
HectoSpanDetails *hecto_span_reader_finish (HectoSpanReader *self);
