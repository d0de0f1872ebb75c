#pragma once

#include "model/events/hecto-event-cursor.h"

/* Makes a cursor that starts at @from, and counts the earlier events that pass @filter.
 * @rows_before has, for each chunk run, the count before each chunk and then the total. The cursor
 * keeps a reference to it, and does not read chunks that have no rows. */
HectoEventCursor *hecto_event_cursor_new_counting (HectoTrace *trace,
                                                   const HectoEventFilter *filter,
                                                   GPtrArray *rows_before, HectoTime from,
                                                   guint64 *n_before, GError **error);

/* Moves the cursor to @range, all of which will be read. From then on it reads ahead. */
void hecto_event_cursor_begin_slice (HectoEventCursor *self, HectoRange range);

/* This is hecto_event_cursor_next() for as many events as lie side by side in one chunk. */
const HectoEvent *hecto_event_cursor_next_batch (HectoEventCursor *self, guint *n_events,
                                                 GError **error);
