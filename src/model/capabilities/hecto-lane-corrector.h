#pragma once

#include "model/hecto-trace.h"

/* Corrects the lanes by what only the other parts of a log tell: when a collection's leader ended
 * it, which collections took a heap census, when a capability was disabled, and which threads are
 * I/O managers. Those parts may come much later in the file than the lane's own events. */
typedef struct _HectoLaneCorrector HectoLaneCorrector;

HectoLaneCorrector *hecto_lane_corrector_new (void);
void hecto_lane_corrector_free (HectoLaneCorrector *self);

/* Notes a CAP_CREATE, CAP_ENABLE or CAP_DISABLE event. */
void hecto_lane_corrector_add_switch (HectoLaneCorrector *self, const HectoEvent *event);

void hecto_lane_corrector_add_label (HectoLaneCorrector *self, HectoThreadId thread,
                                     const char *label);

/* Notes the time from a collection's request to its leader's end. A merged log has a heap, with
 * collections of its own, for each process. */
void hecto_lane_corrector_add_standstill (HectoLaneCorrector *self, guint32 heap, HectoRange range);

/* Corrects the lanes of a new snapshot, which has its collections and its heap profile. The cost
 * follows what came since the snapshot before, and how far back that belongs. */
void hecto_lane_corrector_apply (HectoLaneCorrector *self, HectoTrace *trace);
