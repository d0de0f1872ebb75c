#pragma once

#include "bookmarks/hecto-bookmark.h"
#include "model/events/hecto-event-filter.h"
#include "model/hecto-trace.h"

G_BEGIN_DECLS

/* A user's bookmark or a program's marker: one of the two pointers is NULL. */
typedef struct
{
  const HectoBookmark *bookmark;
  const HectoMarker *marker;
  HectoRange range; /* empty for an instant */
} HectoPlace;

/* Bookmarks and markers as one list in time order; at equal times, bookmarks come first. It never
 * changes. Only a @pattern makes it look at every marker. */
typedef struct _HectoPlaceList HectoPlaceList;

/* Of those whose text matches @pattern, if that is not NULL. Fails only if it is cancelled. */
HectoPlaceList *hecto_place_list_new (HectoTrace *trace, GArray *bookmarks, gboolean with_markers,
                                      const HectoPattern *pattern, GCancellable *cancellable,
                                      GError **error);
void hecto_place_list_free (HectoPlaceList *self);

HectoTrace *hecto_place_list_get_trace (const HectoPlaceList *self);
gsize hecto_place_list_get_n_rows (const HectoPlaceList *self);
gsize hecto_place_list_get_n_bookmarks (const HectoPlaceList *self);
HectoPlace hecto_place_list_get (const HectoPlaceList *self, gsize row);

/* The first row that starts at or after @time, or the number of rows. */
gsize hecto_place_list_find_time (const HectoPlaceList *self, HectoTime time);

/* The row of the bookmark with @id, or the number of rows. */
gsize hecto_place_list_find_bookmark (const HectoPlaceList *self, const char *id);

/* A copy of the bookmarks among @n_rows from @first on. */
GArray *hecto_place_list_dup_bookmarks (const HectoPlaceList *self, gsize first, gsize n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoPlaceList, hecto_place_list_free)

G_END_DECLS
