/* The Source page of the sidebar. It shows the place that was last chosen in any view. */

#pragma once

#include <adwaita.h>

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* It emits "shown" whenever its file or the line of its cursor has changed. */
#define HECTO_TYPE_SOURCE_SIDEBAR (hecto_source_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (HectoSourceSidebar, hecto_source_sidebar, HECTO, SOURCE_SIDEBAR, AdwBin)

/* @session must outlive the sidebar. */
void hecto_source_sidebar_set_session (HectoSourceSidebar *self, HectoSession *session);

/* Copies @place, whose location must name a line. */
void hecto_source_sidebar_show (HectoSourceSidebar *self, const HectoPlace *place);

/* Returns the path of the file on show and sets @line to that of its cursor; or returns NULL. */
const char *hecto_source_sidebar_get_position (HectoSourceSidebar *self, guint *line);

G_END_DECLS
