#pragma once

#include <gtk/gtk.h>

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Lets the user choose which tracks and capabilities the timeline shows. */
#define HECTO_TYPE_TRACK_CHOOSER (hecto_track_chooser_get_type ())
G_DECLARE_FINAL_TYPE (HectoTrackChooser, hecto_track_chooser, HECTO, TRACK_CHOOSER, GtkPopover)

void hecto_track_chooser_set_session (HectoTrackChooser *self, HectoSession *session);

G_END_DECLS
