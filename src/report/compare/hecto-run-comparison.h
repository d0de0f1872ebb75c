/* Compares how two runs were made, and what was found in them. The figures are compared in
 * analysis/compare. All texts are translated and safe to show. */

#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "report/findings/hecto-findings.h"

/* Returns the runtime's flags on the command line, such as "+RTS -N2 -l". Returns NULL if there are
 * none, or if the log does not hold the command line. */
char *hecto_run_dup_flags (HectoTrace *trace);

/* Returns a sentence for each way in which the runs were made differently, so that a change in
 * their figures need not come from the program. */
GPtrArray *hecto_runs_list_warnings (HectoTrace *before, HectoTrace *after);

/* Returns a line for the findings that have gone and one for those that have come, or NULL if both
 * runs have the same. */
char *hecto_findings_describe_changes (const HectoFindings *before, const HectoFindings *after);
