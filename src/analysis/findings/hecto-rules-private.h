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
  GArray *symptoms;
} HectoExam;

/* Each adds the symptoms of one family of rules. */
typedef gboolean HectoRules (HectoExam *exam, GError **error);

HectoRules hecto_check_serial_stretches;
HectoRules hecto_check_sparks;
HectoRules hecto_check_collections;
HectoRules hecto_check_memory;
HectoRules hecto_check_waiting;

/* Adds a symptom for the caller to complete, before it adds another. */
HectoSymptom *hecto_exam_report (HectoExam *self, HectoSymptomKind kind, HectoRange range,
                                 double cost);

double hecto_exam_get_share (const HectoExam *self, HectoTime time);

/* Whether the heap profiler forced @collection, so that none of its time is the program's fault. */
gboolean hecto_collection_is_census (const HectoCollection *collection, HectoTrace *trace);

/* From the request for @collection to its end. */
HectoRange hecto_collection_get_standstill (const HectoCollection *collection);

/* Those that start in @range, and the one on either side, whose standstill may reach into it. */
const HectoCollection *hecto_collections_around (HectoTrace *trace, HectoRange range, gsize *count);

/* How much of @range lies outside collections and the waits for them. */
HectoTime hecto_exam_get_mutator_time (const HectoExam *self, HectoRange range);

/* Whether the log has the events of all capabilities for all of @range. */
gboolean hecto_exam_is_recorded (const HectoExam *self, HectoRange range);

/* Where in the range something happens: amounts in columns of equal length. */
#define HECTO_SPREAD_COLUMNS 512

typedef struct
{
  double amounts[HECTO_SPREAD_COLUMNS];
} HectoSpread;

void hecto_spread_add (HectoSpread *self, HectoRange whole, HectoTime time, double amount);

/* The part of @whole that is left when the first and last twentieth of the amount are cut off. */
HectoRange hecto_spread_find_bulk (const HectoSpread *self, HectoRange whole);
