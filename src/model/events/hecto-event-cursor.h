#pragma once

#include "model/events/hecto-event-filter.h"
#include "model/hecto-trace.h"

/* Reads events back from the file in time order: by timestamp, then by position in the file. */
typedef struct _HectoEventCursor HectoEventCursor;

/* Over the events in @range that pass @filter, which may be NULL. */
HectoEventCursor *hecto_event_cursor_new (HectoTrace *trace, const HectoEventFilter *filter,
                                          HectoRange range);

/* Only over those that @earlier lacks, which is NULL or an earlier snapshot of the same log. */
HectoEventCursor *hecto_event_cursor_new_since (HectoTrace *trace, HectoTrace *earlier,
                                                const HectoEventFilter *filter, HectoRange range);
void hecto_event_cursor_free (HectoEventCursor *self);

/* The next event, valid until the next call; or NULL, with @error set unless that is the end.
 * If the file was overwritten the error is HECTO_ERROR_CHANGED: it never gives a wrong event. */
const HectoEvent *hecto_event_cursor_next (HectoEventCursor *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoEventCursor, hecto_event_cursor_free)
