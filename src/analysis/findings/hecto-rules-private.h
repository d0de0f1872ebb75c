#pragma once

#include "analysis/findings/hecto-finding-data.h"

/* Less is lost in the noise of starting a process, and nobody would mend it. */
#define HECTO_MIN_LOSS (10 * HECTO_MILLISECOND)

/* What all rules look at. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range; /* within the log */
  const HectoSummary *summary;
  HectoTime own_time; /* the range's length without heap censuses; never 0 */
  HectoProgress *progress;
  GCancellable *cancellable;
  GArray *results;
} HectoRuleContext;

/* Each adds the symptoms of one family of rules. */
typedef gboolean HectoRules (HectoRuleContext *context, GError **error);

HectoRules hecto_check_serial_stretches;
HectoRules hecto_check_sparks;
HectoRules hecto_check_collections;
HectoRules hecto_check_memory;
HectoRules hecto_check_waiting;

/* Adds a symptom for the caller to complete, before it adds another. */
HectoFindingData *hecto_rule_context_report (HectoRuleContext *self, HectoFindingKind kind,
                                             HectoRange range, double cost);

double hecto_rule_context_get_share (const HectoRuleContext *self, HectoTime time);

/* Whether the heap profiler forced @collection, so that none of its time is the program's fault. */
gboolean hecto_collection_is_census (const HectoCollection *collection, HectoTrace *trace);

/* From the request for @collection to its end. */
HectoRange hecto_collection_get_standstill (const HectoCollection *collection);

/* Those that start in @range, and the one on either side, whose standstill may reach into it. */
const HectoCollection *hecto_collections_around (HectoTrace *trace, HectoRange range, gsize *count);

/* How much of @range lies outside collections and the waits for them. */
HectoTime hecto_rule_context_get_mutator_time (const HectoRuleContext *self, HectoRange range);

/* Whether the log has the events of all capabilities for all of @range. */
gboolean hecto_rule_context_is_recorded (const HectoRuleContext *self, HectoRange range);

/* Where in the range something happens: amounts in columns of equal length. */
#define HECTO_TIME_HISTOGRAM_COLUMNS 512

typedef struct
{
  double amounts[HECTO_TIME_HISTOGRAM_COLUMNS];
} HectoTimeHistogram;

void hecto_time_histogram_add (HectoTimeHistogram *self, HectoRange whole, HectoTime time,
                               double amount);

/* The part of @whole that is left when the first and last twentieth of the amount are cut off. */
HectoRange hecto_time_histogram_find_bulk (const HectoTimeHistogram *self, HectoRange whole);
