/* Replays the scheduler events of a log in time order, to measure its idle waits. */

#pragma once

#include "analysis/threads/hecto-idle-waits.h"
#include "analysis/threads/hecto-thread-events.h"

typedef struct _HectoIdleReplay HectoIdleReplay;

/* It measures @range. With @earlier, which must have been stopped, it goes on from the end of that
 * one's range. Otherwise it needs all events from the start of the log. */
HectoIdleReplay *hecto_idle_replay_new (HectoTrace *trace, HectoRange range,
                                        const HectoIdleReplay *earlier);
void hecto_idle_replay_free (HectoIdleReplay *self);

void hecto_idle_replay_add (HectoIdleReplay *self, const HectoThreadEvent *events, gsize n_events);

/* Call this after the last event of the range. The replay then no longer changes or uses its trace.
 */
HectoIdleWaits hecto_idle_replay_stop (HectoIdleReplay *self);
