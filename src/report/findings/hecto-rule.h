/* What a rule for findings is, and what it can use. A rule is one file in rules/, which measures,
 * decides, and puts its finding into words. hecto-rule-list.def lists the rules. */

#pragma once

#include "analysis/summary/hecto-summary.h"
#include "analysis/threads/hecto-thread-index.h"
#include "report/findings/hecto-findings.h"

/* A smaller loss of time is hidden by the noise of starting a process, and nobody would fix it. */
#define HECTO_MIN_LOSS (10 * HECTO_MILLISECOND)

typedef struct _HectoRuleContext HectoRuleContext;

typedef struct
{
  const char *id;
  const char *title; /* marked with N_() */
  HectoEvidence evidence;

  /* Calls hecto_rule_report() at most once. Returns FALSE only with @error. */
  gboolean (*check) (HectoRuleContext *context, GError **error);
} HectoRule;

/* The run that the rules are checking. */
struct _HectoRuleContext
{
  HectoTrace *trace;
  HectoRange range; /* lies within the log */
  const HectoSummary *summary;
  HectoTime own_time; /* the range's length without heap censuses; never 0 */
  HectoProgress *progress;
  GCancellable *cancellable;

  /*< private >*/
  const HectoRule *rule; /* the one being checked */
  HectoFindings *findings;
  GData *shared;
};

/* Reporting */

/* Adds the current rule's finding. The rule must then set its figure, text and advice. */
HectoFinding *hecto_rule_report (HectoRuleContext *context, HectoRange range, double cost);

/* Declares that a finding of the rule @id, if there is one, is only an effect of @cause. It is
 * then named under @cause and not listed itself, whichever of the two rules is checked first. */
void hecto_finding_explains (HectoFinding *cause, const char *id);

/* Adds a sentence that says what this log cannot tell, and which recording would. */
void hecto_rule_suggest (HectoRuleContext *context, const char *sentence);

/* A measurement that several rules need. */
typedef struct
{
  const char *name;
  gpointer (*measure) (HectoRuleContext *context, GError **error); /* NULL only with @error */
  GDestroyNotify free;
} HectoSharedMeasurement;

/* Makes @measurement for the first rule that asks. The context owns the result. */
gconstpointer hecto_rule_measure (HectoRuleContext *context,
                                  const HectoSharedMeasurement *measurement, GError **error);

/* Returns the thread index. The first call reads the log once for all that the rules need of it. */
const HectoThreadIndex *hecto_rule_context_get_threads (const HectoRuleContext *self,
                                                        GError **error);

/* Whether capabilities idled for long enough that the waits beside them are worth measuring. */
gboolean hecto_rule_context_has_idle_time (const HectoRuleContext *self);

/* Time */

/* Returns @time as a share of the context's own time. */
double hecto_rule_context_get_share (const HectoRuleContext *self, HectoTime time);

/* Whether the heap profiler forced @collection, so that none of its time is the program's fault. */
gboolean hecto_collection_is_census (const HectoCollection *collection, HectoTrace *trace);

/* Returns how much of @range went on such collections. */
HectoTime hecto_rules_get_census_time (HectoTrace *trace, HectoRange range);

/* Returns the size that the runtime logged for @gauge just after @collection, or else 0. */
guint64 hecto_collection_get_size (const HectoCollection *collection, HectoTrace *trace,
                                   HectoMemoryGauge gauge);

/* Returns the collections that start in @range, and the one on either side, whose standstill may
 * reach into it. */
const HectoCollection *hecto_collections_around (HectoTrace *trace, HectoRange range, gsize *count);

/* Returns how much of @range lies outside collections and the waits for them. */
HectoTime hecto_rule_context_get_mutator_time (const HectoRuleContext *self, HectoRange range);

/* Whether the log has the events of all capabilities for all of @range. */
gboolean hecto_rule_context_is_recorded (const HectoRuleContext *self, HectoRange range);

#define HECTO_TIME_HISTOGRAM_COLUMNS 512

/* Tells where in a range something happens, as amounts in columns of equal length. */
typedef struct
{
  double amounts[HECTO_TIME_HISTOGRAM_COLUMNS];
} HectoTimeHistogram;

void hecto_time_histogram_add (HectoTimeHistogram *self, HectoRange whole, HectoTime time,
                               double amount);

/* Returns the part of @whole that is left when the first and last twentieth of the amount are cut
 * off. */
HectoRange hecto_time_histogram_find_bulk (const HectoTimeHistogram *self, HectoRange whole);
