#pragma once

#include "base/hecto-progress.h"
#include "model/events/hecto-event-filter.h"
#include "model/hecto-trace.h"

/* A cursor reads events back from the file in time order: by timestamp, then by position in the
 * file. To read on all cores, see hecto-slice-scan.h and hecto-chunk-scan.h. */
typedef struct _HectoEventCursor HectoEventCursor;

/* Makes a cursor over the events in @range that pass @filter, which may be NULL. */
HectoEventCursor *hecto_event_cursor_new (HectoTrace *trace, const HectoEventFilter *filter,
                                          HectoRange range);

/* Makes a cursor that skips the events of @earlier, which is NULL or an earlier snapshot of the
 * same log. */
HectoEventCursor *hecto_event_cursor_new_since (HectoTrace *trace, HectoTrace *earlier,
                                                const HectoEventFilter *filter, HectoRange range);
void hecto_event_cursor_free (HectoEventCursor *self);

/* Returns the next event, which is valid until the next call. Returns NULL at the end, or with
 * @error set. An overwritten file gives HECTO_ERROR_CHANGED and never a wrong event. */
const HectoEvent *hecto_event_cursor_next (HectoEventCursor *self, GError **error);

typedef void (*HectoEventFunc) (const HectoEvent *event, gpointer user_data);

/* Runs a cursor to its end and calls @func for each event. This is the loop for a long pass on one
 * core: it reports to @progress and stops when @cancellable is cancelled. */
gboolean hecto_for_each_event (HectoTrace *trace, const HectoEventFilter *filter, HectoRange range,
                               HectoEventFunc func, gpointer user_data, HectoProgress *progress,
                               GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoEventCursor, hecto_event_cursor_free)
