#pragma once

#include <adwaita.h>

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* The tabs under the timeline, and the range that they are about. */
#define HECTO_TYPE_DETAILS_PANE (hecto_details_pane_get_type ())
G_DECLARE_FINAL_TYPE (HectoDetailsPane, hecto_details_pane, HECTO, DETAILS_PANE, GtkBox)

/* Also adds the pane's actions to @actions. */
void hecto_details_pane_set_up (HectoDetailsPane *self, HectoSession *session, GActionMap *actions,
                                AdwToastOverlay *toasts);

G_END_DECLS
