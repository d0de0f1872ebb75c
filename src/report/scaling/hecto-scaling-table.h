/* The table of predicted times. Its rows are HectoScalings: the whole range, and then each phase.
 */

#pragma once

#include "analysis/scaling/hecto-scaling.h"
#include "report/table/hecto-table-registry.h"

/* Names a row of @result. */
char *hecto_scaling_dup_name (const HectoTableResult *result, const HectoScaling *row);

/* Returns, for example, "620 ms in one spark", or NULL if nothing ran. */
char *hecto_limit_describe (HectoLimit limit, HectoTrace *trace);

/* Returns one time, or two if the log allows only bounds. */
char *hecto_prediction_format (HectoPrediction prediction);
