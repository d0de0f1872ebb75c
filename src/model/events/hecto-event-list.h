#pragma once

#include "base/hecto-progress.h"
#include "model/events/hecto-event-cursor.h"

/* The events that pass a filter, numbered in time order. It holds only a count for every few
 * hundred events, and never changes, so threads may share it. A search is one more list: its
 * length is the number of matches, and its rows are the matches. */
typedef struct _HectoEventList HectoEventList;

/* Without a filter this returns at once. With one it reads the whole log on all cores, so call it
 * on a worker. */
HectoEventList *hecto_event_list_new (HectoTrace *trace, const HectoEventFilter *filter,
                                      HectoProgress *progress, GCancellable *cancellable,
                                      GError **error);

/* Makes the list with the filter of @self for a later snapshot of a growing log. It reads only the
 * new events. */
HectoEventList *hecto_event_list_extend (const HectoEventList *self, HectoTrace *trace,
                                         HectoProgress *progress, GCancellable *cancellable,
                                         GError **error);

HectoEventList *hecto_event_list_ref (HectoEventList *self);
void hecto_event_list_unref (HectoEventList *self);

HectoTrace *hecto_event_list_get_trace (const HectoEventList *self);
guint64 hecto_event_list_get_n_rows (const HectoEventList *self);

/* Returns a cursor from @row to the end of the list. Making it reads a few kilobytes for each
 * capability. */
HectoEventCursor *hecto_event_list_read_from (const HectoEventList *self, guint64 row,
                                              GError **error);

/* Finds the first row at or after the event with this @time and @offset; with an offset of 0, the
 * first at or after @time. Past the last row it gives the number of rows. It reads a few kilobytes
 * for each capability. */
gboolean hecto_event_list_find_row (const HectoEventList *self, HectoTime time, guint64 offset,
                                    guint64 *row, GError **error);

/* Divides @range into @n_columns, and returns the HectoTime of the first row in each that has any.
 * The cost follows the columns and not the rows, but it reads the file. */
GArray *hecto_event_list_sample_times (const HectoEventList *self, HectoRange range,
                                       guint n_columns, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoEventList, hecto_event_list_unref)
