#pragma once

#include <adwaita.h>

#include "app/session/hecto-session.h"
#include "bookmarks/hecto-mark-list.h"

G_BEGIN_DECLS

/* The rows of a HectoMarkList. Selecting a row moves the session's cursor or selection to its mark,
 * and moving those selects the row.
 *
 * Signals:
 *   changed ()    the rows have changed, or which of them are selected
 */
#define HECTO_TYPE_MARK_VIEW (hecto_mark_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoMarkView, hecto_mark_view, HECTO, MARK_VIEW, AdwBin)

void hecto_mark_view_set_session (HectoMarkView *self, HectoSession *session);

/* Takes ownership of @list. Both @list and @highlight may be NULL. */
void hecto_mark_view_set_list (HectoMarkView *self, HectoMarkList *list, HectoPattern *highlight);

/* Takes ownership of @list, which differs from the present list only by having more markers. The
 * same marks stay on screen and selected. */
void hecto_mark_view_grow_list (HectoMarkView *self, HectoMarkList *list);
gsize hecto_mark_view_get_n_rows (HectoMarkView *self);

/* Selects the bookmark with @id now, or in the next list if this one lacks it. */
void hecto_mark_view_select (HectoMarkView *self, const char *id);

/* Returns copies of the bookmarks in the selected rows. */
GArray *hecto_mark_view_dup_selected (HectoMarkView *self);

/* Goes to the next or the previous row, from the selected row or else the session's cursor. It
 * wraps around at both ends. */
void hecto_mark_view_step (HectoMarkView *self, gboolean forward);

G_END_DECLS
