#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "analysis/profile/hecto-profile.h"

/* Where one run's figures on one topic are written down. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoPrefixes prefixes;
  HectoProgress *progress;
  GCancellable *cancellable;

  /* Set by whoever measures, if a subject that is missing then means none of it. */
  gboolean is_recorded;

  /*< private >*/
  HectoTopic topic;
  HectoSide side;
  GPtrArray *changes;
  GHashTable *by_key;
} HectoComparisonBuilder;

/* Figures of the same subject and metric add up. */
void hecto_comparison_builder_add (HectoComparisonBuilder *self, const char *subject,
                                   const HectoMetric *metric, guint64 value);

/* What a cost centre is called from one build to the next. */
char *hecto_cost_centre_dup_lasting_name (const HectoProfile *profile, HectoTrace *trace,
                                          guint32 id);

gboolean hecto_comparison_builder_measure (HectoComparisonBuilder *self, GError **error);
