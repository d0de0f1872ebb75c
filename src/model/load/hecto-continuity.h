/* Tells how a log lies in its program's run: whether it misses the beginning, and whether what
 * follows a repeated header is still the same run. */

#pragma once

#include "model/load/hecto-block-summary.h"

typedef struct _HectoContinuity HectoContinuity;

HectoContinuity *hecto_continuity_new (void);
void hecto_continuity_free (HectoContinuity *self);

/* Takes each piece in file order. Fails if it belongs to another log than those before it. */
gboolean hecto_continuity_add (HectoContinuity *self, const HectoBlockSummary *block_summary,
                               GError **error);

/* Whether @cap was at work before the log's first event of it. Its running totals then include
 * what the log does not show. */
gboolean hecto_continuity_begins_in_mid_run (const HectoContinuity *self, HectoCap cap);
