#pragma once

#include <adwaita.h>

#include "app/session/hecto-load-controller.h"

G_BEGIN_DECLS

/* The toggle button for win.follow, which also shows the HectoLiveState. */
#define HECTO_TYPE_LIVE_BUTTON (hecto_live_button_get_type ())
G_DECLARE_FINAL_TYPE (HectoLiveButton, hecto_live_button, HECTO, LIVE_BUTTON, GtkBox)

/* Shows @state. If the view @is_behind the end of the log, a second button leads back there. */
void hecto_live_button_show (HectoLiveButton *self, HectoLiveState state, gboolean is_behind);

G_END_DECLS
