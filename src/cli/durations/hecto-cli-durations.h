/* What the `histogram` command and the histogram picture of `export` share. */

#pragma once

#include "analysis/durations/hecto-histogram.h"

/* Reads the value of --of. NULL is a wrong call too. */
gboolean hecto_cli_parse_duration_kind (const char *name, HectoDurationKind *kind, GError **error);

/* hecto_histogram_new(), with progress if stderr is a terminal. */
HectoHistogram *hecto_cli_measure_durations (HectoTrace *trace, HectoDurationSource source,
                                             HectoRange range, GError **error);
