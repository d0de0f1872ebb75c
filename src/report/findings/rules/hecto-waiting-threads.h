/* What the rules about threads that wait beside an idle capability have in common. */

#pragma once

#include "analysis/threads/hecto-idle-waits.h"
#include "report/findings/hecto-rule.h"

/* Its result is a HectoIdleWaits. */
extern const HectoSharedMeasurement hecto_idle_waits;

/* Returns @time as a share of the time outside collections, or 0 if it is too short to matter. */
double hecto_idle_waits_get_share (const HectoIdleWaits *waits, HectoTime time);

/* Reports that the threads of @wait waited for @time, and sets the figure to its share. */
HectoFinding *hecto_idle_wait_report (HectoRuleContext *context, const HectoIdleWaits *waits,
                                      const HectoIdleWait *wait, HectoTime time);

/* Returns the names of the threads that waited longest. */
const char *hecto_idle_wait_list_threads (HectoRuleContext *context, const HectoIdleWait *wait);
