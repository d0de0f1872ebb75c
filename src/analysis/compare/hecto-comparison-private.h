#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "analysis/profile/hecto-profile.h"

/* Collects the figures of one run on one topic. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoPrefixes prefixes;
  HectoProgress *progress;
  GCancellable *cancellable;

  /* The measuring function sets this if the run records the topic, so that a missing subject
   * means zero and not unknown. */
  gboolean is_recorded;

  /*< private >*/
  HectoTopic topic;
  HectoSide side;
  HectoChanges *changes;
  struct _HectoSubjects *subjects;
} HectoComparisonBuilder;

/* Adds @value to the figure for @subject and @metric. */
void hecto_comparison_builder_add (HectoComparisonBuilder *self, const char *subject,
                                   const HectoMetric *metric, guint64 value);

/* Returns a name for a cost centre that stays the same from one build to the next, unlike its
 * id. */
char *hecto_cost_centre_dup_lasting_name (const HectoProfile *profile, HectoTrace *trace,
                                          guint32 id);

gboolean hecto_comparison_builder_measure (HectoComparisonBuilder *self, GError **error);

/* These are the topics of hecto-comparison-causes.c. */
gboolean hecto_comparison_measure_slowest (HectoComparisonBuilder *builder, GError **error);
gboolean hecto_comparison_measure_path (HectoComparisonBuilder *builder, GError **error);
gboolean hecto_comparison_measure_scaling (HectoComparisonBuilder *builder, GError **error);
