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

/* Bookmarks and markers as one immutable list in time order. At equal times, bookmarks come
 * first. */
typedef struct _HectoMarkList HectoMarkList;

/* Lists the marks whose text matches @pattern, which visits every marker. A NULL @pattern lists
 * them all without doing so. Fails only if it is cancelled. */
HectoMarkList *hecto_mark_list_new (HectoTrace *trace, GArray *bookmarks, gboolean with_markers,
                                    const HectoPattern *pattern, GCancellable *cancellable,
                                    GError **error);
void hecto_mark_list_free (HectoMarkList *self);

HectoTrace *hecto_mark_list_get_trace (const HectoMarkList *self);
gsize hecto_mark_list_get_n_rows (const HectoMarkList *self);
gsize hecto_mark_list_get_n_bookmarks (const HectoMarkList *self);
HectoMark hecto_mark_list_get (const HectoMarkList *self, gsize row);

/* Returns the first row that starts at or after @time, or else the number of rows. */
gsize hecto_mark_list_find_time (const HectoMarkList *self, HectoTime time);

/* Returns the row of the bookmark with @id, or else the number of rows. */
gsize hecto_mark_list_find_bookmark (const HectoMarkList *self, const char *id);

/* Returns copies of the bookmarks in the @n_rows rows that start at @first. */
GArray *hecto_mark_list_dup_bookmarks (const HectoMarkList *self, gsize first, gsize n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoMarkList, hecto_mark_list_free)

G_END_DECLS
