#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The toggle for win.follow, which also says how following goes. */
#define HECTO_TYPE_LIVE_BUTTON (hecto_live_button_get_type ())
G_DECLARE_FINAL_TYPE (HectoLiveButton, hecto_live_button, HECTO, LIVE_BUTTON, GtkBox)

typedef enum
{
  HECTO_LIVE_OFF,
  HECTO_LIVE_WAITING,
  HECTO_LIVE_LIVE,
  HECTO_LIVE_PAUSED,
  HECTO_LIVE_ENDED,
  HECTO_LIVE_FAILED,
} HectoLiveState;

/* Stable: it is the state of the "follow-state" action. */
const char *hecto_live_state_get_name (HectoLiveState state);

/* If the view @is_behind, a second button leads back to the end. */
void hecto_live_button_show (HectoLiveButton *self, HectoLiveState state, gboolean is_behind);

G_END_DECLS
