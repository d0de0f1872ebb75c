/* Compares several runs of each side, so that a condition does not hold by noise alone. */

#pragma once

#include "analysis/compare/hecto-comparison.h"

/* Holds each figure's value in every run. */
typedef struct _HectoRepeatedRuns HectoRepeatedRuns;

/* @topics has the changes of each topic between the first runs, which @pair holds. This measures
 * the further runs, and replaces each figure in @topics by its median. @paths lists each side's
 * further runs, and ends with NULL. */
HectoRepeatedRuns *hecto_repeated_runs_new (const HectoPair *pair, const GPtrArray *topics,
                                            char **const paths[HECTO_N_SIDES], GError **error);
void hecto_repeated_runs_free (HectoRepeatedRuns *self);

/* Whether the runs of the two sides lie apart in the figure of @change, which must be known. */
gboolean hecto_repeated_runs_differ (const HectoRepeatedRuns *self, const HectoChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoRepeatedRuns, hecto_repeated_runs_free)
