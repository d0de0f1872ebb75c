#pragma once

#include <adwaita.h>

#include "app/session/hecto-session.h"
#include "bookmarks/hecto-mark-list.h"

G_BEGIN_DECLS

/* The rows of a HectoPlaceList. Choosing one takes the session there, and the choice follows the
 * session in turn.
 *
 * Signals:
 *   changed ()    the rows, or which of them are selected
 */
#define HECTO_TYPE_PLACE_VIEW (hecto_place_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoPlaceView, hecto_place_view, HECTO, PLACE_VIEW, AdwBin)

void hecto_place_view_set_session (HectoPlaceView *self, HectoSession *session);

/* Takes @list. It and @highlight may be NULL. */
void hecto_place_view_set_list (HectoPlaceView *self, HectoPlaceList *list,
                                HectoPattern *highlight);

/* The same for one that only has more markers. The same rows stay on screen and selected. */
void hecto_place_view_grow_list (HectoPlaceView *self, HectoPlaceList *list);
gsize hecto_place_view_get_n_rows (HectoPlaceView *self);

/* Selects the bookmark with @id, now or in the next list. */
void hecto_place_view_select (HectoPlaceView *self, const char *id);

/* The bookmarks among the selected rows. */
GArray *hecto_place_view_dup_selected (HectoPlaceView *self);

/* Goes to the next row, or back to the previous, from where the session is. It wraps around. */
void hecto_place_view_step (HectoPlaceView *self, gboolean forward);

G_END_DECLS
