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
} HectoMark;

/* Bookmarks and markers as one list in time order; at equal times, bookmarks come first. It never
 * changes. Only a @pattern makes it look at every marker. */
typedef struct _HectoMarkList HectoMarkList;

/* Of those whose text matches @pattern, if that is not NULL. Fails only if it is cancelled. */
HectoMarkList *hecto_mark_list_new (HectoTrace *trace, GArray *bookmarks, gboolean with_markers,
                                    const HectoPattern *pattern, GCancellable *cancellable,
                                    GError **error);
void hecto_mark_list_free (HectoMarkList *self);

HectoTrace *hecto_mark_list_get_trace (const HectoMarkList *self);
gsize hecto_mark_list_get_n_rows (const HectoMarkList *self);
gsize hecto_mark_list_get_n_bookmarks (const HectoMarkList *self);
HectoMark hecto_mark_list_get (const HectoMarkList *self, gsize row);

/* The first row that starts at or after @time, or the number of rows. */
gsize hecto_mark_list_find_time (const HectoMarkList *self, HectoTime time);

/* The row of the bookmark with @id, or the number of rows. */
gsize hecto_mark_list_find_bookmark (const HectoMarkList *self, const char *id);

/* A copy of the bookmarks among @n_rows from @first on. */
GArray *hecto_mark_list_dup_bookmarks (const HectoMarkList *self, gsize first, gsize n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoMarkList, hecto_mark_list_free)

G_END_DECLS
