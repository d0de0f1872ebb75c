#pragma once

#include "render/timeline/hecto-track.h"

/* Ticks for a capability's instant events, shown once they are few enough to tell apart. */

void hecto_event_ticks_draw (HectoDrawContext *context, HectoCap cap, HectoBox strip);

/* The events whose ticks are near @x, or NULL. */
HectoTip *hecto_event_ticks_explain (const HectoDrawContext *context, HectoCap cap, double x);

void hecto_event_ticks_fill_legend (const HectoDrawContext *context, GArray *legend);

/* Whether @event gets a tick. The others start or end a span, which the lane already shows. */
gboolean hecto_event_has_tick (const HectoEvent *event);

/* Gets the events of @cap that are in view. Returns FALSE if they are too many to read. */
gboolean hecto_event_ticks_get_events (const HectoDrawContext *context, HectoCap cap,
                                       HectoCachedEvents *events);

/* The track that shows the text of events under their ticks, as far as there is room. */
extern const HectoTrackClass hecto_label_track_class;
