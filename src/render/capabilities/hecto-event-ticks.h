#pragma once

#include "model/events/hecto-event-cursor.h"
#include "render/timeline/hecto-track.h"

/* Ticks for a capability's instant events, shown once they are few enough to tell apart. */

void hecto_event_ticks_draw (HectoDrawContext *context, HectoCap cap, HectoBox strip);

/* The events whose ticks are near @x, or NULL. */
HectoTip *hecto_event_ticks_explain (const HectoDrawContext *context, HectoCap cap, double x);

void hecto_event_ticks_fill_legend (const HectoDrawContext *context, GArray *legend);

/* The other events are the ends of spans, which a lane shows already. */
gboolean hecto_event_has_tick (const HectoEvent *event);

/* The events of @cap in @range, or NULL if the view holds too many to read. */
HectoEventCursor *hecto_event_ticks_open (const HectoDrawContext *context, HectoCap cap,
                                          HectoRange range);

/* The text of those events, as far as there is room. */
extern const HectoTrackClass hecto_label_track_class;
