#pragma once

#include <adwaita.h>

#include "app/session/hecto-session.h"
#include "bookmarks/hecto-mark-list.h"

G_BEGIN_DECLS

/* The rows of a HectoMarkList. Choosing one takes the session there, and the choice follows the
 * session in turn.
 *
 * Signals:
 *   changed ()    the rows, or which of them are selected
 */
#define HECTO_TYPE_MARK_VIEW (hecto_mark_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoMarkView, hecto_mark_view, HECTO, MARK_VIEW, AdwBin)

void hecto_mark_view_set_session (HectoMarkView *self, HectoSession *session);

/* Takes @list. It and @highlight may be NULL. */
void hecto_mark_view_set_list (HectoMarkView *self, HectoMarkList *list, HectoPattern *highlight);

/* The same for one that only has more markers. The same rows stay on screen and selected. */
void hecto_mark_view_grow_list (HectoMarkView *self, HectoMarkList *list);
gsize hecto_mark_view_get_n_rows (HectoMarkView *self);

/* Selects the bookmark with @id, now or in the next list. */
void hecto_mark_view_select (HectoMarkView *self, const char *id);

/* The bookmarks among the selected rows. */
GArray *hecto_mark_view_dup_selected (HectoMarkView *self);

/* Goes to the next row, or back to the previous, from where the session is. It wraps around. */
void hecto_mark_view_step (HectoMarkView *self, gboolean forward);

G_END_DECLS
